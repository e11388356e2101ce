// Additions, doublings, checks of points, and field elements.
#include <map>

#include "support.hpp"

TEST_P(EachGroup, AdditionAndDoubling) {
    const std::vector<Known> known = g.points(2);
    const Point p = known[0].point, all[] = {p, known[1].point, g.negative(known[0]).point, {}};
    Bytes left, right, sums, doubles;
    for (const Point &a : all)
        for (const Point &b : all) {
            left = left + g.bytes(a);
            right = right + g.bytes(b);
            sums = sums + g.bytes(g.add(a, b));
            doubles = doubles + g.bytes(g.add(a, a));
        }
    EXPECT_EQ(add(g.id, points_in(left, 16), points_in(right, 16)).value(), sums);
    EXPECT_EQ(twice(g.id, points_in(left, 16)).value(), doubles);
    EXPECT_EQ(add(g.id, points_in(left, 16), points_in(right, 15)).fault, fault(MSM_ERROR_LENGTH));
    right[0] ^= 1;
    const Outcome bad = add(g.id, points_in(left, 16), points_in(right, 16));
    EXPECT_EQ(bad.message, "b: point 0: not on the curve");
}

TEST(Points, AdditionGoesOnPastOneBatch) {
    const Group &g = group(MSM_BN254_G1);
    const Sum all(g, 1101);
    Bytes generators;
    for (size_t i = 0; i < 1100; i++)
        generators = std::move(generators) + g.bytes(g.generator);
    // Each point of the chain is twice the one before, plus the generator.
    const Bytes doubles = twice(g.id, points_in(all.point_bytes, 1100)).value();
    EXPECT_EQ(add(g.id, points_in(generators, 1100), points_in(doubles, 1100)).value(), all.part(1, 1100).point_bytes);
}

/// Puts `bad` at `index` and at the end of good points. Each call that takes points must name the first.
static void expect_refusal(const Group &g, msm_point_format format, const Bytes &bad, size_t index, msm_status status) {
    const size_t count = 21;
    const Sum sum(g, g.points(count), std::vector<Int>(count, 0));
    Bytes bytes = convert(g.id, sum.points(MSM_CHECK_TRUSTED), format).value();
    for (const size_t place : {index, count - 1})
        std::copy(bad.begin(), bad.end(), bytes.begin() + place * bad.size());
    const msm_points points = points_in(bytes, count, format);
    for (const msm_options &options : each_backend())
        EXPECT_EQ(compute(g.id, points, sum.scalars(), options).fault, fault(status, index));
    EXPECT_EQ(convert(g.id, points, format).fault, fault(status, index));
    EXPECT_EQ(msm_points_check(g.id, points, nullptr, nullptr), status);
    msm_prepared *prepared = nullptr;
    EXPECT_EQ(msm_prepared_new(g.id, points, 0, &prepared, nullptr, nullptr), status);
}

TEST_P(EachGroup, BadPointsAreRefusedWithTheirIndexAndReason) {
    const auto [x, y] = g.generator;
    expect_refusal(g, MSM_POINTS_MONTGOMERY, g.bytes({x, g.base.add(y, {1, 0})}), 0, MSM_ERROR_NOT_ON_CURVE);

    Bytes bytes = g.bytes(g.generator);
    const Int largest = (Int(1) << 8 * g.base.size()) - 1;
    const Bytes x_plus_p = little_endian(std::min<Int>(g.base.montgomery(x.c0) + g.base.p, largest), g.base.size());
    std::copy(x_plus_p.begin(), x_plus_p.end(), bytes.begin());
    expect_refusal(g, MSM_POINTS_MONTGOMERY, bytes, 9, MSM_ERROR_FIELD_RANGE);

    bytes = convert(g.id, points_in(g.bytes({}), 1), MSM_POINTS_ARKWORKS_COMPRESSED).value();
    bytes[1] = 1;
    expect_refusal(g, MSM_POINTS_ARKWORKS_COMPRESSED, bytes, 16, MSM_ERROR_FLAGS);
}

TEST(Points, SmallOrdersAreOutsideTheSubgroupButCanBeAdded) {
    const Group &g381 = group(MSM_BLS12_381_G1), &g377 = group(MSM_BLS12_377_G1);
    for (const auto &[g, point] : {std::pair(&g381, Point{{0, 0}, {2, 0}}), {&g377, {{g377.base.p - 1, 0}, {0, 0}}}}) {
        const Bytes small = g->bytes(point), generator = g->bytes(g->generator);
        const msm_points unchecked = points_in(small, 1, MSM_POINTS_MONTGOMERY, MSM_CHECK_SKIP_SUBGROUP);
        for (const msm_point_format format : {MSM_POINTS_MONTGOMERY, MSM_POINTS_ZCASH_COMPRESSED, MSM_POINTS_ETHEREUM})
            expect_refusal(*g, format, convert(g->id, unchecked, format).value(), 5, MSM_ERROR_NOT_IN_SUBGROUP);
        EXPECT_EQ(add(g->id, unchecked, points_in(generator, 1)).value(), g->bytes(g->add(point, g->generator)));
        EXPECT_EQ(twice(g->id, unchecked).value(), g->bytes(g->add(point, point)));
    }
}

