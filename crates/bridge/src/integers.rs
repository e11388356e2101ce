//! arkworks' scalars that are integers.

use core::ops::Range;

use msm_engine::Scalars;

/// Integers of any kind that arkworks sums with.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the variants are named after their types")]
pub enum Integers<'a, W> {
    /// As many words as the order has.
    Wide(&'a [W]),
    Bool(&'a [bool]),
    U8(&'a [u8]),
    U16(&'a [u16]),
    U32(&'a [u32]),
    U64(&'a [u64]),
}

/// What a library makes of a scalar `r − k` with `k < 2^64`. It shows only on points outside the subgroup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NearOrder {
    /// That integer.
    Exact,
    /// `−k`.
    Negative,
}

/// The first `count` integers, which are below the order.
pub(crate) struct Reader<'a, W> {
    integers: Integers<'a, W>,
    count: usize,
    order: &'a [u64],
    near_order: NearOrder,
}

impl<'a, W: AsRef<[u64]>> Reader<'a, W> {
    /// Reads as many as there are points. What arkworks makes of a larger integer depends on its windows, so this declines.
    pub(crate) fn new(
        integers: Integers<'a, W>,
        points: usize,
        order: &'a [u64],
        near_order: NearOrder,
    ) -> Option<Self> {
        let is_reduced =
            |wide: &W| wide.as_ref().len() == order.len() && wide.as_ref().iter().rev().lt(order.iter().rev());
        let count = match integers {
            Integers::Wide(all) => all.iter().take(points).all(is_reduced).then_some(all.len())?,
            Integers::Bool(all) => all.len(),
            Integers::U8(all) => all.len(),
            Integers::U16(all) => all.len(),
            Integers::U32(all) => all.len(),
            Integers::U64(all) => all.len(),
        };
        Some(Self { integers, count: count.min(points), order, near_order })
    }

    /// The `k` of a scalar that counts as `−k`. It is read as `k`, so its point must be negated.
    #[inline]
    pub(crate) fn negative(&self, index: usize) -> Option<u64> {
        let (NearOrder::Negative, Integers::Wide(all)) = (self.near_order, &self.integers) else { return None };
        let (integer, mut borrow) = (all[index].as_ref(), false);
        let mut difference = self.order.iter().zip(integer).map(|(&order, &word)| {
            let rest;
            (rest, borrow) = order.borrowing_sub(word, borrow);
            rest
        });
        difference.next().filter(|_| difference.all(|word| word == 0))
    }
}

impl<W: AsRef<[u64]> + Sync> Scalars for Reader<'_, W> {
    fn count(&self) -> usize {
        self.count
    }

    fn are_montgomery(&self) -> bool {
        false
    }

    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        out.fill(0);
        for (index, out) in range.zip(out.chunks_exact_mut(self.order.len())) {
            match self.integers {
                Integers::Wide(all) => match self.negative(index) {
                    Some(magnitude) => out[0] = magnitude,
                    None => out[..all[index].as_ref().len()].copy_from_slice(all[index].as_ref()),
                },
                Integers::Bool(all) => out[0] = all[index].into(),
                Integers::U8(all) => out[0] = all[index].into(),
                Integers::U16(all) => out[0] = all[index].into(),
                Integers::U32(all) => out[0] = all[index].into(),
                Integers::U64(all) => out[0] = all[index],
            }
        }
    }
}
