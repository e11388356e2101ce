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
mod input;
mod many;
mod memory;
mod plan;
mod reduce;
mod run;
mod scalars;
mod schedule;
mod straus;
mod stream;
pub(crate) mod threads;
mod tiles;

use alloc::boxed::Box;

use msm_curves::{Kernel, Shape};

use crate::{Backend, Error, Options};
use cost::Load;
use input::Jobs;
pub use input::{Group, Job, ScalarForm};
pub use many::sum_each;
pub use memory::Scratch;
use plan::{Limits, Plan, THREAD_COST};
use run::{Run, Stage};
use scalars::Lengths;
pub use stream::Stream;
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
    let mut own = Scratch::new();
    let scratch = options.scratch.take().unwrap_or(&mut own);
    if (1..=few::MOST_POINTS).contains(&job.count()) && options.is_unforced() {
        let (kernel, form) = (group.kernel(options.chosen_backend()?.min(Backend::Asm)), group.scalar_form());
        if options.memory_limit.is_none_or(|limit| limit / 16 >= few::words(&*kernel, job.count(), form)) {
            few::sum(&*kernel, job, form, &mut scratch.arena, add)?;
            return options.report(job.count(), job.count());
        }
    }
    let engine = Engine::new(group, &options)?;
    engine.sum(job, scratch, &mut |done| options.report(done, job.count()), add)
}

/// A group's kernels and the caller's settings.
struct Engine {
    form: ScalarForm,
    /// The kernel with the most lanes.
    wide: Box<dyn Kernel>,
    /// The kernel with one lane, which is faster where the others would be idle.
    narrow: Box<dyn Kernel>,
    method: Option<crate::Method>,
    width: Option<u8>,
    threads: Option<usize>,
    bytes: Option<usize>,
}

impl Engine {
    fn new(group: &dyn Group, options: &Options<'_>) -> Result<Self, Error> {
        let backend = options.chosen_backend()?;
        let engine = Self {
            form: group.scalar_form(),
            wide: group.kernel(backend),
            narrow: group.kernel(backend.min(Backend::Asm)),
            method: options.method,
            width: options.window,
            threads: options.threads,
            bytes: options.memory_limit,
        };
        engine.limits(1).check()?;
        Ok(engine)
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
        let work = self.load(&self.wide.shape(), lengths, 1).rough_total();
        match (work / THREAD_COST) as usize {
            0 | 1 => 1,
            useful => threads::available(self.threads).min(useful),
        }
    }

    fn load<'a>(&self, shape: &'a Shape, lengths: &'a Lengths, jobs: usize) -> Load<'a> {
        Load { shape, combine_product_cost: self.combiner(jobs).1, lengths, jobs }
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
        let wide = self.wide.shape();
        // With so few terms most lanes would be idle.
        let is_tiny =
            lengths.reaching(0) * self.narrow.shape().product_cost < 2.0 * wide.lanes as f32 * wide.product_cost;
        let shape = if is_tiny { self.narrow.shape() } else { wide };
        Plan::new(&self.load(&shape, lengths, jobs), self.form, points, limits)
    }

    fn run<'a>(&'a self, plan: &'a Plan) -> Run<'a> {
        let adder = if plan.shape.lanes == 1 { &self.narrow } else { &self.wide };
        Run { plan, adder: &**adder, combiner: self.combiner(plan.jobs).0 }
    }
}
