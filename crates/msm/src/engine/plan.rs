//! Chooses the method, the windows and the tiles. A plan depends on nothing but its arguments.

use alloc::vec::Vec;

use msm_curves::Shape;

use super::chunk::Chunk;
use super::cost::{Load, WindowCost};
use super::digits::Window;
use super::input::ScalarForm;
use super::memory::words_for;
use super::scalars::{BLOCK_POINTS, Staging};
use super::schedule::Capacity;
use super::tiles::{self, Tile};
use crate::{Error, Method};

/// A thread pays for waking it only with this much work, in the kernel's nanoseconds.
pub(super) const THREAD_COST: f32 = 150e3;
/// The kernel's working memory and the points of a batch should fit the second-level cache.
const BATCH_BYTES: usize = 400 << 10;
/// The blocks in a chunk, for each thread.
const CHUNK_BLOCKS: usize = 32;
/// Positions in a table or among the sums are `u32`.
const MOST_WORDS: usize = u32::MAX as usize;

/// What the caller has fixed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) method: Option<Method>,
    pub(super) width: Option<u8>,
    pub(super) threads: usize,
    pub(super) bytes: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) shape: Shape,
    pub(super) form: ScalarForm,
    pub(super) jobs: usize,
    pub(super) method: Method,
    pub(super) windows: Vec<Window>,
    pub(super) tiles: Vec<Tile>,
    /// How many multiples of each point the table holds.
    pub(super) multiples: usize,
    /// The points in a block, which is fewer than usual only if the whole input is.
    pub(super) block_points: usize,
    /// The blocks that are loaded at a time.
    pub(super) chunk_blocks: usize,
    /// With two, threads load the next chunk while they finish this one.
    pub(super) buffers: usize,
    pub(super) batch: usize,
    /// The expected time.
    pub(super) cost: f32,
}

impl Method {
    fn widest(self) -> u8 {
        match self {
            Self::Buckets => 20,
            Self::Straus => 8,
        }
    }
}

impl Limits {
    fn methods(&self) -> impl Iterator<Item = Method> {
        [Method::Buckets, Method::Straus].into_iter().filter(|&method| {
            self.method.is_none_or(|chosen| chosen == method)
                && self.width.is_none_or(|width| (1..=method.widest()).contains(&width))
        })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.width {
            Some(width) if self.methods().next().is_none() => {
                Err(Error::WindowWidth { width, most: self.method.unwrap_or(Method::Buckets).widest() })
            }
            _ => Ok(()),
        }
    }
}

/// `count` windows over `start..end` whose widths differ by at most one.
fn even_windows(start: usize, end: usize, count: usize) -> impl Iterator<Item = Window> {
    let edge = move |index: usize| start + (end - start) * index / count;
    (0..count).map(move |index| Window { start: edge(index), width: edge(index + 1) - edge(index) })
}

/// The time of `threads` tiles over windows of these costs, each with how many there are of it.
fn time(costs: impl Iterator<Item = (WindowCost, usize)>, threads: usize) -> f32 {
    let (mut shared, mut repeated, mut windows) = (0.0, 0.0, 0);
    for (cost, count) in costs {
        (shared, repeated, windows) =
            (shared + cost.shared * count as f32, repeated + cost.repeated * count as f32, windows + count);
    }
    // Each cut makes one more strip, unless it falls between two windows.
    let strips = windows + (1..threads).filter(|cut| cut * windows % threads != 0).count();
    shared / threads as f32 + repeated / windows as f32 * strips.div_ceil(threads) as f32
}

