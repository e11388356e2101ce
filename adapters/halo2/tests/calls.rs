//! Each module against the definitions. The hostile input is in `benches/provers`, which reaches the same source.

macro_rules! tests {
    ($feature:literal, $module:ident, $point:ty, $affine:ty, $scalar:ty) => {
        #[cfg(feature = $feature)]
        mod $module {
            use ::$module::group::ff::{Field, PrimeField};
            use ::$module::group::{Curve, Group};
            use ::$module::*;
            use msm_halo2::$module::{fft, fft_of_points, fold, msm};

            fn scalars(count: usize) -> Vec<$scalar> {
                std::iter::successors(Some(-<$scalar>::from(3)), |x| Some(x.square() + x)).take(count).collect()
            }

            #[test]
            fn sums_are_the_naive_ones() {
                let points: Vec<_> =
                    (0..40).map(|i| (<$point as Group>::generator() * <$scalar>::from(i % 7)).to_affine()).collect();
                for count in [0, 1, 2, 40] {
                    let (points, scalars) = (&points[..count], scalars(count));
                    let naive: $point = points.iter().zip(&scalars).map(|(point, scalar)| point * scalar).sum();
                    assert_eq!(msm(points, &scalars), Ok(naive));
                }
                assert_eq!(msm(&points, &scalars(3)).unwrap_err().to_string(), "there are 40 points but 3 scalars");
            }

            #[test]
            fn folds_and_transforms_of_points_follow_their_scalars() {
                let multiples =
                    |scalars: &[$scalar]| Vec::from_iter(scalars.iter().map(|s| <$point as Group>::generator() * s));
                let affine = |points: &[$point]| Vec::from_iter(points.iter().map(Curve::to_affine));
                let (mut values, u) = (scalars(8), scalars(9)[8]);
                // The first pair cancels.
                values[0] = -u * values[4];
                let mut points = multiples(&values);

                let (mut low, high) = (affine(&points[..4]), affine(&points[4..]));
                assert!(fold(&mut low, &high[1..], u).is_err());
                fold(&mut low, &high, u).unwrap();
                assert_eq!(low, affine(&multiples(&[0, 1, 2, 3].map(|i| values[i] + u * values[i + 4]))));

                let root = <$scalar>::ROOT_OF_UNITY.pow_vartime([1 << (<$scalar>::S - 3)]);
                fft_of_points::<$affine>(&mut points, root).unwrap();
                fft(&mut values, root).unwrap();
                assert_eq!(points, multiples(&values));
            }

            #[test]
            fn transforms_evaluate() {
                for log_size in [0, 1, 7] {
                    let root = <$scalar>::ROOT_OF_UNITY.pow_vartime([1 << (<$scalar>::S - log_size)]);
                    let (coefficients, mut values) = (scalars(1 << log_size), scalars(1 << log_size));
                    assert!(fft(&mut values, root.double()).is_err());
                    fft(&mut values, root).unwrap();
                    for (power, value) in (0..).zip(values) {
                        let x = root.pow_vartime([power]);
                        assert_eq!(value, coefficients.iter().rfold(<$scalar>::ZERO, |sum, next| sum * x + next));
                    }
                }
            }
        }
    };
}

tests!("halo2curves-09", halo2curves_09, bn256::G1, bn256::G1Affine, bn256::Fr);
tests!("halo2curves-010", halo2curves_010, bn256::G1, bn256::G1Affine, bn256::Fr);
tests!("pasta-05", pasta_05, pallas::Point, pallas::Affine, pallas::Scalar);
tests!("pasta-06", pasta_06, vesta::Point, vesta::Affine, vesta::Scalar);

#[cfg(feature = "halo2curves-010")]
#[test]
fn a_field_of_seven_words_is_named_as_unsupported() {
    let sum = msm_halo2::halo2curves_010::msm::<::halo2curves_010::pluto_eris::G1Affine>(&[], &[]);
    assert_eq!(sum, Err(msm_halo2::Error::Unsupported));
}
