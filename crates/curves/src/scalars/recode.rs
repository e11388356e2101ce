//! Turns scalars into the signed integers that multiply the points.

use msm_field::{Modulus, words};

use crate::glv::Lattice;

/// A negative is *short* if it has at least this many bits fewer than the order.
pub(super) const SHORTER_BY: usize = 34;

/// Which integers stand for a scalar `s` below the order `r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recoding {
    /// `s` itself, which is right for every point of the curve.
    Exact,
    /// `s − r` where that is short, and otherwise `s`.
    ShortNegatives,
    /// 1 where [`ShortNegatives`](Self::ShortNegatives) has taken `s − r`, and otherwise 0. The exact sum is that one
    /// plus `r` times this one.
    Corrections,
    /// Whichever of `s` and `s − r` is nearer to zero. It is right only in the subgroup.
    Nearest,
    /// The two halves of GLV. They are right only in the subgroup.
    Split(&'static Lattice),
}

/// A scalar becomes one signed integer, or two if it is split: the first multiplies the point and the second its
/// image. Each of these *parts* is in two's complement, lowest word first.
#[derive(Clone, Copy, Debug)]
pub struct ScalarForm {
    /// 1 or 2.
    pub parts: usize,
    /// The length of a part.
    pub words: usize,
    /// The most bits that a part needs, with its sign.
    pub bits: usize,
}

impl Recoding {
    /// The form of the scalars of this order.
    pub fn form(self, order: &[u64]) -> ScalarForm {
        let (parts, bits) = match self {
            Self::Split(lattice) => {
                return ScalarForm { parts: 2, words: lattice.bits.div_ceil(64), bits: lattice.bits };
            }
            Self::Nearest => (1, words::bit_length(order)),
            _ => (1, words::bit_length(order) + 1),
        };
        ScalarForm { parts, words: bits.div_ceil(64).max(order.len()), bits }
    }
}

/// How scalars are given.
#[derive(Clone, Copy)]
pub(super) struct Source<'a, const N: usize> {
    pub(super) order: &'a Modulus<N>,
    pub(super) is_montgomery: bool,
    one: [u64; N],
}

impl<'a, const N: usize> Source<'a, N> {
    pub(super) fn new(order: &'a Modulus<N>, montgomery_one: Option<[u64; N]>) -> Self {
        let one = montgomery_one.unwrap_or(core::array::from_fn(|index| u64::from(index == 0)));
        Self { order, is_montgomery: montgomery_one.is_some(), one }
    }

    /// The value below the order.
    #[inline(always)]
    pub(super) fn integer(&self, scalar: &[u64; N]) -> [u64; N] {
        if self.is_montgomery {
            self.order.to_integer(scalar)
        } else if words::sub(scalar, self.order.value()).1 {
            *scalar
        } else {
            self.reduce(scalar)
        }
    }

    #[cold]
    fn reduce(&self, integer: &[u64; N]) -> [u64; N] {
        self.order.to_integer(&self.order.to_montgomery(integer))
    }

    /// Tells `each` whether each scalar is 1, and gives `other` those that are neither 0 nor 1. A witness has all
    /// three in no order, so they are sorted without a branch.
    #[inline(always)]
    pub(super) fn sort_out<C>(
        &self,
        scalars: &[[u64; N]],
        context: &mut C,
        each: impl Fn(&mut C, usize, bool),
        other: impl Fn(&mut C, usize, &[u64; N]),
    ) {
        const BLOCK: usize = 128;
        for (start, block) in (0..).step_by(BLOCK).zip(scalars.chunks(BLOCK)) {
            let (mut others, mut count) = ([0u8; BLOCK], 0);
            for (place, scalar) in block.iter().enumerate() {
                let is = |other: &[u64; N]| (0..N).fold(0, |all, index| all | scalar[index] ^ other[index]) == 0;
                each(context, start + place, is(&self.one));
                others[count % BLOCK] = place as u8;
                count += usize::from(!(is(&[0; N]) | is(&self.one)));
            }
            for place in others[..count].iter().map(|&place| usize::from(place)) {
                other(context, start + place, &block[place]);
            }
        }
    }

    /// The bits of `r − integer`, if that is short.
    #[inline(always)]
    pub(super) fn short_negative(&self, integer: &[u64; N]) -> Option<usize> {
        let length = words::bit_length(&words::sub(self.order.value(), integer).0);
        (length + SHORTER_BY <= self.order.bits()).then_some(length)
    }

    pub(super) fn recode(&self, scalars: &[[u64; N]], recoding: Recoding, out: &mut [u64]) {
        let ScalarForm { parts, words, .. } = recoding.form(self.order.value());
        let (size, mut out) = (parts * words, &mut out[..scalars.len() * parts * words]);
        out.fill(0);
        self.sort_out(
            scalars,
            &mut out,
            |out, index, is_one| out[index * size] = u64::from(is_one & !matches!(recoding, Recoding::Corrections)),
            |out, index, scalar| self.recode_one(&self.integer(scalar), recoding, &mut out[index * size..][..size]),
        );
    }

    #[inline(always)]
    fn recode_one(&self, integer: &[u64; N], recoding: Recoding, out: &mut [u64]) {
        let order = self.order.value();
        let is_negative = match recoding {
            Recoding::Split(lattice) => return lattice.split(integer, out),
            Recoding::Corrections => return out[0] = self.short_negative(integer).is_some().into(),
            Recoding::Exact => false,
            Recoding::ShortNegatives => self.short_negative(integer).is_some(),
            Recoding::Nearest => words::sub(&words::sub(order, integer).0, integer).1,
        };
        out[..N].copy_from_slice(&words::select(is_negative, &words::sub(integer, order).0, integer));
        // An order that fills its words leaves the sign to one more.
        if let Some(sign) = out.get_mut(N) {
            *sign = u64::from(is_negative).wrapping_neg();
        }
    }
}
