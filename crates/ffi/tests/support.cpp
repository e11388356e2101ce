#include "support.hpp"

#include <algorithm>

INSTANTIATE_TEST_SUITE_P(, EachGroup,
                         testing::Values(MSM_BN254_G1, MSM_BN254_G2, MSM_BLS12_381_G1, MSM_BLS12_381_G2,
                                         MSM_BLS12_377_G1, MSM_BLS12_377_G2, MSM_BW6_761_G1, MSM_BW6_761_G2, MSM_PALLAS,
                                         MSM_VESTA, MSM_GRUMPKIN, MSM_SECP256K1),
                         [](const auto &info) { return group(info.param).name; });

Bytes Outcome::value() const {
    EXPECT_EQ(fault.first, MSM_OK) << message;
    return output;
}

Outcome watch(size_t size, msm_point_format format, const Call &call) {
    const Bytes before(size + 2, 0xa5);
    Bytes room = before;
    msm_error error{};
    const msm_status status = call({&room[1], size, format}, &error);
    if (status != MSM_OK) {
        EXPECT_EQ(room, before) << "a failure changed the output";
        EXPECT_STRNE(error.message, "");
        return {{status, error.index}, error.message, {}};
    }
    EXPECT_TRUE(room.front() == before.front() && room.back() == before.back());
    return {fault(MSM_OK), "", {room.begin() + 1, room.end() - 1}};
}

size_t point_size(msm_group group, msm_point_format format) {
    size_t size = 0;
    msm_point_size(group, format, &size, nullptr);
    return size;
}

msm_points points_in(const Bytes &bytes, size_t count, msm_point_format format, msm_checks checks) {
    return {bytes.data(), count, 0, format, checks};
}

Outcome compute(msm_group group, msm_points points, msm_scalars scalars, msm_options options, msm_point_format format) {
    return watch(point_size(group, format), format, [&](msm_output out, msm_error *error) {
        return msm_compute(group, points, scalars, out, &options, error);
    });
}

Outcome convert(msm_group group, msm_points points, msm_point_format format, msm_options options) {
    return watch(points.count * point_size(group, format), format, [&](msm_output out, msm_error *error) {
        return msm_points_convert(group, points, out, &options, error);
    });
}

Outcome add(msm_group group, msm_points a, msm_points b) {
    return watch(a.count * point_size(group, a.format), a.format,
                 [&](msm_output out, msm_error *error) { return msm_points_add(group, a, b, out, nullptr, error); });
}

Outcome twice(msm_group group, msm_points points) {
    return watch(points.count * point_size(group, points.format), points.format, [&](msm_output out, msm_error *error) {
        return msm_points_double(group, points, out, nullptr, error);
    });
}

msm_options with_method(msm_method method, uint32_t window) {
    msm_options options{};
    options.method = method;
    options.window = window;
    return options;
}

std::vector<msm_options> each_backend() {
    std::vector<msm_options> all;
    for (const msm_backend backend : {MSM_BACKEND_PORTABLE, MSM_BACKEND_ASM, MSM_BACKEND_FLOAT, MSM_BACKEND_IFMA})
        all.emplace_back().backend = backend;
    return all;
}

Sum::Sum(const Group &group, std::vector<Known> points, std::vector<Int> scalars)
    : group(group), known(std::move(points)), factors(std::move(scalars)) {
    Int logarithm;
    for (size_t i = 0; i < known.size(); i++) {
        point_bytes = std::move(point_bytes) + group.bytes(known[i].point);
        scalar_bytes = std::move(scalar_bytes) + little_endian(factors.at(i), group.order.size());
        logarithm += known[i].logarithm * factors[i];
    }
    expected = group.bytes(group.multiple(logarithm).point);
}

msm_points Sum::points(msm_checks checks) const {
    return points_in(point_bytes, known.size(), MSM_POINTS_MONTGOMERY, checks);
}

msm_scalars Sum::scalars() const {
    return {scalar_bytes.data(), factors.size(), 0, MSM_SCALARS_LITTLE_ENDIAN, 0};
}

Sum Sum::part(size_t first, size_t count) const {
    return {group,
            {known.begin() + first, known.begin() + first + count},
            {factors.begin() + first, factors.begin() + first + count}};
}

Outcome Sum::compute(msm_options options, msm_checks checks) const {
    return ::compute(group.id, points(checks), scalars(), options);
}