/// The cheapest windows of at most `widest` bits. Each class of lengths gets its own, so that the bits above short
/// scalars have few buckets.
fn choose_windows(load: &Load<'_>, method: Method, widest: usize, threads: usize) -> Vec<Window> {
    let (mut windows, mut start) = (Vec::new(), 0);
    while start < load.lengths.bound {
        let end = load.lengths.end_of_class(start);
        let cost = |count: usize| {
            let (width, wider) = ((end - start) / count, (end - start) % count);
            let kinds = [(width, count - wider), (width + 1, wider)].into_iter().filter(|&(_, count)| count > 0);
            let tables =
                if method == Method::Straus { load.multiples(width + wider.min(1)) / threads as f32 } else { 0.0 };
            tables + time(kinds.map(|(width, count)| (load.window(method, Window { start, width }), count)), threads)
        };
        // Wider windows than this have mostly empty buckets.
        let useful = (load.lengths.reaching(start) as usize / load.jobs).max(8).ilog2() as usize + 3;
        let counts = (1..=widest.min(useful)).map(|width| (end - start).div_ceil(width));
        let best = counts.map(|count| (cost(count), count)).min_by(|a, b| a.0.total_cmp(&b.0));
        windows.extend(even_windows(start, end, best.map_or(end - start, |(_, count)| count)));
        start = end;
    }
    windows
}

