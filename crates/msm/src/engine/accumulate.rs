//! Sends the digits of a tile's windows to its sums.

use bytemuck::Zeroable;

use super::batch::Origin;
use super::chunk::Chunk;
use super::digits::{self, Routing, Window};
use super::luo_gong::BucketSet;
use super::method::Digits;
use super::plan::Plan;
use super::schedule::Scheduler;
use super::tiles::{Strip, Tile};

/// Each block goes to all windows in turn. Its points are then read from the cache, and the keys of a batch are as
/// widely spread as they can be, so few of them meet.
///
/// A shifted copy of the points takes the digits that many bits higher into the same buckets.
pub(super) fn accumulate(
    scheduler: &mut Scheduler<'_>,
    plan: &Plan,
    tile: &Tile,
    chunk: &Chunk<'_>,
    table: &[u64],
    set: Option<BucketSet<'_>>,
) {
    let mut entries = Zeroable::zeroed();
    let (copies, shift, copy_words) =
        plan.layout.map_or((1, 0, 0), |layout| (layout.copies, layout.shift, layout.copy_words()));
    for (number, terms) in chunk.blocks() {
        for copy in 0..copies {
            for strip in tile.strips.iter().filter(|strip| strip.takes(number + copy)) {
                let start = strip.window.start + copy * shift;
                let Some(width @ 1..) = terms.bits.checked_sub(start) else { break };
                let window = Window { start, width: width.min(strip.window.width) };
                let routing = routing(plan, tile, strip, (copy * copy_words) as u32);
                match set {
                    Some(set) => set.route(terms, window, routing, &mut entries),
                    None => digits::route(terms, window, routing, &mut entries),
                }
                scheduler.feed(Origin::Table, &entries[..terms.count], table);
            }
        }
    }
    scheduler.drain(table);
}

fn routing(plan: &Plan, tile: &Tile, strip: &Strip, copy_offset: u32) -> Routing {
    let (first_key, buckets) = (strip.first_key as u32, strip.buckets as u32);
    let multiple_stride = plan.shape.table_words as u32;
    let routing = Routing { first_key, job_keys: buckets, key_mask: 0, multiple_stride, copy_offset };
    match plan.method.digits() {
        // The greatest magnitude takes the bucket of zero.
        Digits::Buckets => Routing { key_mask: buckets - 1, multiple_stride: 0, ..routing },
        Digits::Straus => Routing { job_keys: tile.strips.len() as u32, ..routing },
        Digits::LuoGong => routing,
    }
}
