//! Chains of doublings and additions, side by side.
//!
//! A chain computes a sum of a few products by sliding windows, from the odd multiples of its *bases*. Each batch takes
//! the next step of every chain, whichever kind it is. So the batches are full, and there are no more of them than the
//! longest chain has steps.

use msm_curves::kernel::{Kernel, NEGATE, Shape, Strided};
use msm_curves::scalars::ScalarForm;

use crate::memory::{cut, words_for};
use crate::stages::batch::{Origin, Pending};
use crate::stages::sliding;

/// A step is one of these, or else twice the place of a multiple among those of the chain's bases, with [`NEGATE`].
const DOUBLE: u8 = u8::MAX;
const IDLE: u8 = u8::MAX - 1;

/// The sizes of [`Chains`].
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) form: ScalarForm,
    /// The most chains, which is also the most bases.
    pub(super) chains: usize,
    /// The most products in a chain.
    pub(super) terms: usize,
    pub(super) sums: usize,
}

impl Room {
    /// The width with the fewest additions, those for the multiples included.
    fn width(self) -> usize {
        if self.terms * self.form.bits > 160 { 5 } else { 4 }
    }

    /// A base and its image each have their odd multiples, and then the double that leads from one to the next.
    fn multiples(self) -> usize {
        (1 << (self.width() - 2)) + 1
    }

    fn digits(self) -> usize {
        self.terms * self.form.parts * sliding::most_digits(self.form.bits, self.width())
    }

    /// The most steps of a chain.
    pub(super) fn steps(self) -> usize {
        self.form.bits + self.digits() + 1
    }

