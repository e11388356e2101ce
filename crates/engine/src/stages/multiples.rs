//! The first multiples of each point, side by side.

use super::batch::{Origin, Pending};

/// Fills in the multiples 2 to `count` after the point at each of `positions`.
/// Each round doubles how many there are, with at most `batch` additions to an inversion.
pub(crate) fn fill(
    pending: &mut Pending<'_>,
    batch: usize,
    table: &mut [u64],
    positions: impl Iterator<Item = usize> + Clone,
    count: usize,
    stride: usize,
) {
    for known in (0..count.next_power_of_two().ilog2()).map(|round| 1 << round) {
        for position in positions.clone() {
            let multiple = |factor: usize| (position + (factor - 1) * stride) as u32;
            for factor in 1..=known.min(count - known) {
                if pending.additions() == batch {
                    pending.advance(table, &[]);
                }
                let lists = pending.lists(Origin::Sums);
                lists.copies.extend([(multiple(known + factor), multiple(known))].into_iter());
                lists.additions.extend([(multiple(known + factor), multiple(factor))].into_iter());
            }
        }
        pending.advance(table, &[]);
    }
    pending.flush(table, &[]);
}
