//! Tests many points for the subgroup at once, by exact tests of a few random sums of them.
//!
//! # A round
//!
//! Each point, which is known to be on the curve, goes to one of `2^bits` *cells* at random. The bits of a cell's
//! number are cut into a few *axes*. A *line* is the sum of the cells that have one value on one axis, and the round
//! passes if every line passes the exact test. So each axis is a set of buckets of its own, but a point is added only
//! once for all of them.
//!
//! # A bad list passes with probability at most 2^−128
//!
//! Let `E` be the group of the curve and `G` the subgroup, and look at all points in `E/G`. The kernel's additions are
//! exact on all of `E`, so a line passes exactly if it is zero there. A good list therefore always passes.
//!
//! Let `P` be a point of the list that is not zero in `E/G`, and fix the cells of all other points. On one axis, let
//! `S[v]` be the lines without `P`. If the axis passes with `P` at the value `v`, then `S[v] = −P ≠ 0`, and every
//! other `S` is zero. That holds for at most one `v`, whatever the order of `P`. So at most one value on each axis,
//! and thus at most one cell, lets the round pass. `P` takes that cell with probability `2^−bits`. The rounds are
//! independent, and there are `⌈128/bits⌉` of them.
//!
//! A long list is tested in *chunks*, and a chunk in *parts* with cells of their own. The list passes only if the part
//! with `P` does, so the bound is the same for any number of them.
//!
//! # The choices
//!
//! The cells come from SHA-256, taken as a random oracle. A chunk's seed is the hash of its length, its grid and the
//! hashes of its blocks of points. Each cell is a different 16 bits of `SHA-256(seed, round, counter)`, of which the
//! low `bits` count, so there is no bias. The three kinds of hash start with different tags.
//!
//! The seed binds every point that is added, as it is added. A sender who changes any of them draws all cells anew, so
//! grinding only repeats the experiment: `q` hashes find a bad chunk that passes with probability at most
//! `q·2^−128`, plus about `q²·2^−256` for a collision or a seed guessed in advance.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use msm_curves::kernel::{Coordinates, Kernel, Shape, Strided};
use msm_curves::validate::Validator;
use msm_host::threads;
use sha2::{Digest, Sha256};

use super::feed::Report;
use super::scan::{Blocks, test_block};
use crate::error::Error;
use crate::group::Group;
use crate::input::{BLOCK_POINTS, blocks};
use crate::memory::{Scratch, cut, words_for};
use crate::options::Settings;
use crate::output::Output;
use crate::stages::batch::Origin;
use crate::stages::schedule::{Capacity, Entry, SKIP, Scheduler};

const SECURITY_BITS: usize = 128;
/// Fewer points than this are not worth a plan.
const FEWEST_POINTS: usize = 256;
/// The most points of a chunk for every four threads. A longer one gains little.
const CHUNK_POINTS: usize = 1 << 17;
/// After a failure, the chunks are so many times shorter.
const NARROWING: usize = 4;
const BATCH: usize = 1024;

/// About the additions that an exact test is worth, with an endomorphism and without one.
const TEST_ADDITIONS: [f32; 2] = [110.0, 500.0];
/// The additions that a point is worth before its first round, for its hash and its place in the table.
const LOAD_ADDITIONS: f32 = 1.5;
/// The additions that a cell is worth on its way to a line, where many meet.
const LINE_ADDITIONS: f32 = 1.4;
/// The nearly empty batches that end a round.
const LAST_BATCHES: f32 = 14.0;

type Hash = [u8; 32];

#[repr(u8)]
enum Tag {
    Block,
    Seed,
    Cells,
}

fn hash(tag: Tag, numbers: &[u64], bytes: &[u8]) -> Hash {
    Sha256::new().chain_update([tag as u8]).chain_update(cast_slice(numbers)).chain_update(bytes).finalize().into()
}

/// How one chunk is tested.
#[derive(Clone, Copy, Debug)]
struct Grid {
    bits: usize,
    axes: usize,
    rounds: usize,
    parts: usize,
}

