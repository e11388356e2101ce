//! Sends the digits of a tile's windows to its sums.

use bytemuck::Zeroable;

use super::batch::Origin;
use super::chunk::Chunk;
use super::digits::{self, Routing};
use super::plan::Plan;
use super::schedule::Scheduler;
use super::tiles::{Strip, Tile};
use crate::Method;

/// Each block goes to all windows in turn. Its points are then read from the cache, and the keys of a batch are as
/// widely spread as they can be, so few of them meet.
pub(super) fn accumulate(scheduler: &mut Scheduler<'_>, plan: &Plan, tile: &Tile, chunk: &Chunk<'_>) {
    let mut entries = Zeroable::zeroed();
    for (number, terms) in chunk.blocks() {
        for strip in tile.strips.iter().filter(|strip| strip.window.start < terms.bits && strip.takes(number)) {
            digits::route(terms, strip.window, routing(plan, tile, strip), &mut entries);
            scheduler.feed(Origin::Table, &entries[..terms.count], chunk.table);
        }
    }
    scheduler.drain(chunk.table);
}

fn routing(plan: &Plan, tile: &Tile, strip: &Strip) -> Routing {
    let (first_key, buckets) = (strip.first_key as u32, strip.window.magnitudes() as u32);
    match plan.method {
        // The greatest magnitude takes the bucket of zero.
        Method::Buckets => Routing { first_key, job_keys: buckets, key_mask: buckets - 1, multiple_stride: 0 },
        Method::Straus => Routing {
            first_key,
            job_keys: tile.strips.len() as u32,
            key_mask: 0,
            multiple_stride: plan.shape.stored_words as u32,
        },
    }
}
