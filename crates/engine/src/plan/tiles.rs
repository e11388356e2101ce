//! Shares the work among threads. The windows lie end to end, each as long as it is costly, and are cut into equal
//! tiles. Where a cut falls inside a window, each side takes some of the blocks of points, into buckets of its own.

use alloc::vec::Vec;

use crate::stages::digits::Window;
use crate::stages::tile::{Buckets, Strip, Tile, WHOLE};

/// Cuts `windows`, with their costs, into at most `count` tiles.
pub(crate) fn cut(
    windows: &[(Window, f32)],
    count: usize,
    buckets_of: &dyn Fn(Window) -> Option<Buckets>,
    jobs: usize,
) -> Vec<Tile> {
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
            strips.push(Strip { window, share: from..to, first_key: 0, job_keys: 0 });
            if !is_last && cut_at < cost + sliver {
                tiles.push(Tile::new(core::mem::take(&mut strips), buckets_of, jobs));
            }
            from = to;
        }
        behind += cost;
    }
    if !strips.is_empty() {
        tiles.push(Tile::new(strips, buckets_of, jobs));
    }
    tiles
}
