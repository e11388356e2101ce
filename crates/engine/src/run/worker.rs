//! What one thread does with its tasks.

use alloc::vec::Vec;

use msm_curves::kernel::{Kernel, Strided};

use super::chunk::{Block, Chunk};
use crate::input::Jobs;
use crate::memory::cut;
use crate::plan::choice::Plan;
use crate::plan::planner::Planner;
use crate::stages::accumulate::Router;
use crate::stages::batch::Pending;
use crate::stages::recipe::Guide;
use crate::stages::schedule::{Entry, Scheduler};
use crate::stages::terms::{Slots, Staging};
use crate::stages::tile::{Strip, Tile};
use crate::stages::{merge, multiples};

/// What all threads share.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    planner: &'a Planner<'a>,
    plan: &'a Plan,
    adder: &'a dyn Kernel,
    /// The stored table, if the plan reads its points from one.
    stored: Option<&'a [u64]>,
    pub(super) router: Router<'a>,
}

/// One set of a tile's buckets.
pub(super) struct Buckets<'a> {
    pub(super) scheduler: Scheduler<'a>,
    waiting: &'a mut [Entry],
    /// The first thread to use new memory clears it.
    is_new: bool,
}

impl<'a> Context<'a> {
    /// `own_guide` is written if this is the first use of the memory.
    pub(super) fn new(planner: &'a Planner<'a>, plan: &'a Plan, own_guide: &'a mut [u64], is_first: bool) -> Self {
        let (Plan { recipe, layout, form, shape, .. }, width) = (plan, plan.widest());
        let adder = if shape.lanes == planner.wide.shape().lanes { planner.wide } else { planner.narrow };
        let stored = planner.stored.filter(|_| layout.is_some()).map(|stored| stored.words);
        if layout.is_none() && is_first {
            recipe.digits.write_guide(own_guide, width, form.bits);
        }
        let words = layout.zip(stored).map_or(&*own_guide, |(layout, table)| &table[layout.all_copies_words()..]);
        let (copies, shift, copy_words) =
            layout.map_or((1, 0, 0), |layout| (layout.copies, layout.shift, layout.copy_words()));
        let (guide, multiple_stride) = (Guide { words, width }, shape.table_words);
        let router = Router { digits: recipe.digits, guide, multiple_stride, copies, shift, copy_words };
        Self { planner, plan, adder, stored, router }
    }

    pub(super) fn buckets(self, mut memory: &'a mut [u64], tile: usize, is_new: bool) -> Buckets<'a> {
        let scheduler = Scheduler::new(&mut memory, self.plan.capacity(self.plan.tiles[tile].keys), self.adder);
        Buckets { scheduler, waiting: cut(&mut memory, self.plan.waiting_room()), is_new }
    }

    /// Adds the blocks of `chunk` that are claimed, each with one of its copies.
    pub(super) fn fill(
        self,
        buckets: &mut Buckets<'_>,
        tile: &Tile,
        chunk: &Chunk<'_>,
        claim: &dyn Fn() -> Option<usize>,
    ) {
        let (router, table) = (self.router, self.stored.unwrap_or(chunk.table));
        let blocks =
            || core::iter::from_fn(claim).map(|item| (&chunk.blocks()[item / router.copies], item % router.copies));
        buckets.make_ready();
        let Buckets { scheduler, waiting, .. } = buckets;
        self.plan.recipe.conflicts.add(scheduler, waiting, table, &mut |take| router.route(tile, blocks(), take));
    }
}

impl Buckets<'_> {
    pub(super) fn make_ready(&mut self) {
        if core::mem::take(&mut self.is_new) {
            self.scheduler.clear();
        }
    }
}

/// One thread's memory.
pub(super) struct Worker<'a> {
    pub(super) number: usize,
    context: Context<'a>,
    staging: Staging<'a>,
    /// See [`Plan::bench_words`].
    bench: &'a mut [u64],
    results: &'a mut [u64],
    /// Each job's share in the tile that it has just finished, and in all of its tiles, in Jacobian form.
    shares: &'a mut [u64],
    pub(super) totals: &'a mut [u64],
}

impl<'a> Worker<'a> {
    pub(super) fn new(context: Context<'a>, number: usize, memory: &mut &'a mut [u64]) -> Self {
        let plan = context.plan;
        let [shares, totals] = [(); 2].map(|()| cut(memory, plan.jobs * plan.shape.jacobian_words));
        totals.fill(0);
        let staging = Staging::new(memory, plan.block_points, plan.form, plan.shape.affine_words);
        let (bench, results) = (cut(memory, plan.bench_words()), cut(memory, plan.result_words()));
        Self { number, context, staging, bench, results, shares, totals }
    }

    /// Makes the terms and the table of a block.
    pub(super) fn load(&mut self, jobs: Jobs<'_>, Block { range, terms, table, position }: Block<'_, '_>) {
        let Context { planner, plan: Plan { shape, form, multiples, batch, .. }, adder, stored, router } = self.context;
        let (part_stride, is_stored) = (multiples * shape.table_words, stored.is_some());
        let has_infinity = planner.stored.is_some_and(|stored| stored.has_infinity);
        let infinities = stored.filter(|_| has_infinity).map(|table| (table, shape.table_words));
        let slots = Slots { first: position, part_stride, affine_words: shape.affine_words, is_stored, infinities };
        let loaded = terms.load(jobs, range, planner.recoder, slots, &mut self.staging);
        if !is_stored {
            adder.import(
                loaded.points,
                Strided { words: self.staging.points, stride: shape.affine_words },
                Strided { words: table, stride: form.parts * part_stride },
                loaded.needs_images.then_some(part_stride),
            );
        }
        if !is_stored && *multiples > 1 {
            let positions = terms.sources[..terms.count].iter().map(|&source| source as usize - position);
            let pending = &mut Pending::new(&mut &mut *self.bench, *batch, adder);
            multiples::fill(pending, *batch, table, positions, *multiples, shape.table_words);
        }
        router.digits.recode(router.guide, terms);
    }

    /// Reduces a tile's buckets, and adds their worth to the totals.
    pub(super) fn finish(&mut self, scheduler: &mut Scheduler<'_>, tile: &Tile) {
        let Context { planner, plan: Plan { shape, jobs, .. }, adder, router, .. } = self.context;
        router.digits.reduce(router.guide, scheduler, tile, *jobs);
        adder.export(
            jobs * tile.positions.len(),
            Strided { words: scheduler.sums_from(tile.first_result_key), stride: shape.sum_words },
            Strided { words: self.results, stride: shape.result_words },
        );
        planner.combiner(*jobs).0.combine(
            *jobs,
            &tile.positions,
            Strided { words: self.results, stride: shape.result_words },
            Strided { words: self.shares, stride: shape.jacobian_words },
        );
        planner.add_each(self.totals, self.shares);
    }

    /// Adds up some strips of all the `sets` of a tile, and finishes them.
    pub(super) fn merge<'s>(&mut self, strips: Vec<Strip>, tile: &Tile, sets: impl Iterator<Item = &'s Buckets<'s>>) {
        let Context { plan, adder, .. } = self.context;
        let part = Tile::new(strips, |window| plan.recipe.digits.buckets(window, plan.form.bits), 1);
        let bench = core::mem::take(&mut self.bench);
        let mut scheduler = Scheduler::new(&mut &mut *bench, plan.capacity(part.keys), adder);
        scheduler.clear();
        sets.for_each(|set| merge::merge(&mut scheduler, &part, &set.scheduler, tile));
        self.finish(&mut scheduler, &part);
        self.bench = bench;
    }
}
