//! Carries out a plan, a chunk of the input at a time.

use alloc::vec::Vec;

use msm_curves::kernel::{Kernel, Strided};
use msm_host::threads;

use super::chunk::{Block, Chunk};
use crate::error::Error;
use crate::input::Jobs;
use crate::memory::cut;
use crate::plan::choice::Plan;
use crate::plan::planner::Planner;
use crate::stages::accumulate::Router;
use crate::stages::multiples;
use crate::stages::recipe::Guide;
use crate::stages::schedule::{Entry, Scheduler};
use crate::stages::terms::{Slots, Staging};
use crate::stages::tile::Tile;

/// Is told how many points are done, and may end the run.
pub(crate) type Report<'a> = &'a mut dyn FnMut(usize) -> Result<(), Error>;

/// A plan with the planner that made it.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) planner: &'a Planner<'a>,
    pub(crate) plan: &'a Plan,
}

/// The part of a run that one call to [`Run::feed`] is. The sums last in the memory from the first to the last.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub(crate) is_first: bool,
    pub(crate) is_last: bool,
}

impl Stage {
    pub(crate) const WHOLE: Self = Self { is_first: true, is_last: true };
}

/// The memory of one tile.
struct Worker<'a> {
    tile: &'a Tile,
    scheduler: Scheduler<'a>,
    waiting: &'a mut [Entry],
    staging: Staging<'a>,
    results: &'a mut [u64],
    /// This tile's share of each job's sum, in Jacobian form.
    totals: &'a mut [u64],
}

impl<'a> Run<'a> {
    /// Adds `jobs` to the sums in `memory`, and reports after each chunk. The last stage returns the sum of each job,
    /// in Jacobian form.
    pub(crate) fn feed(
        self,
        mut memory: &'a mut [u64],
        jobs: Jobs<'_>,
        stage: Stage,
        report: Report<'_>,
    ) -> Result<&'a [u64], Error> {
        let (plan, memory) = (self.plan, &mut memory);
        let router = self.router(cut(memory, plan.guide_words()), stage);
        let mut workers: Vec<_> = plan.tiles.iter().map(|tile| self.worker(memory, tile)).collect();
        let mut chunks: Vec<_> = (0..plan.buffers).map(|_| Chunk::new(memory, plan)).collect();

