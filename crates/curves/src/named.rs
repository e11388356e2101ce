//! The parameters of the curves in common use, for callers that have no curve library.

use alloc::boxed::Box;
use alloc::vec::Vec;

use msm_field::Modulus;
use num_bigint::BigInt;
use once_cell::race::OnceBox;

use crate::big;
use crate::edwards_map::EdwardsMap;
use crate::prime::Prime;
use crate::validate::{SubgroupTest, table};

/// A curve `y² = x³ + b`, with its numbers in hex. [`Curve::named`](crate::Curve::named) gives the curve.
#[derive(Debug)]
pub struct Named {
    pub(crate) modulus: &'static str,
    /// One number if the coordinates are in a quadratic extension, and otherwise none.
    pub(crate) non_residue: &'static [&'static str],
    pub(crate) b: &'static [&'static str],
    pub(crate) order: &'static str,
    pub(crate) generator: &'static [&'static str],
    /// Exactly the curves with a cofactor have one.
    pub(crate) subgroup_test: Option<&'static SubgroupTest>,
}

pub(crate) fn integer(hex: &str) -> BigInt {
    BigInt::parse_bytes(hex.as_bytes(), 16).expect("the table is in hex")
}

/// The words of a positive number.
pub(crate) fn words(hex: &str) -> Vec<u64> {
    integer(hex).iter_u64_digits().collect()
}

/// The canonical forms of numbers, one after another.
pub(crate) fn elements(prime: &dyn Prime, numbers: &[&str]) -> Vec<u64> {
    let (modulus, length) = (big::integer(prime.value()), prime.value().len());
    let mut all: Vec<_> =
        numbers.iter().flat_map(|hex| big::words(&((integer(hex) + &modulus) % &modulus), length)).collect();
    all.chunks_mut(length).for_each(|number| prime.make_montgomery(number));
    all
}

/// The quick test for the subgroup of a curve with `a = 0`, if one is known.
pub(crate) fn subgroup_test(
    prime: &dyn Prime,
    non_residue: &[u64],
    b: &[u64],
    order: &[u64],
) -> Option<&'static SubgroupTest> {
    let is_over_field =
        |curve: &&&Named| words(curve.modulus) == prime.value() && elements(prime, curve.non_residue) == non_residue;
    ALL.iter()
        .filter(is_over_field)
        .find(|curve| elements(prime, curve.b) == b && words(curve.order) == order)?
        .subgroup_test
}

const BN254_P: &str = "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47";
const BN254_R: &str = "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";
const BLS12_381_P: &str =
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab";
const BLS12_381_R: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
const BLS12_377_P: &str =
    "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001";
const BLS12_377_R: &str = "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001";
const BW6_761_P: &str = "122e824fb83ce0ad187c94004faff3eb926186a81d14688528275ef8087be41707ba638e584e91903cebaff25b423048\
     689c8ed12f9fd9071dcd3dc73ebff2e98a116c25667a8f8160cf8aeeaf0a437e6913e6870000082f49d00000000008b";
const PALLAS_P: &str = "40000000000000000000000000000000224698fc094cf91b992d30ed00000001";
const PALLAS_R: &str = "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001";
const SECP256K1_P: &str = "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f";
const SECP256K1_R: &str = "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141";

/// BN254 G1, also known as alt_bn128.
pub static BN254_G1: Named = Named {
    modulus: BN254_P,
    non_residue: &[],
    b: &["3"],
    order: BN254_R,
    generator: &["1", "2"],
    subgroup_test: None,
};

/// BN254 G2.
pub static BN254_G2: Named = Named {
    modulus: BN254_P,
    non_residue: &["-1"],
    b: &[
        "2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5",
        "9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2",
    ],
    order: BN254_R,
    generator: &[
        "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
        "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2",
        "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
        "90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b",
    ],
    subgroup_test: Some(&table::BN254_G2),
};

/// BLS12-381 G1.
pub static BLS12_381_G1: Named = Named {
    modulus: BLS12_381_P,
    non_residue: &[],
    b: &["4"],
    order: BLS12_381_R,
    generator: &[
        "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
        "8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1",
    ],
    subgroup_test: Some(&table::BLS12_381_G1),
};

/// BLS12-381 G2.
pub static BLS12_381_G2: Named = Named {
    modulus: BLS12_381_P,
    non_residue: &["-1"],
    b: &["4", "4"],
    order: BLS12_381_R,
    generator: &[
        "24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
        "13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e",
        "ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801",
        "606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be",
    ],
    subgroup_test: Some(&table::BLS12_381_G2),
};

/// BLS12-377 G1.
pub static BLS12_377_G1: Named = Named {
    modulus: BLS12_377_P,
    non_residue: &[],
    b: &["1"],
    order: BLS12_377_R,
    generator: &[
        "8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef",
        "1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6",
    ],
    subgroup_test: Some(&table::BLS12_377_G1),
};

