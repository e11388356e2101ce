//! The encodings and their checks, against arkworks and plain double-and-add.
//! The precompiles' vectors and sums on every group run through C, in `crates/ffi/tests`.

mod checks;
mod formats;
mod sums;

use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ec::{AffineRepr, CurveGroup};
use ark_std::UniformRand;
use ark_std::rand::{SeedableRng, rngs::StdRng};
use msm::Curve;
use msm::encoding::{Error, PointFormat, Reason};
use msm_testkit::backends;

const FORMATS: [PointFormat; 8] = [
    PointFormat::Montgomery,
    PointFormat::ArkworksCompressed,
    PointFormat::ArkworksUncompressed,
    PointFormat::ZcashCompressed,
    PointFormat::ZcashUncompressed,
    PointFormat::GnarkCompressed,
    PointFormat::GnarkUncompressed,
    PointFormat::Ethereum,
];

/// Makes a module `$check` with a test for each group.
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
        mod $check {$(
            #[test]
            fn $name() {
                super::$check::<$curve>();
            }
        )+}
    };
}
use on_groups;

fn seeded() -> StdRng {
    StdRng::seed_from_u64(6)
}

/// Points of the subgroup, of which the second is infinity.
fn members<P: Curve>(count: usize) -> Vec<Affine<P>> {
    let start = Projective::<P>::rand(&mut seeded());
    let chain: Vec<_> = std::iter::successors(Some(start), |&point| Some(point + point + start)).take(count).collect();
    let mut points = Projective::normalize_batch(&chain);
    points[1] = Affine::zero();
    points
}

fn refusal(index: usize, reason: Reason) -> msm::Error {
    Error::Point { index, reason }.into()
}
