// Sums on every group: plain, in batches, in streams and over prepared points.
#include "support.hpp"

TEST_P(EachGroup, SumsOfAnyLengthOnEachBackEnd) {
    for (const size_t count : {0, 1, 2, 3, 9, 37, 131}) {
        const Sum sum(g, count);
        EXPECT_EQ(sum.compute({}, MSM_CHECK_ALL).value(), sum.expected) << count;
        for (const msm_options &options : each_backend())
            EXPECT_EQ(sum.compute(options).value(), sum.expected) << count << " on " << options.backend;
    }
}

TEST_P(EachGroup, NoPointsAndNullPointersGiveInfinity) {
    const msm_points points = {nullptr, 0, 0, MSM_POINTS_MONTGOMERY, MSM_CHECK_ALL};
    EXPECT_EQ(compute(g.id, points, {nullptr, 0, 0, MSM_SCALARS_MONTGOMERY, 0}).value(), g.bytes({}));
}

TEST_P(EachGroup, EachMethodTakesRepeatsOppositesAndInfinity) {
    std::vector<Known> points = g.points(70);
    std::vector<Int> scalars = g.scalars(70);
    for (size_t i = 0; i < 40; i += 4) {
        points[i] = points[i + 1] = points[0];
        points[i + 2] = g.negative(points[0]);
        points[i + 3] = {};
        scalars[i] = scalars[i + 1] = scalars[i + 2] = g.order.p - 1 - i / 8;
    }
    const Sum sum(g, points, scalars);
    for (const msm_method method : {MSM_METHOD_AUTO, MSM_METHOD_BUCKETS, MSM_METHOD_STRAUS, MSM_METHOD_XYZZ,
                                    MSM_METHOD_DELAYED, MSM_METHOD_GREEDY, MSM_METHOD_LUO_GONG})
        for (const uint32_t window : {0, 8})
            EXPECT_EQ(sum.compute(with_method(method, window)).value(), sum.expected) << method;

    const Outcome edwards = sum.compute(with_method(MSM_METHOD_EDWARDS));
    if (g.id == MSM_BLS12_377_G1)
        EXPECT_EQ(edwards.value(), sum.expected);
    else
        EXPECT_EQ(edwards.fault, fault(MSM_ERROR_UNSUPPORTED));
    EXPECT_EQ(sum.compute(with_method(MSM_METHOD_LFG)).fault, fault(MSM_ERROR_UNSUPPORTED));
    EXPECT_EQ(sum.compute(with_method(MSM_METHOD_STRAUS, 9)).fault, fault(MSM_ERROR_ARGUMENT));
}

TEST_P(EachGroup, ScalarsInEachFormat) {
    const Sum sum(g, 20);
    for (const msm_scalar_format format : {MSM_SCALARS_MONTGOMERY, MSM_SCALARS_LITTLE_ENDIAN, MSM_SCALARS_BIG_ENDIAN,
                                           MSM_SCALARS_LITTLE_ENDIAN_REDUCED, MSM_SCALARS_BIG_ENDIAN_REDUCED}) {
        Bytes bytes;
        for (const Int &factor : sum.factors)
            bytes = bytes + g.order.bytes({factor, 0}, format);
        EXPECT_EQ(compute(g.id, sum.points(), {bytes.data(), 20, 0, format, 0}).value(), sum.expected) << format;
    }
}

TEST_P(EachGroup, LargeScalarsAreReducedOrRefusedAndNeverCutShort) {
    const Int r = g.order.p, top = Int(1) << 8 * g.order.size();
    const std::vector<Known> points = g.points(2);
    for (const Int &large : std::vector<Int>{r, r + 1, top - 1, top, top << 100}) {
        const uint32_t size = g.order.size() + (large < top ? 0 : 13);
        const Bytes expected = Sum(g, points, {1, large % r}).expected, input = Sum(g, points, {0, 0}).point_bytes;
        const auto run = [&](Bytes (*write)(const Int &, size_t), msm_scalar_format format) {
            const Bytes bytes = write(1, size) + write(large, size);
            return compute(g.id, points_in(input, 2), {bytes.data(), 2, 0, format, size});
        };
        EXPECT_EQ(run(little_endian, MSM_SCALARS_LITTLE_ENDIAN_REDUCED).value(), expected);
        EXPECT_EQ(run(big_endian, MSM_SCALARS_BIG_ENDIAN_REDUCED).value(), expected);
        EXPECT_EQ(run(little_endian, MSM_SCALARS_LITTLE_ENDIAN).fault, fault(MSM_ERROR_SCALAR_RANGE, 1));
        EXPECT_EQ(run(big_endian, MSM_SCALARS_BIG_ENDIAN).fault, fault(MSM_ERROR_SCALAR_RANGE, 1));
        EXPECT_EQ(run(little_endian, MSM_SCALARS_MONTGOMERY).fault,
                  large < top ? fault(MSM_ERROR_SCALAR_RANGE, 1) : fault(MSM_ERROR_LENGTH));
    }
}

