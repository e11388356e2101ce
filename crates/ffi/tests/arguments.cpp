// Arguments that make no sense get a status and a message, and change nothing.
#include <set>

#include "support.hpp"

namespace {

/// Good arguments for any call, of which a test spoils one.
struct Arguments {
    msm_group group;
    msm_points points;
    msm_scalars scalars;
    msm_output out;
    msm_options options;
};

enum Part { GROUP = 1, POINTS = 2, SCALARS = 4, OUT = 8, OPTIONS = 16, ALL = 31 };

/// Makes each call that takes `part` fail with `status`, where without `spoil` it succeeds.
void expect_everywhere(Part part, msm_status status, const std::function<void(Arguments &)> &spoil) {
    static const Sum sum(group(MSM_BN254_G1), 3);
    msm_prepared *prepared = nullptr, *new_prepared = nullptr;
    msm_stream *stream = nullptr, *new_stream = nullptr;
    ASSERT_EQ(msm_prepared_new(sum.group.id, sum.points(), 0, &prepared, nullptr, nullptr), MSM_OK);
    ASSERT_EQ(msm_stream_new(sum.group.id, &stream, nullptr, nullptr), MSM_OK);
    Arguments a;
    msm_job job;
    msm_error *e;
    const std::pair<int, std::function<msm_status()>> calls[] = {
        {ALL, [&] { return msm_compute(a.group, a.points, a.scalars, a.out, &a.options, e); }},
        {ALL, [&] { return msm_compute_batch(a.group, a.points, &job, 1, a.out, &a.options, e); }},
        {GROUP | POINTS | OPTIONS,
         [&] { return msm_prepared_new(a.group, a.points, 0, &new_prepared, &a.options, e); }},
        {SCALARS | OUT | OPTIONS, [&] { return msm_prepared_compute(prepared, 0, a.scalars, a.out, &a.options, e); }},
        {SCALARS | OUT | OPTIONS, [&] { return msm_prepared_compute_batch(prepared, &job, 1, a.out, &a.options, e); }},
        {GROUP | OPTIONS, [&] { return msm_stream_new(a.group, &new_stream, &a.options, e); }},
        {POINTS | SCALARS, [&] { return msm_stream_push(stream, a.points, a.scalars, e); }},
        {OUT, [&] { return msm_stream_finish(stream, a.out, e); }},
        {GROUP | POINTS | OPTIONS, [&] { return msm_points_check(a.group, a.points, &a.options, e); }},
        {ALL - SCALARS, [&] { return msm_points_convert(a.group, a.points, a.out, &a.options, e); }},
        {ALL - SCALARS, [&] { return msm_points_add(a.group, sum.points(), a.points, a.out, &a.options, e); }},
        {ALL - SCALARS, [&] { return msm_points_double(a.group, a.points, a.out, &a.options, e); }},
    };
    for (const auto &call : calls)
        for (const bool is_spoilt : {true, false}) {
            if (!(call.first & part))
                continue;
            const Outcome outcome =
                watch(sum.point_bytes.size(), MSM_POINTS_MONTGOMERY, [&](msm_output out, msm_error *error) {
                    a = {sum.group.id, sum.points(), sum.scalars(), out, {}};
                    if (is_spoilt)
                        spoil(a);
                    job = {0, a.scalars};
                    e = error;
                    return call.second();
                });
            EXPECT_EQ(outcome.fault, fault(is_spoilt ? status : MSM_OK))
                << "call " << &call - calls << ": " << outcome.message;
            EXPECT_TRUE(!is_spoilt || (!new_prepared && !new_stream));
            msm_prepared_free(std::exchange(new_prepared, nullptr));
            msm_stream_free(std::exchange(new_stream, nullptr));
        }
    msm_prepared_free(prepared);
    msm_stream_free(stream);
}

} // namespace

TEST(Arguments, NullData) {
    expect_everywhere(POINTS, MSM_ERROR_NULL, [](Arguments &a) { a.points.data = nullptr; });
    expect_everywhere(SCALARS, MSM_ERROR_NULL, [](Arguments &a) { a.scalars.data = nullptr; });
    expect_everywhere(OUT, MSM_ERROR_NULL, [](Arguments &a) { a.out.data = nullptr; });
}

TEST(Arguments, NullHandles) {
    const Sum sum(group(MSM_BN254_G1), 1);
    uint8_t room[80];
    const msm_output out = {room, sizeof room, MSM_POINTS_MONTGOMERY};
    msm_prepared_info info;
    for (const msm_status status : {
             msm_compute_batch(MSM_BN254_G1, sum.points(), nullptr, 1, out, nullptr, nullptr),
             msm_prepared_new(MSM_BN254_G1, sum.points(), 0, nullptr, nullptr, nullptr),
             msm_prepared_compute(nullptr, 0, sum.scalars(), out, nullptr, nullptr),
             msm_prepared_compute_batch(nullptr, nullptr, 0, out, nullptr, nullptr),
             msm_prepared_describe(nullptr, &info, nullptr),
             msm_stream_new(MSM_BN254_G1, nullptr, nullptr, nullptr),
             msm_stream_push(nullptr, sum.points(), sum.scalars(), nullptr),
             msm_stream_finish(nullptr, out, nullptr),
             msm_scratch_new(nullptr, nullptr),
             msm_point_size(MSM_BN254_G1, MSM_POINTS_MONTGOMERY, nullptr, nullptr),
             msm_field_square(MSM_BN254_FR, MSM_SCALARS_MONTGOMERY, nullptr, 1, room, sizeof room, nullptr),
             msm_ecgfp5_public_key(nullptr, room, nullptr),
             msm_ecgfp5_hash(nullptr, 1, room, nullptr),
             msm_ecgfp5_hash_fields(nullptr, 1, room, nullptr),
             msm_ecgfp5_sign(MSM_SCHEME_SCHNORR, nullptr, nullptr, 0, nullptr, room, nullptr),
             msm_ecgfp5_verify(MSM_SCHEME_SCHNORR, nullptr, 1, nullptr, nullptr, nullptr),
         })
        EXPECT_EQ(status, MSM_ERROR_NULL);
    msm_scratch_free(nullptr);
}

