//! Sends the digits of a tile's windows to its sums.

use bytemuck::Zeroable;

use super::batch::Origin;
use super::digits::{self, Routing};
use super::plan::Plan;
use super::scalars::Terms;
use super::schedule::Scheduler;
use super::tiles::{Strip, Tile};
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
    let mut entries = Zeroable::zeroed();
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
                digits::route(terms, strip.window, routing(plan, tile, strip), &mut entries);
                scheduler.feed(Origin::Table, &entries[..terms.count], chunk.table);
            }
        }
    }
    scheduler.drain(chunk.table);
}

fn routing(plan: &Plan, tile: &Tile, strip: &Strip) -> Routing {
    let (first_key, buckets) = (strip.first_key as u32, strip.window.magnitudes() as u32);
    match plan.method {
        // The greatest magnitude takes the bucket of zero.
        Method::Buckets => {
            Routing { first_key, job_keys: buckets, key_mask: buckets - 1, multiple_stride: 0 }
        }
        Method::Straus => Routing {
            first_key,
            job_keys: tile.strips.len() as u32,
            key_mask: 0,
            multiple_stride: plan.shape.stored_words as u32,
        },
    }
}
