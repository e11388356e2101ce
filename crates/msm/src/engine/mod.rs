//! The engine, for any group that has a [`Kernel`]:
//!
//! ```text
//! scalars → plan → digits → schedule → accumulate → reduce → combine
//! ```
//!
//! It is public for the other crates of the workspace, and may change in any release.

mod accumulate;
mod batch;
mod chunk;
mod cost;
mod digits;
mod few;
mod fill;
mod input;
mod layout;
mod lengths;
mod luo_gong;
mod many;
mod memory;
mod method;
mod multiples;
mod plan;
mod queue;
mod reduce;
mod run;
mod scalars;
mod schedule;
mod stream;
pub mod study;
mod table;
pub(crate) mod threads;
mod tiles;
mod windows;

use alloc::boxed::Box;

use msm_curves::{Kernel, Shape};

use crate::{Backend, Error, Method, Options};
use cost::Load;
use input::Jobs;
pub use input::{Group, Job, ScalarForm};
use layout::Layout;
use lengths::Lengths;
pub use many::sum_each;
pub use memory::Scratch;
pub(crate) use memory::try_collect;
pub use method::Coordinates;
use method::Digits;
use plan::{Limits, Plan, THREAD_COST};
use run::{Run, Stage};
pub use stream::Stream;
pub use table::Table;
#[cfg(feature = "parallel")]
pub use threads::with_pool;

/// The default memory limit for each thread. One thread may use as much as two.
const THREAD_BYTES: usize = 128_000_000;

/// Computes one sum. `add` receives canonical Jacobian points that add up to it.
pub fn sum(
    group: &dyn Group,
    job: &dyn Job,
    mut options: Options<'_>,
    add: &mut dyn FnMut(&[u64]),
) -> Result<(), Error> {
    if few::suits(job) && options.is_unforced() {
        let kernel = kernel(group, options.chosen_backend()?.min(Backend::Asm), Method::Straus)?;
        if few::try_sum(&*kernel, job, group.scalar_form(true), &mut options, add)? {
            return Ok(());
        }
    }
    Engine::new(group, None, &options)?.sum_one(job, options, add)
}

fn kernel(group: &dyn Group, backend: Backend, method: Method) -> Result<Box<dyn Kernel>, Error> {
    group.kernel(backend, method.coordinates()).ok_or(Error::NoEdwardsForm)
}

/// A group's kernels and the caller's settings.
struct Engine<'t> {
    form: ScalarForm,
    /// The kernel with the most lanes.
    wide: Box<dyn Kernel>,
    /// The kernel with one lane, which is faster where the others would be idle.
    narrow: Box<dyn Kernel>,
    table: Option<&'t Table>,
    method: Option<Method>,
    width: Option<u8>,
    threads: Option<usize>,
    bytes: Option<usize>,
}

impl<'t> Engine<'t> {
    fn new(group: &dyn Group, table: Option<&'t Table>, options: &Options<'_>) -> Result<Self, Error> {
        let (backend, method, width) = match table {
            None => (options.chosen_backend()?, options.method, options.window),
            Some(table) => table.settings(options)?,
        };
        let named = method.unwrap_or(Method::Buckets);
        let engine = Self {
            // Images would double the three multiples that Luo and Gong store.
            form: group.scalar_form(named.digits() != Digits::LuoGong),
            wide: kernel(group, backend, named)?,
            narrow: kernel(group, backend.min(Backend::Asm), named)?,
            table,
            method,
            width,
            threads: options.threads,
            bytes: options.memory_limit,
        };
        engine.limits(1).check()?;
        Ok(engine)
    }

    fn is_unforced(&self) -> bool {
        self.method.is_none() && self.width.is_none()
    }

    fn sum_one(&self, job: &dyn Job, mut options: Options<'_>, add: &mut dyn FnMut(&[u64])) -> Result<(), Error> {
        let mut own = Scratch::new();
        let scratch = options.scratch.take().unwrap_or(&mut own);
        self.sum(job, scratch, &mut |done| options.report(done, job.count()), add)
    }

