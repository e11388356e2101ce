//! Shares the work among threads. The windows lie end to end, each as long as it is costly, and are cut into equal
//! tiles. Where a cut falls inside a window, each side takes some of the blocks of points, into buckets of its own.

use alloc::vec::Vec;
use core::ops::Range;

use super::digits::Window;
use super::luo_gong::BucketSet;
use super::method::Digits;
use super::reduce::{GAP_KEYS, line_keys};

/// Shares of the blocks are counted in this many parts.
const WHOLE: u32 = 1 << u16::BITS;

/// A tile's part of one window.
#[derive(Clone, Debug)]
pub(super) struct Strip {
    pub(super) window: Window,
    share: Range<u32>,
    pub(super) first_key: usize,
    /// The keys of one job.
    pub(super) buckets: usize,
}

impl Strip {
    /// Reversing the bits spreads each share evenly over the input, whose scalars may come sorted by length.
    pub(super) fn takes(&self, block: usize) -> bool {
        self.share.contains(&(block as u16).reverse_bits().into())
    }
}

/// One thread's work, and the layout of its keys: buckets, then the sums of their rows and columns or of their gaps, then results.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub(super) strips: Vec<Strip>,
    pub(super) first_line_key: usize,
    pub(super) first_result_key: usize,
    /// Each job has a result for each of these bits, which counts that power of two.
    pub(super) positions: Vec<u16>,
    pub(super) keys: usize,
}

impl Tile {
    fn new(mut strips: Vec<Strip>, digits: Digits, jobs: usize) -> Self {
        let (mut buckets, mut lines, mut positions) = (0, 0, Vec::new());
        for (index, strip) in strips.iter_mut().enumerate() {
            let Window { start, width } = strip.window;
            match digits {
                Digits::Buckets | Digits::LuoGong => {
                    let is_dense = digits == Digits::Buckets;
                    strip.first_key = buckets;
                    strip.buckets = if is_dense { strip.window.magnitudes() } else { BucketSet::capacity(width) };
                    buckets += jobs * strip.buckets;
                    lines += jobs * if is_dense { line_keys(strip.window) } else { GAP_KEYS };
                    positions.extend(start as u16..(start + width) as u16);
                }
                Digits::Straus => {
                    strip.first_key = index;
                    positions.push(start as u16);
                }
            }
        }
        let first_result_key = buckets + lines;
        Self {
            strips,
            first_line_key: buckets,
            first_result_key,
            keys: first_result_key + jobs * positions.len(),
            positions,
        }
    }
}

/// Cuts `windows`, with their costs, into at most `count` tiles.
pub(super) fn cut(windows: &[(Window, f32)], count: usize, digits: Digits, jobs: usize) -> Vec<Tile> {
    let each = windows.iter().map(|&(_, cost)| f64::from(cost)).sum::<f64>() / count as f64;
    // A sliver of a window is not worth a set of buckets.
    let sliver = each / 64.0;
    let (mut tiles, mut strips) = (Vec::with_capacity(count), Vec::with_capacity(windows.len()));
    let mut behind = 0.0;
    for &(window, cost) in windows {
        let (cost, mut from) = (f64::from(cost), 0);
        while from < WHOLE {
            let cut_at = (tiles.len() + 1) as f64 * each - behind;
            let is_last = tiles.len() + 1 == count;
            let to = if is_last || cut_at > cost - sliver {
                WHOLE
            } else {
                ((cut_at / cost * f64::from(WHOLE)) as u32).max(from + 1)
            };
            strips.push(Strip { window, share: from..to, first_key: 0, buckets: 0 });
            if !is_last && cut_at < cost + sliver {
                tiles.push(Tile::new(core::mem::take(&mut strips), digits, jobs));
            }
            from = to;
        }
        behind += cost;
    }
    if !strips.is_empty() {
        tiles.push(Tile::new(strips, digits, jobs));
    }
    tiles
}
