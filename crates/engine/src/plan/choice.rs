//! Chooses the method, the windows and the tiles. A plan depends on nothing but its arguments.

use alloc::vec::Vec;

use msm_curves::kernel::Shape;
use msm_curves::scalars::ScalarForm;

use super::cost::{Load, TileCost, cheap_bytes, time};
use super::layout::Layout;
use super::{tiles, windows};
use crate::error::Error;
use crate::input::BLOCK_POINTS;
use crate::memory::{Overhead, words_for};
use crate::stages::batch::Pending;
use crate::stages::digits::Window;
use crate::stages::recipe::Recipe;
use crate::stages::schedule::{Capacity, Entry};
use crate::stages::terms::{BLOCK_TERMS, Staging, Terms};
use crate::stages::tile::Tile;

/// The kernel's working memory and the points of a batch should fit the second-level cache.
const BATCH_BYTES: usize = 400 << 10;
/// The blocks in a chunk, for each thread.
const CHUNK_BLOCKS: usize = 32;
/// With several threads, a tile has about this many buckets. Fewer would make the points of a batch meet often.
const TILE_BUCKETS: usize = 1 << 14;
/// Threads with less work than this each, and as many tiles each, are done before they could help one another.
const BALANCED_COST: f32 = 3e6;
/// The fewest and the most buckets that are merged as one task.
const MERGED_BUCKETS: (usize, usize) = (1 << 8, 1 << 12);
/// Positions in a table or among the sums are `u32`.
pub(crate) const MOST_WORDS: usize = u32::MAX as usize;

/// What the caller has fixed.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) recipes: &'static [Recipe],
    pub(crate) width: Option<u8>,
    pub(crate) threads: usize,
    pub(crate) bytes: usize,
    pub(crate) overhead: Overhead,
}

pub(crate) struct Plan {
    pub(crate) shape: Shape,
    pub(crate) form: ScalarForm,
    pub(crate) jobs: usize,
    pub(crate) recipe: &'static Recipe,
    /// The stored table, if the plan reads its points from one.
    pub(crate) layout: Option<Layout>,
    pub(crate) windows: Vec<Window>,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) tile_costs: Vec<TileCost>,
    pub(crate) threads: usize,
    /// Each tile has a set of buckets. These further sets go to whichever tiles need more threads.
    pub(crate) spare_sets: usize,
    /// How many buckets one task merges, or 0 if each set is reduced by itself.
    pub(crate) merged_buckets: usize,
    /// How many multiples of each point the table holds.
    pub(crate) multiples: usize,
    /// The points in a block, which is fewer than usual only if the whole input is.
    pub(crate) block_points: usize,
    /// The blocks that are loaded at a time.
    pub(crate) chunk_blocks: usize,
    /// With two, threads load the next chunk while they finish this one.
    pub(crate) buffers: usize,
    pub(crate) batch: usize,
    /// The expected time.
    pub(crate) cost: f32,
}

impl Limits {
    /// The methods that are left to choose from.
    pub(crate) fn recipes(&self) -> impl Iterator<Item = &'static Recipe> + use<> {
        let width = self.width;
        self.recipes.iter().filter(move |recipe| width.is_none_or(|width| recipe.digits.widths().contains(&width)))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let (least, most) = self.recipes[0].digits.widths().into_inner();
        match self.width {
            Some(width) if self.recipes().next().is_none() => Err(Error::WindowWidth { width, least, most }),
            _ => Ok(()),
        }
    }
}

