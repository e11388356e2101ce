//! The subgroup tests of the groups that have a cofactor. `z` is the parameter of the family.
//!
//! On the whole curve `φ² + φ + 1 = 0` and `ψ² − t·ψ + p = 0`, where `t` is the trace of G1's curve. A point that
//! satisfies a further relation is therefore killed by the resultant of the two. In each test below, the greatest
//! common divisor of that resultant and the number of points is `r`.

use super::subgroup::Image::{Minus, Plus};
use super::subgroup::Step::{Add, Times};
use super::subgroup::SubgroupTest;

const BN254_Z: &[u64] = &[0x44e992b44a6909f1];
const BLS12_381_MINUS_Z: &[u64] = &[0xd201000000010000];
const BLS12_377_Z: &[u64] = &[0x8508c00000000001];

/// `z·(1 + ψ + ψ² − 2ψ³) = −1`.
pub(crate) const BN254_G2: SubgroupTest = SubgroupTest {
    psi: Some([
        [
            &[0x99e39557176f553d, 0xb78cc310c2c3330c, 0x4c0bec3cf559b143, 0x2fb347984f7911f7],
            &[0x1665d51c640fcba2, 0x32ae2a1d0b7c9dce, 0x4ba4cc8bd75a0794, 0x16c9e55061ebae20],
        ],
        [
            &[0xdc54014671a0135a, 0xdbaae0eda9c95998, 0xdc5ec698b6e2f9b9, 0x63cf305489af5dc],
            &[0x82d37f632623b0e3, 0x21807dc98fa25bd2, 0x704b5a7ec796f2b, 0x7c03cbcac41049a],
        ],
    ]),
    steps: &[Add(Plus(1)), Add(Plus(2)), Add(Minus(3)), Add(Minus(3)), Times(BN254_Z)],
    result: Minus(0),
};

/// `z² = −φ²`.
pub(crate) const BLS12_381_G1: SubgroupTest =
    SubgroupTest { psi: None, steps: &[Times(BLS12_381_MINUS_Z), Times(BLS12_381_MINUS_Z)], result: Minus(2) };

/// `z = ψ`.
pub(crate) const BLS12_381_G2: SubgroupTest = SubgroupTest {
    psi: Some([
        [
            &[],
            &[
                0x8bfd00000000aaad,
                0x409427eb4f49fffd,
                0x897d29650fb85f9b,
                0xaa0d857d89759ad4,
                0xec02408663d4de85,
                0x1a0111ea397fe699,
            ],
        ],
        [
            &[
                0xf1ee7b04121bdea2,
                0x304466cf3e67fa0a,
                0xef396489f61eb45e,
                0x1c3dedd930b1cf60,
                0xe2e9c448d77a2cd9,
                0x135203e60180a68e,
            ],
            &[
                0xc81084fbede3cc09,
                0xee67992f72ec05f4,
                0x77f76e17009241c5,
                0x48395dabc2d3435e,
                0x6831e36d6bd17ffe,
                0x6af0e0437ff400b,
            ],
        ],
    ]),
    steps: &[Times(BLS12_381_MINUS_Z)],
    result: Minus(1),
};

/// `z² = −φ²`.
pub(crate) const BLS12_377_G1: SubgroupTest =
    SubgroupTest { psi: None, steps: &[Times(BLS12_377_Z), Times(BLS12_377_Z)], result: Minus(2) };

/// `z = ψ`.
pub(crate) const BLS12_377_G2: SubgroupTest = SubgroupTest {
    psi: Some([
        [&[0x8508c00000000002, 0x452217cc90000000, 0xc5ed1347970dec00, 0x619aaf7d34594aab, 0x9b3af05dd14f6ec], &[]],
        [
            &[
                0x6e76d5ecf1391c63,
                0x99588459bff27d8e,
                0xbce649cf436b0f62,
                0x400398f50ad1dec1,
                0xc0c534db1a79beb1,
                0x1680a40796537ca,
            ],
            &[],
        ],
    ]),
    steps: &[Times(BLS12_377_Z)],
    result: Plus(1),
};

/// `(z − 1)/3·(z²·(1 − φ) − 1 + φ²) = −φ²`, for both groups. The usual relation `z + 1 + (z³ − z² + 1)·φ = 0` is this
/// one times `1 − φ`. Its resultant is `3r`, and the curve of G2 has points of order 3.
pub(crate) const BW6_761: SubgroupTest = SubgroupTest {
    psi: None,
    steps: &[
        Add(Minus(1)),
        Times(BLS12_377_Z),
        Times(BLS12_377_Z),
        Add(Minus(0)),
        Add(Plus(2)),
        Times(&[(BLS12_377_Z[0] - 1) / 3]),
    ],
    result: Minus(2),
};

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;

    /// The resultant of the test's relation and `e² − trace·e + norm`.
    fn resultant(test: &SubgroupTest, trace: &BigInt, norm: &BigInt) -> BigInt {
        let image = |image| {
            let (Plus(power) | Minus(power)) = image;
            let one = [BigInt::from(if matches!(image, Plus(_)) { 1 } else { -1 }), BigInt::ZERO];
            (0..power).fold(one, |[a, b], _| [-&b * norm, a + b * trace])
        };
        let add = |[a, b]: [BigInt; 2], [c, d]: [BigInt; 2]| [a + c, b + d];
        let sum = test.steps.iter().fold(image(Plus(0)), |sum, step| match *step {
            Add(term) => add(sum, image(term)),
            Times(factor) => sum.map(|part| part * factor[0]),
        });
        let [a, b] = add(sum, image(test.result).map(|part| -part));
        &a * &a + a * &b * trace + &b * &b * norm
    }

    fn gcd(a: BigInt, b: BigInt) -> BigInt {
        if b == BigInt::ZERO { a } else { gcd(b.clone(), a % b) }
    }

    #[test]
    fn only_points_of_order_r_satisfy_a_relation() {
        let phi = |test| resultant(test, &BigInt::from(-1), &BigInt::from(1));
        let at = |z: &BigInt, coefficients: &[i32]| coefficients.iter().fold(BigInt::ZERO, |sum, &c| sum * z + c);
        let bls12 = [
            (-BigInt::from(BLS12_381_MINUS_Z[0]), &BLS12_381_G1, &BLS12_381_G2, None),
            (BigInt::from(BLS12_377_Z[0]), &BLS12_377_G1, &BLS12_377_G2, Some(&BW6_761)),
        ];
        for (z, g1, g2, outer) in bls12 {
            let r = at(&z, &[1, 0, -1, 0, 1]);
            let p = at(&z, &[1, -2, 1]) * &r / 3 + &z;
            let g2_cofactor = at(&z, &[1, -4, 5, 0, -4, 6, -4, -4, 13]) / 9;
            assert_eq!(phi(g1), r);
            assert_eq!(gcd(resultant(g2, &(&z + 1), &p), g2_cofactor * &r), r);
            assert!(outer.is_none_or(|outer| phi(outer) == p));
        }
        let z = BigInt::from(BN254_Z[0]);
        let (p, r) = (at(&z, &[36, 36, 24, 6, 1]), at(&z, &[36, 36, 18, 6, 1]));
        assert_eq!(gcd(resultant(&BN254_G2, &(&p + 1 - &r), &p), (2 * p - &r) * &r), r);
    }
}