impl Plan {
    /// The cheapest plan for `points` points at a time that keeps within `limits`.
    pub(super) fn new(load: &Load<'_>, form: ScalarForm, points: usize, limits: &Limits) -> Result<Self, Error> {
        // Straus's method has no chance with many points, and planning takes time too.
        let is_large = load.lengths.reaching(0) > (1024 * load.jobs) as f32;
        let methods =
            limits.methods().filter(|&method| method == Method::Buckets || limits.method.is_some() || !is_large);
        let plans = methods.map(|method| Self::within(load, form, points, method, limits));
        let rank =
            |plan: &Result<Self, usize>| plan.as_ref().map_or_else(|&needed| (1, needed as f32), |plan| (0, plan.cost));
        let best = plans.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(core::cmp::Ordering::Equal));
        best.expect("the limits have been checked").map_err(|needed| Error::MemoryLimit { limit: limits.bytes, needed })
    }

    /// Gives up a little speed at a time, on whatever takes the most memory, until the plan fits.
    /// The error is the size of the smallest plan.
    fn within(
        load: &Load<'_>,
        form: ScalarForm,
        points: usize,
        method: Method,
        limits: &Limits,
    ) -> Result<Self, usize> {
        let mut threads = limits.threads;
        let (mut widest, mut most_blocks, mut most_batch) = (method.widest().into(), usize::MAX, usize::MAX);
        let mut least = usize::MAX;
        loop {
            let windows = match limits.width.map(usize::from) {
                Some(width) => {
                    let bound = load.lengths.bound;
                    (0..bound).step_by(width).map(|start| Window { start, width: width.min(bound - start) }).collect()
                }
                None => choose_windows(load, method, widest, threads),
            };
            let mut plan = Self::with_windows(load, form, points, method, windows, threads);
            (plan.chunk_blocks, plan.batch) = (plan.chunk_blocks.min(most_blocks), plan.batch.min(most_batch));
            let chunk = plan.chunk_words();
            let largest_tile = plan.tiles.iter().map(|tile| plan.tile_words(tile)).max().unwrap_or(0);
            if plan.bytes() <= limits.bytes && chunk.max(largest_tile) <= MOST_WORDS {
                return Ok(plan);
            }
            least = least.min(plan.bytes());

            let width = plan.widest();
            let buckets = plan
                .tiles
                .iter()
                .map(|tile| tile.first_result_key.saturating_mul(plan.shape.stored_words))
                .fold(0, usize::saturating_add);
            let batches = plan.tiles.len() * Capacity { keys: 0, batch: plan.batch }.words(&plan.shape);
            let can_narrow = limits.width.is_none() && width > 2;
            let savings = [
                if plan.chunk_blocks > 1 { chunk } else { 0 },
                if can_narrow { buckets.max(1) } else { 0 },
                if plan.batch > 16 { batches / 2 } else { 0 },
            ];
            match savings.iter().enumerate().max_by_key(|&(_, words)| words) {
                Some((0, 1..)) => most_blocks = plan.chunk_blocks / 2,
                Some((1, 1..)) => widest = width - 1,
                Some((_, 1..)) => most_batch = (plan.batch / 2).max(16),
                _ if threads > 1 => {
                    (threads, widest, most_blocks, most_batch) =
                        (threads / 2, method.widest().into(), usize::MAX, usize::MAX)
                }
                _ => return Err(least),
            }
        }
    }

    fn with_windows(
        load: &Load<'_>,
        form: ScalarForm,
        points: usize,
        method: Method,
        windows: Vec<Window>,
        threads: usize,
    ) -> Self {
        let shape = *load.shape;
        let weighted: Vec<_> = windows.iter().map(|&window| (window, load.window(method, window).shared)).collect();
        let tiles = tiles::cut(&weighted, threads, method, load.jobs);
        let entries = windows.len() as f32 * load.lengths.reaching(0) / tiles.len() as f32;
        let best_batch = BATCH_BYTES / (8 * (2 * shape.stored_words + shape.work_words));
        let mut plan = Self {
            shape,
            form,
            jobs: load.jobs,
            method,
            windows,
            multiples: 1,
            block_points: points.clamp(1, BLOCK_POINTS),
            chunk_blocks: 0,
            buffers: 1,
            batch: best_batch.min(entries as usize / 2).clamp(16, 4096),
            tiles,
            cost: 0.0,
        };
        if method == Method::Straus {
            plan.multiples = 1 << (plan.widest() - 1);
        }
        // One thread keeps its table in the cache. Several wait for each other after every chunk, and share out its blocks.
        let best_blocks = match (plan.tiles.len(), method) {
            (1, Method::Straus) => 1,
            (1, _) => CHUNK_BLOCKS,
            (tiles, _) => (CHUNK_BLOCKS * tiles).next_power_of_two(),
        };
        plan.chunk_blocks = best_blocks.min(points.div_ceil(BLOCK_POINTS)).max(1);
        if plan.tiles.len() > 1 && points > plan.chunk_blocks * BLOCK_POINTS {
            plan.buffers = 2;
        }
        plan.cost = plan.cost_of(load);
        plan
    }

    /// The expected time of this plan on `load`, which need not be what it was made for.
    pub(super) fn cost_of(&self, load: &Load<'_>) -> f32 {
        let threads = self.tiles.len();
        let tables = if self.method == Method::Straus { load.multiples(self.widest()) / threads as f32 } else { 0.0 };
        let windows = time(self.windows.iter().map(|&window| (load.window(self.method, window), 1)), threads);
        tables + windows + load.drains(self.method, self.widest())
    }

    fn widest(&self) -> usize {
        self.windows.iter().map(|window| window.width).max().unwrap_or(1)
    }

    /// The table of one block.
    pub(super) fn block_words(&self) -> usize {
        words_for::<u64>(self.block_points * self.form.parts * self.multiples * self.shape.stored_words)
    }

    fn chunk_words(&self) -> usize {
        self.buffers.saturating_mul(Chunk::words(self))
    }

    pub(super) fn capacity(&self, tile: &Tile) -> Capacity {
        Capacity { keys: tile.keys, batch: self.batch }
    }

    /// The canonical forms of a tile's results before and after they are combined.
    pub(super) fn result_words(&self, tile: &Tile) -> [usize; 2] {
        [self.jobs * tile.positions.len() * self.shape.affine_words, self.jobs * self.shape.jacobian_words]
    }

    fn tile_words(&self, tile: &Tile) -> usize {
        let results: usize = self.result_words(tile).map(words_for::<u64>).iter().sum();
        let staging = Staging::words(self.block_points, self.form, self.shape.affine_words);
        self.capacity(tile).words(&self.shape).saturating_add(staging + results)
    }

    /// The working memory.
    pub(super) fn words(&self) -> usize {
        self.tiles.iter().map(|tile| self.tile_words(tile)).fold(self.chunk_words(), usize::saturating_add)
    }

    /// The working memory, with an allowance for alignment and for the plan's own small lists.
    pub(super) fn bytes(&self) -> usize {
        let lists = 2048 + 256 * self.tiles.len() + 192 * (self.windows.len() + self.tiles.len()) * (1 + self.jobs);
        self.words().saturating_mul(8).saturating_add(lists)
    }
}
