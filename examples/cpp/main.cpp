// The five sums of a Groth16 proof, straight from a mapped snarkjs proving key.
//
//     cmake -B build && cmake --build build
//     build/zkey circuit.zkey witness.wtns h_scalars.bin
//
// The last file has the scalars of H, which a prover gets from its FFTs: 32 little-endian bytes each.
// Each line of the output is a name and a point, in hex as Ethereum's verifier contracts take it.
#include <cstdio>
#include <memory>

#include "snarkjs.hpp"

int main(int argc, char **argv) try {
    if (argc != 4) {
        std::fputs("usage: zkey CIRCUIT.zkey WITNESS.wtns H_SCALARS\n", stderr);
        return 2;
    }
    const snarkjs::Mapping key(argv[1]), witness(argv[2]), quotient(argv[3]);

    // The sums share their working memory.
    msm_options options{};
    msm_error error{};
    if (msm_scratch_new(&options.scratch, &error) != MSM_OK)
        throw std::runtime_error(error.message);
    const std::unique_ptr<msm_scratch, void (*)(msm_scratch *)> scratch(options.scratch, msm_scratch_free);

    for (const auto &[name, group, points, scalars] :
         snarkjs::groth16_sums(key.bytes(), snarkjs::witness_values(witness.bytes()), quotient.bytes())) {
        uint8_t sum[128];
        const msm_output out = {sum, group == MSM_BN254_G1 ? 64u : 128u, MSM_POINTS_ETHEREUM};
        if (msm_compute(group, points, scalars, out, &options, &error) != MSM_OK)
            throw std::runtime_error(name + std::string(": ") + error.message);
        std::printf("%s ", name);
        for (size_t i = 0; i < out.size; i++)
            std::printf("%02x", sum[i]);
        std::putchar('\n');
    }
    snarkjs::require(std::fflush(stdout) == 0 && !std::ferror(stdout), "could not write the sums");
} catch (const std::exception &failure) {
    std::fprintf(stderr, "zkey: %s\n", failure.what());
    return 1;
}