    fn sum(
        &self,
        job: &dyn Job,
        scratch: &mut Scratch,
        progress: &mut dyn FnMut(usize) -> Result<(), Error>,
        add: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Error> {
        let jobs = Jobs(&[job]);
        let lengths = Lengths::sample(jobs, self.form);
        let plan = self.plan(&lengths, 1, job.count(), &self.limits(self.useful_threads(&lengths)))?;
        scratch.arena.reserve(plan.words())?;
        self.run(&plan)
            .feed(scratch.arena.words(), jobs, Stage { is_first: true, is_last: true }, progress)?
            .into_iter()
            .for_each(add);
        Ok(())
    }

    fn limits(&self, threads: usize) -> Limits {
        let bytes = self.bytes.unwrap_or(THREAD_BYTES.saturating_mul(threads.max(2)));
        Limits { method: self.method, width: self.width, threads, bytes }
    }

    /// The threads that terms of these lengths can keep busy. Little work does not even ask the pool for its size.
    fn useful_threads(&self, lengths: &Lengths) -> usize {
        self.threads_for(self.load(&self.wide.shape(), lengths, 1).rough_total())
    }

    fn threads_for(&self, cost: f32) -> usize {
        match (cost / THREAD_COST) as usize {
            0 | 1 => 1,
            useful => threads::available(self.threads).min(useful),
        }
    }

    fn load<'a>(&self, shape: &'a Shape, lengths: &'a Lengths, jobs: usize) -> Load<'a> {
        Load { shape, form: self.form, combine_product_cost: self.combiner(jobs).1, lengths, jobs, layout: None }
    }

    /// The kernel that combines the results of `jobs` jobs faster, and its cost of a product for each job.
    fn combiner(&self, jobs: usize) -> (&dyn Kernel, f32) {
        let [wide, narrow] = [&*self.wide, &*self.narrow].map(|kernel| {
            let Shape { lanes, product_cost, .. } = kernel.shape();
            (kernel, product_cost * jobs.next_multiple_of(lanes) as f32 / jobs as f32)
        });
        if wide.1 < narrow.1 { wide } else { narrow }
    }

    fn plan(&self, lengths: &Lengths, jobs: usize, points: usize, limits: &Limits) -> Result<Plan, Error> {
        let Some(layout) = self.table.and_then(|table| table.layout) else {
            return self.plan_loaded(lengths, jobs, points, limits);
        };
        let stored = self.plan_stored(layout, lengths, jobs, points, limits);
        // A few of the table's points may be better served by multiples that it lacks.
        if self.is_unforced() && points < layout.points && self.load(&self.wide.shape(), lengths, jobs).is_small() {
            let loaded = self.plan_loaded(lengths, jobs, points, limits)?;
            return Ok(stored.ok().filter(|stored| stored.cost < loaded.cost).unwrap_or(loaded));
        }
        stored
    }

    /// The plan that loads the points from the jobs.
    fn plan_loaded(&self, lengths: &Lengths, jobs: usize, points: usize, limits: &Limits) -> Result<Plan, Error> {
        if self.method == Some(Method::Lfg) {
            return Err(Error::NeedsPrepared);
        }
        let wide = self.wide.shape();
        // With so few terms most lanes would be idle.
        let is_tiny =
            lengths.reaching(0) * self.narrow.shape().product_cost < 2.0 * wide.lanes as f32 * wide.product_cost;
        let shape = if is_tiny { self.narrow.shape() } else { wide };
        Plan::new(&self.load(&shape, lengths, jobs), points, limits)
    }

    fn plan_stored(
        &self,
        layout: Layout,
        lengths: &Lengths,
        jobs: usize,
        points: usize,
        limits: &Limits,
    ) -> Result<Plan, Error> {
        let (shape, lengths) = (self.wide.shape(), lengths.folded(layout.shift));
        let load = Load { layout: Some(layout), ..self.load(&shape, &lengths, jobs) };
        Plan::new(&load, points, &Limits { method: Some(layout.method), ..*limits })
    }

    fn run<'a>(&'a self, plan: &'a Plan) -> Run<'a> {
        let adder = if plan.shape.lanes == self.wide.shape().lanes { &self.wide } else { &self.narrow };
        Run {
            plan,
            adder: &**adder,
            combiner: self.combiner(plan.jobs).0,
            stored: self.table.map_or(&[], Table::words),
        }
    }
}
