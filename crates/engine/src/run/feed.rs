//! Carries out a plan, a chunk of the input at a time.

use alloc::vec::Vec;

use msm_host::threads;

use super::board::{Board, Claims, Step, Task};
use super::chunk::Chunk;
use super::worker::{Buckets, Context, Worker};
use crate::error::Error;
use crate::input::Jobs;
use crate::memory::cut;
use crate::plan::choice::Plan;
use crate::plan::planner::Planner;
use crate::stages::merge;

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

/// The tile of a spare set that is not in use.
const UNUSED: u32 = u32::MAX;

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
        let (Self { planner, plan }, memory) = (self, &mut memory);
        let context = Context::new(planner, plan, cut(memory, plan.guide_words()), stage.is_first);
        let mut workers: Vec<_> = (0..plan.threads).map(|number| Worker::new(context, number, memory)).collect();
        let mut chunks: Vec<_> = (0..plan.buffers).map(|_| Chunk::new(memory, plan)).collect();

        let mut board = Board::new(&plan.tile_costs, plan.merged_buckets > 0, plan.tiles.len() + plan.spare_sets);
        for (number, tile) in plan.tiles.iter().enumerate() {
            board.add(number, context.buckets(cut(memory, plan.set_words(tile)), number, stage.is_first));
        }
        let (owners, words): (&mut [u32], _) = (cut(memory, plan.spare_sets), plan.spare_set_words());
        if stage.is_first {
            owners.fill(UNUSED);
        }
        let mut spares = owners.iter_mut().zip(memory.chunks_mut(words)).peekable();
        while let Some((&mut tile, memory)) = spares.next_if(|(tile, _)| **tile != UNUSED) {
            board.add(tile as usize, context.buckets(memory, tile as usize, false));
        }
        let open = &mut |tile: usize| {
            let (owner, memory) = spares.next()?;
            *owner = tile as u32;
            Some(context.buckets(memory, tile, true))
        };

        // Each step adds one chunk and loads the next, into the other buffer if there are two.
        let (count, chunk_points) = (jobs.count(), plan.chunk_blocks * plan.block_points);
        let (mut loaded, mut added) = (0, 0);
        loop {
            let (current, other) = chunks.split_first_mut().expect("there is a buffer");
            let (ready, free) =
                if added < loaded { (Some(&*current), other.first_mut()) } else { (None, Some(current)) };
            let is_final = loaded == count;
            let range = loaded..if free.is_some() { count.min(loaded + chunk_points) } else { loaded };
            let claims =
                &Claims::new(plan.tiles.len(), ready.map_or(0, |chunk| chunk.blocks().len() * context.router.copies));
            let loads = free.into_iter().flat_map(|chunk| chunk.blocks_to_load(range.clone(), plan));
            let (mut step, board) = (Step { claims, is_last: stage.is_last && is_final, loads, open }, &mut board);
            threads::take_turns(
                &mut workers,
                move |worker, filled| board.next(&mut step, worker.number, filled),
                |worker, task| {
                    match task {
                        Task::Fill(mut set) => {
                            let tile = set.tile;
                            context.fill(&mut set.buckets, &plan.tiles[tile], ready?, &|| claims.claim(tile));
                            return Some(set);
                        }
                        Task::Finish(mut set) => {
                            set.buckets.make_ready();
                            worker.finish(&mut set.buckets.scheduler, &plan.tiles[set.tile]);
                        }
                        Task::Load(block) => worker.load(jobs, block),
                    }
                    None
                },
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
        if stage.is_last && !board.idle().is_empty() {
            self.merge(&mut workers, &board);
        }
        let mut shares = workers.into_iter().map(|worker| worker.totals);
        let totals = shares.next().unwrap_or_default();
        shares.for_each(|share| planner.add_each(totals, share));
        Ok(totals)
    }

    /// Finishes the tiles that have several sets.
    fn merge(self, workers: &mut [Worker<'_>], board: &Board<'_, Buckets<'_>>) {
        let sets = |number| board.idle().iter().filter(move |set| set.tile == number).map(|set| &set.buckets);
        let tiles = self.plan.tiles.iter().enumerate().filter(|&(number, _)| sets(number).next().is_some());
        let parts = tiles.flat_map(|(number, tile)| {
            merge::parts(tile, self.plan.merged_buckets).map(move |part| (number, tile, part))
        });
        threads::share(workers, parts, |worker, (number, tile, part)| worker.merge(part, tile, sets(number)));
    }
}
