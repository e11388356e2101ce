//! Chooses the method, the windows and the tiles. A plan depends on nothing but its arguments.

use alloc::vec::Vec;

use msm_curves::kernel::Shape;
use msm_curves::scalars::ScalarForm;

use super::cost::{Load, time};
use super::layout::Layout;
use super::{tiles, windows};
use crate::error::Error;
use crate::input::BLOCK_POINTS;
use crate::memory::{Overhead, words_for};
use crate::stages::digits::Window;
use crate::stages::recipe::Recipe;
use crate::stages::schedule::{Capacity, Entry};
use crate::stages::terms::{BLOCK_TERMS, Staging, Terms};
use crate::stages::tile::Tile;

/// The kernel's working memory and the points of a batch should fit the second-level cache.
const BATCH_BYTES: usize = 400 << 10;
/// The blocks in a chunk, for each thread.
const CHUNK_BLOCKS: usize = 32;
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
        let unlimited = (stored_width.unwrap_or(most_width.into()), usize::MAX, usize::MAX);
        let (mut widest, mut most_blocks, mut most_batch) = unlimited;
        let mut least = usize::MAX;
        loop {
            let windows = match fixed_width {
                Some(width) => windows::fixed(load, digits, width),
                None => windows::cheapest(load, digits, widest, threads),
            };
            let mut plan = Self::with_windows(load, points, recipe, windows, threads);
            (plan.chunk_blocks, plan.batch) = (plan.chunk_blocks.min(most_blocks), plan.batch.min(most_batch));
            let chunk = plan.chunk_words();
            let largest_tile = plan.tiles.iter().map(|tile| plan.tile_words(tile)).max().unwrap_or(0);
            let bytes = plan.bytes().saturating_add(limits.overhead.bytes(plan.tiles.len()));
            if bytes <= limits.bytes && chunk.max(largest_tile) <= MOST_WORDS {
                return Ok(plan);
            }
            least = least.min(bytes);

            let width = plan.widest();
            let buckets = plan
                .tiles
                .iter()
                .map(|tile| tile.first_result_key.saturating_mul(plan.shape.sum_words))
                .fold(0, usize::saturating_add);
            let batches = plan.tiles.len() * (plan.capacity(0).words(&plan.shape) + plan.waiting_room());
            let can_narrow = fixed_width.is_none() && width > usize::from(narrowest).max(2);
            let savings = [
                if plan.chunk_blocks > 1 { chunk } else { 0 },
                if can_narrow { buckets.max(1) } else { 0 },
                if plan.batch > 16 { batches / 2 } else { 0 },
            ];
            match savings.iter().enumerate().max_by_key(|&(_, words)| words) {
                Some((0, 1..)) => most_blocks = plan.chunk_blocks / 2,
                Some((1, 1..)) => widest = width - 1,
                Some((_, 1..)) => most_batch = (plan.batch / 2).max(16),
                _ if threads > 1 => (threads, (widest, most_blocks, most_batch)) = (threads / 2, unlimited),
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
        let weighted: Vec<_> = windows.iter().map(|&window| (window, load.window(digits, window).shared)).collect();
        let tiles = tiles::cut(&weighted, threads, &|window| digits.buckets(window, load.form.bits), load.jobs);
        let entries = windows.len() as f32 * load.lengths.reaching(0) / tiles.len() as f32;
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
            tiles,
            cost: 0.0,
        };
        plan.multiples = load.layout.map_or(digits.multiples(plan.widest()), |layout| layout.multiples());
        // One thread keeps its table in the cache. Several wait for each other after every chunk, and share out its blocks.
        let best_blocks = match (plan.tiles.len(), digits.has_buckets()) {
            (1, false) if load.layout.is_none() => 1,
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
    pub(crate) fn cost_of(&self, load: &Load<'_>) -> f32 {
        let (threads, digits) = (self.tiles.len(), self.recipe.digits);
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

    /// The canonical forms of a tile's results before and after they are combined.
    pub(crate) fn result_words(&self, tile: &Tile) -> [usize; 2] {
        [self.jobs * tile.positions.len() * self.shape.result_words, self.jobs * self.shape.jacobian_words]
    }

    fn tile_words(&self, tile: &Tile) -> usize {
        let results: usize = self.result_words(tile).map(words_for::<u64>).iter().sum();
        let staging = Staging::words(self.block_points, self.form, self.shape.affine_words);
        self.capacity(tile.keys)
            .words(&self.shape)
            .saturating_add(staging + results + words_for::<Entry>(self.waiting_room()))
    }

    /// The working memory.
    pub(crate) fn words(&self) -> usize {
        self.tiles
            .iter()
            .map(|tile| self.tile_words(tile))
            .fold(self.chunk_words().saturating_add(self.guide_words()), usize::saturating_add)
    }

    /// The working memory, with an allowance for alignment and for the plan's own small lists.
    pub(crate) fn bytes(&self) -> usize {
        let census = 48 * self.form.parts * self.form.bits;
        let lists = 2048
            + census
            + 64 * self.buffers * self.chunk_blocks
            + 768 * self.tiles.len()
            + 192 * (self.windows.len() + self.tiles.len()) * (1 + self.jobs);
        self.words().saturating_mul(8).saturating_add(lists)
    }
}

#[cfg(test)]
mod tests {
    use super::super::lengths::Lengths;
    use super::*;
    use crate::stages::{buckets::BUCKETS, tile::Strip};

    /// BLS12-377 G1 with IFMA.
    const SHAPE: Shape = Shape {
        lanes: 16,
        table_words: 16,
        sum_words: 16,
        affine_words: 12,
        result_words: 12,
        jacobian_words: 18,
        work_words: 17,
        product_cost: 4.0,
        addition_cost: 27.0,
        merge_cost: 27.0,
        batch_cost: 1500.0,
    };

    /// Counts what each tile is really given: its blocks of each window, and the buckets that it has to reduce.
    #[test]
    fn tiles_are_balanced_for_any_number_of_threads() {
        let form = ScalarForm { parts: 2, words: 2, bits: 128 };
        for (points, threads) in
            [1 << 18, 3_000_000].into_iter().flat_map(|n| [3, 12, 64, 256].map(|threads| (n, threads)))
        {
            let lengths = Lengths::uniform(2 * points, form.bits);
            let load =
                Load { shape: &SHAPE, form, combine_product_cost: 20.0, lengths: &lengths, jobs: 1, layout: None };
            let plan = Plan::new(
                &load,
                points,
                &Limits { recipes: &[BUCKETS], width: None, threads, bytes: usize::MAX, overhead: Overhead::default() },
            )
            .unwrap();
            let blocks = points.div_ceil(BLOCK_POINTS);
            let taken = |strip: &Strip| (0..blocks).filter(|&block| strip.takes(block)).count();
            let additions =
                |tile: &Tile| tile.strips.iter().map(|strip| taken(strip) * BLOCK_TERMS + strip.job_keys).sum();
            let work: Vec<usize> = plan.tiles.iter().map(additions).collect();
            let (mean, most) = (work.iter().sum::<usize>() / threads, work.iter().max().unwrap());
            assert!(work.len() == threads && most * 100 <= mean * 110, "{points} points, {threads} threads: {work:?}");
            let all_taken: usize = plan.tiles.iter().flat_map(|tile| &tile.strips).map(taken).sum();
            assert_eq!(all_taken, blocks * plan.windows.len());
        }
    }
}
