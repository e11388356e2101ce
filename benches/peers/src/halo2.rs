//! halo2curves. Its assembly covers fields of four limbs, so BN254 but not BLS12-381.

use anyhow::Result;
use halo2curves::ff::PrimeField;
use halo2curves::group::Curve;
use halo2curves::msm::{msm_best, msm_parallel, msm_serial};
use halo2curves::{CurveAffine, bls12381, bn256};
use race_wire::{Entry, Group, Job, serve};

/// Below this many points, e^9, `msm_best` is `msm_parallel`.
const BATCH_AFFINE_FROM: usize = 8104;

pub fn run(group: Group, job: &Job) -> Result<()> {
    match group {
        Group::Bls381G1 => run_on::<bls12381::G1Affine>(job),
        Group::Bls381G2 => run_on::<bls12381::G2Affine>(job),
        Group::Bn254G1 => run_on::<bn256::G1Affine>(job),
        _ => run_on::<bn256::G2Affine>(job),
    }
}

fn run_on<A: CurveAffine>(job: &Job) -> Result<()> {
    let points = job.points(|bytes| {
        let (x, y) = bytes.split_at(bytes.len() / 2);
        A::from_xy(decode_field(x), decode_field(y)).expect("the race sends points of the curve")
    });
    let vectors = job.vectors(decode_field::<A::Scalar>);
    let encode = |sum: A::Curve, bytes: &mut Vec<u8>| {
        let affine = sum.to_affine().coordinates().unwrap_or(Default::default());
        bytes.extend(affine.x().to_repr().as_ref());
        bytes.extend(affine.y().to_repr().as_ref());
    };

    let mut entries = vec![Entry::new("msm_best", &vectors, encode, |s| msm_best(s, &points))];
    if job.n >= BATCH_AFFINE_FROM {
        // Only this one skips the empty windows of short scalars.
        entries.push(Entry::new("msm_parallel", &vectors, encode, |s| msm_parallel(s, &points)));
    }
    if job.is_tiny() {
        entries.push(Entry::new("msm_serial", &vectors, encode, |scalars| {
            let mut sum = A::identity().to_curve();
            msm_serial(scalars, &points, &mut sum);
            sum
        }));
        entries.push(Entry::new("mul", &vectors, encode, |scalars| {
            points.iter().zip(scalars).map(|(&point, scalar)| point * scalar).sum()
        }));
    }
    serve(&entries)
}

fn decode_field<F: PrimeField>(bytes: &[u8]) -> F {
    let mut representation = F::Repr::default();
    representation.as_mut().copy_from_slice(bytes);
    F::from_repr(representation).expect("the race sends least residues")
}
