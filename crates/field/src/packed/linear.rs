//! [`Linear`] on limbs.

use bytemuck::{Zeroable, cast_slice};

use super::field::{Packed, block_start};
use super::radix::{Radix, State};
use super::simd::{BLOCK, Limbs, Simd};
use crate::linear::Linear;

type Register<R, const L: usize> = <<R as Radix<L>>::Cpu as Simd>::Register;

/// What a radix adds for linear maps. By default a factor is its own limbs.
pub(crate) trait LinearRadix<const L: usize>: Radix<L> {
    const FACTOR_VECTORS: usize = 1;

    #[inline(always)]
    fn prepare<const W: usize>(&self, factors: &mut [[Limbs<Self::Cpu, L>; W]], a: &[Limbs<Self::Cpu, L>; W]) {
        factors[0] = *a;
    }

    /// Multiplies a sum by factors, for a prime of `N` words. `factor(v, w, i)` is limb `i` of their vector `v`.
    /// Each limb of the product passes through `finish(w, i, limb)` as soon as it is known, which saves storing it.
    #[inline(always)]
    fn scale<const N: usize, const W: usize>(
        &self,
        a: &mut [Limbs<Self::Cpu, L>; W],
        factor: impl Fn(usize, usize, usize) -> Register<Self, L>,
        finish: impl FnMut(usize, usize, Register<Self, L>) -> Register<Self, L>,
    ) {
        scale_by_product(self, a, factor, finish);
    }

    /// A value in `(−p, p)` that is congruent to a sum and a term, in integer limbs of less than 2^61 in absolute
    /// value. A negative one takes longer to write.
    fn residue(&self, a: &Limbs<Self::Cpu, L>) -> Limbs<Self::Cpu, L>;
}

/// [`LinearRadix::scale`] for factors that are their own limbs.
#[inline(always)]
pub(super) fn scale_by_product<R: Radix<L>, const L: usize, const W: usize>(
    radix: &R,
    a: &mut [Limbs<R::Cpu, L>; W],
    factor: impl Fn(usize, usize, usize) -> Register<R, L>,
    mut finish: impl FnMut(usize, usize, Register<R, L>) -> Register<R, L>,
) {
    let mut b = *a;
    for w in 0..W {
        for i in 0..L {
            b[w][i] = factor(0, w, i);
        }
    }
    reduce_and_multiply(radix, a, &b);
    for w in 0..W {
        for i in 0..L {
            a[w][i] = finish(w, i, a[w][i]);
        }
    }
}

#[inline(always)]
fn reduce_and_multiply<R: Radix<L>, const L: usize, const W: usize>(
    radix: &R,
    a: &mut [Limbs<R::Cpu, L>; W],
    b: &[Limbs<R::Cpu, L>; W],
) {
    let mut reduced = *a;
    for w in 0..W {
        reduced[w] = radix.reduce(&a[w]);
    }
    radix.product::<W, false, false>(a, &reduced, b);
}

impl<R: LinearRadix<L>, const N: usize, const L: usize, const W: usize> Packed<R, N, L, W> {
    /// [`LinearRadix::scale`] by the factor in `lane`.
    #[inline(always)]
    fn scale_by_lane(
        &self,
        a: &mut [Limbs<R::Cpu, L>; W],
        factors: &[[Limbs<R::Cpu, L>; W]],
        lane: usize,
        finish: impl FnMut(usize, usize, Register<R, L>) -> Register<R, L>,
    ) {
        let lanes = R::Cpu::LANES;
        let first = lane / lanes % W * L * lanes + lane % lanes;
        let words = &cast_slice::<_, u64>(&factors[..R::FACTOR_VECTORS])[first..];
        self.radix.scale::<N, W>(
            a,
            #[inline(always)]
            |v, _, i| self.cpu.splat(words[(v * W * L + i) * lanes]),
            finish,
        );
    }

