//! Points in the engine's form.

use super::field::WORDS;
use crate::arith::Quintic;
use crate::curve::Fractional;
use crate::lanes::{Task, Vector};
use crate::point::Point;

/// How many vectors of points share an inversion.
const ROWS: usize = 16;

/// Writes the Weierstrass coordinates of the picked points, `stride` words apart. The neutral is all zeros.
pub(super) struct Export<'a> {
    pub(super) points: &'a [Point],
    pub(super) picks: &'a [u8],
    pub(super) out: &'a mut [u64],
    pub(super) stride: usize,
}

impl Task for Export<'_> {
    type Output = ();

    fn run<F: Vector>(self, cpu: F::Cpu) {
        let word = F::zero(cpu);
        for (picks, out) in self.picks.chunks(ROWS * F::WIDTH).zip(self.out.chunks_mut(ROWS * F::WIDTH * self.stride)) {
            outlined!(word, export(word, self.points, picks, out, self.stride));
        }
    }
}

/// Montgomery's trick: one inversion of the product of the denominators, which are then peeled off again.
#[inline(always)]
fn export<F: Vector>(word: F, points: &[Point], picks: &[u8], out: &mut [u64], stride: usize) {
    let (zero, one) = (Quintic([word; 5]), Quintic([word; 5]).integer(1));
    let mut rows = [[one; 2]; ROWS];
    let mut product = one;
    for (picks, [denominator, earlier]) in picks.chunks(F::WIDTH).zip(&mut rows) {
        let point = gather(word, points, picks);
        (*denominator, *earlier) = (point.weierstrass_denominator().select(&one, point.u.is_zero()), product);
        product = product.mul(denominator);
    }
    let mut inverse = product.invert();
    for (row, picks) in picks.chunks(F::WIDTH).enumerate().rev() {
        let (point, [denominator, earlier]) = (gather(word, points, picks), &rows[row]);
        let coordinates = point.weierstrass(&inverse.mul(earlier));
        inverse = inverse.mul(denominator);
        for (index, coordinate) in coordinates.iter().enumerate() {
            let coordinate = coordinate.select(&zero, point.u.is_zero());
            for lane in 0..picks.len() {
                let words = five!(|i| coordinate.0[i].lane(lane).0);
                out[(row * F::WIDTH + lane) * stride + index * WORDS..][..WORDS].copy_from_slice(&words);
            }
        }
    }
}

/// One point in each lane. Spare lanes repeat the last.
#[inline(always)]
fn gather<F: Vector>(word: F, points: &[Point], picks: &[u8]) -> Fractional<Quintic<F>> {
    let mut lanes = [&points[usize::from(picks[picks.len() - 1])].0; crate::lanes::MAX_WIDTH];
    for (lane, &pick) in lanes.iter_mut().zip(picks) {
        *lane = &points[usize::from(pick)].0;
    }
    Fractional {
        x: Quintic::gather(word, |lane| &lanes[lane].x),
        z: Quintic::gather(word, |lane| &lanes[lane].z),
        u: Quintic::gather(word, |lane| &lanes[lane].u),
        t: Quintic::gather(word, |lane| &lanes[lane].t),
    }
}
