//! The constants of the groups that use GLV. `λ` is the smaller cube root of unity, and each basis is Lagrange-reduced.

use super::{Endomorphism, Lattice};
use crate::validate::table as subgroups;

const BN254_P: &[u64] = &[0x3c208c16d87cfd47, 0x97816a916871ca8d, 0xb85045b68181585d, 0x30644e72e131a029];
const BN254_R: &[u64] = &[0x43e1f593f0000001, 0x2833e84879b97091, 0xb85045b68181585d, 0x30644e72e131a029];
const BLS12_381_P: &[u64] = &[
    0xb9feffffffffaaab,
    0x1eabfffeb153ffff,
    0x6730d2a0f6b0f624,
    0x64774b84f38512bf,
    0x4b1ba7b6434bacd7,
    0x1a0111ea397fe69a,
];
const BLS12_381_R: &[u64] = &[0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805, 0x73eda753299d7d48];
const BLS12_377_P: &[u64] = &[
    0x8508c00000000001,
    0x170b5d4430000000,
    0x1ef3622fba094800,
    0x1a22d9f300f5138f,
    0xc63b05c06ca1493b,
    0x1ae3a4617c510ea,
];
const BLS12_377_R: &[u64] = &[0xa11800000000001, 0x59aa76fed0000001, 0x60b44d1e5c37b001, 0x12ab655e9a2ca556];
const BW6_761_P: &[u64] = &[
    0xf49d00000000008b,
    0xe6913e6870000082,
    0x160cf8aeeaf0a437,
    0x98a116c25667a8f8,
    0x71dcd3dc73ebff2e,
    0x8689c8ed12f9fd90,
    0x3cebaff25b42304,
    0x707ba638e584e919,
    0x528275ef8087be41,
    0xb926186a81d14688,
    0xd187c94004faff3e,
    0x122e824fb83ce0a,
];
const PALLAS_P: &[u64] = &[0x992d30ed00000001, 0x224698fc094cf91b, 0, 0x4000000000000000];
const PALLAS_R: &[u64] = &[0x8c46eb2100000001, 0x224698fc0994a8dd, 0, 0x4000000000000000];

const BN254_R_LATTICE: Lattice = Lattice {
    order: BN254_R,
    basis: [
        [&[0xf41b1eabeddedaf5, 0x90b27db71147a602], &[0x762cda976b2dec1d, 0xffffffffffffffff]],
        [&[0x762cda976b2dec1d, 0xffffffffffffffff], &[0x8211bbeb7d4f1128, 0x6f4d8248eeb859fc]],
    ],
    rounding: [&[0x391eb18da5e38cfb, 0xa773d2cf7a7bd9d4, 0x24ccef014], &[0xc7e0b3d76eb9c714, 0x2d91d232e, 0]],
    bits: 127,
};

const BLS12_381_R_LATTICE: Lattice = Lattice {
    order: BLS12_381_R,
    basis: [
        [&[0xffffffffffffffff, 0xffffffffffffffff], &[0xffffffff00000000, 0x53ba5bfefffe5bfd]],
        [&[0xffffffff00000001, 0x53ba5bfefffe5bfd], &[1, 0]],
    ],
    rounding: [&[0x2355094ee, 0, 0], &[0xf6cfee30389f49a7, 0xe01faadd63f6e522, 0x17c6becf1]],
    bits: 128,
};

const BLS12_377_R_LATTICE: Lattice = Lattice {
    order: BLS12_377_R,
    basis: [
        [&[0xffffffffffffffff, 0xffffffffffffffff], &[0xf5ee7fffffffffff, 0xbadde8336ffffffe]],
        [&[0xf5ee800000000000, 0xbadde8336ffffffe], &[1, 0]],
    ],
    rounding: [&[0xdb65247b1, 0, 0], &[0xaf90182c3366fc87, 0x9fd371607f72ed32, 0x3b3f7aa96]],
    bits: 127,
};

const BLS12_377_P_LATTICE: Lattice = Lattice {
    order: BLS12_377_P,
    basis: [
        [
            &[0xd3a7c00000000000, 0xa3d28aef3fffffff, 0xe80c9dd045f6b7ff],
            &[0x2c58400000000001, 0xd1e94577a0000000, 0xf4064ee822fb5bff],
        ],
        [
            &[0x2c58400000000001, 0xd1e94577a0000000, 0xf4064ee822fb5bff],
            &[0x58b0800000000001, 0x2e16ba8860000000, 0xbf9b117dd04a400],
        ],
    ],
    rounding: [
        &[0xb7176f0af8f71da1, 0x15bd4eeda5ba6bfa, 0xe9c0643042fb73b0, 0x72030ba8e],
        &[0xb5613b6f9693ff2d, 0x15bd4e9e7ccf39dd, 0xe9c0643042fb73b0, 0x72030ba8e],
    ],
    bits: 190,
};

