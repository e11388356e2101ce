//! The entry points that give many points. A named method or window width has no effect on them.

use alloc::vec::Vec;

use msm_curves::scalars::Recoding;
use msm_host::with_default_floats;

use crate::error::{Error, check_lengths};
use crate::group::Group;
use crate::input::{Points, Scalars};
use crate::memory::Scratch;
use crate::options::{Options, Settings};
use crate::output::{Output, Store};
use crate::plan::planner::Planner;
use crate::products::each::Products;
use crate::products::fft::Transform;
use crate::products::fixed;
use crate::run::subgroup;

/// GLV must save so many doublings to repay the multiples of the images.
const LEAST_SAVING: f32 = 24.0;
/// The additions that a doubling is worth.
const DOUBLING_ADDITIONS: f32 = 1.3;

fn check_one(item: &'static str, count: usize) -> Result<(), Error> {
    if count == 1 { Ok(()) } else { Err(Error::NotOne { item, count }) }
}

impl Options<'_> {
    /// `scalars[i]·point` for each scalar, given a list of one point.
    ///
    /// `store` gets the canonical affine results block by block, with their equal share of `out`, on any thread and in
    /// any order. After an error it may have had some.
    pub fn batch_mul<T: Send>(
        mut self,
        group: &dyn Group,
        point: &dyn Points,
        scalars: &dyn Scalars,
        out: &mut [T],
        store: Store<'_, T>,
    ) -> Result<(), Error> {
        with_default_floats(|| {
            check_one("point", point.count())?;
            let products = &Products { count: scalars.count(), points: point, scalars, addends: None };
            let (planner, own) = (self.product_planner(group, point, 0)?, &mut Scratch::new());
            let report = &mut |done| self.meter.report(done, products.count);
            fixed::run(products, &planner, self.scratch.unwrap_or(own), (out, store), report)
        })
    }

    /// `scalars[i]·points[i]` for each point, stored as by [`batch_mul`](Self::batch_mul).
    ///
    /// Many points that may lie outside the subgroup are tested first, where that costs less than GLV then saves.
    pub fn mul_each<T: Send>(
        self,
        group: &dyn Group,
        points: &dyn Points,
        scalars: &dyn Scalars,
        out: &mut [T],
        store: Store<'_, T>,
    ) -> Result<(), Error> {
        check_lengths(points.count(), scalars.count())?;
        self.products(group, &Products { count: points.count(), points, scalars, addends: None }, (out, store))
    }

    /// [`mul_each`](Self::mul_each) with one scalar for all points.
    pub fn mul_all<T: Send>(
        self,
        group: &dyn Group,
        points: &dyn Points,
        scalar: &dyn Scalars,
        out: &mut [T],
        store: Store<'_, T>,
    ) -> Result<(), Error> {
        check_one("scalar", scalar.count())?;
        self.products(group, &Products { count: points.count(), points, scalars: scalar, addends: None }, (out, store))
    }

    /// `low[i] + scalar·high[i]` for each pair of points, and otherwise as [`mul_all`](Self::mul_all).
    pub fn fold<T: Send>(
        self,
        group: &dyn Group,
        [low, high]: [&dyn Points; 2],
        scalar: &dyn Scalars,
        out: &mut [T],
        store: Store<'_, T>,
    ) -> Result<(), Error> {
        check_one("scalar", scalar.count())?;
        if low.count() != high.count() {
            return Err(Error::UnequalHalves { low: low.count(), high: high.count() });
        }
        let products = &Products { count: high.count(), points: high, scalars: scalar, addends: Some(low) };
        self.products(group, products, (out, store))
    }

    /// `Σ (offset·root^k)^j·points[j]` for each `k`, as packed canonical affine points in natural order.
    ///
    /// `root` and `offset` are scalars in Montgomery form, and the order of `root` is the number of points. Scalars act
    /// only on the subgroup, so points that may lie outside it are tested, and [`Error::NeedsSubgroup`] names the first
    /// that does.
    pub fn fft_points(
        self,
        group: &dyn Group,
        points: &dyn Points,
        root: &[u64],
        offset: Option<&[u64]>,
    ) -> Result<Vec<u64>, Error> {
        self.transform(group, points, &Transform::new(group.order(), points.count(), root, offset)?)
    }

    /// The inverse of [`fft_points`](Self::fft_points) with the same `root` and `offset`.
    pub fn ifft_points(
        self,
        group: &dyn Group,
        points: &dyn Points,
        root: &[u64],
        offset: Option<&[u64]>,
    ) -> Result<Vec<u64>, Error> {
        self.transform(group, points, &Transform::new(group.order(), points.count(), root, offset)?.inverse())
    }

    fn product_planner<'g>(
        &mut self,
        group: &'g dyn Group,
        points: &dyn Points,
        total: usize,
    ) -> Result<Planner<'g>, Error> {
        self.settings = Settings { method: None, window: None, ..self.settings };
        self.admit(self.planner(group)?, points, total)
    }

    fn products<T: Send>(
        mut self,
        group: &dyn Group,
        products: &Products<'_>,
        output: Output<'_, T>,
    ) -> Result<(), Error> {
        with_default_floats(|| {
            let (planner, own) = (self.planner_for(group, products)?, &mut Scratch::new());
            let report = &mut |done| self.meter.report(done, products.count);
            products.run(&planner, self.scratch.unwrap_or(own), output, report)
        })
    }

    /// A planner with GLV where that is both right and faster.
    fn planner_for<'g>(&mut self, group: &'g dyn Group, products: &Products<'_>) -> Result<Planner<'g>, Error> {
        let mut planner = self.product_planner(group, products.points, products.count)?;
        let [held, per_thread] = products.addends.map_or([0; 2], Points::working_bytes);
        planner.overhead.held += held;
        planner.overhead.per_thread = per_thread.max(planner.overhead.per_thread);
        if group.lattice().is_none() {
            return Ok(planner);
        }
        let saving = products.doublings_above_half(&planner) - LEAST_SAVING;
        if saving < 0.0 {
            return Ok(planner.with(Recoding::Exact));
        }
        if planner.is_exact()
            && subgroup::additions(group, products.count, self.settings)? < saving * DOUBLING_ADDITIONS
        {
            return self.test_if_possible(planner, products.points, products.count);
        }
        Ok(planner)
    }

    fn transform(mut self, group: &dyn Group, points: &dyn Points, transform: &Transform) -> Result<Vec<u64>, Error> {
        with_default_floats(|| {
            let (count, own) = (points.count(), &mut Scratch::new());
            let planner = self.product_planner(group, points, count)?;
            let planner = if planner.is_exact() { self.test(planner, points, count)? } else { planner };
            transform.run(&planner, points, self.scratch.unwrap_or(own), &mut |done| self.meter.report(done, count))
        })
    }
}