impl Grid {
    /// The bits of a cell's number that belong to each axis.
    fn axes(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.axes).map(move |axis| axis * self.bits / self.axes..(axis + 1) * self.bits / self.axes)
    }

    fn lines(self) -> usize {
        self.axes().map(|bits| 1 << bits.len()).sum()
    }

    /// The keys of the lines follow those of the cells.
    fn capacity(self) -> Capacity {
        Capacity { keys: (1 << self.bits) + self.lines(), batch: BATCH.min(1 << self.bits) }
    }
}

struct Worker<'a> {
    scheduler: Scheduler<'a>,
    /// A block of canonical points.
    points: &'a mut [u64],
}

pub(super) struct Sieve<'a> {
    kernel: &'a dyn Kernel,
    shape: Shape,
    test: &'a dyn Validator,
    test_additions: f32,
    threads: usize,
    /// The memory of a thread's scheduler.
    scheduler_words: usize,
    longest_chunk: usize,
}

impl<'a> Sieve<'a> {
    /// A thread needs `item_bytes` for each point of the block that it reads.
    pub(super) fn new(
        group: &'a dyn Group,
        count: usize,
        item_bytes: usize,
        settings: Settings,
    ) -> Result<Option<Self>, Error> {
        if count < FEWEST_POINTS {
            return Ok(None);
        }
        let backend = settings.backend()?;
        Ok(group.kernel(backend, Coordinates::Affine).zip(group.point_test(backend, true)).map(|(kernel, test)| {
            let shape = kernel.shape();
            let threads = settings.threads_for(count as f32 * 16.0 * shape.addition_cost);
            // Half of the memory is for the points, and most of the rest for the threads.
            let words = settings.bytes_for(threads) / 16;
            let scheduler_words =
                (words / threads).saturating_sub(BLOCK_POINTS * (shape.affine_words + item_bytes / 8));
            let longest_chunk = (CHUNK_POINTS * threads.div_ceil(4)).min(words / (shape.table_words + 1));
            let test_additions = TEST_ADDITIONS[usize::from(group.lattice().is_none())];
            Self { kernel, shape, test, test_additions, threads, scheduler_words, longest_chunk }
        }))
    }

    /// The additions that each of `count` points is worth, if that is less than its exact test.
    pub(super) fn additions(&self, count: usize) -> Option<f32> {
        self.choose(count.min(self.longest_chunk)).map(|(_, additions)| additions)
    }

    /// The fastest grid for a chunk of `count` points and its additions for each, if it beats the exact tests.
    fn choose(&self, count: usize) -> Option<(Grid, f32)> {
        let Self { shape, threads, .. } = self;
        let additions = |grid: Grid| {
            let (points, cells) = (count.div_ceil(grid.parts) as f32, (1 << grid.bits) as f32);
            let filled = points * cells / (points + cells / 2.0).max(cells);
            let round = points
                + filled.min(cells) * (grid.axes as f32 * LINE_ADDITIONS - 0.5)
                + grid.lines().next_multiple_of(shape.lanes) as f32 * self.test_additions
                + LAST_BATCHES * shape.batch_cost / shape.addition_cost;
            LOAD_ADDITIONS + round * (grid.rounds * grid.parts).next_multiple_of(*threads) as f32 / count as f32
        };
        let sizes = (4..=16).flat_map(|bits| (1..=bits / 2).map(move |axes| (bits, axes)));
        let grids = sizes.flat_map(|(bits, axes)| {
            (0..=threads.ilog2()).map(move |cuts| Grid {
                bits,
                axes,
                rounds: SECURITY_BITS.div_ceil(bits),
                parts: 1 << cuts,
            })
        });
        grids
            .filter(|grid| count >= FEWEST_POINTS && grid.capacity().words(shape) <= self.scheduler_words)
            .map(|grid| (grid, additions(grid)))
            .min_by(|(_, one), (_, other)| one.total_cmp(other))
            .filter(|&(_, additions)| additions < self.test_additions)
    }