TEST_P(EachGroup, TheFormatsOfHalo2AndSec1) {
    const Sum sum(g, 6);
    std::map<msm_point_format, Bytes> all;
    const auto append = [&](msm_point_format format, const Bytes &bytes) { all[format] = all[format] + bytes; };
    for (const Known &known : sum.known) {
        const Point &point = known.point;
        const auto [x, y] = point;
        const uint8_t odd = y.c0 % 2 == 1;
        Bytes little = g.base.bytes(x, MSM_SCALARS_LITTLE_ENDIAN), big = g.base.bytes(x, MSM_SCALARS_BIG_ENDIAN);
        append(MSM_POINTS_LITTLE_ENDIAN, little + g.base.bytes(y, MSM_SCALARS_LITTLE_ENDIAN));
        if (!g.base.u_squared) {
            append(MSM_POINTS_SEC1_COMPRESSED, Bytes{uint8_t(2 + odd)} + big);
            append(MSM_POINTS_SEC1_UNCOMPRESSED, Bytes{4} + big + g.base.bytes(y, MSM_SCALARS_BIG_ENDIAN));
        }
        if (g.id == MSM_SECP256K1) {
            append(MSM_POINTS_HALO2_COMPRESSED, Bytes{uint8_t(odd << 7)} + little);
        } else if (g.base.size() == 32) {
            little.back() |= odd << 7;
            append(MSM_POINTS_HALO2_COMPRESSED, little);
        }
    }
    for (const auto &[format, bytes] : all) {
        EXPECT_EQ(convert(g.id, sum.points(), format).value(), bytes) << format;
        EXPECT_EQ(compute(g.id, points_in(bytes, 6, format), sum.scalars()).value(), sum.expected) << format;
    }
}

/// BLS12-377 G1 as arkworks' G1TEAffine, which is −x² + y² = 1 + d·x²y².
class Edwards : public testing::Test {
  protected:
    const Group &g = group(MSM_BLS12_377_G1);
    const Field &f = g.base;
    const Element one = {1, 0};
    const Point neutral = {{}, one};
    const Point generator = {{Int("712225695317091372293702688963237056902852161751893082023380475596284381108208006412"
                                  "78662592954630774340654489393"),
                              0},
                             {Int("617705136552963363856323640703868021160954422266528537154972619688444049090547189190"
                                  "8272386851767077598415378235"),
                              0}};

    /// Hisil, Wong, Carter and Dawson's law, which needs no d and holds for points that differ.
    Point plus_generator(const Point &a) const {
        const Element xy = f.mul(a.x, a.y), other = f.mul(generator.x, generator.y);
        const Element x_below = f.sub(f.mul(a.y, generator.y), f.mul(a.x, generator.x));
        const Element y_below = f.sub(f.mul(a.x, generator.y), f.mul(a.y, generator.x));
        return {f.mul(f.add(xy, other), f.invert(x_below)), f.mul(f.sub(xy, other), f.invert(y_below))};
    }

    Bytes plain(const Point &a) const { return little_endian(a.x.c0, 48) + little_endian(a.y.c0, 48); }

    Bytes bytes(const Point &a, msm_point_format format) const {
        if (format == MSM_POINTS_EDWARDS_COMPRESSED)
            return little_endian(a.y.c0 + (Int(2 * a.x.c0 > f.p) << 383), 48);
        return format == MSM_POINTS_EDWARDS_MONTGOMERY ? g.bytes(a) : plain(a);
    }

    static constexpr msm_point_format formats[] = {MSM_POINTS_EDWARDS_MONTGOMERY, MSM_POINTS_EDWARDS_UNCOMPRESSED,
                                                   MSM_POINTS_EDWARDS_COMPRESSED};
};