TEST_P(EachGroup, ShortScalarsBetweenUnalignedPoints) {
    const Sum sum(g, g.points(3), {1, 0x80000, 0xffffff});
    Bytes mixed = {0};
    for (size_t i = 0; i < 3; i++)
        mixed = mixed + g.bytes(sum.known[i].point) + big_endian(sum.factors[i], 3);
    const size_t stride = mixed.size() / 3;
    const msm_points points = {&mixed[1], 3, stride, MSM_POINTS_MONTGOMERY, MSM_CHECK_ALL};
    EXPECT_EQ(compute(g.id, points, {&mixed[stride - 2], 3, stride, MSM_SCALARS_BIG_ENDIAN, 3}).value(), sum.expected);
}

TEST_P(EachGroup, BatchesOverPlainAndPreparedPoints) {
    const Sum all(g, 40), middle = all.part(7, 20), none = all.part(40, 0), last = all.part(39, 1);
    std::vector<msm_job> jobs = {{0, all.scalars()}, {7, middle.scalars()}, {40, none.scalars()}, {39, last.scalars()}};
    const Bytes expected = all.expected + middle.expected + none.expected + last.expected;
    msm_prepared *prepared = nullptr;
    ASSERT_EQ(msm_prepared_new(g.id, all.points(), 0, &prepared, nullptr, nullptr), MSM_OK);
    const Call plain = [&](msm_output out, msm_error *error) {
        return msm_compute_batch(g.id, all.points(), jobs.data(), jobs.size(), out, nullptr, error);
    };
    const Call tabled = [&](msm_output out, msm_error *error) {
        return msm_prepared_compute_batch(prepared, jobs.data(), jobs.size(), out, nullptr, error);
    };
    const Bytes too_large(g.order.size(), 0xff);
    for (const Call &call : {plain, tabled}) {
        const auto with_last = [&](size_t first, const Bytes &scalar) {
            jobs.back().first_point = first;
            jobs.back().scalars.data = scalar.data();
            return watch(expected.size(), MSM_POINTS_MONTGOMERY, call);
        };
        EXPECT_EQ(with_last(40, last.scalar_bytes).fault, fault(MSM_ERROR_LENGTH));
        EXPECT_EQ(with_last(SIZE_MAX, last.scalar_bytes).fault, fault(MSM_ERROR_LENGTH));
        EXPECT_EQ(with_last(39, too_large).fault, fault(MSM_ERROR_SCALAR_RANGE, 60));
        EXPECT_EQ(with_last(39, last.scalar_bytes).value(), expected);
        EXPECT_EQ(watch(expected.size() - 1, MSM_POINTS_MONTGOMERY, call).fault, fault(MSM_ERROR_BUFFER));
    }
    msm_prepared_free(prepared);
}