const BN254_P_LATTICE: Lattice = Lattice {
    order: BN254_P,
    basis: [
        [&[0xf41b1eabeddedaf5, 0x90b27db71147a602], &[0x762cda976b2dec1e, 0xffffffffffffffff]],
        [&[0x762cda976b2dec1e, 0xffffffffffffffff], &[0x8211bbeb7d4f1129, 0x6f4d8248eeb859fc]],
    ],
    rounding: [&[0x391eb18da5e38cfb, 0xa773d2cf7a7bd9d4, 0x24ccef014], &[0xc7e0b3d2247280ee, 0x2d91d232e, 0]],
    bits: 127,
};

const PALLAS_R_LATTICE: Lattice = Lattice {
    order: PALLAS_R,
    basis: [
        [&[0x734ed86d00000000, 0xb61962e9bf5766ac], &[0xf383f6a5ffffffff, 0x6c32c5d37e671d96]],
        [&[0x80351e38ffffffff, 0xb61962e9bf0fb6ea], &[0x8cb1279300000000, 0x49e69d1640a89953]],
    ],
    rounding: [&[0xffffffff61afdea7, 0x2a2654e32c49e4b, 0x1279a7459], &[0x2c35fbd4d, 0x66389a431f02568, 0x24f34e8b2]],
    bits: 128,
};

const PALLAS_P_LATTICE: Lattice = Lattice {
    order: PALLAS_P,
    basis: [
        [&[0x734ed86cffffffff, 0xb61962e9bf5766ac], &[0xf383f6a5ffffffff, 0x6c32c5d37e671d96]],
        [&[0x80351e3900000000, 0xb61962e9bf0fb6ea], &[0x8cb1279300000001, 0x49e69d1640a89953]],
    ],
    rounding: [&[0x361afdea7, 0x2a2654e32c49e4c, 0x1279a7459], &[0x2c35fbd4d, 0x66389a431f02568, 0x24f34e8b2]],
    bits: 128,
};