        // Each step adds one chunk and loads the next, into the other buffer if there are two.
        let (count, chunk_points) = (jobs.count(), plan.chunk_blocks * plan.block_points);
        let (mut loaded, mut added) = (0, 0);
        loop {
            let (current, other) = chunks.split_first_mut().expect("there is a buffer");
            let (ready, free) =
                if added < loaded { (Some(&*current), other.first_mut()) } else { (None, Some(current)) };
            let (is_fresh, is_final) = (stage.is_first && loaded == 0, loaded == count);
            let range = loaded..if free.is_some() { count.min(loaded + chunk_points) } else { loaded };
            let blocks = free.into_iter().flat_map(|chunk| chunk.blocks_to_load(range.clone(), plan));
            threads::each_then_share(
                &mut workers,
                |worker| {
                    if is_fresh {
                        worker.scheduler.clear();
                    }
                    if let Some(chunk) = ready {
                        self.add(worker, chunk, router);
                    }
                    if stage.is_last && is_final {
                        self.finish(worker, router.guide);
                    }
                },
                blocks,
                |worker, block| self.load(worker, jobs, block, router.guide),
            );

            if added < loaded {
                added = loaded;
                chunks.reverse();
                report(added)?;
            }
            loaded = range.end;
            if is_final {
                break;
            }
        }
        let mut shares = workers.into_iter().filter(|_| stage.is_last).map(|worker| worker.totals);
        let (totals, words) = (shares.next().unwrap_or_default(), plan.shape.jacobian_words);
        for share in shares {
            let pairs = totals.chunks_mut(words).zip(share.chunks(words));
            pairs.for_each(|(total, share)| self.planner.group.results().add(total, share));
        }
        Ok(totals)
    }

    fn adder(self) -> &'a dyn Kernel {
        let Planner { wide, narrow, .. } = *self.planner;
        if self.plan.shape.lanes == wide.shape().lanes { wide } else { narrow }
    }

    /// The stored table, if the plan reads its points from one.
    fn stored(self) -> Option<&'a [u64]> {
        self.planner.stored.filter(|_| self.plan.layout.is_some()).map(|stored| stored.words)
    }

    fn router(self, own_guide: &'a mut [u64], stage: Stage) -> Router<'a> {
        let (Plan { recipe, layout, form, shape, .. }, width) = (self.plan, self.plan.widest());
        if layout.is_none() && stage.is_first {
            recipe.digits.write_guide(own_guide, width, form.bits);
        }
        let words =
            layout.zip(self.stored()).map_or(&*own_guide, |(layout, table)| &table[layout.all_copies_words()..]);
        let (copies, shift, copy_words) =
            layout.map_or((1, 0, 0), |layout| (layout.copies, layout.shift, layout.copy_words()));
        let (guide, multiple_stride) = (Guide { words, width }, shape.table_words);
        Router { digits: recipe.digits, guide, multiple_stride, copies, shift, copy_words }
    }

    fn add(self, worker: &mut Worker<'_>, chunk: &Chunk<'_>, router: Router<'_>) {
        let Worker { tile, scheduler, waiting, .. } = worker;
        let table = self.stored().unwrap_or(chunk.table);
        self.plan.recipe.conflicts.add(scheduler, waiting, table, &mut |take| router.route(tile, chunk.blocks(), take));
    }

    fn worker(self, memory: &mut &'a mut [u64], tile: &'a Tile) -> Worker<'a> {
        let plan = self.plan;
        let [results, totals] = plan.result_words(tile).map(|words| cut(memory, words));
        let staging = Staging::new(memory, plan.block_points, plan.form, plan.shape.affine_words);
        Worker {
            tile,
            scheduler: Scheduler::new(memory, plan.capacity(tile.keys), self.adder()),
            waiting: cut(memory, plan.waiting_room()),
            staging,
            results,
            totals,
        }
    }

    /// Makes the terms and the table of a block.
    fn load(self, worker: &mut Worker<'_>, jobs: Jobs<'_>, block: Block<'_, '_>, guide: Guide<'_>) {
        let (Plan { shape, form, multiples, batch, layout, .. }, Block { range, terms, table, position }) =
            (self.plan, block);
        let (part_stride, is_stored) = (multiples * shape.table_words, layout.is_some());
        let has_infinity = self.planner.stored.is_some_and(|stored| stored.has_infinity);
        let infinities = self.stored().filter(|_| has_infinity).map(|table| (table, shape.table_words));
        let slots = Slots { first: position, part_stride, affine_words: shape.affine_words, is_stored, infinities };
        let loaded = terms.load(jobs, range, self.planner.recoder, slots, &mut worker.staging);
        if !is_stored {
            self.adder().import(
                loaded.points,
                Strided { words: worker.staging.points, stride: shape.affine_words },
                Strided { words: table, stride: form.parts * part_stride },
                loaded.needs_images.then_some(part_stride),
            );
            let positions = terms.sources[..terms.count].iter().map(|&source| source as usize - position);
            multiples::fill(&mut worker.scheduler.pending, *batch, table, positions, *multiples, shape.table_words);
        }
        self.plan.recipe.digits.recode(guide, terms);
    }

    /// Reduces a tile's buckets and combines the results.
    fn finish(self, worker: &mut Worker<'_>, guide: Guide<'_>) {
        let (Plan { shape, jobs, recipe, .. }, tile) = (self.plan, worker.tile);
        recipe.digits.reduce(guide, &mut worker.scheduler, tile, *jobs);
        self.adder().export(
            jobs * tile.positions.len(),
            Strided { words: worker.scheduler.sums_from(tile.first_result_key), stride: shape.sum_words },
            Strided { words: worker.results, stride: shape.result_words },
        );
        self.planner.combiner(*jobs).0.combine(
            *jobs,
            &tile.positions,
            Strided { words: worker.results, stride: shape.result_words },
            Strided { words: worker.totals, stride: shape.jacobian_words },
        );
    }
}
