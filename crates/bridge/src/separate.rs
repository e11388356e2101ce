//! Curves whose points are read one coordinate at a time, as arkworks' are.

use msm_engine::{Points, Scalars};

use crate::group::{Codes, Equation, Group};
use crate::integers::{Integers, NearOrder, Reader};
use crate::layout::{Element, Words};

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