TEST_F(Edwards, ConversionAndSums) {
    // 0, G, and then 2G, 3G and so on, past one batch of the conversion.
    const size_t count = 600;
    std::vector<Known> known = {{}, g.multiple(1)};
    while (known.size() < count)
        known.push_back({g.add(known.back().point, g.generator), known.size()});
    const Sum sum(g, known, g.scalars(count));
    // With a = −1, doubling is (2xy/(y² − x²), (y² + x²)/(2 − y² + x²)).
    const Element xx = f.mul(generator.x, generator.x), yy = f.mul(generator.y, generator.y);
    const Element xy = f.mul(generator.x, generator.y), difference = f.sub(yy, xx);
    std::vector<Point> points = {
        neutral,
        generator,
        {f.mul(f.add(xy, xy), f.invert(difference)), f.mul(f.add(yy, xx), f.invert(f.sub({2, 0}, difference)))}};
    while (points.size() < count)
        points.push_back(plus_generator(points.back()));

    for (const msm_point_format format : formats) {
        Bytes bytes;
        for (const Point &point : points)
            bytes = std::move(bytes) + this->bytes(point, format);
        const msm_points input = points_in(bytes, count, format);
        EXPECT_EQ(convert(g.id, sum.points(MSM_CHECK_TRUSTED), format).value(), bytes);
        EXPECT_EQ(convert(g.id, input, MSM_POINTS_MONTGOMERY).value(), sum.point_bytes);
        EXPECT_EQ(compute(g.id, input, sum.scalars(), with_method(MSM_METHOD_EDWARDS)).value(), sum.expected);
        EXPECT_EQ(compute(g.id, points_in(bytes, count, format, MSM_CHECK_TRUSTED), sum.scalars()).value(),
                  sum.expected);
        EXPECT_EQ(compute(MSM_BLS12_381_G1, input, sum.scalars()).fault, fault(MSM_ERROR_UNSUPPORTED));
    }
}

TEST_F(Edwards, PointsOfEvenOrderAreExact) {
    const Point half = {{}, f.sub({}, one)}, shifted = {f.sub({}, generator.x), f.sub({}, generator.y)};
    const Point image = {f.sub({}, one), {}};
    const Bytes images = g.bytes(image) + g.bytes(g.add(image, g.generator)), factors = {2, 1};
    for (const msm_point_format format : formats) {
        const Bytes both = bytes(half, format) + bytes(shifted, format);
        const msm_points input = points_in(both, 2, format, MSM_CHECK_SKIP_SUBGROUP);
        EXPECT_EQ(convert(g.id, input, MSM_POINTS_MONTGOMERY).value(), images);
        EXPECT_EQ(convert(g.id, points_in(images, 2, MSM_POINTS_MONTGOMERY, input.checks), format).value(), both);
        EXPECT_EQ(compute(g.id, input, {factors.data(), 2, 0, MSM_SCALARS_LITTLE_ENDIAN, 1}, {}, format).value(),
                  bytes(shifted, format));
    }
}

/// The two other points of order 2 lie at infinity on the Edwards curve.
TEST_F(Edwards, AResultWithoutCoordinatesIsRefusedAndAStreamKeepsIt) {
    const Element root = f.mul(f.add(one, *f.sqrt(f.sub({}, {3, 0}))), f.invert({2, 0}));
    const Sum sum(g, {{{root, {}}, 0}}, {1});
    msm_stream *stream = nullptr;
    ASSERT_EQ(msm_stream_new(g.id, &stream, nullptr, nullptr), MSM_OK);
    EXPECT_EQ(msm_stream_push(stream, sum.points(MSM_CHECK_SKIP_SUBGROUP), sum.scalars(), nullptr), MSM_OK);
    const Call finish = [&](msm_output out, msm_error *error) { return msm_stream_finish(stream, out, error); };
    EXPECT_EQ(watch(96, MSM_POINTS_EDWARDS_MONTGOMERY, finish).fault, fault(MSM_ERROR_NOT_IN_SUBGROUP));
    EXPECT_EQ(watch(96, MSM_POINTS_MONTGOMERY, finish).value(), sum.point_bytes);
    msm_stream_free(stream);
}

TEST_F(Edwards, BadPointsAreRefusedAndNeverReadAsNeutral) {
    const auto refused = [&](const Point &point, msm_status status) {
        expect_refusal(g, MSM_POINTS_EDWARDS_UNCOMPRESSED, plain(point), 3, status);
    };
    const auto [x, y] = generator;
    const Element minus_one = f.sub({}, one);
    for (const Point &point : {Point{}, {x, {}}, {{}, y}, {x, one}, {x, minus_one}, {x, f.add(y, one)}})
        refused(point, MSM_ERROR_NOT_ON_CURVE);
    refused({{}, minus_one}, MSM_ERROR_NOT_IN_SUBGROUP);
    refused({f.sub({}, x), f.sub({}, y)}, MSM_ERROR_NOT_IN_SUBGROUP);
    refused({{x.c0 + f.p, 0}, y}, MSM_ERROR_FIELD_RANGE);
    expect_refusal(g, MSM_POINTS_EDWARDS_MONTGOMERY, plain({{f.p, 0}, y}), 3, MSM_ERROR_FIELD_RANGE);
}

