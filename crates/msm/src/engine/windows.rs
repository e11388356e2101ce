//! Cuts the scalars into windows.

use alloc::vec::Vec;

use super::cost::{Load, time};
use super::digits::Window;
use super::method::Digits;

/// Windows of `width` bits. Luo and Gong's all have one bucket set, so their last is as wide as the others, and they
/// leave room for a carry out of the longest term.
pub(super) fn fixed(load: &Load<'_>, digits: Digits, width: usize) -> Vec<Window> {
    let end = match digits {
        Digits::LuoGong => load.layout.map_or(load.form.bits.next_multiple_of(width), |layout| layout.shift),
        _ => load.lengths.bound,
    };
    (0..end).step_by(width).map(|start| Window { start, width: width.min(end - start) }).collect()
}

/// The cheapest windows of at most `widest` bits.
pub(super) fn cheapest(load: &Load<'_>, digits: Digits, widest: usize, threads: usize) -> Vec<Window> {
    if digits == Digits::LuoGong {
        let cost = |width: usize| {
            let window = load.window(digits, Window { start: 0, width });
            time([(window, load.lengths.bound.div_ceil(width))].into_iter(), threads)
        };
        let widths = usize::from(*digits.widths().start())..=widest;
        return fixed(load, digits, widths.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(widest));
    }
    // Each class of lengths gets its own windows, so that the bits above short scalars have few buckets.
    let (mut windows, mut start) = (Vec::new(), 0);
    while start < load.lengths.bound {
        let end = load.lengths.end_of_class(start);
        let cost = |count: usize| {
            let (width, wider) = ((end - start) / count, (end - start) % count);
            let kinds = [(width, count - wider), (width + 1, wider)].into_iter().filter(|&(_, count)| count > 0);
            let costs = kinds.map(|(width, count)| (load.window(digits, Window { start, width }), count));
            load.multiples(digits, width + wider.min(1)) / threads as f32 + time(costs, threads)
        };
        // Wider windows than this have mostly empty buckets.
        let useful = match digits {
            Digits::Straus => widest,
            _ => (load.lengths.reaching(start) as usize / load.jobs).max(8).ilog2() as usize + 3,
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