impl Plan {
    /// The cheapest plan for `points` points at a time that keeps within `limits`.
    pub(crate) fn new(load: &Load<'_>, points: usize, limits: &Limits) -> Result<Self, Error> {
        let has_chance = |recipe: &&Recipe| limits.recipes.len() == 1 || recipe.digits.has_buckets() || load.is_small();
        let plans = limits.recipes().filter(has_chance).map(|recipe| Self::within(load, points, recipe, limits));
        let rank =
            |plan: &Result<Self, usize>| plan.as_ref().map_or_else(|&needed| (1, needed as f32), |plan| (0, plan.cost));
        let best = plans.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(core::cmp::Ordering::Equal));
        best.expect("the limits have been checked").map_err(|needed| Error::MemoryLimit { limit: limits.bytes, needed })
    }

    /// Gives up a little speed at a time, on whatever takes the most memory, until the plan fits.
    /// The error is the size of the smallest plan.
    fn within(load: &Load<'_>, points: usize, recipe: &'static Recipe, limits: &Limits) -> Result<Self, usize> {
        let (digits, mut threads) = (recipe.digits, limits.threads);
        let (narrowest, most_width) = digits.widths().into_inner();
        let stored_width = load.layout.filter(|_| digits.multiples(most_width.into()) > 1).map(|layout| layout.width);
        let fixed_width = limits.width.map(usize::from).or(stored_width.filter(|_| digits.is_uniform()));
        let unlimited = (stored_width.unwrap_or(most_width.into()), usize::MAX, usize::MAX, true);
        let (mut widest, mut most_blocks, mut most_batch, mut is_roomy) = unlimited;
        let mut least = usize::MAX;
        loop {
            let windows = match fixed_width {
                Some(width) => windows::fixed(load, digits, width),
                None => windows::cheapest(load, digits, widest, threads),
            };
            let mut plan = Self::with_windows(load, points, recipe, windows, threads);
            (plan.chunk_blocks, plan.batch) = (plan.chunk_blocks.min(most_blocks), plan.batch.min(most_batch));
            if !is_roomy {
                (plan.spare_sets, plan.merged_buckets) =
                    (plan.spare_sets.saturating_sub(threads), plan.merged_buckets.min(MERGED_BUCKETS.0));
            }
            let chunk = plan.chunk_words();
            let bytes = plan.bytes().saturating_add(limits.overhead.bytes(threads));
            if bytes <= limits.bytes && chunk.max(plan.spare_set_words()) <= MOST_WORDS {
                return Ok(plan);
            }
            least = least.min(bytes);

            let width = plan.widest();
            let batches =
                (plan.tiles.len() + plan.spare_sets) * (plan.capacity(0).words(&plan.shape) + plan.waiting_room());
            let buckets = plan.sets_words() - batches;
            let can_narrow = fixed_width.is_none() && width > usize::from(narrowest).max(2);
            let savings = [
                if plan.chunk_blocks > 1 { chunk } else { 0 },
                if can_narrow { buckets.max(1) } else { 0 },
                if plan.batch > 16 { batches / 2 } else { 0 },
            ];
            match savings.iter().enumerate().max_by_key(|&(_, words)| words) {
                _ if is_roomy && threads > 1 => is_roomy = false,
                Some((0, 1..)) => most_blocks = plan.chunk_blocks / 2,
                Some((1, 1..)) => widest = width - 1,
                Some((_, 1..)) => most_batch = (plan.batch / 2).max(16),
                _ if threads > 1 => (threads, (widest, most_blocks, most_batch, is_roomy)) = (threads / 2, unlimited),
                _ => return Err(least),
            }
        }
    }

    fn with_windows(
        load: &Load<'_>,
        points: usize,
        recipe: &'static Recipe,
        windows: Vec<Window>,
        threads: usize,
    ) -> Self {
        let (shape, digits) = (*load.shape, recipe.digits);
        let weighted: Vec<_> = windows.iter().map(|&window| (window, load.window(digits, window).filling)).collect();
        let buckets_of = |window| digits.buckets(window, load.form.bits);
        let buckets: usize = windows.iter().filter_map(|&window| buckets_of(window)).map(|own| own.keys).sum();
        let count = if threads == 1 { 1 } else { (buckets / TILE_BUCKETS).max(1).next_multiple_of(threads) };
        let blocks = points.div_ceil(BLOCK_POINTS).max(1) * load.layout.map_or(1, |layout| layout.copies);
        let tile = |(strips, cost): (_, f32)| {
            let tile = Tile::new(strips, buckets_of, load.jobs);
            let cost = TileCost::new(cost / blocks as f32, tile.first_line_key, &shape);
            (tile, cost)
        };
        let (tiles, tile_costs): (Vec<_>, _) = tiles::cut(&weighted, count).into_iter().map(tile).unzip();
        let threads = threads.min(tiles.len() * blocks);
        let work: f32 = weighted.iter().map(|&(_, cost)| cost).sum();
        let can_share =
            threads > 1 && blocks > 1 && (tiles.len() % threads != 0 || work > BALANCED_COST * threads as f32);
        let is_merged = can_share && load.can_merge(digits) && buckets >= MERGED_BUCKETS.0;
        let entries = windows.len() as f32 * load.lengths.reaching(0) / tiles.len().max(threads) as f32;
        let best_batch = BATCH_BYTES / (8 * (shape.sum_words + shape.table_words + shape.work_words));
        let mut plan = Self {
            shape,
            form: load.form,
            layout: load.layout,
            jobs: load.jobs,
            recipe,
            windows,
            multiples: 1,
            block_points: points.clamp(1, BLOCK_POINTS),
            chunk_blocks: 0,
            buffers: 1,
            batch: best_batch.min(entries as usize / 2).clamp(16, 4096),
            spare_sets: if can_share { 2 * threads - tiles.len().min(threads) } else { 0 },
            merged_buckets: if is_merged {
                1 << (buckets / threads).clamp(MERGED_BUCKETS.0, MERGED_BUCKETS.1).ilog2()
            } else {
                0
            },
            tiles,
            tile_costs,
            threads,
            cost: 0.0,
        };
        plan.multiples = load.layout.map_or(digits.multiples(plan.widest()), |layout| layout.multiples());
        // One thread keeps its table in the cache. Several wait for each other after every chunk, so theirs are longer.
        let best_blocks = match (threads, digits.has_buckets()) {
            (1, false) if load.layout.is_none() => 1,
            (1, _) => CHUNK_BLOCKS,
            _ => (cheap_bytes(work) / (16 * plan.block_words()).max(1))
                .clamp(CHUNK_BLOCKS * threads, 4 * CHUNK_BLOCKS * threads),
        };
        plan.chunk_blocks = best_blocks.min(points.div_ceil(BLOCK_POINTS)).max(1);
        if threads > 1 && points > plan.chunk_blocks * BLOCK_POINTS {
            plan.buffers = 2;
        }
        plan.cost = plan.cost_of(load);
        plan
    }

    /// The expected time of this plan on `load`, which need not be what it was made for.
    pub(crate) fn cost_of(&self, load: &Load<'_>) -> f32 {
        let (threads, digits) = (self.threads, self.recipe.digits);
        let table = (load.points() + load.multiples(digits, self.widest())) / threads as f32;
        let windows = time(self.windows.iter().map(|&window| (load.window(digits, window), 1)), threads);
        table + windows + load.drains(digits, self.widest())
    }

    pub(crate) fn widest(&self) -> usize {
        self.windows.iter().map(|window| window.width).max().unwrap_or(1)
    }

    /// The table of one block.
    pub(crate) fn block_words(&self) -> usize {
        let slots = if self.layout.is_some() { 0 } else { self.block_points * self.form.parts * self.multiples };
        words_for::<u64>(slots * self.shape.table_words)
    }

    /// The guide of the digits, unless it is stored.
    pub(crate) fn guide_words(&self) -> usize {
        if self.layout.is_none() { self.recipe.digits.guide_words(self.widest()) } else { 0 }
    }

    fn chunk_words(&self) -> usize {
        (self.buffers * self.chunk_blocks).saturating_mul(self.block_words() + Terms::words(self.form))
    }

    pub(crate) fn capacity(&self, keys: usize) -> Capacity {
        Capacity { keys, batch: self.batch }
    }

    /// The entries that may wait for their turn.
    pub(crate) fn waiting_room(&self) -> usize {
        self.recipe.conflicts.room(self.batch, BLOCK_TERMS * self.chunk_blocks)
    }

    /// The canonical form of the results of any one tile.
    pub(crate) fn result_words(&self) -> usize {
        self.jobs * self.most_positions() * self.shape.result_words
    }

    fn most_positions(&self) -> usize {
        self.tiles.iter().map(|tile| tile.positions.len()).max().unwrap_or(0)
    }

    /// One set of buckets for `tile`.
    pub(crate) fn set_words(&self, tile: &Tile) -> usize {
        self.capacity(tile.keys).words(&self.shape).saturating_add(words_for::<Entry>(self.waiting_room()))
    }

    /// A set that can serve any tile.
    pub(crate) fn spare_set_words(&self) -> usize {
        self.tiles.iter().map(|tile| self.set_words(tile)).max().unwrap_or(0)
    }

    fn sets_words(&self) -> usize {
        let spares = self.spare_sets.saturating_mul(self.spare_set_words());
        self.tiles.iter().map(|tile| self.set_words(tile)).fold(spares, usize::saturating_add)
    }

    /// Where a thread makes multiples, or merges buckets. Their lines take fewer than half as many keys again.
    pub(crate) fn bench_words(&self) -> usize {
        match self.merged_buckets {
            0 if self.multiples > 1 && self.layout.is_none() => Pending::words(self.batch, &self.shape),
            0 => 0,
            buckets => self.capacity(buckets * 3 / 2 + self.most_positions()).words(&self.shape),
        }
    }

    /// The working memory.
    pub(crate) fn words(&self) -> usize {
        let thread = Staging::words(self.block_points, self.form, self.shape.affine_words)
            + words_for::<u64>(self.result_words())
            + 2 * words_for::<u64>(self.jobs * self.shape.jacobian_words)
            + self.bench_words();
        let rest = words_for::<u32>(self.spare_sets) + self.guide_words() + self.threads * thread;
        self.sets_words().saturating_add(self.chunk_words()).saturating_add(rest)
    }

    /// The working memory, with an allowance for alignment and for the plan's own small lists.
    pub(crate) fn bytes(&self) -> usize {
        let census = 48 * self.form.parts * self.form.bits;
        let lists = 2048
            + census
            + 64 * self.buffers * self.chunk_blocks
            + 1024 * (self.threads + 2 * (self.tiles.len() + self.spare_sets))
            + 192 * (self.windows.len() + self.tiles.len()) * (1 + self.jobs);
        self.words().saturating_mul(8).saturating_add(lists)
    }
}