TEST(Fields, ProductsSquaresAndInversesInEachFormat) {
    const std::pair<msm_field, Field> fields[] = {
        {MSM_BN254_FP, group(MSM_BN254_G1).base},
        {MSM_BN254_FP2, group(MSM_BN254_G2).base},
        {MSM_BN254_FR, group(MSM_BN254_G1).order},
        {MSM_BLS12_381_FP, group(MSM_BLS12_381_G1).base},
        {MSM_BLS12_381_FP2, group(MSM_BLS12_381_G2).base},
        {MSM_BLS12_381_FR, group(MSM_BLS12_381_G1).order},
        {MSM_BLS12_377_FP, group(MSM_BLS12_377_G1).base},
        {MSM_BLS12_377_FP2, group(MSM_BLS12_377_G2).base},
        {MSM_BLS12_377_FR, group(MSM_BLS12_377_G1).order},
        {MSM_BW6_761_FP, group(MSM_BW6_761_G1).base},
        {MSM_BW6_761_FR, group(MSM_BW6_761_G1).order},
        {MSM_PALLAS_FP, group(MSM_PALLAS).base},
        {MSM_PALLAS_FR, group(MSM_PALLAS).order},
        {MSM_VESTA_FP, group(MSM_VESTA).base},
        {MSM_VESTA_FR, group(MSM_VESTA).order},
        {MSM_GRUMPKIN_FP, group(MSM_GRUMPKIN).base},
        {MSM_GRUMPKIN_FR, group(MSM_GRUMPKIN).order},
        {MSM_SECP256K1_FP, group(MSM_SECP256K1).base},
        {MSM_SECP256K1_FR, group(MSM_SECP256K1).order},
    };
    for (const auto &entry : fields)
        for (const msm_scalar_format format :
             {MSM_SCALARS_MONTGOMERY, MSM_SCALARS_LITTLE_ENDIAN, MSM_SCALARS_BIG_ENDIAN}) {
            const msm_field id = entry.first;
            const Field &f = entry.second;
            SCOPED_TRACE(testing::Message() << "field " << id << ", format " << format);
            Bytes a, b, products, squares, inverses;
            for (const Element &x : {f.random(), Element{}, Element{f.p - 1, 0}, f.random()}) {
                const Element y = f.random();
                a = a + f.bytes(x, format);
                b = b + f.bytes(y, format);
                products = products + f.bytes(f.mul(x, y), format);
                squares = squares + f.bytes(f.mul(x, x), format);
                inverses = inverses + f.bytes(f.invert(x), format);
            }
            const auto unary = [&](decltype(msm_field_square) function, size_t room) {
                return watch(room, {}, [&](msm_output out, msm_error *error) {
                    return function(id, format, a.data(), 4, out.data, out.size, error);
                });
            };
            const Call mul = [&](msm_output out, msm_error *error) {
                return msm_field_mul(id, format, a.data(), b.data(), 4, out.data, out.size, error);
            };
            EXPECT_EQ(watch(a.size(), {}, mul).value(), products);
            EXPECT_EQ(unary(msm_field_square, a.size()).value(), squares);
            EXPECT_EQ(unary(msm_field_invert, a.size()).value(), inverses);
            EXPECT_EQ(unary(msm_field_invert, a.size() - 1).fault, fault(MSM_ERROR_BUFFER));
            std::fill(b.end() - f.size(), b.end(), 0xff);
            EXPECT_EQ(watch(a.size(), {}, mul).fault, fault(MSM_ERROR_FIELD_RANGE, 3));
        }
}

TEST(Fields, ReducedFormatsTakeAnyValue) {
    for (const auto &[id, f] : {std::pair(MSM_BN254_FR, group(MSM_BN254_G1).order),
                                {MSM_BW6_761_FP, group(MSM_BW6_761_G1).base},
                                {MSM_SECP256K1_FP, group(MSM_SECP256K1).base}})
        for (const msm_scalar_format format : {MSM_SCALARS_LITTLE_ENDIAN_REDUCED, MSM_SCALARS_BIG_ENDIAN_REDUCED}) {
            const Element large = {(Int(1) << 8 * f.size()) - 2, 0};
            Bytes bytes = f.bytes(large, format);
            EXPECT_EQ(msm_field_square(id, format, bytes.data(), 1, bytes.data(), bytes.size(), nullptr), MSM_OK);
            EXPECT_EQ(bytes, f.bytes(f.mul(large, large), format));
        }
}
