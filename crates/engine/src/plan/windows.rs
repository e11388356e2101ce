//! Cuts the scalars into windows.

use alloc::vec::Vec;

use super::cost::{Load, time};
use crate::stages::digits::Window;
use crate::stages::recipe::Digits;

/// Windows of `width` bits.
pub(crate) fn fixed(load: &Load<'_>, digits: &dyn Digits, width: usize) -> Vec<Window> {
    let end = match digits.is_uniform() {
        true => load.layout.map_or(load.form.bits.next_multiple_of(width), |layout| layout.shift),
        false => load.lengths.bound(),
    };
    (0..end).step_by(width).map(|start| Window { start, width: width.min(end - start) }).collect()
}

/// The cheapest windows of at most `widest` bits.
pub(crate) fn cheapest(load: &Load<'_>, digits: &dyn Digits, widest: usize, threads: usize) -> Vec<Window> {
    if digits.is_uniform() {
        let cost = |width: usize| {
            let window = load.window(digits, Window { start: 0, width });
            time([(window, load.lengths.bound().div_ceil(width))].into_iter(), threads)
        };
        let widths = usize::from(*digits.widths().start())..=widest;
        return fixed(load, digits, widths.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(widest));
    }
    // Each class of lengths gets its own windows, so that the bits above short scalars have few buckets.
    let (mut windows, mut start) = (Vec::new(), 0);
    while start < load.lengths.bound() {
        let end = load.lengths.end_of_class(start);
        let cost = |count: usize| {
            let (width, wider) = ((end - start) / count, (end - start) % count);
            let kinds = [(width, count - wider), (width + 1, wider)].into_iter().filter(|&(_, count)| count > 0);
            let costs = kinds.map(|(width, count)| (load.window(digits, Window { start, width }), count));
            load.multiples(digits, width + wider.min(1)) / threads as f32 + time(costs, threads)
        };
        // Wider windows than this have mostly empty buckets.
        let useful = match digits.has_buckets() {
            false => widest,
            true => (load.lengths.reaching(start) as usize / load.jobs).max(8).ilog2() as usize + 3,
        };
        let counts = (1..=widest.min(useful)).map(|width| (end - start).div_ceil(width));
        let best = counts.map(|count| (cost(count), count)).min_by(|a, b| a.0.total_cmp(&b.0));
        windows.extend(even(start, end, best.map_or(end - start, |(_, count)| count)));
        start = end;
    }
    windows
}

/// `count` windows over `start..end` whose widths differ by at most one.
fn even(start: usize, end: usize, count: usize) -> impl Iterator<Item = Window> {
    let edge = move |index: usize| start + (end - start) * index / count;
    (0..count).map(move |index| Window { start: edge(index), width: edge(index + 1) - edge(index) })
}
