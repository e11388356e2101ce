//! Sends the digits of a tile's windows to its sums.

use msm_curves::NEGATE;

use super::batch::Origin;
use super::digits;
use super::plan::Plan;
use super::scalars::{BLOCK_TERMS, Terms};
use super::schedule::{SKIP, Scheduler};
use super::tiles::Tile;
use crate::Method;

/// A chunk of the input, loaded.
pub(super) struct Chunk<'a> {
    pub(super) blocks: &'a [Terms<'a>],
    /// How many blocks came before.
    pub(super) first_block: usize,
    pub(super) table: &'a [u64],
}

/// Enough keys side by side that few points of a batch meet, as a multiple of the batch size.
const SPREAD: usize = 8;

pub(super) fn accumulate(
    scheduler: &mut Scheduler<'_>,
    plan: &Plan,
    tile: &Tile,
    chunk: &Chunk<'_>,
) {
    let (mut keys, mut sources) = ([0; BLOCK_TERMS], [0; BLOCK_TERMS]);
    let mut strips = &tile.strips[..];
    // Each pass takes as few windows as make `SPREAD`, so that their sums stay in the cache.
    while let [first, ..] = strips {
        let end_key = first.first_key + SPREAD * scheduler.batch_size();
        let pass = strips
            .split_off(..strips.partition_point(|strip| strip.first_key < end_key))
            .unwrap_or_default();
        for (number, terms) in chunk.blocks.iter().enumerate() {
            for strip in pass.iter().filter(|strip| {
                strip.window.start < terms.bits && strip.takes(chunk.first_block + number)
            }) {
                let first_key = strip.first_key as u32;
                let key = |magnitude: u32, offset: u32| {
                    if magnitude == 0 { SKIP } else { first_key + offset }
                };
                match plan.method {
                    // The greatest magnitude takes the place of zero.
                    Method::Buckets => {
                        digits::for_each(terms, strip.window, |index, magnitude, sign| {
                            let bits = strip.window.width - 1;
                            keys[index] = key(
                                magnitude,
                                terms.jobs[index] << bits | magnitude & ((1 << bits) - 1),
                            );
                            sources[index] = terms.sources[index] | (sign * NEGATE);
                        })
                    }
                    Method::Straus => {
                        digits::for_each(terms, strip.window, |index, magnitude, sign| {
                            let multiple =
                                magnitude.saturating_sub(1) * plan.shape.stored_words as u32;
                            keys[index] =
                                key(magnitude, terms.jobs[index] * tile.strips.len() as u32);
                            sources[index] = (terms.sources[index] + multiple) | (sign * NEGATE);
                        })
                    }
                }
                scheduler.feed(
                    Origin::Table,
                    &keys[..terms.count],
                    &sources[..terms.count],
                    chunk.table,
                );
            }
        }
    }
    scheduler.drain(chunk.table);
}