TEST_P(EachGroup, PreparedPointsKeepTheirMethodAndBudget) {
    const Sum all(g, 24), middle = all.part(5, 11), equal(g, middle.known, std::vector(11, middle.factors[0]));
    const size_t budget = 1 << 20;
    for (const msm_method method : {MSM_METHOD_AUTO, MSM_METHOD_BUCKETS, MSM_METHOD_XYZZ, MSM_METHOD_LFG}) {
        const msm_options options = with_method(method);
        msm_prepared *prepared = nullptr;
        {
            // The table outlives its input.
            const Bytes input = convert(g.id, all.points(), MSM_POINTS_ARKWORKS_COMPRESSED).value();
            const msm_points points = points_in(input, 24, MSM_POINTS_ARKWORKS_COMPRESSED);
            EXPECT_EQ(msm_prepared_new(g.id, points, 1, &prepared, &options, nullptr), MSM_ERROR_MEMORY);
            EXPECT_EQ(prepared, nullptr);
            ASSERT_EQ(msm_prepared_new(g.id, points, budget, &prepared, &options, nullptr), MSM_OK);
        }
        msm_prepared_info info;
        ASSERT_EQ(msm_prepared_describe(prepared, &info, nullptr), MSM_OK);
        EXPECT_TRUE(info.count == 24 && info.copies > 0 && info.bytes > 0 && info.bytes <= budget);
        EXPECT_TRUE(method == MSM_METHOD_AUTO ? info.method != method : info.method == method);

        const auto run = [&](size_t first, const Sum &sum, msm_options call = {}) {
            return watch(sum.expected.size(), MSM_POINTS_MONTGOMERY, [&](msm_output out, msm_error *error) {
                return msm_prepared_compute(prepared, first, sum.scalars(), out, &call, error);
            });
        };
        EXPECT_EQ(run(0, all).value(), all.expected);
        EXPECT_EQ(run(5, middle).value(), middle.expected);
        EXPECT_EQ(run(5, equal).value(), equal.expected);
        EXPECT_EQ(run(1, all).fault, fault(MSM_ERROR_LENGTH));
        EXPECT_EQ(run(SIZE_MAX, equal).fault, fault(MSM_ERROR_LENGTH));
        EXPECT_EQ(run(0, all, with_method(MSM_METHOD_GREEDY)).fault, fault(MSM_ERROR_ARGUMENT));
        msm_prepared_free(prepared);
    }
}

TEST_P(EachGroup, AStreamSurvivesABadPieceAndCanBeUsedAgain) {
    const Sum all(g, 60), pieces[] = {all.part(0, 1), all.part(1, 0), all.part(1, 59)};
    msm_stream *stream = nullptr;
    ASSERT_EQ(msm_stream_new(g.id, &stream, nullptr, nullptr), MSM_OK);
    const Call finish = [&](msm_output out, msm_error *error) { return msm_stream_finish(stream, out, error); };
    Sum bad = all;
    bad.point_bytes.at(59 * all.expected.size()) ^= 1;
    for (int round = 0; round < 2; round++) {
        for (const Sum &piece : pieces) {
            EXPECT_EQ(msm_stream_push(stream, piece.points(), piece.scalars(), nullptr), MSM_OK);
            EXPECT_EQ(msm_stream_push(stream, bad.points(), bad.scalars(), nullptr), MSM_ERROR_NOT_ON_CURVE);
        }
        EXPECT_EQ(watch(1, MSM_POINTS_MONTGOMERY, finish).fault, fault(MSM_ERROR_BUFFER));
        EXPECT_EQ(watch(all.expected.size(), MSM_POINTS_MONTGOMERY, finish).value(), all.expected);
    }
    EXPECT_EQ(msm_stream_push(stream, all.points(), all.scalars(), nullptr), MSM_OK);
    msm_stream_free(stream);
}

/// Adds a multiple of `outsider` to each point, and compares each call with the sum over the integers.
static void expect_exact_sums(const Group &g, const Point &outsider) {
    for (const size_t count : {1, 3, 40}) {
        std::vector<Int> scalars = g.scalars(count);
        scalars[0] = Int(1) << 128;
        scalars[count / 2] = count > 1 ? Int(g.order.p - 1) : scalars[0];
        std::vector<Known> known = g.points(count);
        known[0] = {};
        Sum sum(g, known, scalars);
        Int logarithm, weight;
        Point multiple;
        sum.point_bytes.clear();
        for (size_t i = 0; i < count; i++) {
            multiple = g.add(multiple, outsider);
            sum.point_bytes = std::move(sum.point_bytes) + g.bytes(g.add(known[i].point, multiple));
            logarithm += scalars[i] * known[i].logarithm;
            weight += scalars[i] * (i + 1);
        }
        const Bytes expected = g.bytes(g.add(g.multiple(logarithm).point, g.times(outsider, weight)));
        const msm_points points = sum.points(MSM_CHECK_SKIP_SUBGROUP);

        std::vector<msm_options> settings = each_backend();
        for (const msm_method method : {MSM_METHOD_STRAUS, MSM_METHOD_XYZZ, MSM_METHOD_GREEDY, MSM_METHOD_LUO_GONG})
            settings.push_back(with_method(method));
        for (const msm_options &options : settings)
            EXPECT_EQ(sum.compute(options, points.checks).value(), expected) << count << " by " << options.method;

        const msm_job job = {0, sum.scalars()};
        msm_prepared *prepared = nullptr;
        msm_stream *stream = nullptr;
        ASSERT_EQ(msm_prepared_new(g.id, points, 0, &prepared, nullptr, nullptr), MSM_OK);
        ASSERT_EQ(msm_stream_new(g.id, &stream, nullptr, nullptr), MSM_OK);
        ASSERT_EQ(msm_stream_push(stream, points, job.scalars, nullptr), MSM_OK);
        const Call calls[] = {
            [&](msm_output out, msm_error *e) { return msm_compute_batch(g.id, points, &job, 1, out, nullptr, e); },
            [&](msm_output out, msm_error *e) {
                return msm_prepared_compute(prepared, 0, job.scalars, out, nullptr, e);
            },
            [&](msm_output out, msm_error *e) { return msm_stream_finish(stream, out, e); }};
        for (const Call &call : calls)
            EXPECT_EQ(watch(expected.size(), MSM_POINTS_MONTGOMERY, call).value(), expected) << &call - calls;
        msm_prepared_free(prepared);
        msm_stream_free(stream);
    }
}

