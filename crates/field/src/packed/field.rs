//! [`Lanes`] on limbs.

use bytemuck::Zeroable;

use super::radix::{Radix, State};
use super::simd::{BLOCK, Limbs, Simd};
use crate::cpu::{Cpu, reload};
use crate::lanes::{Lanes, MAX_WIDTH, Mask, invert_lanes, strided};
use crate::modulus::Modulus;
use crate::words;

/// A prime field of `N` words on `L` limbs, with `W` registers for each limb.
#[derive(Clone)]
pub(crate) struct Packed<R: Radix<L>, const N: usize, const L: usize, const W: usize> {
    pub(super) cpu: R::Cpu,
    pub(super) radix: R,
    pub(super) modulus: Modulus<N>,
    one: [u64; L],
    /// The factors that change the Montgomery constant from `2^(64N)` to `R` and back.
    import_factor: [u64; L],
    export_factor: [u64; L],
    r_squared: [u64; N],
}

/// Builds a vector from an expression in the register group `$w` and, optionally, the limb `$i`.
/// `array::from_fn` would compile its closure without the CPU features.
macro_rules! each {
    (|$w:ident| $value:expr) => {{
        let mut out: [Limbs<R::Cpu, L>; W] = Zeroable::zeroed();
        for $w in 0..W {
            out[$w] = $value;
        }
        out
    }};
    (|$w:ident, $i:ident| $value:expr) => {{
        let mut out: [Limbs<R::Cpu, L>; W] = Zeroable::zeroed();
        for $w in 0..W {
            for $i in 0..L {
                out[$w][$i] = $value;
            }
        }
        out
    }};
}

/// Gathers the masks that `$value` gives for each register group `$w`.
macro_rules! lanes_where {
    (|$w:ident| $value:expr) => {{
        let mut mask = 0;
        for $w in 0..W {
            mask |= $value << ($w * R::Cpu::LANES);
        }
        mask
    }};
}

impl<R: Radix<L>, const N: usize, const L: usize, const W: usize> Packed<R, N, L, W> {
    pub(crate) fn new(cpu: R::Cpu, modulus: &Modulus<N>) -> Self {
        let r_bits = L * R::LIMB_BITS;
        assert!(N >= BLOCK && modulus.bits + R::SPARE_BITS <= r_bits);
        let radix = R::new(cpu, Self::split(&modulus.p), modulus.neg_inverse);
        let power = |exponent| Self::store(&radix, &modulus.power_of_two(exponent));
        Self {
            cpu,
            modulus: *modulus,
            one: power(r_bits),
            import_factor: power(2 * r_bits - 64 * N),
            export_factor: power(64 * N),
            r_squared: modulus.power_of_two(2 * r_bits),
            radix,
        }
    }

    #[inline(always)]
    pub(super) fn split(value: &[u64; N]) -> [u64; L] {
        let mut limbs = [0; L];
        unroll!(I in 0..L => { limbs[I] = words::bits_from(value, I * R::LIMB_BITS) % (1 << R::LIMB_BITS) });
        limbs
    }

    /// The stored form of an integer below `p`.
    #[inline(always)]
    fn store(radix: &R, value: &[u64; N]) -> [u64; L] {
        radix.store(Self::split(value))
    }

    /// The integer below `p` that a stored element is congruent to.
    fn join(&self, stored: &[u64]) -> [u64; N] {
        let (mut low, mut column, mut word) = ([0; N], 0i128, 0);
        for i in 0..L + 2 {
            if word < N && (i >= L || i * R::LIMB_BITS >= 64 * (word + 1)) {
                (low[word], column, word) = (column as u64, column >> 64, word + 1);
            }
            if i < L {
                column += i128::from(R::read_limb(stored[i])) << (i * R::LIMB_BITS - 64 * word);
            }
        }
        self.modulus.normalize(low, column as i64)
    }

    #[inline(always)]
    fn broadcast(&self, stored: &[u64; L]) -> [Limbs<R::Cpu, L>; W] {
        let mut limbs: Limbs<R::Cpu, L> = Zeroable::zeroed();
        for i in 0..L {
            limbs[i] = self.cpu.splat(stored[i]);
        }
        [limbs; W]
    }

    #[inline(always)]
    pub(super) fn check(&self, state: State, a: &[Limbs<R::Cpu, L>; W]) {
        if cfg!(debug_assertions) {
            // A real call, so that its code exists once.
            self.cpu.run(
                #[inline(always)]
                move || {
                    for limbs in a {
                        assert!(self.radix.is_in(state, limbs), "a value is outside the bounds of {state:?}");
                    }
                },
            );
        }
    }

    /// The positions of one vector's items of `size` words, all of which lie within `len` words.
    #[inline(always)]
    pub(super) fn positions(len: usize, size: usize, at: &[u32]) -> &[u32] {
        let at = &at[..Self::WIDTH];
        let mut last = 0;
        for &start in at {
            last = last.max(start);
        }
        assert!(size >= BLOCK && u64::from(last) + size as u64 <= len as u64, "an element ends past its store");
        // Reading the positions afresh leaves the check to vector instructions.
        reload(at)
    }

    /// Reads `SIZE` words for each lane, one into each register.
    #[inline(always)]
    fn load<const SIZE: usize>(&self, store: &[u64], at: &[u32]) -> [Limbs<R::Cpu, SIZE>; W] {
        let at = Self::positions(store.len(), SIZE, at);
        let mut out: [Limbs<R::Cpu, SIZE>; W] = Zeroable::zeroed();
        for w in 0..W {
            for block in (0..SIZE.div_ceil(BLOCK)).rev() {
                let start = block_start(block, SIZE);
                // SAFETY: the block lies within an item, and `positions` has checked the items.
                let block = unsafe { self.cpu.load_block(store.as_ptr().add(start), &at[w * R::Cpu::LANES..]) };
                out[w][start..start + BLOCK].copy_from_slice(&block);
            }
        }
        out
    }