/// The map from BLS12-377 G1 to the twisted Edwards form that arkworks gives it, which has `a = −1`.
pub fn bls12_377_edwards() -> EdwardsMap<Vec<u64>> {
    const HEX: EdwardsMap<&str> = EdwardsMap {
        root: "-1",
        offset: "32d756062d349e59416ece15ccbf8e86ef0d33183465a42fe2cb65fc1664272e6bb28f0e1c7a7c9c05824ad09adc01",
        scale: "272fd56ac5c6690cec22e65036018380d743e1f6c15c7cab82b31405cf8a307af39509df5027b6450ae9206343e6e4",
    };
    static MAP: OnceBox<EdwardsMap<Vec<u64>>> = OnceBox::new();

    let parse = || {
        let prime = Modulus::<6>::new(*msm_field::words::read(&words(BLS12_377_P), 0));
        Box::new(HEX.map(|&hex| elements(&prime, &[hex])))
    };
    MAP.get_or_init(parse).clone()
}

/// BLS12-377 G2.
pub static BLS12_377_G2: Named = Named {
    modulus: BLS12_377_P,
    non_residue: &["-5"],
    b: &["0", "10222f6db0fd6f343bd03737460c589dc7b4f91cd5fd889129207b63c6bf8000dd39e5c1ccccccd1c9ed9999999999a"],
    order: BLS12_377_R,
    generator: &[
        "18480be71c785fec89630a2a3841d01c565f071203e50317ea501f557db6b9b71889f52bb53540274e3e48f7c005196",
        "ea6040e700403170dc5a51b1b140d5532777ee6651cecbe7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe",
        "690d665d446f7bd960736bcbb2efb4de03ed7274b49a58e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf",
        "f8169fd28355189e549da3151a70aa61ef11ac3d591bf12463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93",
    ],
    subgroup_test: Some(&table::BLS12_377_G2),
};

/// BW6-761 G1.
pub static BW6_761_G1: Named = Named {
    modulus: BW6_761_P,
    non_residue: &[],
    b: &["-1"],
    order: BLS12_377_P,
    generator: &[
        "1075b020ea190c8b277ce98a477beaee6a0cfb7551b27f0ee05c54b85f56fc779017ffac15520ac11dbfcd294c2e746a\
         17a54ce47729b905bd71fa0c9ea097103758f9a280ca27f6750dd0356133e82055928aca6af603f4088f3af66e5b43d",
        "58b84e0a6fc574e6fd637b45cc2a420f952589884c9ec61a7348d2a2e573a3265909f1af7e0dbac5b8fa1771b5b806cc\
         685d31717a4c55be3fb90b6fc2cdd49f9df141b3053253b2b08119cad0fb93ad1cb2be0b20d2a1bafc8f2db4e95363",
    ],
    subgroup_test: Some(&table::BW6_761),
};

/// BW6-761 G2.
pub static BW6_761_G2: Named = Named {
    modulus: BW6_761_P,
    non_residue: &[],
    b: &["4"],
    order: BLS12_377_P,
    generator: &[
        "110133241d9b816c852a82e69d660f9d61053aac5a7115f4c06201013890f6d26b41c5dab3da268734ec3f1f09feb58c\
         5bbcae9ac70e7c7963317a300e1b6bace6948cb3cd208d700e96efbc2ad54b06410cf4fe1bf995ba830c194cd025f1c",
        "17c3357761369f8179eb10e4b6d2dc26b7cf9acec2181c81a78e2753ffe3160a1d86c80b95a59c94c97eb733293fef64\
         f293dbd2c712b88906c170ffa823003ea96fcd504affc758aa2d3a3c5a02a591ec0594f9eac689eb70a16728c73b61",
    ],
    subgroup_test: Some(&table::BW6_761),
};

/// Grumpkin.
pub static GRUMPKIN: Named = Named {
    modulus: BN254_R,
    non_residue: &[],
    b: &["-11"],
    order: BN254_P,
    generator: &["1", "2cf135e7506a45d632d270d45f1181294833fc48d823f272c"],
    subgroup_test: None,
};

/// Pallas.
pub static PALLAS: Named = Named {
    modulus: PALLAS_P,
    non_residue: &[],
    b: &["5"],
    order: PALLAS_R,
    generator: &["-1", "2"],
    subgroup_test: None,
};

/// Vesta.
pub static VESTA: Named = Named {
    modulus: PALLAS_R,
    non_residue: &[],
    b: &["5"],
    order: PALLAS_P,
    generator: &["-1", "2"],
    subgroup_test: None,
};

/// secp256k1.
pub static SECP256K1: Named = Named {
    modulus: SECP256K1_P,
    non_residue: &[],
    b: &["7"],
    order: SECP256K1_R,
    generator: &[
        "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798",
        "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8",
    ],
    subgroup_test: None,
};

/// Every curve above.
pub static ALL: &[&Named] = &[
    &BN254_G1,
    &BN254_G2,
    &BLS12_381_G1,
    &BLS12_381_G2,
    &BLS12_377_G1,
    &BLS12_377_G2,
    &BW6_761_G1,
    &BW6_761_G2,
    &GRUMPKIN,
    &PALLAS,
    &VESTA,
    &SECP256K1,
];
