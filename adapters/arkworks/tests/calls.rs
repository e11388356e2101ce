//! The adapter against arkworks. The hostile input is in `benches/provers`, which reaches the same source.

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup, ScalarMul, VariableBaseMSM};
use ark_ff::{FftField, PrimeField, UniformRand};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use msm_arkworks_05::{Error, batch_mul, fft, ifft, msm, msm_bigint};

fn agrees<P: SWCurveConfig>(count: usize) {
    let rng = &mut ark_std::test_rng();
    let mut scalars: Vec<_> = (0..count).map(|_| P::ScalarField::rand(rng)).collect();
    scalars[1] = 0u8.into();
    let points = batch_mul(&P::GENERATOR, &scalars);
    assert_eq!(points, P::GENERATOR.into_group().batch_mul(&scalars));

    scalars.reverse();
    let (expected, integers) = (Projective::msm_unchecked(&points, &scalars), scalars.iter().map(|s| s.into_bigint()));
    assert_eq!(msm(&points, &scalars), Ok(expected));
    assert_eq!(msm_bigint(&points, &Vec::from_iter(integers)), Ok(expected));
    assert_eq!(msm::<P>(&[], &[]).map(CurveGroup::into_affine), Ok(Affine::identity()));
    assert_eq!(msm(&points[..3], &scalars[..4]), Err(Error::LengthMismatch { points: 3, scalars: 4 }));
    assert_eq!(msm_bigint(&points[..1], &[]), Err(Error::LengthMismatch { points: 1, scalars: 0 }));

    let domain = Radix2EvaluationDomain::new(count).unwrap().get_coset(P::ScalarField::GENERATOR).unwrap();
    let mut values = scalars.clone();
    fft(&domain, &mut values);
    assert_eq!(values, domain.fft(&scalars));
    ifft(&domain, &mut values);
    assert_eq!(values[..count], scalars);
}

#[test]
fn usual_curves_agree() {
    agrees::<ark_bn254::g1::Config>(300);
    agrees::<ark_bn254::g2::Config>(70);
}

#[test]
fn a_field_of_five_words_runs_on_arkworks() {
    agrees::<ark_mnt4_298::g1::Config>(70);
}
