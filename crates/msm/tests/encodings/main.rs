//! The encodings and their checks, against arkworks and plain double-and-add.
//! The precompiles' vectors and sums on every group run through C, in `crates/ffi/tests`.

mod checks;
mod edwards;
mod formats;
mod libraries;
mod sums;

use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{Field, PrimeField};
use ark_serialize::{CanonicalSerialize, Compress};
use msm::Curve;
use msm::encoding::{Encodable, Error, PointFormat, Points, Reason};
use msm_testkit::backends;
use num_bigint::BigUint;
use proptest::prelude::*;

const FORMATS: [PointFormat; 12] = [
    PointFormat::Montgomery,
    PointFormat::ArkworksCompressed,
    PointFormat::ArkworksUncompressed,
    PointFormat::ZcashCompressed,
    PointFormat::ZcashUncompressed,
    PointFormat::GnarkCompressed,
    PointFormat::GnarkUncompressed,
    PointFormat::Ethereum,
    PointFormat::LittleEndian,
    PointFormat::Halo2Compressed,
    PointFormat::Sec1Compressed,
    PointFormat::Sec1Uncompressed,
];

/// Makes a module `$check` with a property test for each group, which passes it a seed.
macro_rules! on_groups {
    ($check:ident) => {
        $crate::on_groups!($check:
            bn254_g1 ark_bn254::g1::Config, bn254_g2 ark_bn254::g2::Config,
            bls12_381_g1 ark_bls12_381::g1::Config, bls12_381_g2 ark_bls12_381::g2::Config,
            bls12_377_g1 ark_bls12_377::g1::Config, bls12_377_g2 ark_bls12_377::g2::Config,
            bw6_761_g1 ark_bw6_761::g1::Config, bw6_761_g2 ark_bw6_761::g2::Config,
            pallas ark_pallas::PallasConfig, p256 ark_secp256r1::Config,
            bandersnatch ark_ed_on_bls12_381_bandersnatch::BandersnatchConfig);
    };
    ($check:ident: $($name:ident $curve:ty),+) => {
        mod $check {
            proptest::proptest! {
                #![proptest_config(msm_testkit::cases(1))]
                $(
                    #[test]
                    fn $name(seed in $crate::seed()) {
                        super::$check::<$curve>(seed);
                    }
                )+
            }
        }
    };
}
use on_groups;

/// Enough bytes for an element of any field here.
type Seed = [u8; 100];

fn seed() -> impl Strategy<Value = Seed> {
    any::<Seed>()
}

fn element<F: Field>(seed: Seed) -> F {
    let parts = seed.chunks(seed.len() / F::extension_degree() as usize);
    F::from_base_prime_field_elems(parts.map(F::BasePrimeField::from_le_bytes_mod_order)).unwrap()
}

/// Elements that look unrelated: each is the square of the one before, plus 1.
fn elements<F: Field>(seed: Seed) -> impl Iterator<Item = F> {
    std::iter::successors(Some(element::<F>(seed)), |last| Some(last.square() + F::ONE)).skip(1)
}

/// Points of the whole curve.
fn on_curve<P: Curve>(seed: Seed) -> impl Iterator<Item = Affine<P>> {
    elements(seed).filter_map(|x| Affine::get_point_from_x_unchecked(x, true))
}

/// arkworks' own multiplication may assume the subgroup.
fn times<P: Curve>(point: Projective<P>, factor: &BigUint) -> Projective<P> {
    let step = |sum: Projective<P>, bit| if factor.bit(bit) { sum + sum + point } else { sum + sum };
    (0..factor.bits()).rev().fold(Projective::default(), step)
}

/// Points of the subgroup, of which the second is infinity.
fn members<P: Curve>(seed: Seed, count: usize) -> Vec<Affine<P>> {
    let start = P::GENERATOR * elements::<P::ScalarField>(seed).next().unwrap();
    let chain: Vec<_> = std::iter::successors(Some(start), |&point| Some(point + point + start)).take(count).collect();
    let mut points = Projective::normalize_batch(&chain);
    points[1] = Affine::zero();
    points
}

fn serialized(all: &[impl CanonicalSerialize], is_compressed: bool) -> Vec<u8> {
    let (mut bytes, mode) = (Vec::new(), if is_compressed { Compress::Yes } else { Compress::No });
    all.iter().for_each(|item| item.serialize_with_mode(&mut bytes, mode).unwrap());
    bytes
}

/// `format` writes `points` as `bytes`, and reads them back on every back end.
fn agrees<A: Encodable>(format: PointFormat, points: &[A], bytes: &[u8]) {
    assert_eq!(format.encode(points).unwrap(), bytes, "{format:?}");
    for backend in backends() {
        assert_eq!(msm::Options::new().backend(backend).decode::<A>(Points::new(bytes, format)).unwrap(), points);
    }
}

fn agrees_with_arkworks<A: Encodable>(points: &[A]) {
    agrees(PointFormat::ArkworksCompressed, points, &serialized(points, true));
    agrees(PointFormat::ArkworksUncompressed, points, &serialized(points, false));
}

fn refusal(index: usize, reason: Reason) -> msm::Error {
    Error::Point { index, reason }.into()
}
