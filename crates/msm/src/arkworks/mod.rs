//! The edge between arkworks' types and the engine.

pub(crate) mod field;
pub(crate) mod point;
pub(crate) mod scalar;

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::ops::Range;

use msm_curves::glv::{Endomorphism, Lattice};
use msm_curves::{Kernel, Pair};

use crate::engine::{Group, Job, ScalarForm};
use crate::error::check_lengths;
use crate::{Backend, Error};
pub use point::{Curve, Point};
pub use scalar::Scalar;
use scalar::ScalarField;

/// The group of the points `A`.
pub(crate) struct GroupOf<A> {
    endomorphism: Option<&'static Endomorphism>,
    points: PhantomData<A>,
}

impl<A: Point> GroupOf<A> {
    pub(crate) fn new() -> Self {
        Self { endomorphism: A::endomorphism(), points: PhantomData }
    }

    fn lattice(&self) -> Option<&'static Lattice> {
        self.endomorphism.map(|endomorphism| endomorphism.lattice)
    }

    pub(crate) fn job<'a, S: Scalar<A::ScalarField>>(
        &self,
        points: &'a [A],
        scalars: &'a [S],
    ) -> Result<Slices<'a, A, S>, Error> {
        check_lengths(points.len(), scalars.len())?;
        Ok(Slices { points, scalars, lattice: self.lattice() })
    }
}

impl<A: Point> Group for GroupOf<A> {
    fn kernel(&self, backend: Backend) -> Box<dyn Kernel> {
        A::kernel(backend, self.endomorphism)
    }

    fn scalar_form(&self) -> ScalarForm {
        A::ScalarField::form(self.lattice())
    }
}

/// Points with as many scalars.
pub(crate) struct Slices<'a, A, S> {
    points: &'a [A],
    scalars: &'a [S],
    lattice: Option<&'static Lattice>,
}

impl<A: Point, S: Scalar<A::ScalarField>> Job for Slices<'_, A, S> {
    fn count(&self) -> usize {
        self.points.len()
    }

    fn scalars(&self, range: Range<usize>, out: &mut [u64]) {
        A::ScalarField::recode(&self.scalars[range], self.lattice, out);
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            self.points[start + usize::from(pick)].write_words(out);
        }
    }
}

impl<A: Point, S: Scalar<A::ScalarField>> Slices<'_, A, S> {
    /// The same points, each taken once.
    pub(crate) fn with_ones(&self) -> impl Job {
        Ones(self)
    }
}

struct Ones<'a, J>(&'a J);

impl<J: Job> Job for Ones<'_, J> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn scalars(&self, range: Range<usize>, out: &mut [u64]) {
        let words = out.len() / range.len();
        out.fill(0);
        out.iter_mut().step_by(words).for_each(|lowest| *lowest = 1);
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        self.0.points(start, picks, out, stride);
    }
}

/// Two groups of one order as one, or two jobs with the same scalars as one.
pub(crate) struct Both<X, Y>(pub(crate) X, pub(crate) Y);

impl<A: Point, B: Point> Both<GroupOf<A>, GroupOf<B>> {
    /// The groups of one order have one lattice, so they split scalars alike if both have an endomorphism.
    pub(crate) fn new() -> Self {
        let (first, second) = A::endomorphism().zip(B::endomorphism()).unzip();
        Self(
            GroupOf { endomorphism: first, points: PhantomData },
            GroupOf { endomorphism: second, points: PhantomData },
        )
    }
}

impl<A: Point, B: Point> Group for Both<GroupOf<A>, GroupOf<B>> {
    fn kernel(&self, backend: Backend) -> Box<dyn Kernel> {
        Box::new(Pair(self.0.kernel(backend), self.1.kernel(backend)))
    }

    fn scalar_form(&self) -> ScalarForm {
        self.0.scalar_form()
    }
}

impl<A: Point, S: Scalar<A::ScalarField>, Y: Job> Job for Both<Slices<'_, A, S>, Y> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn scalars(&self, range: Range<usize>, out: &mut [u64]) {
        self.0.scalars(range, out);
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        self.0.points(start, picks, out, stride);
        self.1.points(start, picks, out.get_mut(2 * A::WORDS..).unwrap_or_default(), stride);
    }
}
