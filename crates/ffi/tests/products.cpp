// Batches of products and the FFT of points, on every group.
#include "support.hpp"

namespace {

using Product = decltype(&msm_mul_each);

Bytes bytes_of(const Group &g, const std::vector<Point> &points) {
    Bytes all;
    for (const Point &point : points)
        all = all + g.bytes(point);
    return all;
}

Bytes bytes_of(const Group &g, const std::vector<Int> &scalars) {
    Bytes all;
    for (const Int &scalar : scalars)
        all = all + big_endian(scalar, g.order.size());
    return all;
}

msm_scalars scalars_in(const Bytes &bytes, size_t count) {
    return {bytes.data(), count, 0, MSM_SCALARS_BIG_ENDIAN, 0};
}

Outcome run(Product product, const Group &g, const std::vector<Point> &points, const std::vector<Int> &scalars,
            msm_checks checks = MSM_CHECK_ALL) {
    const Bytes point_bytes = bytes_of(g, points), scalar_bytes = bytes_of(g, scalars);
    const size_t count = product == msm_batch_mul ? scalars.size() : points.size();
    return watch(count * g.bytes({}).size(), MSM_POINTS_MONTGOMERY, [&](msm_output out, msm_error *error) {
        return product(g.id, points_in(point_bytes, points.size(), MSM_POINTS_MONTGOMERY, checks),
                       scalars_in(scalar_bytes, scalars.size()), out, nullptr, error);
    });
}

Outcome fold(const Group &g, const std::vector<Point> &low, const std::vector<Point> &high, const Int &scalar,
             msm_checks checks = MSM_CHECK_ALL) {
    const Bytes low_bytes = bytes_of(g, low), high_bytes = bytes_of(g, high), bytes = bytes_of(g, std::vector{scalar});
    return watch(high_bytes.size(), MSM_POINTS_MONTGOMERY, [&](msm_output out, msm_error *error) {
        return msm_fold(g.id, points_in(low_bytes, low.size(), MSM_POINTS_MONTGOMERY, checks),
                        points_in(high_bytes, high.size(), MSM_POINTS_MONTGOMERY, checks), scalars_in(bytes, 1), out,
                        nullptr, error);
    });
}

void check_products(const Group &g, const std::vector<Point> &points, msm_checks checks) {
    const std::vector<Int> scalars = g.scalars(points.size());
    const std::vector<Point> low(points.rbegin(), points.rend());
    std::vector<Point> fixed, each, all, folded;
    for (size_t i = 0; i < points.size(); i++) {
        fixed.push_back(g.times(points[0], scalars[i]));
        each.push_back(g.times(points[i], scalars[i]));
        all.push_back(g.times(points[i], scalars[0]));
        folded.push_back(g.add(low[i], all[i]));
    }
    EXPECT_EQ(run(msm_batch_mul, g, {points[0]}, scalars, checks).value(), bytes_of(g, fixed));
    EXPECT_EQ(run(msm_mul_each, g, points, scalars, checks).value(), bytes_of(g, each));
    EXPECT_EQ(run(msm_mul_all, g, points, {scalars[0]}, checks).value(), bytes_of(g, all));
    EXPECT_EQ(fold(g, low, points, scalars[0], checks).value(), bytes_of(g, folded));
}

Int power(const Group &g, const Int &base, const Int &exponent) {
    return g.order.pow({base, 0}, exponent).c0;
}

/// A root of unity whose order is `size`, which is a power of two from 2 up.
Int root_of_unity(const Group &g, size_t size) {
    Int base = 2;
    while (power(g, base, g.order.p / 2) == 1)
        base++;
    return power(g, base, g.order.p / size);
}

} // namespace

TEST_P(EachGroup, ProductsOfPointsInTheSubgroup) {
    std::vector<Point> points;
    for (const Known &known : g.points(13))
        points.push_back(known.point);
    points[5] = {};
    check_products(g, points, MSM_CHECK_ALL);
    EXPECT_EQ(run(msm_mul_each, g, {}, {}).value(), Bytes{});
}

TEST_P(EachGroup, ProductsAreExactOnTheWholeCurve) {
    check_products(g, {g.any_point(), g.any_point()}, MSM_CHECK_SKIP_SUBGROUP);
}

TEST_P(EachGroup, FftOfPointsAndItsInverse) {
    const size_t size = (g.order.p - 1) % 8 == 0 ? 8 : 2;
    const Int root = root_of_unity(g, size);
    const std::vector<Known> known = g.points(size);
    for (const std::vector<Int> &domain : {std::vector<Int>{root}, std::vector<Int>{root, 5}}) {
        std::vector<Point> coefficients, values;
        for (size_t k = 0; k < size; k++) {
            Int logarithm = 0;
            for (size_t j = 0; j < size; j++)
                logarithm += known[j].logarithm * power(g, root, j * k) * power(g, domain.size() > 1 ? 5 : 1, j);
            coefficients.push_back(known[k].point);
            values.push_back(g.multiple(logarithm).point);
        }
        EXPECT_EQ(run(msm_points_fft, g, coefficients, domain).value(), bytes_of(g, values));
        EXPECT_EQ(run(msm_points_ifft, g, values, domain).value(), bytes_of(g, coefficients));
    }
}

TEST(Products, BadInputIsRefusedWithItsCause) {
    const Group &g = group(MSM_BLS12_381_G1);
    const Point p = g.generator, outside = g.any_point();
    const Int minus_one = g.order.p - 1;
    EXPECT_EQ(run(msm_batch_mul, g, {p, p}, {1, 2}).message, "this call takes one point, but it was given 2");
    EXPECT_EQ(run(msm_mul_all, g, {p, p}, {1, 2}).fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(run(msm_mul_each, g, {p, p}, {1}).fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(fold(g, {p}, {p, p}, 1).fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(fold(g, {p, outside}, {p, p}, 1).message, "low: point 1: not in the subgroup");
    EXPECT_EQ(run(msm_mul_each, g, {p, p}, {1, g.order.p}).fault, fault(MSM_ERROR_SCALAR_RANGE, 1));

    const Outcome odd_size = run(msm_points_fft, g, std::vector(5, p), {1});
    EXPECT_EQ(odd_size.fault, fault(MSM_ERROR_LENGTH));
    EXPECT_NE(odd_size.message.find("the nearest size that works is 4"), std::string::npos);
    EXPECT_EQ(run(msm_points_fft, g, {p, p}, {}).fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(run(msm_points_fft, g, {p, p}, {1}).fault, fault(MSM_ERROR_ARGUMENT));
    EXPECT_EQ(run(msm_points_fft, g, {p, p}, {minus_one, 0}).fault, fault(MSM_ERROR_ARGUMENT));
    EXPECT_EQ(run(msm_points_ifft, g, {p, outside}, {minus_one}, MSM_CHECK_SKIP_SUBGROUP).fault,
              fault(MSM_ERROR_NOT_IN_SUBGROUP, 1));
    EXPECT_EQ(msm_mul_each(MSM_ECGFP5, {}, {}, {}, nullptr, nullptr), MSM_ERROR_UNSUPPORTED);
}
