// The public vectors in ../shared/vectors.
#include <cfenv>
#include <filesystem>
#include <fstream>
#include <map>

#include <nlohmann/json.hpp>

#include "snarkjs.hpp"
#include "support.hpp"

using nlohmann::json;

namespace {

class Vectors : public testing::Test {
  protected:
    const std::filesystem::path folder = VECTORS;

    void SetUp() override {
        if (std::filesystem::is_directory(folder))
            return;
        ASSERT_FALSE(getenv("CI")) << "the test vectors in ../shared/vectors are absent";
        GTEST_SKIP() << "the test vectors in ../shared/vectors are absent";
    }

    json read(const std::string &name) const {
        const json file = json::parse(std::ifstream(folder / name));
        EXPECT_FALSE(file.empty()) << name;
        return file;
    }

    void precompile(msm_group group, const std::string &file, uint32_t scalar_size = 32,
                    msm_checks checks = MSM_CHECK_ALL) const;
};

Bytes unhex(const std::string &digits) {
    return digits.empty() ? Bytes() : big_endian(Int(digits, 16), digits.size() / 2);
}

msm_points ecgfp5_points(const Bytes &bytes) {
    return points_in(bytes, bytes.size() / 40, MSM_POINTS_ECGFP5);
}

/// Runs each case as its precompile would. The library takes counts, so the length of the input is the caller's check.
void Vectors::precompile(msm_group group, const std::string &file, uint32_t scalar_size, msm_checks checks) const {
    const bool is_add = file.find("_add") != file.npos, is_msm = file.find("_msm") != file.npos;
    const msm_point_format format = MSM_POINTS_ETHEREUM;
    const size_t size = point_size(group, format), stride = size + (is_add ? size : scalar_size);
    for (const json &test : read(file + ".json")) {
        SCOPED_TRACE(test.at("id").get<std::string>());
        Bytes input = unhex(test.at("input"));
        if (group == MSM_BN254_G1)
            input.resize(stride);
        const size_t count = is_msm ? input.size() / stride : 1;
        if (count == 0 || input.size() != count * stride) {
            EXPECT_EQ(test.value("error", ""), "length");
            continue;
        }
        const msm_points points = {&input[0], count, stride, format, is_add ? MSM_CHECK_SKIP_SUBGROUP : checks};
        const msm_scalars scalars = {&input[size], count, stride, MSM_SCALARS_BIG_ENDIAN_REDUCED, scalar_size};
        const Outcome outcome = is_add ? add(group, points, {&input[size], 1, 0, format, points.checks})
                                       : compute(group, points, scalars, {}, format);
        const std::map<std::string, msm_status> statuses = {{"padding", MSM_ERROR_PADDING},
                                                            {"field_range", MSM_ERROR_FIELD_RANGE},
                                                            {"not_on_curve", MSM_ERROR_NOT_ON_CURVE},
                                                            {"not_in_subgroup", MSM_ERROR_NOT_IN_SUBGROUP}};
        if (test.contains("error"))
            EXPECT_EQ(outcome.fault.first, statuses.at(test["error"]));
        else
            EXPECT_EQ(outcome.value(), unhex(test.at("expected")));
    }
}

} // namespace

TEST_F(Vectors, Eip2537) {
    for (const std::string kind : {"msm", "msm_fail"}) {
        precompile(MSM_BLS12_381_G1, "eip2537/g1_" + kind);
        precompile(MSM_BLS12_381_G2, "eip2537/g2_" + kind);
    }
}

/// It asks for no check of the subgroup.
TEST_F(Vectors, Eip2539) {
    for (const std::string kind : {"add", "add_fail", "mul", "mul_fail", "msm", "msm_fail"}) {
        precompile(MSM_BLS12_377_G1, "bls12-377/g1_" + kind, 32, MSM_CHECK_SKIP_SUBGROUP);
        precompile(MSM_BLS12_377_G2, "bls12-377/g2_" + kind, 32, MSM_CHECK_SKIP_SUBGROUP);
    }
}

TEST_F(Vectors, Eip196) {
    precompile(MSM_BN254_G1, "bn254/g1_add");
    precompile(MSM_BN254_G1, "bn254/g1_mul");
}

TEST_F(Vectors, Bw6_761) {
    precompile(MSM_BW6_761_G1, "bw6-761/g1_msm", 64);
    precompile(MSM_BW6_761_G2, "bw6-761/g2_msm", 64);
}

