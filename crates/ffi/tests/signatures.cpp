// Both schemes on ecGFp5.
#include "support.hpp"

TEST(Signatures, ABatchNamesEachBadOne) {
    const size_t count = 11;
    for (const msm_scheme scheme : {MSM_SCHEME_LIGHTER, MSM_SCHEME_SCHNORR}) {
        uint8_t keys[count][40], messages[count][40] = {}, signatures[count][80];
        msm_signed all[count];
        for (size_t i = 0; i < count; i++) {
            const Bytes secret = little_endian(random_below(Int(1) << 318), 40), randomness(32, 7);
            messages[i][0] = i;
            ASSERT_EQ(msm_ecgfp5_public_key(secret.data(), keys[i], nullptr), MSM_OK);
            ASSERT_EQ(msm_ecgfp5_sign(scheme, secret.data(), messages[i], 40, i % 2 ? randomness.data() : nullptr,
                                      signatures[i], nullptr),
                      MSM_OK);
            all[i] = {keys[i], messages[i], 40, signatures[i]};
        }
        std::vector<msm_status> verdicts(count, MSM_ERROR_INTERNAL), expected(count, MSM_OK);
        EXPECT_EQ(msm_ecgfp5_verify(scheme, all, count, verdicts.data(), nullptr, nullptr), MSM_OK);
        EXPECT_EQ(verdicts, expected);

        messages[4][1] = 1;
        expected[4] = MSM_ERROR_SIGNATURE;
        std::fill_n(keys[9], 40, 0);
        expected[9] = MSM_ERROR_KEY;
        msm_error error;
        EXPECT_EQ(msm_ecgfp5_verify(scheme, all, count, verdicts.data(), nullptr, &error), MSM_ERROR_SIGNATURE);
        EXPECT_EQ(error.index, 4u);
        EXPECT_EQ(verdicts, expected);
    }
}

TEST(Signatures, BadKeysAndMessagesAreRefused) {
    const auto sign = [](const Bytes &secret, const Bytes &message) {
        return watch(80, {},
                     [&](msm_output out, msm_error *error) {
                         return msm_ecgfp5_sign(MSM_SCHEME_LIGHTER, secret.data(), message.data(), message.size(),
                                                nullptr, static_cast<uint8_t *>(out.data), error);
                     })
            .fault;
    };
    EXPECT_EQ(sign(Bytes(40, 1), Bytes(40)), fault(MSM_OK));
    EXPECT_EQ(sign(Bytes(40, 0), Bytes(40)), fault(MSM_ERROR_KEY));
    EXPECT_EQ(sign(Bytes(40, 0xff), Bytes(40)), fault(MSM_ERROR_SCALAR_RANGE));
    EXPECT_EQ(sign(Bytes(40, 1), Bytes(39)), fault(MSM_ERROR_LENGTH));
    EXPECT_EQ(sign(Bytes(40, 1), Bytes(40, 0xff)), fault(MSM_ERROR_FIELD_RANGE));
}

TEST(Signatures, FieldsMayEndInZerosButTextMayNot) {
    Bytes of_text(40), of_fields(40);
    const uint64_t fields[] = {0x636261, UINT64_MAX};
    EXPECT_EQ(msm_ecgfp5_hash("abc", 3, of_text.data(), nullptr), MSM_OK);
    EXPECT_EQ(msm_ecgfp5_hash_fields(fields, 1, of_fields.data(), nullptr), MSM_OK);
    EXPECT_EQ(of_fields, of_text);
    EXPECT_EQ(msm_ecgfp5_hash("abc", 4, of_text.data(), nullptr), MSM_ERROR_PADDING);
    EXPECT_EQ(msm_ecgfp5_hash_fields(fields, 2, of_fields.data(), nullptr), MSM_ERROR_FIELD_RANGE);
}