    /// Makes all integer limbs but the highest unsigned. AVX2 has no signed shift, so a bias keeps them positive.
    #[inline(always)]
    fn carry_integers(&self, mut a: Limbs<R::Cpu, L>) -> Limbs<R::Cpu, L> {
        const BIAS: u64 = 1 << 62;
        let (cpu, bits) = (self.cpu, R::LIMB_BITS);
        let mut carry = cpu.splat(BIAS >> bits);
        for i in 0..L {
            let own_bias = if i + 1 < L { BIAS } else { 0 };
            a[i] = cpu.add_words(cpu.add_words(a[i], cpu.splat(own_bias.wrapping_sub(BIAS >> bits))), carry);
            if i + 1 < L {
                (carry, a[i]) = (cpu.shift_words(a[i], -(bits as i32)), cpu.mask_words(a[i], (1 << bits) - 1));
            }
        }
        a
    }

    /// The words of the integer below `p` that a sum and a term are congruent to.
    #[inline(always)]
    fn canonical_words(&self, a: &Limbs<R::Cpu, L>) -> Limbs<R::Cpu, N> {
        let cpu = self.cpu;
        let mut limbs = self.carry_integers(self.radix.residue(a));
        let negative = cpu.signs(limbs[L - 1]);
        if negative != 0 {
            let p = Self::split(&self.modulus.p);
            for i in 0..L {
                limbs[i] = cpu.select(negative, cpu.add_words(limbs[i], cpu.splat(p[i])), limbs[i]);
            }
            limbs = self.carry_integers(limbs);
        }
        let mut words: Limbs<R::Cpu, N> = Zeroable::zeroed();
        unroll!(I in 0..L => {
            let (word, shift) = (I * R::LIMB_BITS / 64, I * R::LIMB_BITS % 64);
            if word < N {
                words[word] = cpu.add_words(words[word], cpu.shift_words(limbs[I], shift as i32));
            }
            if word + 1 < N && shift + R::LIMB_BITS > 64 {
                words[word + 1] = cpu.shift_words(limbs[I], shift as i32 - 64);
            }
        });
        words
    }
}

impl<R: LinearRadix<L>, const N: usize, const L: usize, const W: usize> Linear for Packed<R, N, L, W> {
    const FACTOR_VECTORS: usize = R::FACTOR_VECTORS;

    #[inline(always)]
    fn read(&self, words: &[u64], at: &[u32]) -> Self::Vector {
        self.load_unsigned(words, at)
    }

    #[inline(always)]
    fn write(&self, a: &Self::Vector, words: &mut [u64], at: &[u32]) {
        self.check(State::Lazy, a);
        let at = Self::positions(words.len(), N, at);
        for w in 0..W {
            let own = self.canonical_words(&a[w]);
            for block in 0..N.div_ceil(BLOCK) {
                let start = block_start(block, N);
                let block = [own[start], own[start + 1], own[start + 2], own[start + 3]];
                // SAFETY: the block lies within an element, and `positions` has checked the elements.
                unsafe { self.cpu.store_block(block, words.as_mut_ptr().add(start), &at[w * R::Cpu::LANES..]) };
            }
        }
    }

    #[inline(always)]
    fn prepare(&self, factors: &mut [Self::Vector], a: &Self::Vector) {
        self.check(State::Reduced, a);
        self.radix.prepare(factors, a);
    }

    #[inline(always)]
    fn scale(&self, a: &mut Self::Vector, factors: &[Self::Vector], lane: Option<usize>) {
        self.check(State::Lazy, a);
        let (factors, unchanged) = (&factors[..R::FACTOR_VECTORS], |_, _, limb| limb);
        match lane {
            Some(lane) => self.scale_by_lane(a, factors, lane, unchanged),
            None => self.radix.scale::<N, W>(
                a,
                #[inline(always)]
                |v, w, i| factors[v][w][i],
                unchanged,
            ),
        }
    }

    #[inline(always)]
    fn scaled_butterfly(&self, a: &mut Self::Vector, b: &mut Self::Vector, factors: &[Self::Vector], lane: usize) {
        self.check(State::Lazy, b);
        self.scale_by_lane(
            b,
            factors,
            lane,
            #[inline(always)]
            |w, i, limb| {
                let difference = self.cpu.sub(a[w][i], limb);
                a[w][i] = self.cpu.add(a[w][i], limb);
                difference
            },
        );
    }

    #[inline(always)]
    fn weigh(&self, a: &mut Self::Vector, term: &Self::Vector) {
        self.check(State::Lazy, a);
        reduce_and_multiply(&self.radix, a, term);
    }
}