TEST_F(Vectors, EachLibrarysEncodings) {
    const std::map<std::string, std::pair<msm_point_format, msm_point_format>> libraries = {
        {"arkworks", {MSM_POINTS_ARKWORKS_COMPRESSED, MSM_POINTS_ARKWORKS_UNCOMPRESSED}},
        {"blst", {MSM_POINTS_ZCASH_COMPRESSED, MSM_POINTS_ZCASH_UNCOMPRESSED}},
        {"gnark", {MSM_POINTS_GNARK_COMPRESSED, MSM_POINTS_GNARK_UNCOMPRESSED}}};
    const json examples = read("encoding_examples.json");
    for (const auto &[library, formats] : libraries)
        for (const json &test : examples.at(library)) {
            SCOPED_TRACE(library + test.dump());
            std::string name = test.at("curve").get<std::string>() + "_" + test.at("group").get<std::string>();
            std::replace(name.begin(), name.end(), '-', '_');
            const auto g =
                std::find_if(groups().begin(), groups().end(), [&](const Group &g) { return g.name == name; });
            const Bytes memory = unhex(test.at("memory"));
            EXPECT_EQ(memory, g->bytes(g->multiple(test.at("k").get<int>()).point));
            for (const auto &[key, format] :
                 {std::pair("compressed", formats.first), {"uncompressed", formats.second}}) {
                const Bytes bytes = unhex(test.at(key));
                EXPECT_EQ(convert(g->id, points_in(memory, 1), format).value(), bytes);
                EXPECT_EQ(convert(g->id, points_in(bytes, 1, format), MSM_POINTS_MONTGOMERY).value(), memory);
            }
        }
}

TEST_F(Vectors, SnarkjsKeys) {
    for (const std::string name : {"groth16-zkey/multiplier/", "groth16-zkey/rapidsnark/"}) {
        const snarkjs::Mapping key(folder / name / "circuit.zkey"), h(folder / name / "h_scalars.bin");
        std::string witness;
        if (std::filesystem::exists(folder / name / "witness.json"))
            for (const json &value : read(name + "witness.json"))
                for (const uint8_t byte : little_endian(Int(value.get<std::string>()), 32))
                    witness.push_back(char(byte));
        else
            witness = snarkjs::witness_values(snarkjs::Mapping(folder / name / "witness.wtns").bytes());

        const json expected = read(name + "msm_expected.json");
        for (const auto &[sum, id, points, scalars] : snarkjs::groth16_sums(key.bytes(), witness, h.bytes())) {
            Bytes bytes;
            for (const json &number : expected.at(sum))
                bytes = bytes + little_endian(group(id).base.montgomery(Int(number.get<std::string>())), 32);
            EXPECT_EQ(compute(id, points, scalars).value(), bytes) << name << sum;
        }
    }
}

TEST_F(Vectors, EcGfp5Points) {
    const json file = read("ecgfp5/lighter_curve.json");
    for (const json &test : file.at("decode")) {
        const Bytes w = unhex(test.at("w"));
        EXPECT_EQ(msm_points_check(MSM_ECGFP5, ecgfp5_points(w), nullptr, nullptr) == MSM_OK, test.at("decodes"));
    }
    for (const json &test : file.at("add")) {
        const Bytes a = unhex(test.at("a_w")), b = unhex(test.at("b_w"));
        EXPECT_EQ(add(MSM_ECGFP5, ecgfp5_points(a), ecgfp5_points(b)).value(), unhex(test.at("sum_w")));
        EXPECT_EQ(twice(MSM_ECGFP5, ecgfp5_points(a)).value(), unhex(test.at("a_double_w")));
    }
}

