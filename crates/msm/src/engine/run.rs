//! Carries out a plan, a chunk of the input at a time.

use alloc::vec::Vec;

use msm_curves::{Kernel, Strided};

use super::accumulate::accumulate;
use super::chunk::{Block, Chunk};
use super::input::Jobs;
use super::luo_gong::{BucketSet, top_digit};
use super::memory::cut;
use super::method::Digits;
use super::plan::Plan;
use super::reduce::{reduce, reduce_over_gaps};
use super::scalars::{Slots, Staging};
use super::schedule::Scheduler;
use super::tiles::Tile;
use super::{multiples, threads};
use crate::Error;

/// A plan with the kernels that it was made for.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) plan: &'a Plan,
    pub(super) adder: &'a dyn Kernel,
    pub(super) combiner: &'a dyn Kernel,
    /// The words of the plan's layout, if it has one.
    pub(super) stored: &'a [u64],
}

/// The part of a run that one call to [`Run::feed`] is. The sums last in the memory from the first to the last.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) is_first: bool,
    pub(super) is_last: bool,
}

/// One thread's memory.
struct Worker<'a> {
    tile: &'a Tile,
    scheduler: Scheduler<'a>,
    staging: Staging<'a>,
    results: &'a mut [u64],
    /// This tile's share of each job's sum, in Jacobian form.
    totals: &'a mut [u64],
}

impl<'a> Run<'a> {
    /// Adds `jobs` to the sums in `memory`, and tells `progress` the points done after each chunk.
    /// The last stage returns each tile's share of the sums.
    pub(super) fn feed(
        self,
        mut memory: &'a mut [u64],
        jobs: Jobs<'_>,
        stage: Stage,
        progress: &mut dyn FnMut(usize) -> Result<(), Error>,
    ) -> Result<Vec<&'a [u64]>, Error> {
        let (plan, memory) = (self.plan, &mut memory);
        let set = self.bucket_set(cut(memory, plan.set_words()), stage);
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
            let add = |worker: &mut Worker<'_>| {
                if is_fresh {
                    worker.scheduler.clear();
                }
                if let Some(chunk) = ready {
                    let table = if plan.layout.is_some() { self.stored } else { &*chunk.table };
                    accumulate(&mut worker.scheduler, plan, worker.tile, chunk, table, set);
                }
                if stage.is_last && is_final {
                    self.finish(worker, set);
                }
            };
            let blocks = free.into_iter().flat_map(|chunk| chunk.blocks_to_load(range.clone(), plan));
            threads::each_then_share(&mut workers, add, blocks, |worker, block| self.load(worker, jobs, block, set));

            if added < loaded {
                added = loaded;
                chunks.reverse();
                progress(added)?;
            }
            loaded = range.end;
            if is_final {
                break;
            }
        }
        Ok(workers.into_iter().filter(|_| stage.is_last).map(|worker| &*worker.totals).collect())
    }

    fn bucket_set(self, memory: &'a mut [u64], stage: Stage) -> Option<BucketSet<'a>> {
        let (plan, width) = (self.plan, self.plan.widest());
        (plan.method.digits() == Digits::LuoGong).then(|| {
            if plan.layout.is_none() && stage.is_first {
                BucketSet::build(memory, width, top_digit(width, plan.form.bits));
            }
            BucketSet::new(plan.layout.map_or(memory, |layout| &self.stored[layout.all_copies_words()..]), width)
        })
    }

    fn worker(self, memory: &mut &'a mut [u64], tile: &'a Tile) -> Worker<'a> {
        let plan = self.plan;
        let [results, totals] = plan.result_words(tile).map(|words| cut(memory, words));
        let staging = Staging::new(memory, plan.block_points, plan.form, plan.shape.affine_words);
        Worker {
            tile,
            scheduler: Scheduler::new(memory, plan.capacity(tile.keys), self.adder),
            staging,
            results,
            totals,
        }
    }

    /// Makes the terms and the table of a block.
    fn load(self, worker: &mut Worker<'_>, jobs: Jobs<'_>, block: Block<'_, '_>, set: Option<BucketSet<'_>>) {
        let (Plan { shape, form, multiples, batch, layout, .. }, Block { range, terms, table, position }) =
            (self.plan, block);
        let (part_stride, is_stored) = (multiples * shape.table_words, layout.is_some());
        let slots = Slots { first: position, part_stride, affine_words: shape.affine_words, is_stored };
        let loaded = terms.load(jobs, range, *form, slots, &mut worker.staging);
        if !is_stored {
            self.adder.import(
                loaded.points,
                Strided { words: worker.staging.points, stride: shape.affine_words },
                Strided { words: table, stride: form.parts * part_stride },
                loaded.needs_images.then_some(part_stride),
            );
            let positions = terms.sources[..terms.count].iter().map(|&source| source as usize - position);
            multiples::fill(&mut worker.scheduler.pending, *batch, table, positions, *multiples, shape.table_words);
        }
        if let Some(set) = set {
            set.recode(terms);
        }
    }

    /// Reduces a tile's buckets and combines the results.
    fn finish(self, worker: &mut Worker<'_>, set: Option<BucketSet<'_>>) {
        let (Plan { shape, jobs, method, .. }, tile) = (self.plan, worker.tile);
        if let Some(set) = set {
            reduce_over_gaps(&mut worker.scheduler, tile, *jobs, set.weights);
        } else if method.digits() == Digits::Buckets {
            reduce(&mut worker.scheduler, tile, *jobs);
        }
        self.adder.export(
            jobs * tile.positions.len(),
            Strided { words: worker.scheduler.sums_from(tile.first_result_key), stride: shape.sum_words },
            Strided { words: worker.results, stride: shape.result_words },
        );
        self.combiner.combine(
            *jobs,
            &tile.positions,
            Strided { words: worker.results, stride: shape.result_words },
            Strided { words: worker.totals, stride: shape.jacobian_words },
        );
    }
}