    pub(super) fn words(self, shape: &Shape) -> usize {
        let points = [self.chains * self.form.parts * self.multiples(), self.sums];
        points.map(|count| words_for::<u64>(count * shape.sum_words)).iter().sum::<usize>()
            + words_for::<u8>(self.steps() * self.chains)
            + words_for::<u32>(self.digits())
            + words_for::<Chain>(self.chains)
            + 2 * words_for::<[u32; 2]>(self.chains)
            + Pending::words(self.chains, shape)
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Chain {
    /// The positions of its sum, and of its first base.
    target: u32,
    base: u32,
    /// The multiple that it starts from, and the number of steps after that.
    first: u32,
    steps: u32,
}

/// `target = first + second`, or `first − second` if the flag is set. The numbers count points.
pub(super) type Addition = ([usize; 3], bool);

pub(super) struct Chains<'a> {
    kernel: &'a dyn Kernel,
    room: Room,
    /// The words of a stored point, and of a canonical one.
    stored: usize,
    affine: usize,
    table: &'a mut [u64],
    sums: &'a mut [u64],
    /// A row for each step, the last one first, with a column for each chain. Between runs it has only `DOUBLE`.
    steps: &'a mut [u8],
    digits: &'a mut [u32],
    chains: &'a mut [Chain],
    count: usize,
    moves: [&'a mut [[u32; 2]]; 2],
    pending: Pending<'a>,
}

impl<'a> Chains<'a> {
    pub(super) fn new(memory: &mut &'a mut [u64], kernel: &'a dyn Kernel, room: Room) -> Self {
        let Shape { sum_words: stored, affine_words: affine, .. } = kernel.shape();
        let steps = cut(memory, room.steps() * room.chains);
        steps.fill(DOUBLE);
        Self {
            table: cut(memory, room.chains * room.form.parts * room.multiples() * stored),
            sums: cut(memory, room.sums * stored),
            digits: cut(memory, room.digits()),
            chains: cut(memory, room.chains),
            moves: [(); 2].map(|()| cut(memory, room.chains)),
            pending: Pending::new(memory, room.chains, kernel),
            count: 0,
            kernel,
            room,
            stored,
            affine,
            steps,
        }
    }

    /// Computes the multiples of packed canonical points.
    fn set_bases(&mut self, points: &[u64]) {
        let (count, parts, multiples) = (points.len() / self.affine, self.room.form.parts, self.room.multiples());
        let table = Strided { words: &mut *self.table, stride: parts * multiples * self.stored };
        let image = (parts == 2).then_some(multiples * self.stored);
        self.kernel.import(count, Strided { words: points, stride: self.affine }, table, image);
        let twice = multiples - 1;
        for places in core::iter::once([twice, 0, 0]).chain((1..twice).map(|odd| [odd, odd - 1, twice])) {
            let additions = (0..count * parts).map(|part| (places.map(|place| part * multiples + place), false));
            add_all(&mut self.pending, self.room.chains, self.table, self.stored, additions);
        }
    }

    /// Makes packed canonical points the sums from `first` on.
    pub(super) fn set_sums(&mut self, first: usize, points: &[u64]) {
        let sums = Strided { words: &mut self.sums[first * self.stored..], stride: self.stored };
        self.kernel.import(points.len() / self.affine, Strided { words: points, stride: self.affine }, sums, None);
    }

    /// Fills `out` with the sums from `first` on, in canonical form.
    pub(super) fn export(&self, first: usize, out: &mut [u64]) {
        let sums = Strided { words: &self.sums[first * self.stored..], stride: self.stored };
        self.kernel.export(out.len() / self.affine, sums, Strided { words: out, stride: self.affine });
    }

    /// Additions among the sums. No target is any addition's `first` or `second`.
    pub(super) fn add(&mut self, additions: impl Iterator<Item = Addition>) {
        add_all(&mut self.pending, self.room.chains, self.sums, self.stored, additions);
    }

    /// Plans a chain that replaces the sum `target` by the products of the bases from `base` on with these recoded
    /// `scalars`.
    pub(super) fn push(&mut self, target: usize, base: usize, scalars: &[u64]) {
        let (form, multiples, mut count) = (self.room.form, self.room.multiples(), 0);
        for (number, part) in scalars.chunks(form.words).enumerate() {
            sliding::each_digit(part, self.room.width(), |position, value| {
                let place = number * multiples + usize::from(value.unsigned_abs() / 2);
                self.digits[count] = (position << 8 | place << 1) as u32 | (u32::from(value < 0) * NEGATE);
                count += 1;
            });
        }
        let digits = &mut self.digits[..count];
        digits.sort_unstable();
        let mut chain = Chain {
            target: (target * self.stored) as u32,
            base: (base * form.parts * multiples * self.stored) as u32,
            first: 0,
            steps: 0,
        };
        let Some((&top, rest)) = digits.split_last() else {
            return self.sums[chain.target as usize..][..self.stored].fill(0);
        };
        // After a digit come as many doublings as its position, and the additions of the lower digits.
        for (lower, &digit) in rest.iter().enumerate() {
            self.steps[((digit >> 8) as usize + lower) * self.room.chains + self.count] = digit as u8;
        }
        chain.steps = (top >> 8) + rest.len() as u32;
        chain.first = source(chain, top as u8, self.stored);
        self.chains[self.count] = chain;
        self.count += 1;
    }

    /// Runs the chains that have been planned, on these packed canonical bases.
    pub(super) fn run(&mut self, bases: &[u64]) {
        self.set_bases(bases);
        let (chains, columns) = (&self.chains[..core::mem::take(&mut self.count)], self.room.chains);
        self.pending.lists(Origin::Table).copies.extend(chains.iter().map(|chain| (chain.target, chain.first)));
        let longest = chains.iter().map(|chain| chain.steps as usize).max().unwrap_or(0);
        for (column, chain) in chains.iter().enumerate() {
            (chain.steps as usize..longest).for_each(|row| self.steps[row * columns + column] = IDLE);
        }
        for row in self.steps.chunks_mut(columns).take(longest).rev() {
            // Each step is written to both lists and kept by one, so that no branch depends on the scalars.
            let ([doublings, additions], mut doubled, mut added) = (&mut self.moves, 0, 0);
            for (&step, &chain) in row.iter().zip(chains) {
                doublings[doubled] = [chain.target; 2];
                additions[added] = [chain.target, source(chain, step, self.stored)];
                doubled += usize::from(step == DOUBLE);
                added += usize::from(step < IDLE);
            }
            row.fill(DOUBLE);
            for (origin, moves) in [(Origin::Sums, &doublings[..doubled]), (Origin::Table, &additions[..added])] {
                self.pending.lists(origin).additions.extend(moves.iter().map(|&pair| pair.into()));
            }
            self.pending.advance(self.sums, self.table);
        }
        self.pending.flush(self.sums, self.table);
    }
}

/// The signed position in the table of the multiple that `step` adds.
#[inline(always)]
fn source(chain: Chain, step: u8, stored: usize) -> u32 {
    (chain.base + u32::from(step >> 1) * stored as u32) | u32::from(step) & NEGATE
}

fn add_all(
    pending: &mut Pending<'_>,
    batch: usize,
    points: &mut [u64],
    stored: usize,
    additions: impl Iterator<Item = Addition>,
) {
    for (places, subtracts) in additions {
        if pending.additions() == batch {
            pending.advance(points, &[]);
        }
        let ([target, first, second], lists) =
            (places.map(|place| (place * stored) as u32), pending.lists(Origin::Sums));
        lists.copies.extend([(target, first)].into_iter());
        lists.additions.extend([(target, second | (u32::from(subtracts) * NEGATE))].into_iter());
    }
    pending.flush(points, &[]);
}