TEST_F(Vectors, EcGfp5Sums) {
    // The products, over and over until there is work for threads.
    Bytes point_bytes, scalar_bytes, products, total(40);
    const json file = read("ecgfp5/lighter_curve.json");
    while (products.size() < 40 * 200)
        for (const json &test : file.at("scalar_mul")) {
            const Bytes product = unhex(test.at("out_w"));
            point_bytes = point_bytes + unhex(test.at("base_w"));
            scalar_bytes = scalar_bytes + unhex(test.at("scalar_le"));
            products = products + product;
            total = add(MSM_ECGFP5, ecgfp5_points(total), ecgfp5_points(product)).value();
        }
    const msm_points points = ecgfp5_points(point_bytes);
    const msm_scalars scalars = {scalar_bytes.data(), points.count, 0, MSM_SCALARS_LITTLE_ENDIAN, 0};
    std::vector<msm_job> jobs;
    for (size_t i = 0; i < points.count; i++)
        jobs.push_back({i, {&scalar_bytes[40 * i], 1, 0, MSM_SCALARS_LITTLE_ENDIAN_REDUCED, 0}});

    const auto expect = [](const Bytes &bytes, const Call &call) {
        EXPECT_EQ(watch(bytes.size(), MSM_POINTS_ECGFP5, call).value(), bytes);
    };
    msm_prepared *prepared = nullptr;
    msm_stream *stream = nullptr;
    EXPECT_EQ(msm_prepared_new(MSM_ECGFP5, points, 1, &prepared, nullptr, nullptr), MSM_ERROR_MEMORY);
    ASSERT_EQ(msm_prepared_new(MSM_ECGFP5, points, 0, &prepared, nullptr, nullptr), MSM_OK);
    ASSERT_EQ(msm_stream_new(MSM_ECGFP5, &stream, nullptr, nullptr), MSM_OK);
    ASSERT_EQ(msm_stream_push(stream, points, scalars, nullptr), MSM_OK);
    expect(total, [&](msm_output out, msm_error *error) { return msm_stream_finish(stream, out, error); });
    expect(total, [&](msm_output out, msm_error *error) {
        return msm_prepared_compute(prepared, 0, scalars, out, nullptr, error);
    });
    expect(products, [&](msm_output out, msm_error *error) {
        return msm_compute_batch(MSM_ECGFP5, points, jobs.data(), jobs.size(), out, nullptr, error);
    });
    msm_prepared_free(prepared);
    msm_stream_free(stream);

    msm_options options{};
    options.backend = MSM_BACKEND_FLOAT;
    for (const int mode : {FE_UPWARD, FE_TONEAREST}) {
        ASSERT_EQ(fesetround(mode), 0);
        EXPECT_EQ(compute(MSM_ECGFP5, points, scalars, options, MSM_POINTS_ECGFP5).value(), total);
    }
    std::fill_n(&scalar_bytes[40 * 7], 40, 0xff);
    EXPECT_EQ(compute(MSM_ECGFP5, points, scalars, {}, MSM_POINTS_ECGFP5).fault, fault(MSM_ERROR_SCALAR_RANGE, 7));
    std::fill(point_bytes.begin() + 40 * 90, point_bytes.end(), 0xff);
    EXPECT_EQ(compute(MSM_ECGFP5, points, scalars, {}, MSM_POINTS_ECGFP5).fault, fault(MSM_ERROR_FIELD_RANGE, 90));
}

TEST_F(Vectors, EcGfp5Fields) {
    const std::pair<msm_field, json> fields[] = {{MSM_ECGFP5_FP5, read("ecgfp5/lighter_fp5.json").at("ops")},
                                                 {MSM_ECGFP5_FR, read("ecgfp5/lighter_curve.json").at("scalar_ops")}};
    const msm_scalar_format format = MSM_SCALARS_LITTLE_ENDIAN;
    for (const auto &[field, tests] : fields)
        for (const json &test : tests) {
            const auto mul = [&, field = field](Bytes a, const Bytes &b) {
                EXPECT_EQ(msm_field_mul(field, format, a.data(), b.data(), 1, a.data(), 40, nullptr), MSM_OK);
                return a;
            };
            const Bytes a = unhex(test.at("a"));
            Bytes square(40), inverse(40);
            EXPECT_EQ(mul(a, unhex(test.at("b"))), unhex(test.at("mul")));
            EXPECT_EQ(msm_field_square(field, format, a.data(), 1, square.data(), 40, nullptr), MSM_OK);
            EXPECT_EQ(msm_field_invert(field, format, a.data(), 1, inverse.data(), 40, nullptr), MSM_OK);
            EXPECT_EQ(square, mul(a, a));
            EXPECT_EQ(mul(square, inverse), a);
        }
}

TEST_F(Vectors, LighterKeysAndSignatures) {
    const json keys = read("ecgfp5/lighter_schnorr.json"), tokens = read("ecgfp5/lighter_signer.json");
    for (const json &test : keys.at("keygen")) {
        Bytes key(40);
        EXPECT_EQ(msm_ecgfp5_public_key(unhex(test.at("sk")).data(), key.data(), nullptr), MSM_OK);
        EXPECT_EQ(key, unhex(test.at("pk")));
    }
    for (const json &test : tokens.at("auth_token")) {
        const std::string text = test.at("message");
        Bytes hash(40), key = unhex(test.at("pk")), signature = unhex(test.at("sig"));
        EXPECT_EQ(msm_ecgfp5_hash(text.data(), text.size(), hash.data(), nullptr), MSM_OK);
        const msm_signed item = {key.data(), hash.data(), 40, signature.data()};
        EXPECT_EQ(msm_ecgfp5_verify(MSM_SCHEME_LIGHTER, &item, 1, nullptr, nullptr, nullptr), MSM_OK);
        hash[0] ^= 1;
        EXPECT_EQ(msm_ecgfp5_verify(MSM_SCHEME_LIGHTER, &item, 1, nullptr, nullptr, nullptr), MSM_ERROR_SIGNATURE);
    }
}
