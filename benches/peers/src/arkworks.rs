//! arkworks. Its assembly covers fields of up to six limbs, so not the base field of BW6-761.

use anyhow::Result;
use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ec::short_weierstrass::Projective;
use ark_ec::{AffineRepr, CurveGroup, VariableBaseMSM};
use ark_ff::PrimeField;
use race_wire::{Entry, Group, Job, decode_field, decode_point, encode_point, serve, with_curve};

pub fn run(group: Group, job: &Job) -> Result<()> {
    with_curve!(group, run_on(job))
}

fn run_on<P: GLVConfig>(job: &Job) -> Result<()> {
    let points = job.points(decode_point::<P>);
    let encode = |sum: Projective<P>, bytes: &mut Vec<u8>| encode_point(&sum.into_affine(), bytes);
    let (elements, words, bits);

    let integers = job.vectors(|bytes| decode_field::<P::ScalarField>(bytes).into_bigint());
    let mut entries =
        vec![Entry::new("msm_bigint", &integers, encode, |s| Projective::msm_bigint(&points, s))];
    if job.scalar_bits() == 1 {
        bits = job.vectors(|bytes| bytes[0] == 1);
        entries.push(Entry::new("msm_u1", &bits, encode, |s| Projective::msm_u1(&points, s)));
    } else if job.scalar_bits() <= 64 {
        words = job.vectors(|bytes| u64::from_le_bytes(std::array::from_fn(|i| bytes[i])));
        entries.push(Entry::new("msm_u64", &words, encode, |s| Projective::msm_u64(&points, s)));
    }
    if job.is_tiny() {
        elements = job.vectors(decode_field::<P::ScalarField>);
        entries.push(Entry::new("mul_bigint", &integers, encode, |scalars| {
            points.iter().zip(scalars).map(|(point, scalar)| point.mul_bigint(scalar)).sum()
        }));
        entries.push(Entry::new("glv_mul_projective", &elements, encode, |scalars| {
            let terms = points.iter().zip(scalars);
            terms.map(|(point, scalar)| P::glv_mul_projective(point.into_group(), *scalar)).sum()
        }));
    }
    serve(&entries)
}
