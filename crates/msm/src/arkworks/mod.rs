//! The edge between arkworks' types and the engine.

mod edwards;
pub(crate) mod field;
mod group;
pub(crate) mod point;
pub(crate) mod scalar;

use alloc::boxed::Box;
use core::ops::Range;

use msm_curves::glv::Lattice;
use msm_curves::{Kernel, Pair};

use crate::engine::{Coordinates, Group, Job, ScalarForm};
use crate::error::check_lengths;
use crate::{Backend, Error};
pub use edwards::{to_edwards, to_weierstrass};
pub(crate) use group::GroupOf;
pub use point::{Curve, Point};
pub use scalar::Scalar;
use scalar::ScalarField;

impl<A: Point> GroupOf<A> {
    pub(crate) fn job<'a, S: Scalar<A::ScalarField>>(
        &self,
        points: &'a [A],
        scalars: &'a [S],
    ) -> Result<Slices<'a, A, S>, Error> {
        check_lengths(points.len(), scalars.len())?;
        Ok(self.unchecked_job(points, scalars, points.len()))
    }

    /// A job for a table, which reads only its points or only its scalars.
    pub(crate) fn unchecked_job<'a, S>(&self, points: &'a [A], scalars: &'a [S], count: usize) -> Slices<'a, A, S> {
        Slices { points, scalars, count, lattice: self.lattice() }
    }
}

pub(crate) struct Slices<'a, A, S> {
    points: &'a [A],
    scalars: &'a [S],
    count: usize,
    lattice: Option<&'static Lattice>,
}

impl<A: Point, S: Scalar<A::ScalarField>> Job for Slices<'_, A, S> {
    fn count(&self) -> usize {
        self.count
    }

    fn scalars(&self, range: Range<usize>, form: ScalarForm, out: &mut [u64]) {
        A::ScalarField::recode(&self.scalars[range], self.lattice.filter(|_| form.parts == 2), out);
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        A::write_points(&self.points[start..], picks, out, stride);
    }
}

/// The points of a job, each taken once.
pub(crate) struct Ones<'a>(pub(crate) &'a dyn Job);

impl Job for Ones<'_> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn scalars(&self, _: Range<usize>, form: ScalarForm, out: &mut [u64]) {
        out.fill(0);
        out.iter_mut().step_by(form.parts * form.words).for_each(|lowest| *lowest = 1);
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        self.0.points(start, picks, out, stride);
    }
}

/// Two groups of one order as one, or two jobs with the same scalars as one.
pub(crate) struct Both<X, Y>(pub(crate) X, pub(crate) Y);

impl<A: Point, B: Point> Both<GroupOf<A>, GroupOf<B>> {
    /// The groups of one order have one lattice, so they split scalars alike if both have an endomorphism.
    pub(crate) fn new(mut first: GroupOf<A>, mut second: GroupOf<B>) -> Self {
        (first.endomorphism, second.endomorphism) = first.endomorphism.zip(second.endomorphism).unzip();
        Self(first, second)
    }
}

impl<A: Point, B: Point> Group for Both<GroupOf<A>, GroupOf<B>> {
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<Box<dyn Kernel>> {
        Some(Box::new(Pair(self.0.kernel(backend, coordinates)?, self.1.kernel(backend, coordinates)?)))
    }

    fn scalar_form(&self, may_split: bool) -> ScalarForm {
        self.0.scalar_form(may_split)
    }
}

impl<A: Point, S: Scalar<A::ScalarField>, Y: Job> Job for Both<Slices<'_, A, S>, Y> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn scalars(&self, range: Range<usize>, form: ScalarForm, out: &mut [u64]) {
        self.0.scalars(range, form, out);
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        self.0.points(start, picks, out, stride);
        self.1.points(start, picks, out.get_mut(2 * A::WORDS..).unwrap_or_default(), stride);
    }
}
