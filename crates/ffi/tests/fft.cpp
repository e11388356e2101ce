// Transforms of field elements, against their definition.
#include <algorithm>

#include "support.hpp"

using Numbers = std::vector<Int>;

static Bytes packed(const Field &f, const Numbers &numbers, msm_scalar_format format) {
    Bytes bytes;
    for (const Int &number : numbers)
        bytes = std::move(bytes) + f.bytes({number, 0}, format);
    return bytes;
}

static Numbers values_at(const Field &f, const Numbers &coefficients, const Int &root, Int point) {
    Numbers values;
    for (; values.size() < coefficients.size(); point = point * root % f.p) {
        Int sum = 0;
        for (auto coefficient = coefficients.rbegin(); coefficient != coefficients.rend(); ++coefficient)
            sum = (sum * point + *coefficient) % f.p;
        values.push_back(sum);
    }
    return values;
}

static Numbers reversed_if(bool is_reversed, const Numbers &numbers) {
    Numbers all = numbers;
    for (size_t i = 0; is_reversed && i < numbers.size(); i++) {
        size_t backwards = 0;
        for (size_t bit = 1; bit < numbers.size(); bit *= 2)
            backwards = 2 * backwards + ((i & bit) != 0);
        all[backwards] = numbers[i];
    }
    return all;
}

/// Transforms a copy of `input` that starts `shift` bytes past an aligned address. A failure must leave it alone.
static Outcome fft(msm_field field, msm_transform transform, const Bytes &input, size_t count, size_t shift = 0,
                   msm_options options = {}) {
    Bytes room = Bytes(shift) + input;
    msm_error error = {};
    const msm_status status = msm_fft(field, transform, room.data() + shift, count, &options, &error);
    const Bytes output(room.begin() + shift, room.end());
    EXPECT_TRUE(status == MSM_OK || output == input);
    return {fault(status, status == MSM_OK ? SIZE_MAX : error.index), error.message, output};
}

static void check(msm_field id, const Field &f, uint64_t generator, size_t size) {
    const Int root = f.pow({generator, 0}, (f.p - 1) / size).c0, offset = f.random().c0;
    Numbers input(size);
    std::generate(input.begin(), input.end(), [&] { return f.random().c0; });
    const Numbers plain = values_at(f, input, root, 1), shifted = values_at(f, input, root, offset);
    for (const msm_scalar_format format : {MSM_SCALARS_MONTGOMERY, MSM_SCALARS_LITTLE_ENDIAN, MSM_SCALARS_BIG_ENDIAN}) {
        msm_transform transform = {size, nullptr, generator, nullptr, format, MSM_FORWARD, MSM_ORDER_NATURAL};
        for (const msm_options &options : each_backend())
            EXPECT_EQ(fft(id, transform, packed(f, input, format), 1, 0, options).value(), packed(f, plain, format));

        const Bytes root_bytes = packed(f, {root}, format), offset_bytes = packed(f, {offset}, format);
        for (const msm_order order : {MSM_ORDER_NATURAL, MSM_ORDER_REVERSED_OUTPUT, MSM_ORDER_REVERSED_INPUT})
            for (const msm_direction direction : {MSM_FORWARD, MSM_INVERSE}) {
                transform = {size, root_bytes.data(), 0, offset_bytes.data(), format, direction, order};
                const auto [from, to] =
                    direction == MSM_FORWARD ? std::pair(input, shifted) : std::pair(shifted, input);
                const Bytes before = packed(f, reversed_if(order == MSM_ORDER_REVERSED_INPUT, from), format);
                const Bytes after = packed(f, reversed_if(order == MSM_ORDER_REVERSED_OUTPUT, to), format);
                for (const size_t shift : {0, 3})
                    EXPECT_EQ(fft(id, transform, before + before, 2, shift).value(), after + after);
            }
    }
}

TEST(Fft, EachKindInEachFormat) {
    for (const size_t size : {1, 8, 512})
        check(MSM_BN254_FR, group(MSM_BN254_G1).order, 5, size);
    check(MSM_BLS12_381_FR, group(MSM_BLS12_381_G1).order, 7, 64);
    check(MSM_BLS12_377_FR, group(MSM_BLS12_377_G1).order, 22, 64);
    check(MSM_BLS12_377_FP, group(MSM_BLS12_377_G1).base, 15, 64);
    check(MSM_PALLAS_FP, group(MSM_PALLAS).base, 5, 64);
}

TEST(Fft, BadInputIsRefusedAndKept) {
    const Field &f = group(MSM_BN254_G1).order;
    const msm_transform good = {4, nullptr, 5, nullptr, MSM_SCALARS_BIG_ENDIAN, MSM_FORWARD, MSM_ORDER_NATURAL};
    const Bytes input = packed(f, {1, 2, 3, 4, 5, 6, 7, 8}, good.format), zero(32), modulus = big_endian(f.p, 32);
    const auto with = [&](auto member, auto value) {
        msm_transform transform = good;
        transform.*member = value;
        return fft(MSM_BN254_FR, transform, input, 1);
    };
    EXPECT_EQ(with(&msm_transform::size, 7).fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(with(&msm_transform::size, 7).message,
              "the size 7 of an FFT is no power of two: the nearest size that works is 8");
    EXPECT_EQ(with(&msm_transform::size, size_t(1) << 29).fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(with(&msm_transform::generator, 0).fault, fault(MSM_ERROR_NULL));
    EXPECT_EQ(with(&msm_transform::generator, 4).fault, fault(MSM_ERROR_ARGUMENT));
    EXPECT_EQ(with(&msm_transform::root, input.data()).fault, fault(MSM_ERROR_ARGUMENT));
    EXPECT_EQ(with(&msm_transform::offset, zero.data()).fault, fault(MSM_ERROR_ARGUMENT));
    EXPECT_EQ(with(&msm_transform::offset, modulus.data()).fault, fault(MSM_ERROR_FIELD_RANGE, 0));
    EXPECT_EQ(with(&msm_transform::order, msm_order(3)).fault, fault(MSM_ERROR_ARGUMENT));
    EXPECT_EQ(with(&msm_transform::format, MSM_SCALARS_BIG_ENDIAN_REDUCED).fault, fault(MSM_ERROR_UNSUPPORTED));
    for (const msm_field field : {MSM_BN254_FP2, MSM_BW6_761_FP, MSM_ECGFP5_FR})
        EXPECT_EQ(fft(field, good, input, 0).fault, fault(MSM_ERROR_UNSUPPORTED));

    const Bytes too_large = packed(f, {1, 2, 3, 4, 5}, good.format) + modulus + modulus + zero;
    for (const size_t shift : {0, 3})
        EXPECT_EQ(fft(MSM_BN254_FR, good, too_large, 2, shift).fault, fault(MSM_ERROR_FIELD_RANGE, 5));
    EXPECT_EQ(fft(MSM_BN254_FR, good, input, SIZE_MAX / 4).fault, fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(msm_fft(MSM_BN254_FR, good, nullptr, 1, nullptr, nullptr), MSM_ERROR_NULL);
    EXPECT_EQ(msm_fft(MSM_BN254_FR, good, nullptr, 0, nullptr, nullptr), MSM_OK);
}