TEST(Arguments, UnknownEnums) {
    for (const uint32_t value : {100u, UINT32_MAX}) {
        const msm_status status = MSM_ERROR_ARGUMENT;
        expect_everywhere(GROUP, status, [&](Arguments &a) { a.group = msm_group(value); });
        expect_everywhere(POINTS, status, [&](Arguments &a) { a.points.format = msm_point_format(value); });
        expect_everywhere(POINTS, status, [&](Arguments &a) { a.points.checks = msm_checks(value); });
        expect_everywhere(SCALARS, status, [&](Arguments &a) { a.scalars.format = msm_scalar_format(value); });
        expect_everywhere(OUT, status, [&](Arguments &a) { a.out.format = msm_point_format(value); });
        expect_everywhere(OPTIONS, status, [&](Arguments &a) { a.options.method = msm_method(value); });
        expect_everywhere(OPTIONS, status, [&](Arguments &a) { a.options.backend = msm_backend(value); });
        expect_everywhere(OPTIONS, status, [&](Arguments &a) { a.options.window = value | 256; });
        EXPECT_EQ(msm_field_square(msm_field(value), MSM_SCALARS_MONTGOMERY, nullptr, 0, nullptr, 0, nullptr), status);
        EXPECT_EQ(msm_ecgfp5_verify(msm_scheme(value), nullptr, 0, nullptr, nullptr, nullptr), status);
    }
    // A format that was left out is no default.
    expect_everywhere(POINTS, MSM_ERROR_ARGUMENT, [](Arguments &a) { a.points.format = {}; });
}

TEST(Arguments, FormatsOfOtherCurves) {
    for (const msm_point_format format :
         {MSM_POINTS_ZCASH_COMPRESSED, MSM_POINTS_ECGFP5, MSM_POINTS_EDWARDS_MONTGOMERY}) {
        expect_everywhere(POINTS, MSM_ERROR_UNSUPPORTED, [&](Arguments &a) { a.points.format = format; });
        expect_everywhere(OUT, MSM_ERROR_UNSUPPORTED, [&](Arguments &a) { a.out.format = format; });
    }
}

TEST(Arguments, ShortBuffersAndOverflowingSizes) {
    expect_everywhere(OUT, MSM_ERROR_BUFFER, [](Arguments &a) { a.out.size = 63; });
    expect_everywhere(POINTS, MSM_ERROR_LENGTH, [](Arguments &a) { a.points.stride = 63; });
    expect_everywhere(SCALARS, MSM_ERROR_LENGTH, [](Arguments &a) { a.scalars.stride = 31; });
    for (const size_t huge : {SIZE_MAX, SIZE_MAX / 2 + 1, SIZE_MAX / 4 + 2}) {
        expect_everywhere(POINTS, MSM_ERROR_LENGTH, [&](Arguments &a) { a.points.count = huge; });
        expect_everywhere(POINTS, MSM_ERROR_LENGTH, [&](Arguments &a) { a.points.stride = huge; });
        expect_everywhere(SCALARS, MSM_ERROR_LENGTH, [&](Arguments &a) { a.scalars.count = huge; });
        expect_everywhere(SCALARS, MSM_ERROR_LENGTH, [&](Arguments &a) { a.scalars.stride = huge; });
        uint8_t room[32] = {};
        EXPECT_EQ(msm_field_square(MSM_BN254_FR, MSM_SCALARS_MONTGOMERY, room, huge, room, SIZE_MAX, nullptr),
                  MSM_ERROR_LENGTH);
    }
}

TEST(Arguments, UnequalCountsAreBothInTheMessage) {
    const Sum sum(group(MSM_BLS12_381_G1), 4);
    const Outcome outcome = compute(sum.group.id, points_in(sum.point_bytes, 3), sum.scalars());
    EXPECT_EQ(outcome.fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(outcome.message, "there are 3 points but 4 scalars");
}

TEST(Arguments, EachStatusHasItsOwnMessage) {
    std::set<std::string> messages;
    for (uint32_t status = MSM_OK; status <= MSM_ERROR_INTERNAL + 1; status++)
        EXPECT_TRUE(messages.insert(msm_status_message(msm_status(status))).second);
    EXPECT_EQ(std::set<std::string>({"ifma", "float", "asm", "portable"}).count(msm_backend_name()), 1u);
}
