//! Hostile input for halo2curves and its Axiom fork.

use common::case;

use crate::CurveAffine;
use crate::group::Group;
use crate::halo2curves::msm::{msm_best, msm_parallel, msm_serial};
use crate::halo2curves::{bn256, secp256r1};
use crate::hostile::{bytes, points, scalars, sums, transforms};

/// From this many points on, `msm_best` has a method of its own.
const BATCHED: usize = 8200;

pub fn run() {
    sums::<bn256::G1Affine>("sum", "bn256 best", msm_best, 1100);
    sums::<bn256::G1Affine>("sum", "bn256 parallel", msm_parallel, 135);
    sums::<bn256::G1Affine>("sum", "bn256 serial", serial, 135);
    sums::<bn256::G2Affine>("sum", "bn256-g2", msm_best, 135);
    sums::<secp256r1::Secp256r1Affine>("sum", "secp256r1", msm_best, 135);
    transforms::<bn256::G1Affine>("bn256");

    let (bases, values) = (points::<bn256::G1Affine>("random", BATCHED), scalars("random", BATCHED));
    case("sum: batched", &mut || bytes(msm_best(&values, &bases)));
    case("left: a sum that starts from a point", &mut || {
        let mut sum = bn256::G1::generator();
        msm_serial(&values[..135], &bases[..135], &mut sum);
        bytes(sum)
    });
    mended::<bn256::G1Affine>("infinity");
    mended::<secp256r1::Secp256r1Affine>("equal");
}

fn serial<C: CurveAffine>(scalars: &[C::ScalarExt], points: &[C]) -> C::CurveExt {
    let mut sum = C::CurveExt::identity();
    msm_serial(scalars, points, &mut sum);
    sum
}

/// The batched method takes infinity for a point, and doubles as if `a` were 0. There the hook gives the right sum.
fn mended<C: CurveAffine>(kind: &str) {
    let sum = if common::is_patched() { msm_best } else { serial::<C> };
    case(&format!("sum: batched {kind}"), &mut || bytes(sum(&scalars("random", BATCHED), &points(kind, BATCHED))));
}