TEST_P(EachGroup, SumsWithoutTheSubgroupCheckAreExactOnTheWholeCurve) {
    expect_exact_sums(g, g.any_point());
}

TEST(Sums, AreExactOnPointsOfSmallOrder) {
    const Group &g377 = group(MSM_BLS12_377_G1);
    expect_exact_sums(group(MSM_BLS12_381_G1), {{0, 0}, {2, 0}});
    expect_exact_sums(g377, {{g377.base.p - 1, 0}, {0, 0}});
    expect_exact_sums(g377, {{2, 0}, {3, 0}});
}

/// (0, 2) is its own image under GLV's endomorphism, so only GLV takes 2^128 times it anywhere else.
TEST(Sums, OfTrustedPointsUseGlv) {
    const Sum sum(group(MSM_BLS12_381_G1), {{{{0, 0}, {2, 0}}, 0}}, {Int(1) << 128});
    EXPECT_EQ(sum.compute({}, MSM_CHECK_SKIP_SUBGROUP).value(), sum.point_bytes);
    EXPECT_NE(sum.compute({}, MSM_CHECK_TRUSTED).value(), sum.point_bytes);
}

TEST(Sums, ByTheEdwardsMethodRefusePointsOutsideTheSubgroup) {
    const Group &g = group(MSM_BLS12_377_G1);
    const msm_options edwards = with_method(MSM_METHOD_EDWARDS);
    const Sum good(g, 9);
    EXPECT_EQ(good.compute(edwards, MSM_CHECK_SKIP_SUBGROUP).value(), good.expected);
    for (const Point &outsider : {Point{{g.base.p - 1, 0}, {0, 0}}, g.any_point()}) {
        std::vector<Known> known = good.known;
        known[6].point = outsider;
        const Sum bad(g, known, good.factors);
        EXPECT_EQ(bad.compute(edwards, MSM_CHECK_SKIP_SUBGROUP).fault, fault(MSM_ERROR_NOT_IN_SUBGROUP, 6));
        msm_prepared *prepared = nullptr;
        EXPECT_EQ(msm_prepared_new(g.id, bad.points(MSM_CHECK_SKIP_SUBGROUP), 0, &prepared, &edwards, nullptr),
                  MSM_ERROR_NOT_IN_SUBGROUP);
    }
}

TEST(Sums, KeepToAMemoryLimit) {
    const Sum sum(group(MSM_BN254_G1), 3000);
    msm_options options{};
    options.memory_limit = 1 << 20;
    EXPECT_EQ(sum.compute(options).value(), sum.expected);
    options.memory_limit = 1;
    EXPECT_EQ(sum.compute(options).fault, fault(MSM_ERROR_MEMORY));
}

TEST(Sums, MayOverwriteTheirInput) {
    Sum sum(group(MSM_BLS12_381_G1), 5);
    const msm_output out = {sum.point_bytes.data(), sum.point_bytes.size(), MSM_POINTS_MONTGOMERY};
    const Bytes expected = sum.expected + sum.part(1, 4).point_bytes;
    EXPECT_EQ(msm_compute(sum.group.id, sum.points(), sum.scalars(), out, nullptr, nullptr), MSM_OK);
    EXPECT_EQ(sum.point_bytes, expected);
}
