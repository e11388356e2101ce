//! Hostile input for every hook of ark-ec and ark-poly.

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup, VariableBaseMSM};
use ark_ff::{BigInteger, FftField, Field, One, PrimeField};
use ark_poly::{EvaluationDomain, GeneralEvaluationDomain, Radix2EvaluationDomain};
use ark_serialize::CanonicalSerialize;
use ark_std::rand::{SeedableRng, rngs::StdRng};
use common::{case, on_threads};

use crate::version;

const POINTS: [&str; 6] = ["random", "infinity", "equal", "opposite", "outside", "torsion"];
const SCALARS: [&str; 6] = ["random", "equal", "signs", "near-order", "powers", "zero"];

pub fn run() {
    curve::<ark_bn254::g1::Config>("bn254", 9000);
    curve::<ark_bn254::g2::Config>("bn254-g2", 600);
    curve::<ark_bls12_377::g1::Config>("bls12-377", 1100);
    curve::<ark_secp256r1::Config>("secp256r1", 1100);
    transforms::<ark_bn254::Fr>("bn254");
    transforms::<ark_bls12_377::Fq>("bls12-377-base");
    // These values are as large as three scalars, and are no scalars.
    let points: Vec<_> = points::<ark_bn254::g1::Config>("infinity", 64).iter().map(|p| p.into_group()).collect();
    let domain = Radix2EvaluationDomain::<ark_bn254::Fr>::new(64).unwrap();
    case("left: transform of points", &mut || bytes(&domain.fft(&points)));
}

pub fn bytes(value: &impl CanonicalSerialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.serialize_uncompressed(&mut bytes).unwrap();
    bytes
}

fn points<P: SWCurveConfig>(kind: &str, count: usize) -> Vec<Affine<P>> {
    let start = P::GENERATOR * scalars::<P::ScalarField>("random", 1)[0];
    // The first point with a small x lies outside the subgroup if there is a cofactor. On BLS12-377 its order is 2.
    let small = |from: P::BaseField| {
        let xs = std::iter::successors(Some(from), |x| Some(*x + P::BaseField::one()));
        xs.filter_map(|x| Affine::<P>::get_point_from_x_unchecked(x, true)).next().unwrap()
    };
    let step = if kind == "outside" { small(5u64.into()) } else { P::GENERATOR };
    let chain: Vec<_> = std::iter::successors(Some(start), |p| Some(*p + p + step)).take(count).collect();
    let (chain, torsion) = (Projective::normalize_batch(&chain), small(-P::BaseField::one()));
    let point = |index: usize| match kind {
        "infinity" if index % 3 != 1 => version::infinity_over(chain[index]),
        "equal" => chain[0],
        "opposite" if index % 2 == 1 => -chain[index - 1],
        "torsion" if index % 4 != 3 => torsion,
        _ => chain[index],
    };
    (0..count).map(point).collect()
}

fn scalars<F: Field>(kind: &str, count: usize) -> Vec<F> {
    let rng = &mut StdRng::seed_from_u64(1);
    let first = F::rand(rng);
    let scalar = |index: usize| match kind {
        "random" => F::rand(rng),
        "equal" => first,
        "signs" => F::from(index as u64 % 3) - F::one(),
        "near-order" => -F::from((1u128 << (66 - index % 67)) - index as u128 / 67 % 2),
        "powers" => F::from(2u64).pow([255 - index as u64 % 256]),
        _ => F::zero(),
    };
    (0..count).map(scalar).collect()
}

