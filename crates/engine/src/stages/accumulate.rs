//! Turns the terms of some blocks into the entries of a tile's windows.

use bytemuck::Zeroable;

use super::digits::{Routing, Window};
use super::recipe::{Digits, Guide};
use super::schedule::Entry;
use super::terms::Terms;
use super::tile::Tile;

/// Where the digits find their points.
#[derive(Clone, Copy)]
pub(crate) struct Router<'a> {
    pub(crate) digits: &'a dyn Digits,
    pub(crate) guide: Guide<'a>,
    /// The words from one multiple of a point to the next.
    pub(crate) multiple_stride: usize,
    /// A shifted copy of the points takes the digits that are `shift` bits higher into the same buckets.
    pub(crate) copies: usize,
    pub(crate) shift: usize,
    pub(crate) copy_words: usize,
}

impl Router<'_> {
    /// A block goes to all windows in turn, with one of its copies. Its points are then read from the cache, and the
    /// keys of a batch are as widely spread as they can be, so few of them meet.
    pub(crate) fn route<'t>(
        self,
        tile: &Tile,
        blocks: impl Iterator<Item = (&'t Terms<'t>, usize)>,
        take: &mut dyn FnMut(&[Entry]),
    ) {
        let mut entries = Zeroable::zeroed();
        for (terms, copy) in blocks {
            for strip in &tile.strips {
                let start = strip.window.start + copy * self.shift;
                let Some(width @ 1..) = terms.bits.checked_sub(start) else { break };
                let routing = Routing {
                    first_key: strip.first_key as u32,
                    job_keys: strip.job_keys as u32,
                    key_mask: 0,
                    multiple_stride: self.multiple_stride as u32,
                    copy_offset: (copy * self.copy_words) as u32,
                };
                let window = Window { start, width: width.min(strip.window.width) };
                self.digits.route(self.guide, terms, window, routing, &mut entries);
                take(&entries[..terms.count]);
            }
        }
    }
}
