//! Hostile input for the sums and transforms of the halo2 family.

use common::{case, on_threads};

use crate::ff::{Field, PrimeField};
use crate::group::{Curve, Group, GroupEncoding};
use crate::{CurveAffine, best_fft};

pub const POINTS: [&str; 5] = ["random", "infinity", "equal", "opposite", "outside"];
const SCALARS: [&str; 5] = ["random", "equal", "signs", "near-order", "powers"];

pub type Sum<C> = fn(&[<C as CurveAffine>::ScalarExt], &[C]) -> <C as CurveAffine>::CurveExt;

pub fn bytes(point: impl GroupEncoding) -> Vec<u8> {
    point.to_bytes().as_ref().to_vec()
}

pub fn points<C: CurveAffine>(kind: &str, count: usize) -> Vec<C> {
    // The first point with a small x lies outside the subgroup if there is a cofactor.
    let lift = |x: C::Base| Option::from(C::from_xy(x, Option::from((x.square() * x + C::a() * x + C::b()).sqrt())?));
    let step = if kind == "outside" { (5..).find_map(|x| lift(x.into())).unwrap() } else { C::generator() };
    let start = C::generator() * scalars::<C::ScalarExt>("random", 1)[0];
    let sums: Vec<_> = std::iter::successors(Some(start), |point| Some(point.double() + step)).take(count).collect();
    let mut chain = vec![C::identity(); count];
    C::CurveExt::batch_normalize(&sums, &mut chain);
    let point = |index: usize| match kind {
        "infinity" if index % 3 != 1 => C::identity(),
        "equal" => chain[0],
        "opposite" if index % 2 == 1 => -chain[index - 1],
        _ => chain[index],
    };
    (0..count).map(point).collect()
}

pub fn scalars<F: PrimeField>(kind: &str, count: usize) -> Vec<F> {
    let first = F::from(7).invert().unwrap().pow_vartime([77]);
    let chain = std::iter::successors(Some(first), |x| Some(x.square() + F::ONE));
    let scalar = |(index, random): (usize, F)| match kind {
        "random" => random,
        "equal" => first,
        "signs" => F::from(index as u64 % 3) - F::ONE,
        "near-order" => -F::from(u64::MAX >> (index % 64)),
        _ => F::from(2).pow_vartime([255 - index as u64 % 256]),
    };
    chain.enumerate().map(scalar).take(count).collect()
}

/// `expectation` says whether the hook takes the larger sums.
pub fn sums<C: CurveAffine>(expectation: &str, name: &str, sum: Sum<C>, many: usize) {
    for (row, point_kind) in POINTS.into_iter().enumerate() {
        let points = points::<C>(point_kind, many);
        for (column, scalar_kind) in SCALARS.into_iter().enumerate() {
            let scalars = scalars(scalar_kind, many);
            for count in [0, 1, 2, 9, 135].into_iter().chain((row == column).then_some(many)) {
                let expectation = if count > 100 { expectation } else { "small" };
                case(&format!("{expectation}: {name} {point_kind} {scalar_kind} {count}"), &mut || {
                    bytes(sum(&scalars[..count], &points[..count]))
                });
            }
        }
    }
    let (points, scalars) = (points::<C>("random", 135), scalars("random", 135));
    case(&format!("any: {name} fewer points"), &mut || bytes(sum(&scalars, &points[..100])));
    case(&format!("any: {name} fewer scalars"), &mut || bytes(sum(&scalars[..100], &points)));
    for threads in [1, 3, 17] {
        case(&format!("{expectation}: {name} {threads} threads"), &mut || {
            on_threads(threads, &|| bytes(sum(&scalars, &points)))
        });
    }
}

pub fn transforms<C: CurveAffine>(name: &str) {
    let transform = |mut values: Vec<C::ScalarExt>, root: C::ScalarExt, log_size: u32| {
        best_fft(&mut values, root, log_size);
        values.iter().flat_map(|value| value.to_repr().as_ref().to_vec()).collect::<Vec<u8>>()
    };
    let root = |log_size: u32| C::ScalarExt::ROOT_OF_UNITY.pow_vartime([1 << (C::ScalarExt::S - log_size)]);
    for log_size in [0, 1, 2, 5, 8, 13] {
        let expectation = if log_size >= 8 { "transform" } else { "any" };
        for kind in ["random", "signs", "near-order"] {
            for power in [1, 5, (1 << log_size) - 1] {
                case(&format!("{expectation}: {name} {log_size} {kind} root^{power}"), &mut || {
                    transform(scalars(kind, 1 << log_size), root(log_size).pow_vartime([power]), log_size)
                });
            }
        }
    }
    let values = scalars("random", 512);
    for (label, root) in [("lower", root(8)), ("higher", root(10)), ("three", 3.into()), ("zero", 0.into())] {
        case(&format!("left: {name} root {label}"), &mut || transform(values.clone(), root, 9));
    }
    case(&format!("left: {name} 511 values"), &mut || transform(values[..511].to_vec(), root(9), 9));
    case(&format!("left: {name} too many values"), &mut || transform(values.clone(), root(9), 8));
    case(&format!("transform: {name} 3 threads"), &mut || on_threads(3, &|| transform(values.clone(), root(9), 9)));
    for kind in POINTS {
        case(&format!("transform: {name} of {kind} points"), &mut || {
            let mut points: Vec<_> = points::<C>(kind, 128).iter().map(C::to_curve).collect();
            best_fft(&mut points, root(7), 7);
            points.into_iter().flat_map(bytes).collect()
        });
    }
}
