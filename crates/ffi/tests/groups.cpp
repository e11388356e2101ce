// The public constants of the groups.
#include "model.hpp"

static Int hex(const char *digits) {
    return Int(digits, 16);
}

const std::vector<Group> &groups() {
    static const Int bn254_p = hex("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
    static const Int bn254_r = hex("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
    static const Int bls12_381_p =
        hex("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
    static const Int bls12_381_r = hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
    static const Int bls12_377_p =
        hex("1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001");
    static const Int bls12_377_r = hex("12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001");
    static const Int bw6_761_p =
        hex("122e824fb83ce0ad187c94004faff3eb926186a81d14688528275ef8087be41707ba638e584e91903cebaff25b423048"
            "689c8ed12f9fd9071dcd3dc73ebff2e98a116c25667a8f8160cf8aeeaf0a437e6913e6870000082f49d00000000008b");
    static const Int pallas_p = hex("40000000000000000000000000000000224698fc094cf91b992d30ed00000001");
    static const Int vesta_p = hex("40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001");
    static const std::vector<Group> all = {
        {MSM_BN254_G1, "bn254_g1", {bn254_p, 0}, {bn254_r, 0}, {{hex("1"), 0}, {hex("2"), 0}}},
        {MSM_BN254_G2,
         "bn254_g2",
         {bn254_p, -1},
         {bn254_r, 0},
         {{hex("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"),
           hex("198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2")},
          {hex("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"),
           hex("90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b")}}},
        {MSM_BLS12_381_G1,
         "bls12_381_g1",
         {bls12_381_p, 0},
         {bls12_381_r, 0},
         {{hex("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"), 0},
          {hex("8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1"), 0}}},
        {MSM_BLS12_381_G2,
         "bls12_381_g2",
         {bls12_381_p, -1},
         {bls12_381_r, 0},
         {{hex("24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
           hex("13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e")},
          {hex("ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801"),
           hex("606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")}}},
        {MSM_BLS12_377_G1,
         "bls12_377_g1",
         {bls12_377_p, 0},
         {bls12_377_r, 0},
         {{hex("8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef"), 0},
          {hex("1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6"), 0}}},
        {MSM_BLS12_377_G2,
         "bls12_377_g2",
         {bls12_377_p, -5},
         {bls12_377_r, 0},
         {{hex("18480be71c785fec89630a2a3841d01c565f071203e50317ea501f557db6b9b71889f52bb53540274e3e48f7c005196"),
           hex("ea6040e700403170dc5a51b1b140d5532777ee6651cecbe7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe")},
          {hex("690d665d446f7bd960736bcbb2efb4de03ed7274b49a58e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf"),
           hex("f8169fd28355189e549da3151a70aa61ef11ac3d591bf12463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93")}}},
        {MSM_BW6_761_G1,
         "bw6_761_g1",
         {bw6_761_p, 0},
         {bls12_377_p, 0},
         {{hex("1075b020ea190c8b277ce98a477beaee6a0cfb7551b27f0ee05c54b85f56fc779017ffac15520ac11dbfcd294c2e746a"
               "17a54ce47729b905bd71fa0c9ea097103758f9a280ca27f6750dd0356133e82055928aca6af603f4088f3af66e5b43d"),
           0},
          {hex("58b84e0a6fc574e6fd637b45cc2a420f952589884c9ec61a7348d2a2e573a3265909f1af7e0dbac5b8fa1771b5b806cc"
               "685d31717a4c55be3fb90b6fc2cdd49f9df141b3053253b2b08119cad0fb93ad1cb2be0b20d2a1bafc8f2db4e95363"),
           0}}},
        {MSM_BW6_761_G2,
         "bw6_761_g2",
         {bw6_761_p, 0},
         {bls12_377_p, 0},
         {{hex("110133241d9b816c852a82e69d660f9d61053aac5a7115f4c06201013890f6d26b41c5dab3da268734ec3f1f09feb58c"
               "5bbcae9ac70e7c7963317a300e1b6bace6948cb3cd208d700e96efbc2ad54b06410cf4fe1bf995ba830c194cd025f1c"),
           0},
          {hex("17c3357761369f8179eb10e4b6d2dc26b7cf9acec2181c81a78e2753ffe3160a1d86c80b95a59c94c97eb733293fef64"
               "f293dbd2c712b88906c170ffa823003ea96fcd504affc758aa2d3a3c5a02a591ec0594f9eac689eb70a16728c73b61"),
           0}}},
        {MSM_PALLAS, "pallas", {pallas_p, 0}, {vesta_p, 0}, {{pallas_p - 1, 0}, {2, 0}}},
        {MSM_VESTA, "vesta", {vesta_p, 0}, {pallas_p, 0}, {{vesta_p - 1, 0}, {2, 0}}},
        {MSM_GRUMPKIN,
         "grumpkin",
         {bn254_r, 0},
         {bn254_p, 0},
         {{1, 0}, {hex("2cf135e7506a45d632d270d45f1181294833fc48d823f272c"), 0}}},
        {MSM_SECP256K1,
         "secp256k1",
         {(Int(1) << 256) - (Int(1) << 32) - 977, 0},
         {hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"), 0},
         {{hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"), 0},
          {hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"), 0}}},
    };
    return all;
}
