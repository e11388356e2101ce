//! Curves whose points are read one coordinate at a time, as arkworks' are.

use alloc::vec;
use alloc::vec::Vec;

use msm_curves::is_zero;
use msm_engine::{PackedPoints, Points, Scalars};

use crate::call::{options, trace};
use crate::group::{Codes, Equation, Group};
use crate::integers::{Integers, NearOrder, Reader};
use crate::layout::{Element, Words};

/// With fewer scalars, a table that the library already has serves as well as a new one of ours.
pub const FEWEST_MULTIPLES: usize = 256;

/// A curve with coordinates `B` and scalars `S`. Its points give their coordinates to a function, and none at infinity.
pub struct Separate<B, S>(Group<B, S>);

impl<B: Element, S: Element> Separate<B, S> {
    /// `Prime` is the prime field of `B`, and `ones` has the number 1 of each field.
    pub fn new<Prime>(codes: Codes, ones: (B, S), equation: &Equation<B>) -> Option<Self> {
        Group::new(codes, codes.coordinates::<B, Prime>(ones.0)?, ones.1, equation).map(Self)
    }

    /// The Jacobian coordinates of a sum. The lengths must be equal.
    pub fn sum<A: Sync>(
        &self,
        is_parallel: bool,
        points: &[A],
        coordinates: impl Fn(&A) -> Option<[B; 2]> + Sync,
        scalars: &[S],
    ) -> Option<[B; 3]> {
        self.sum_of(is_parallel, |index| coordinates(&points[index]), points.len(), &self.0.scalars(scalars))
    }

    /// [`sum`](Self::sum) for integers. The longer slice is cut to the length of the other.
    pub fn sum_of_integers<A: Sync, W: AsRef<[u64]> + Sync>(
        &self,
        is_parallel: bool,
        points: &[A],
        coordinates: impl Fn(&A) -> Option<[B; 2]> + Sync,
        integers: Integers<'_, W>,
        near_order: NearOrder,
    ) -> Option<[B; 3]> {
        let near_order = if self.0.curve.has_cofactor() { near_order } else { NearOrder::Exact };
        let scalars = Reader::new(integers, points.len(), self.0.order(), near_order)?;
        let signed = |index: usize| {
            coordinates(&points[index]).map(|[x, y]| [x, if scalars.negative(index).is_some() { -y } else { y }])
        };
        self.sum_of(is_parallel, signed, scalars.count(), &scalars)
    }

    /// `scalars[i]·base` for each scalar. `point` makes a point from its coordinates, or from none at infinity.
    pub fn multiples<A: Clone + Send>(
        &self,
        is_parallel: bool,
        base: [B; 2],
        scalars: &[S],
        point: impl Fn(Option<[B; 2]>) -> A + Sync,
    ) -> Option<Vec<A>> {
        let (words, point_words) = (&self.0.coordinates, 2 * Words::<B>::COUNT);
        let store = |out: &mut [A], block: &mut [u64]| {
            for (out, xy) in out.iter_mut().zip(block.chunks(point_words)) {
                *out = point((!is_zero(xy)).then(|| [words.read(xy), words.read(&xy[Words::<B>::COUNT..])]));
            }
            Ok(())
        };
        let (base, mut out) =
            (PackedPoints { words: words.view(&base), point_words }, vec![point(None); scalars.len()]);
        options(is_parallel).batch_mul(self.0.curve, &base, &self.0.scalars(scalars), &mut out, &store).ok()?;
        trace("multiples", out.len());
        Some(out)
    }

    fn sum_of(
        &self,
        is_parallel: bool,
        point: impl Fn(usize) -> Option<[B; 2]> + Sync,
        count: usize,
        scalars: &dyn Scalars,
    ) -> Option<[B; 3]> {
        let words = &self.0.coordinates;
        let jacobian = self.0.sum(is_parallel, &ByIndex { words, count, point }, scalars).ok()?;
        Some([0, 1, 2].map(|place| words.read(&jacobian[place * Words::<B>::COUNT..])))
    }
}

struct ByIndex<'a, B, P> {
    words: &'a Words<B>,
    count: usize,
    point: P,
}

impl<B: Element, P: Fn(usize) -> Option<[B; 2]> + Sync> Points for ByIndex<'_, B, P> {
    fn count(&self) -> usize {
        self.count
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            let out = &mut out[..2 * Words::<B>::COUNT];
            match (self.point)(start + usize::from(pick)) {
                Some(coordinates) => out.copy_from_slice(self.words.view(&coordinates)),
                None => out.fill(0),
            }
        }
    }
}
