//! Curves whose points are `x` and then `y`, with zeros for infinity, as halo2's are.

use msm_engine::{PackedPoints, filled, normalize};

use crate::call::{options, trace};
use crate::error::Error;
use crate::group::{Codes, Equation, Group};
use crate::layout::{Element, Words};

/// A curve with affine points `A`, coordinates `B` and scalars `S`.
pub struct Packed<A, B, S> {
    group: Group<B, S>,
    points: Words<A>,
}

impl<A: Copy, B: Element, S: Element> Packed<A, B, S> {
    /// `ones` has the number 1 of each field. `describe` gives the generator and the equation, and is called only for a
    /// type that may be a Weierstrass curve.
    pub fn new(
        codes: Codes,
        ones: (B, S),
        infinity: A,
        describe: impl FnOnce() -> Option<(A, Equation<B>)>,
    ) -> Option<Self> {
        let base = codes.coordinates::<B, B>(ones.0)?;
        let points = base.pairs(infinity)?;
        let (generator, equation) = describe()?;
        (points.of(&generator) == base.words.view(&equation.generator)).then_some(())?;
        Some(Self { group: Group::new(codes, base, ones.1, &equation)?, points })
    }

    /// Σ `scalars[i]`·`points[i]`.
    pub fn sum(&self, is_parallel: bool, points: &[A], scalars: &[S]) -> Result<A, Error> {
        let jacobian = self.group.sum(is_parallel, &self.points(points), &self.group.scalars(scalars))?;
        Ok(self.points.read(&normalize(self.group.curve, &jacobian)))
    }

    /// Adds `scalar·high[i]` to each `low[i]`. After an error they are as they were.
    pub fn fold(&self, is_parallel: bool, low: &mut [A], high: &[A], scalar: S) -> Result<(), Error> {
        let mut out = filled(low.len() * Words::<A>::COUNT, 0)?;
        let store = |out: &mut [u64], block: &mut [u64]| {
            out.copy_from_slice(block);
            Ok(())
        };
        let (halves, scalar) = ([&*low, high].map(|half| self.points(half)), [scalar]);
        options(is_parallel).fold(
            self.group.curve,
            [&halves[0], &halves[1]],
            &self.group.scalars(&scalar),
            &mut out,
            &store,
        )?;
        self.points.view_mut(low).copy_from_slice(&out);
        trace("fold", low.len());
        Ok(())
    }

    /// The transform of points, in natural order. The order of `root` must be their number.
    pub fn fft(&self, is_parallel: bool, points: &mut [A], root: S) -> Result<(), Error> {
        let root = [root];
        let out = options(is_parallel).fft_points(
            self.group.curve,
            &self.points(points),
            self.group.scalars(&root).words,
            None,
        )?;
        self.points.view_mut(points).copy_from_slice(&out);
        trace("transform", points.len());
        Ok(())
    }

    fn points<'a>(&self, points: &'a [A]) -> PackedPoints<'a> {
        PackedPoints { words: self.points.view(points), point_words: Words::<A>::COUNT }
    }
}
