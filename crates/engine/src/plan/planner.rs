//! A group's kernels and the caller's settings, from which plans are made.

use msm_curves::is_zero;
use msm_curves::kernel::{Coordinates, Kernel, Shape};
use msm_curves::scalars::Recoding;
use msm_field::Backend;

use super::choice::{Limits, Plan};
use super::cost::Load;
use super::layout::Layout;
use super::lengths::Lengths;
use crate::error::Error;
use crate::group::Group;
use crate::memory::Overhead;
use crate::options::Settings;
use crate::recipes::recipes;
use crate::stages::recipe::{Copies, Recipe};
use crate::stages::terms::Recoder;

/// A stored table that has a layout.
#[derive(Clone, Copy)]
pub(crate) struct Stored<'a> {
    pub(crate) layout: Layout,
    pub(crate) words: &'a [u64],
    /// Such a point is all zeros in the first copy.
    pub(crate) has_infinity: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub(crate) group: &'a dyn Group,
    pub(crate) settings: Settings,
    pub(crate) recoder: Recoder<'a>,
    pub(crate) recipes: &'static [Recipe],
    /// The kernel with the most lanes.
    pub(crate) wide: &'a dyn Kernel,
    /// The kernel with one lane, which is faster where the others would be idle.
    pub(crate) narrow: &'a dyn Kernel,
    pub(crate) stored: Option<Stored<'a>>,
    pub(crate) overhead: Overhead,
}

impl<'a> Planner<'a> {
    /// A planner for any points of the curve, unless the caller has vouched for them.
    pub(crate) fn new(group: &'a dyn Group, settings: Settings, backend: Backend) -> Result<Self, Error> {
        let recipes = recipes(settings.method);
        let kernel = |backend| {
            group.kernel(backend, recipes[0].coordinates).ok_or(match recipes[0].coordinates {
                Coordinates::Edwards => Error::NoEdwardsForm,
                _ => Error::MissingFeature("xyzz"),
            })
        };
        let (wide, narrow) = (kernel(backend)?, kernel(backend.min(Backend::Asm))?);
        let (recoder, overhead) = (Recoder::new(group.order(), Recoding::Exact), Overhead::default());
        let planner = Self { group, settings, recoder, recipes, wide, narrow, stored: None, overhead };
        planner.limits(1).check()?;
        Ok(if settings.assumes_subgroup || !group.has_cofactor() { planner.in_subgroup() } else { planner })
    }

    /// The planner for points of the subgroup, on which a scalar may give way to any integers that are congruent to it.
    pub(crate) fn in_subgroup(self) -> Self {
        let lattice = self.group.lattice().filter(|_| self.recipes[0].digits.may_split());
        self.with(lattice.map_or(Recoding::Nearest, Recoding::Split))
    }

    pub(crate) fn with(self, recoding: Recoding) -> Self {
        Self { recoder: Recoder::new(self.group.order(), recoding), ..self }
    }

    /// Whether the points may lie outside the subgroup.
    pub(crate) fn is_exact(&self) -> bool {
        self.recoder.recoding == Recoding::Exact
    }

    /// Whether the kernel's formulas could fail on such points.
    pub(crate) fn needs_subgroup(&self) -> bool {
        self.recipes[0].coordinates == Coordinates::Edwards
    }

    pub(crate) fn limits(&self, threads: usize) -> Limits {
        let Self { settings, recipes, overhead, .. } = *self;
        Limits { recipes, width: settings.window, threads, bytes: settings.bytes_for(threads), overhead }
    }

    /// Adds each of the packed Jacobian `shares` to its total.
    pub(crate) fn add_each(&self, totals: &mut [u64], shares: &[u64]) {
        let words = 3 * self.group.coordinate_words();
        for (total, share) in totals.chunks_mut(words).zip(shares.chunks(words)) {
            if is_zero(total) { total.copy_from_slice(share) } else { self.group.results().add(total, share) }
        }
    }

    /// The expected time of `plan` on terms that it was not made for.
    pub(crate) fn cost_of(&self, plan: &Plan, lengths: &Lengths) -> f32 {
        plan.cost_of(&self.load(&plan.shape, lengths, plan.jobs))
    }

    /// The threads that terms of these lengths can keep busy.
    pub(crate) fn useful_threads(&self, lengths: &Lengths) -> usize {
        self.settings.threads_for(self.load(&self.wide.shape(), lengths, 1).rough_total())
    }

    fn load<'l>(&self, shape: &'l Shape, lengths: &'l Lengths, jobs: usize) -> Load<'l> {
        Load {
            shape,
            form: self.recoder.form,
            combine_product_cost: self.combiner(jobs).1,
            lengths,
            jobs,
            layout: None,
        }
    }

    /// The kernel that combines the results of `jobs` jobs faster, and its cost of a product for each job.
    pub(crate) fn combiner(&self, jobs: usize) -> (&'a dyn Kernel, f32) {
        let [wide, narrow] = [self.wide, self.narrow].map(|kernel| {
            let Shape { lanes, product_cost, .. } = kernel.shape();
            (kernel, product_cost * jobs.next_multiple_of(lanes) as f32 / jobs as f32)
        });
        if wide.1 < narrow.1 { wide } else { narrow }
    }

    pub(crate) fn plan(&self, lengths: &Lengths, jobs: usize, points: usize, limits: &Limits) -> Result<Plan, Error> {
        let Some(layout) = self.stored.map(|stored| stored.layout) else {
            return self.plan_loaded(lengths, jobs, points, limits);
        };
        let stored = self.plan_stored(layout, lengths, jobs, points, limits);
        // A few of the table's points may be better served by multiples that it lacks.
        if self.settings.is_unforced()
            && points < layout.points
            && self.load(&self.wide.shape(), lengths, jobs).is_small()
        {
            let loaded = self.plan_loaded(lengths, jobs, points, limits)?;
            return Ok(stored.ok().filter(|stored| stored.cost < loaded.cost).unwrap_or(loaded));
        }
        stored
    }

    /// The plan that loads the points from the jobs.
    fn plan_loaded(&self, lengths: &Lengths, jobs: usize, points: usize, limits: &Limits) -> Result<Plan, Error> {
        if self.recipes[0].copies == Copies::All {
            return Err(Error::NeedsPrepared);
        }
        let wide = self.wide.shape();
        // With so few terms most lanes would be idle.
        let is_tiny =
            lengths.reaching(0) * self.narrow.shape().product_cost < 2.0 * wide.lanes as f32 * wide.product_cost;
        let shape = if is_tiny { self.narrow.shape() } else { wide };
        Plan::new(&self.load(&shape, lengths, jobs), points, limits)
    }

    pub(crate) fn plan_stored(
        &self,
        layout: Layout,
        lengths: &Lengths,
        jobs: usize,
        points: usize,
        limits: &Limits,
    ) -> Result<Plan, Error> {
        let (shape, lengths) = (self.wide.shape(), lengths.folded(layout.shift));
        let load = Load { layout: Some(layout), ..self.load(&shape, &lengths, jobs) };
        Plan::new(&load, points, &Limits { recipes: core::slice::from_ref(layout.recipe), ..*limits })
    }
}