fn curve<P: SWCurveConfig>(name: &str, many: usize) {
    let sum = |points: &[Affine<P>], scalars: &[P::ScalarField]| bytes(&Projective::msm_unchecked(points, scalars));
    for (row, point_kind) in POINTS.into_iter().enumerate() {
        let points = points::<P>(point_kind, many);
        for (column, scalar_kind) in SCALARS.into_iter().enumerate() {
            let scalars = scalars::<P::ScalarField>(scalar_kind, many);
            for count in [0, 1, 2, 9, 135].into_iter().chain((row == column).then_some(many)) {
                let label = format!("{name} {point_kind} {scalar_kind} {count}");
                let expectation = if count > 100 { "sum" } else { "small" };
                case(&format!("{expectation}: {label}"), &mut || sum(&points[..count], &scalars[..count]));
            }
        }
        version::short_sums(&format!("{name} {point_kind}"), &points[..135]);
    }

    let (points, values) = (points::<P>("random", 200), scalars::<P::ScalarField>("random", 200));
    case(&format!("sum: {name} fewer points"), &mut || sum(&points[..150], &values));
    case(&format!("sum: {name} fewer scalars"), &mut || sum(&points, &values[..150]));
    case(&format!("left: {name} checked lengths"), &mut || {
        format!("{:?}", Projective::msm(&points, &values[..150]).err()).into()
    });
    for threads in [1, 3, 17] {
        case(&format!("sum: {name} {threads} threads"), &mut || on_threads(threads, &|| sum(&points, &values)));
    }

    let mut above = P::ScalarField::MODULUS;
    above.add_with_carry(&1u64.into());
    let mut all_ones = above;
    all_ones.as_mut().fill(u64::MAX);
    for (label, integer) in [("r", P::ScalarField::MODULUS), ("r + 1", above), ("all ones", all_ones)] {
        let mut integers: Vec<_> = values.iter().map(|value| value.into_bigint()).collect();
        integers[199] = integer;
        case(&format!("left: {name} scalar {label}"), &mut || bytes(&Projective::msm_bigint(&points, &integers)));
        case(&format!("sum: {name} scalar {label} past the end"), &mut || {
            bytes(&Projective::msm_bigint(&points[..199], &integers))
        });
    }
    multiples::<P>(name);
}

fn multiples<P: SWCurveConfig>(name: &str) {
    let bits = P::ScalarField::MODULUS_BIT_SIZE as usize;
    let values: Vec<_> = SCALARS.iter().flat_map(|kind| scalars::<P::ScalarField>(kind, 90)).collect();
    for kind in ["random", "infinity", "outside", "torsion"] {
        let base = points::<P>(kind, 2)[usize::from(kind == "outside")].into_group();
        let expectation = if kind == "random" { "multiples" } else { "any" };
        case(&format!("{expectation}: {name} {kind}"), &mut || bytes(&version::multiples(base, bits, &values)));
    }
    let base = P::GENERATOR.into_group();
    case(&format!("left: {name} no multiples"), &mut || bytes(&version::multiples(base, bits, &[])));
    // A table for shorter scalars drops their upper bits.
    for bits in [64, bits - 1] {
        case(&format!("left: {name} table of {bits} bits"), &mut || bytes(&version::multiples(base, bits, &values)));
    }
}

fn transforms<F: FftField>(name: &str) {
    for size in [1, 2, 4, 32, 256, 1 << 13] {
        let plain = GeneralEvaluationDomain::<F>::new(size).unwrap();
        for (coset, domain) in [("plain", plain), ("coset", plain.get_coset(F::GENERATOR).unwrap())] {
            for kind in ["random", "signs", "near-order"] {
                for count in [0, 1, size / 4, size / 2 + 1, size, size + 3] {
                    let values = scalars::<F>(kind, count);
                    let expectation = if size >= 256 && count >= size / 4 { "transform" } else { "any" };
                    let label = format!("{expectation}: {name} {size} {coset} {kind} {count}");
                    case(&format!("{label} forward"), &mut || bytes(&domain.fft(&values)));
                    case(&format!("{label} inverse"), &mut || bytes(&domain.ifft(&values)));
                }
            }
        }
    }

    // A domain's fields are public, so they need not agree with each other.
    let (domain, values) = (Radix2EvaluationDomain::<F>::new(512).unwrap(), scalars::<F>("random", 512));
    let (root, three) = (domain.group_gen, F::from(3u64));
    let forged = [
        ("another root", Radix2EvaluationDomain { group_gen: root.pow([5]), ..domain }),
        ("a root of lower order", Radix2EvaluationDomain { group_gen: root.square(), ..domain }),
        ("no root", Radix2EvaluationDomain { group_gen: three, group_gen_inv: three, ..domain }),
        ("another scale", Radix2EvaluationDomain { size_inv: three, ..domain }),
        ("offset zero", Radix2EvaluationDomain { offset: F::zero(), offset_inv: F::zero(), ..domain }),
        ("offset without inverse", Radix2EvaluationDomain { offset: three, ..domain }),
        ("inverse without offset", Radix2EvaluationDomain { offset_inv: three, ..domain }),
        ("another logarithm", Radix2EvaluationDomain { log_size_of_group: 10, ..domain }),
    ];
    for (label, domain) in forged {
        case(&format!("any: {name} {label} forward"), &mut || bytes(&domain.fft(&values)));
        case(&format!("any: {name} {label} short"), &mut || bytes(&domain.fft(&values[..100])));
        case(&format!("any: {name} {label} inverse"), &mut || bytes(&domain.ifft(&values)));
    }
    case(&format!("transform: {name} 3 threads"), &mut || on_threads(3, &|| bytes(&domain.fft(&values))));
}
