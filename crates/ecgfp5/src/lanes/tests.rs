//! Every back end against the native field.

use msm_field::Backend;

use super::{Task, Vector, dispatch};
use crate::arith::Quintic;
use crate::field::{EPSILON, P};
use crate::{Fp, Fp5};

/// Words whose halves and limbs are extreme.
const EDGES: [u64; 10] =
    [0, 1, EPSILON, 1 << 32, P - 1, P - 2, P - (1 << 32), (1 << 22) - 1, !0 << 44, !0 >> 20];

fn element(seed: usize) -> Quintic<Fp> {
    Quintic(five!(|i| {
        let mixed = ((5 * seed + i) as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
            .wrapping_mul(P / 7);
        match seed % 3 {
            0 => Fp(EDGES[seed / 3 % EDGES.len()]),
            1 => Fp(EDGES[(mixed >> 32) as usize % EDGES.len()]),
            _ => Fp::new(mixed),
        }
    }))
}

#[inline(always)]
fn operations<F: Vector>(a: &Quintic<F>, b: &Quintic<F>) -> [Quintic<F>; 10] {
    let selected = a.select(b, a.0[0].equals(b.0[0]) | b.is_non_square());
    let scaled = a.times(u32::MAX >> 1);
    [
        a.add(b),
        a.sub(b),
        a.neg(),
        a.mul(b),
        a.square(),
        scaled,
        a.times_z(263),
        a.invert(),
        a.sqrt().0,
        selected,
    ]
}

struct Compare;

impl Task for Compare {
    type Output = usize;

    fn run<F: Vector>(self, cpu: F::Cpu) -> usize {
        let word = F::zero(cpu);
        for round in 0..1000 {
            let a: [_; 8] = core::array::from_fn(|lane| element(round + 1001 * lane));
            let b: [_; 8] = core::array::from_fn(|lane| element(round / 30 + 77 * lane));
            let (a_lanes, b_lanes) =
                (Quintic::gather(word, |lane| &a[lane]), Quintic::gather(word, |lane| &b[lane]));
            let results = outlined!(word, operations(&a_lanes, &b_lanes));
            for lane in 0..F::WIDTH {
                assert_eq!(
                    results.map(|result| Fp5(result.lane(lane))),
                    operations(&a[lane], &b[lane]).map(Fp5)
                );
            }
        }
        F::WIDTH
    }
}

#[test]
fn each_back_end_matches_the_native_field() {
    for (backend, width) in [(Backend::Portable, 1), (Backend::Float, 4), (Backend::Ifma, 8)] {
        if backend.is_available() {
            assert_eq!(dispatch(backend, Compare), width);
        }
    }
}
