//! Straus's method: a digit picks a multiple of its point, and all the points of a window go to one sum.

use core::ops::RangeInclusive;

use super::buckets::BUCKETS;
use super::digits::{self, Routing, Window};
use super::recipe::{Digits, Guide, Recipe};
use super::schedule::Entry;
use super::terms::{BLOCK_TERMS, Terms};
use super::tile::Buckets;
use crate::method::Method;

pub(crate) const STRAUS: Recipe = Recipe { name: Method::Straus, digits: &Multiples, ..BUCKETS };

struct Multiples;

impl Digits for Multiples {
    fn widths(&self) -> RangeInclusive<u8> {
        1..=8
    }

    fn multiples(&self, width: usize) -> usize {
        1 << (width - 1)
    }

    fn buckets(&self, _: Window, _: usize) -> Option<Buckets> {
        None
    }

    fn route(
        &self,
        _: Guide<'_>,
        terms: &Terms<'_>,
        window: Window,
        routing: Routing,
        entries: &mut [Entry; BLOCK_TERMS],
    ) {
        digits::route(terms, window, routing, entries);
    }
}
