//! The entry points on bytes.

use alloc::vec::Vec;
use core::marker::PhantomData;

use msm_engine::{Error, filled};

use super::encodable::Encodable;
use super::input::{Points, Scalars};
use crate::arkworks::{ScalarField, sums};
use crate::options::Options;
use crate::prepared::Prepared;
use crate::stream::Stream;

impl Points<'_> {
    /// Checks the points and returns them. [`Options::decode`] sets limits.
    pub fn decode<A: Encodable>(self) -> Result<Vec<A>, Error> {
        Options::new().decode(self)
    }
}

impl Scalars<'_> {
    /// Checks the scalars and returns them, on the calling thread.
    pub fn decode<F: ScalarField>(self) -> Result<Vec<F>, Error> {
        let order = &*F::ORDER_CODE.order(F::characteristic());
        let scalars = self.of(order)?;
        let mut all = filled(scalars.items.count(), F::ZERO)?;
        let (mut places, mut integer) = (all.iter_mut(), F::BigInt::default());
        msm_engine::Options::new().threads(1).decode_scalars(order, scalars, &mut |words| {
            integer.as_mut().copy_from_slice(words);
            places.by_ref().take(1).for_each(|scalar| *scalar = F::from(integer));
        })?;
        Ok(all)
    }
}

impl Options<'_> {
    /// Checks `points` and returns them, in lanes and threads.
    pub fn decode<A: Encodable>(self, points: Points<'_>) -> Result<Vec<A>, Error> {
        let points = points.of::<A>()?;
        let (curve, mut all) = (points.curve(), filled(points.count(), A::zero())?);
        self.0.decode(points, &mut all, &|share, words| A::read_affine(curve, words, share))?;
        Ok(all)
    }

    /// Checks `points` as [`decode`](Self::decode) does, and keeps nothing.
    pub fn check<A: Encodable>(self, points: Points<'_>) -> Result<(), Error> {
        self.0.decode::<u8>(points.of::<A>()?, &mut [], &|_, _| Ok(()))
    }

    /// `Σ scalars[i]·points[i]`, straight from the bytes. Every point is checked, even where its scalar is zero.
    pub fn msm_encoded<A: Encodable>(self, points: Points<'_>, scalars: Scalars<'_>) -> Result<A::Group, Error> {
        let points = points.of::<A>()?;
        A::from_jacobian(points.curve(), &self.0.sum_encoded(points, scalars.of(points.curve().order())?)?)
    }

    /// One sum for each of `jobs`, which is the index of a first point and the scalars of the points from there on.
    /// The points are checked once, however many sums use them.
    pub fn msm_each_encoded<A: Encodable>(
        self,
        points: Points<'_>,
        jobs: &[(usize, Scalars<'_>)],
    ) -> Result<Vec<A::Group>, Error> {
        let points = points.of::<A>()?;
        let encoded = jobs.iter().map(|&(first, scalars)| Ok((first, scalars.of(points.curve().order())?)));
        sums::<A>(points.curve(), jobs.len(), |emit| self.0.sum_each_encoded(points, encoded, emit))
    }

    /// [`prepare`](Self::prepare), straight from the bytes.
    pub fn prepare_encoded<A: Encodable>(
        self,
        points: Points<'_>,
        budget: Option<usize>,
    ) -> Result<Prepared<A>, Error> {
        let points = points.of::<A>()?;
        let budget = budget.unwrap_or_else(|| Prepared::<A>::default_budget(points.count()));
        Ok(Prepared { curve: points.curve(), table: self.0.table_encoded(points, budget)?, points: PhantomData })
    }

    /// [`msm_prepared`](Self::msm_prepared) over the points from `first` on, straight from the scalars' bytes.
    pub fn msm_prepared_encoded<A: Encodable>(
        self,
        prepared: &Prepared<A>,
        first: usize,
        scalars: Scalars<'_>,
    ) -> Result<A::Group, Error> {
        let Prepared { curve, table, .. } = prepared;
        A::from_jacobian(curve, &self.0.sum_stored_encoded(table, first, scalars.of(curve.order())?)?)
    }

    /// [`msm_each_encoded`](Self::msm_each_encoded) over prepared points.
    pub fn msm_prepared_each_encoded<A: Encodable>(
        self,
        prepared: &Prepared<A>,
        jobs: &[(usize, Scalars<'_>)],
    ) -> Result<Vec<A::Group>, Error> {
        let Prepared { curve, table, .. } = prepared;
        let encoded = jobs.iter().map(|&(first, scalars)| Ok((first, scalars.of(curve.order())?)));
        sums::<A>(curve, jobs.len(), |emit| self.0.sum_stored_each_encoded(table, encoded, emit))
    }
}

impl<A: Encodable> Stream<'_, A> {
    /// [`push`](Self::push), straight from the bytes. A piece that is refused leaves the sum as it was, and the
    /// index in the error counts from the start of the piece.
    pub fn push_encoded(&mut self, points: Points<'_>, scalars: Scalars<'_>) -> Result<(), Error> {
        let points = points.of::<A>()?;
        self.engine.push_encoded(points, scalars.of(points.curve().order())?)
    }
}
