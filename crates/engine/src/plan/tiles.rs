//! Groups the windows into tiles, each of which a thread can work on by itself.

use alloc::vec::Vec;

use crate::stages::digits::Window;
use crate::stages::tile::Strip;

/// Cuts `windows`, with their costs, into at most `count` runs of about equal cost. Each comes with its cost.
pub(crate) fn cut(windows: &[(Window, f32)], count: usize) -> Vec<(Vec<Strip>, f32)> {
    let mut left: f32 = windows.iter().map(|&(_, cost)| cost).sum();
    let mut runs: Vec<(Vec<Strip>, f32)> = Vec::with_capacity(count.min(windows.len()));
    for (index, &(window, cost)) in windows.iter().enumerate() {
        let unopened = count - runs.len();
        let is_full = |&(_, held): &(_, f32)| held + cost / 2.0 > (held + left) / (unopened + 1) as f32;
        if runs.last().is_none_or(|run| unopened > 0 && (is_full(run) || windows.len() - index <= unopened)) {
            runs.push((Vec::with_capacity(windows.len().div_ceil(count)), 0.0));
        }
        let (strips, held) = runs.last_mut().expect("a run is open");
        strips.push(Strip::whole(window));
        (*held, left) = (*held + cost, left - cost);
    }
    runs
}
