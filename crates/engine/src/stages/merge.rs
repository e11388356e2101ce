//! Adds up the buckets that several threads have filled for the same windows.
//!
//! Whichever buckets the points went to first, adding them all takes the same number of additions. So sharing a window
//! costs only copies, and the threads can share this work too, by runs of buckets.

use alloc::vec::Vec;

use super::batch::Origin;
use super::schedule::{Entry, Scheduler};
use super::terms::BLOCK_TERMS;
use super::tile::{Strip, Tile};

/// The strips of `tile`, in runs of at most `buckets` buckets, which is a power of two.
pub(crate) fn parts(tile: &Tile, buckets: usize) -> impl Iterator<Item = Vec<Strip>> {
    let cut = move |strip: Strip| {
        let width = strip.width.min(buckets.ilog2() as usize + 1);
        (0..strip.job_keys).step_by(buckets).map(move |base| Strip {
            base,
            width,
            job_keys: buckets.min(strip.job_keys),
            ..strip
        })
    };
    let mut strips = tile.strips.iter().copied().flat_map(cut).peekable();
    core::iter::from_fn(move || {
        let mut room = buckets;
        let mut fits = |strip: &Strip| room.checked_sub(strip.job_keys).inspect(|&left| room = left).is_some();
        Some(core::iter::from_fn(|| strips.next_if(&mut fits)).collect::<Vec<_>>()).filter(|part| !part.is_empty())
    })
}

/// Adds the buckets of `part` that `source` has, with the keys of `whole`, to those of `target`.
pub(crate) fn merge(target: &mut Scheduler<'_>, part: &Tile, source: &Scheduler<'_>, whole: &Tile) {
    let mut entries = [Entry::new(0, 0); BLOCK_TERMS];
    let theirs = whole.strips.iter().skip_while(|strip| strip.window != part.strips[0].window);
    for (own, theirs) in part.strips.iter().zip(theirs) {
        for start in (0..own.job_keys).step_by(BLOCK_TERMS) {
            let mut count = 0;
            for index in start..own.job_keys.min(start + BLOCK_TERMS) {
                let position = source.position(theirs.first_key + own.base + index);
                entries[count] = Entry::new((own.first_key + index) as u32, position.unwrap_or(0));
                count += usize::from(position.is_some());
            }
            target.feed(Origin::Table, &entries[..count], source.sums());
        }
    }
    target.drain(source.sums());
}