    /// Returns how many points from the first have passed, and are stored. A chunk that fails is tried again in
    /// shorter ones, so the first bad point is near the start of the rest.
    pub(super) fn run<T: Send>(
        &self,
        source: Blocks<'_>,
        scratch: &mut Scratch,
        (out, store): Output<'_, T>,
        report: Report<'_>,
    ) -> Result<usize, Error> {
        let (mut passed, mut longest, share) = (0, self.longest_chunk, out.len() / source.count.max(1));
        while passed < source.count {
            let left = source.count - passed;
            let count = left.div_ceil(left.div_ceil(longest.max(1)));
            let Some((grid, _)) = self.choose(count) else { break };
            let (chunk, out) = (passed..passed + count, &mut out[passed * share..][..count * share]);
            // Only the exact tests end the count.
            let report = &mut |done: usize| report(passed + done.min(count - 1));
            if self.passes(grid, source, chunk, scratch, (out, store), report)? {
                passed += count;
            } else {
                longest = count / NARROWING;
            }
        }
        Ok(passed)
    }

    /// Reads and stores a chunk, and runs its rounds.
    fn passes<T: Send>(
        &self,
        grid: Grid,
        source: Blocks<'_>,
        chunk: Range<usize>,
        scratch: &mut Scratch,
        (out, store): Output<'_, T>,
        report: Report<'_>,
    ) -> Result<bool, Error> {
        let (count, Shape { affine_words, table_words, .. }) = (chunk.len(), self.shape);
        let (block_count, block_words) = (count.div_ceil(BLOCK_POINTS), BLOCK_POINTS * table_words);
        let worker_words = grid.capacity().words(&self.shape) + words_for::<u64>(BLOCK_POINTS * affine_words);
        let shared_words = words_for::<u64>(count * table_words) + words_for::<Hash>(block_count);
        let memory = &mut scratch.words(shared_words + self.threads * worker_words)?;
        let (table, hashes) = (cut(memory, count * table_words), cut::<Hash>(memory, block_count));
        let worker = |_| Worker {
            scheduler: Scheduler::new(memory, grid.capacity(), self.kernel),
            points: cut(memory, BLOCK_POINTS * affine_words),
        };
        let mut workers: Vec<_> = (0..self.threads).map(worker).collect();

        let is_good = &AtomicBool::new(true);
        let mut shares = out.chunks_mut((out.len() / count * BLOCK_POINTS).max(1));
        let items = blocks(chunk).zip(table.chunks_mut(block_words)).zip(&mut *hashes);
        let items = items.map(|item| (item, shares.next().unwrap_or_default())).take_while(|_| is_good.load(Relaxed));
        threads::share_with_progress(
            &mut workers,
            items,
            |worker, (((range, table), digest), share)| {
                let (count, points) = (range.len(), &mut worker.points[..range.len() * affine_words]);
                let outcome = (source.read)(range, false, points).and_then(|()| {
                    *digest = hash(Tag::Block, points, &[]);
                    let table = Strided { words: table, stride: table_words };
                    self.kernel.import(count, Strided { words: points, stride: affine_words }, table, None);
                    store(share, points)
                });
                is_good.fetch_and(outcome.is_ok(), Relaxed);
            },
            |blocks| report(blocks * BLOCK_POINTS / 2),
        )?;

        let seed =
            &hash(Tag::Seed, &[count, grid.bits, grid.axes, grid.parts].map(|it| it as u64), hashes.as_flattened());
        let (part, all) = (count.div_ceil(grid.parts), grid.rounds * grid.parts);
        let rounds = (0..grid.rounds).flat_map(|_| table.chunks(part * table_words)).enumerate();
        threads::share_with_progress(
            &mut workers,
            rounds.take_while(|_| is_good.load(Relaxed)),
            |worker, (number, table)| _ = is_good.fetch_and(self.round(grid, seed, number, table, worker), Relaxed),
            |rounds| report(count / 2 + count / 2 / all * rounds),
        )?;
        Ok(is_good.load(Relaxed))
    }

