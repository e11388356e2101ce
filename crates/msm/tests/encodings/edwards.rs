//! Points of twisted Edwards curves, on the whole curve.

use ark_ec::twisted_edwards::{Affine, TECurveConfig};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{AdditiveGroup, Field, PrimeField};
use msm::Options;
use msm::encoding::{Checks, Encodable, PointFormat, Points, Reason, ScalarFormat, Scalars};
use msm_testkit::cases;
use proptest::prelude::*;

use crate::{Seed, agrees_with_arkworks, backends, element, refusal, seed, serialized};

const FORMATS: [PointFormat; 4] = [
    PointFormat::Montgomery,
    PointFormat::LittleEndian,
    PointFormat::ArkworksCompressed,
    PointFormat::ArkworksUncompressed,
];

/// The first point of the curve from this `y` on.
fn on_curve<P: TECurveConfig>(seed: Seed) -> Affine<P> {
    let mut ys = std::iter::successors(Some(element::<P::BaseField>(seed)), |&y| Some(y + P::BaseField::ONE));
    ys.find_map(|y| Affine::get_point_from_y_unchecked(y, seed[0] % 2 == 1)).unwrap()
}

fn half<P: TECurveConfig>() -> Affine<P> {
    Affine::new_unchecked(P::BaseField::ZERO, -P::BaseField::ONE)
}

fn whole_curve<P: TECurveConfig>(seeds: &[Seed])
where
    Affine<P>: Encodable + AffineRepr<ScalarField = P::ScalarField, Group = ark_ec::twisted_edwards::Projective<P>>,
{
    let mut members: Vec<_> = seeds.iter().map(|&seed| on_curve::<P>(seed).clear_cofactor()).collect();
    members[1] = Affine::zero();
    agrees_with_arkworks(&members);

    // The neutral point, the point of order 2, and a member shifted by that.
    let points = [&members[..], &[half(), (members[0].into_group() + half::<P>()).into_affine()]].concat();
    let scalars = Vec::from_iter(seeds.iter().cycle().take(points.len()).map(|&seed| element::<P::ScalarField>(seed)));
    let products = points.iter().zip(&scalars).map(|(point, scalar)| point.mul_bigint(scalar.into_bigint()));
    let (terms, scalar_bytes) = (products.collect::<Vec<_>>(), serialized(&scalars, true));
    let scalars = Scalars::new(&scalar_bytes, ScalarFormat::LittleEndian);
    assert_eq!(PointFormat::ArkworksCompressed.encode(&points), Ok(serialized(&points, true)));
    for (format, backend) in FORMATS.into_iter().flat_map(|format| backends().into_iter().map(move |b| (format, b))) {
        let (bytes, options) = (format.encode(&points).unwrap(), || Options::new().backend(backend));
        let (all, count) = (Points::new(&bytes, format), members.len());
        assert_eq!(options().check::<Affine<P>>(all), Err(refusal(count, Reason::NotInSubgroup)));
        assert_eq!(options().decode(all.checks(Checks::SkipSubgroup)), Ok(points.clone()));
        let exact = options().msm_encoded::<Affine<P>>(all.checks(Checks::SkipSubgroup), scalars);
        assert_eq!(exact, Ok(terms.iter().sum()), "{format:?}");
        let trusted = all.strided(count, 0).checks(Checks::Trusted);
        let sum = options().msm_encoded::<Affine<P>>(trusted, scalars.strided(count, 0));
        assert_eq!(sum, Ok(terms[..count].iter().sum()), "{format:?}");
    }
}

/// Bytes are a point just if arkworks finds one on the curve, whose encoding they are.
fn only_points<P: TECurveConfig<BaseField: PrimeField>>(seed: Seed)
where
    Affine<P>: Encodable,
{
    let (point, one) = (on_curve::<P>(seed), P::BaseField::ONE);
    let special = [P::BaseField::ZERO, one, -one, point.x, point.y, point.y + one];
    let read = |bytes: &[u8], format| Points::new(bytes, format).checks(Checks::SkipSubgroup).decode::<Affine<P>>();
    for y in special {
        for point in special.map(|x| Affine::<P>::new_unchecked(x, y)) {
            let expected = if point.is_on_curve() { Ok(vec![point]) } else { Err(refusal(0, Reason::NotOnCurve)) };
            assert_eq!(read(&serialized(&[point], false), PointFormat::ArkworksUncompressed), expected);
        }
        for is_larger in [false, true] {
            let mut bytes = serialized(&[y], true);
            *bytes.last_mut().unwrap() |= u8::from(is_larger) << 7;
            let expected = match Affine::<P>::get_point_from_y_unchecked(y, is_larger) {
                None => Err(refusal(0, Reason::NotOnCurve)),
                Some(point) if serialized(&[point], true) != bytes => Err(refusal(0, Reason::Flags)),
                Some(point) => Ok(vec![point]),
            };
            assert_eq!(read(&bytes, PointFormat::ArkworksCompressed), expected);
        }
    }
}

macro_rules! on_curves {
    ($($name:ident $curve:ty),+) => {proptest! {
        #![proptest_config(cases(3))]
        $(
            #[test]
            fn $name(seeds in prop::collection::vec(seed(), 2..12)) {
                whole_curve::<$curve>(&seeds);
                only_points::<$curve>(seeds[0]);
            }
        )+
    }};
}

on_curves!(ed25519 ark_ed25519::EdwardsConfig, jubjub ark_ed_on_bls12_381::JubjubConfig,
    bandersnatch ark_ed_on_bls12_381_bandersnatch::BandersnatchConfig, bls12_377 ark_bls12_377::g1::Config);