    /// Reads `N` words for each lane as unsigned limbs.
    #[inline(always)]
    pub(super) fn load_unsigned(&self, words: &[u64], at: &[u32]) -> [Limbs<R::Cpu, L>; W] {
        let (words, zero) = (self.load::<N>(words, at), Zeroable::zeroed());
        each!(|w, i| {
            let (word, shift) = (i * R::LIMB_BITS / 64, i * R::LIMB_BITS % 64);
            let (low, high) = (words[w].get(word).unwrap_or(&zero), words[w].get(word + 1).unwrap_or(&zero));
            self.cpu.limb_of_words(*low, *high, shift, R::LIMB_BITS)
        })
    }
}

/// The first word of a block. The last block overlaps the one before, so that it ends with the item.
#[inline(always)]
pub(super) fn block_start(block: usize, size: usize) -> usize {
    (block * BLOCK).min(size - BLOCK)
}

impl<R: Radix<L>, const N: usize, const L: usize, const W: usize> Lanes for Packed<R, N, L, W> {
    const WIDTH: usize = W * R::Cpu::LANES;
    const STORED_WORDS: usize = L;
    const CANONICAL_WORDS: usize = N;
    const LAZY_PRODUCTS: usize = 8;
    const PRODUCT_COST: f32 = R::COST * (2 * L * (L + 1)) as f32;
    const INVERSION_COST: f32 = Modulus::<N>::DIVISION_COST + (10 * Self::WIDTH) as f32 * Self::PRODUCT_COST;

    type Cpu = R::Cpu;
    type Vector = [Limbs<R::Cpu, L>; W];

    #[inline(always)]
    fn cpu(&self) -> R::Cpu {
        self.cpu
    }

    #[inline(always)]
    fn one(&self) -> Self::Vector {
        self.broadcast(&self.one)
    }

    #[inline(always)]
    fn gather(&self, store: &[u64], at: &[u32]) -> Self::Vector {
        self.load(store, at)
    }

    #[inline(always)]
    fn scatter(&self, a: &Self::Vector, store: &mut [u64], at: &[u32]) {
        self.check(State::Reduced, a);
        let at = Self::positions(store.len(), L, at);
        for w in 0..W {
            for block in 0..L.div_ceil(BLOCK) {
                let start = block_start(block, L);
                let block = [a[w][start], a[w][start + 1], a[w][start + 2], a[w][start + 3]];
                // SAFETY: as in `load`.
                unsafe { self.cpu.store_block(block, store.as_mut_ptr().add(start), &at[w * R::Cpu::LANES..]) };
            }
        }
    }

    #[inline(always)]
    fn import(&self, words: &[u64], at: &[u32]) -> Self::Vector {
        let raw = self.load_unsigned(words, at);
        if L * R::LIMB_BITS == 64 * N {
            self.reduce(&raw)
        } else {
            self.mul(&self.broadcast(&self.import_factor), &each!(|w| self.radix.adopt(&raw[w])))
        }
    }

    #[inline(always)]
    fn export(&self, a: &Self::Vector, words: &mut [u64], at: &[u32]) {
        let mut stored = [[0; L]; MAX_WIDTH];
        let rescaled = self.mul(a, &self.broadcast(&self.export_factor));
        self.scatter(&rescaled, stored.as_flattened_mut(), &strided(L, Self::WIDTH));
        for (stored, &start) in stored[..Self::WIDTH].iter().zip(at) {
            words[start as usize..][..N].copy_from_slice(&self.join(stored));
        }
    }

    #[inline(always)]
    fn add(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        each!(|w, i| self.cpu.add(a[w][i], b[w][i]))
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        each!(|w, i| self.cpu.sub(a[w][i], b[w][i]))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        each!(|w, i| self.cpu.select(mask >> (w * R::Cpu::LANES), a[w][i], b[w][i]))
    }

    #[inline(always)]
    fn relax(&self, a: &Self::Vector) -> Self::Vector {
        let out = each!(|w| self.radix.relax(&a[w]));
        self.check(State::Operand, &out);
        out
    }

    #[inline(always)]
    fn reduce(&self, a: &Self::Vector) -> Self::Vector {
        self.check(State::Lazy, a);
        each!(|w| self.radix.reduce(&a[w]))
    }

    #[inline(always)]
    fn mul_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector, b: &Self::Vector) {
        self.check(State::Reduced, a);
        self.check(State::Operand, b);
        self.radix.product::<W, false, LAZY>(out, a, b);
    }

    #[inline(always)]
    fn square_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector) {
        self.check(State::Reduced, a);
        self.radix.product::<W, true, LAZY>(out, a, a);
    }

    fn invert(&self, a: &Self::Vector) -> Self::Vector {
        self.cpu.run_inversion(
            #[inline(always)]
            || {
                invert_lanes(
                    self,
                    a,
                    #[inline(always)]
                    |stored| {
                        let inverse = self.modulus.divide_vartime(&self.r_squared, &self.join(stored));
                        stored.copy_from_slice(&Self::store(&self.radix, &inverse));
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn maybe_zero(&self, a: &Self::Vector) -> Mask {
        lanes_where!(|w| self.radix.maybe_zero(a[w][0]))
    }

    #[inline(always)]
    fn zeros(&self, a: &Self::Vector) -> Mask {
        let (reduced, zero) = (self.reduce(a), self.radix.reduced_zero());
        let mut mask = Self::ALL;
        for i in 0..L {
            mask &= lanes_where!(|w| self.cpu.equal(reduced[w][i], self.cpu.splat(zero[i])));
        }
        mask
    }
}