    /// Whether the points of `table` pass the round with this number, which no other part or round has.
    fn round(&self, grid: Grid, seed: &Hash, number: usize, table: &[u64], worker: &mut Worker<'_>) -> bool {
        let (Shape { affine_words, table_words, sum_words, .. }, scheduler) = (self.shape, &mut worker.scheduler);
        let (cells, mut entries) = (1usize << grid.bits, [Entry::zeroed(); BLOCK_POINTS]);
        scheduler.clear();
        for block in blocks(0..table.len() / table_words) {
            let mut choices = [0u16; BLOCK_POINTS];
            for (index, bytes) in cast_slice_mut::<_, Hash>(&mut choices).iter_mut().enumerate() {
                *bytes = hash(Tag::Cells, &[number as u64, (block.start + index) as u64], seed);
            }
            for ((entry, choice), point) in entries.iter_mut().zip(choices).zip(block.clone()) {
                *entry = Entry::new(u32::from(choice) & (cells as u32 - 1), (point * table_words) as u32);
            }
            scheduler.feed(Origin::Table, &entries[..block.len()], table);
        }
        scheduler.drain(table);

        for block in blocks(0..cells) {
            let mut first_line = cells;
            for bits in grid.axes() {
                for (entry, cell) in entries.iter_mut().zip(block.clone()) {
                    let line = (first_line + (cell >> bits.start) % (1 << bits.len())) as u32;
                    *entry = scheduler.position(cell).map_or(Entry::new(SKIP, 0), |sum| Entry::new(line, sum));
                }
                scheduler.feed(Origin::Sums, &entries[..block.len()], table);
                first_line += 1 << bits.len();
            }
        }
        scheduler.drain(table);

        let lines = &scheduler.sums_from(cells)[..grid.lines() * sum_words];
        lines.chunks(BLOCK_POINTS * sum_words).all(|lines| {
            let (count, lines) = (lines.len() / sum_words, Strided { words: lines, stride: sum_words });
            let points = &mut worker.points[..count * affine_words];
            self.kernel.export(count, lines, Strided { words: points, stride: affine_words });
            test_block(self.test, points, affine_words).is_ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use msm_curves::{Code, Curve, named};

    use super::*;
    use crate::group::normalize;

    /// `P + T` and `Q − T` pass a round exactly if they share a cell, so they meet the bound.
    #[test]
    fn a_pair_that_cancels_passes_one_round_as_often_as_the_proof_allows() {
        const LISTS: usize = 1600;

        let curve = Curve::named(&named::BLS12_377_G1, Code::usual(6, 377, 1).unwrap(), None).unwrap();
        let (field, one, zero) = (curve.field(), curve.field().one(), &[0; 6][..]);
        let minus_one = &field.sub(zero, one)[..];
        let sum = |mut total: Vec<u64>, other: &[u64]| {
            curve.results().add(&mut total, other);
            total
        };
        let point = ark_bls12_377::g1::G1_GENERATOR_X.0.0.into_iter().chain(ark_bls12_377::g1::G1_GENERATOR_Y.0.0);
        let generator: Vec<_> = point.chain(one.iter().copied()).collect();

        let sieve = Sieve::new(curve, FEWEST_POINTS, 0, Settings { threads: Some(1), ..Settings::default() });
        let (sieve, scratch) = (sieve.unwrap().unwrap(), &mut Scratch::new());
        // The orders are 2 and 3. Two rounds of 2 bits are as good as one of 4.
        let torsion = [[[minus_one, zero, one]; 2], [[zero, one, one], [zero, minus_one, one]]];
        for ([plus, minus], [bits, axes, rounds]) in torsion.iter().cycle().zip([[4, 1, 1], [4, 2, 1], [2, 1, 2]]) {
            let (mut multiple, mut passes) = (generator.clone(), 0usize);
            for _ in 0..LISTS {
                multiple = sum(multiple, &generator);
                let pair = [sum(multiple.clone(), &plus.concat()), sum(generator.clone(), &minus.concat())];
                let pair = normalize(curve, &pair.concat());
                let read = &|_, _, out: &mut [u64]| {
                    out.copy_from_slice(&pair);
                    Ok(())
                };
                let (grid, source) = (
                    Grid { bits, axes, rounds, parts: 1 },
                    Blocks { group: curve, count: 2, cost: 0.0, item_bytes: 0, read },
                );
                let outcome =
                    sieve.passes::<u8>(grid, source, 0..2, scratch, (&mut [], &|_, _| Ok(())), &mut |_| Ok(()));
                passes += usize::from(outcome.unwrap());
            }
            // The mean is 100, and this is three standard deviations.
            assert!(passes.abs_diff(LISTS / 16) < 30, "{passes} lists passed {rounds} rounds of {bits} bits");
        }
    }
}