pub(super) static GROUPS: &[Endomorphism] = &[
    // BN254 G1
    Endomorphism {
        modulus: BN254_P,
        b: &[&[3]],
        cube_root: &[0x5763473177fffffe, 0xd4f263f1acdb5c4f, 0x59e26bcea0d48bac, 0],
        lattice: &BN254_R_LATTICE,
        subgroup_test: None,
    },
    // BN254 G2
    Endomorphism {
        modulus: BN254_P,
        b: &[
            &[0x3267e6dc24a138e5, 0xb5b4c5e559dbefa3, 0x81be18991be06ac3, 0x2b149d40ceb8aaae],
            &[0xe4a2bd0685c315d2, 0xa74fa084e52d1852, 0xcd2cafadeed8fdf4, 0x9713b03af0fed4],
        ],
        cube_root: &[0xe4bd44e5607cfd48, 0xc28f069fbb966e3d, 0x5e6dd9e7e0acccb0, 0x30644e72e131a029],
        lattice: &BN254_R_LATTICE,
        subgroup_test: Some(&subgroups::BN254_G2),
    },
    // BLS12-381 G1
    Endomorphism {
        modulus: BLS12_381_P,
        b: &[&[4]],
        cube_root: &[
            0x8bfd00000000aaac,
            0x409427eb4f49fffd,
            0x897d29650fb85f9b,
            0xaa0d857d89759ad4,
            0xec02408663d4de85,
            0x1a0111ea397fe699,
        ],
        lattice: &BLS12_381_R_LATTICE,
        subgroup_test: Some(&subgroups::BLS12_381_G1),
    },
    // BLS12-381 G2
    Endomorphism {
        modulus: BLS12_381_P,
        b: &[&[4], &[4]],
        cube_root: &[
            0x2e01fffffffefffe,
            0xde17d813620a0002,
            0xddb3a93be6f89688,
            0xba69c6076a0f77ea,
            0x5f19672fdf76ce51,
            0,
        ],
        lattice: &BLS12_381_R_LATTICE,
        subgroup_test: Some(&subgroups::BLS12_381_G2),
    },
    // BLS12-377 G1
    Endomorphism {
        modulus: BLS12_377_P,
        b: &[&[1]],
        cube_root: &[
            0x8508c00000000001,
            0x452217cc90000000,
            0xc5ed1347970dec00,
            0x619aaf7d34594aab,
            0x9b3af05dd14f6ec,
            0,
        ],
        lattice: &BLS12_377_R_LATTICE,
        subgroup_test: Some(&subgroups::BLS12_377_G1),
    },
    // BLS12-377 G2
    Endomorphism {
        modulus: BLS12_377_P,
        b: &[
            &[],
            &[
                0x1c9ed9999999999a,
                0xdd39e5c1ccccccd,
                0x129207b63c6bf800,
                0xdc7b4f91cd5fd889,
                0x43bd03737460c589,
                0x10222f6db0fd6f3,
            ],
        ],
        cube_root: &[
            0xffffffffffffffff,
            0xd1e945779fffffff,
            0x59064ee822fb5bff,
            0xb8882a75cc9bc8e3,
            0xbc8756ba8f8c524e,
            0x1ae3a4617c510ea,
        ],
        lattice: &BLS12_377_R_LATTICE,
        subgroup_test: Some(&subgroups::BLS12_377_G2),
    },
    // BW6-761 G1
    Endomorphism {
        modulus: BW6_761_P,
        b: &[&[
            0xf49d00000000008a,
            0xe6913e6870000082,
            0x160cf8aeeaf0a437,
            0x98a116c25667a8f8,
            0x71dcd3dc73ebff2e,
            0x8689c8ed12f9fd90,
            0x3cebaff25b42304,
            0x707ba638e584e919,
            0x528275ef8087be41,
            0xb926186a81d14688,
            0xd187c94004faff3e,
            0x122e824fb83ce0a,
        ]],
        cube_root: &[
            0x962140000000002a,
            0xc547ba8a4000002f,
            0xb6290012d96f8819,
            0xf2f082d4dcb5e37c,
            0xc65759fc45183151,
            0x8e0a235a0a398300,
            0xab5e57926fa70184,
            0xee4a737f73b6f952,
            0x2d17be416c5e4426,
            0x6c1f31e53bd9603c,
            0xaa846c61024e4cca,
            0x531dc16c6ecd27,
        ],
        lattice: &BLS12_377_P_LATTICE,
        subgroup_test: Some(&subgroups::BW6_761),
    },
    // BW6-761 G2
    Endomorphism {
        modulus: BW6_761_P,
        b: &[&[4]],
        cube_root: &[
            0x5e7bc00000000060,
            0x214983de30000053,
            0x5fe3f89c11811c1e,
            0xa5b093ed79b1c57b,
            0xab8579e02ed3cddc,
            0xf87fa59308c07a8f,
            0x5870636cb60d217f,
            0x823132b971cdefc6,
            0x256ab7ae14297a1a,
            0x4d06e68545f7e64c,
            0x27035cdf02acb274,
            0xcfca638f1500e3,
        ],
        lattice: &BLS12_377_P_LATTICE,
        subgroup_test: Some(&subgroups::BW6_761),
    },
    // Grumpkin
    Endomorphism {
        modulus: BN254_R,
        b: &[&[0x43e1f593effffff0, 0x2833e84879b97091, 0xb85045b68181585d, 0x30644e72e131a029]],
        cube_root: &[0x8b17ea66b99c90dd, 0x5bfc41088d8daaa7, 0xb3c4d79d41a91758, 0],
        lattice: &BN254_P_LATTICE,
        subgroup_test: None,
    },
    // Pallas
    Endomorphism {
        modulus: PALLAS_P,
        b: &[&[5]],
        cube_root: &[0x1dad5ebdfdfe4ab9, 0x1d1f8bd237ad3149, 0x2caad5dc57aab1b0, 0x12ccca834acdba71],
        lattice: &PALLAS_R_LATTICE,
        subgroup_test: None,
    },
    // Vesta
    Endomorphism {
        modulus: PALLAS_R,
        b: &[&[5]],
        cube_root: &[0x2aa9d2e050aa0e4f, 0xfed467d47c033af, 0x511db4d81cf70f5a, 0x6819a58283e528e],
        lattice: &PALLAS_P_LATTICE,
        subgroup_test: None,
    },
];
