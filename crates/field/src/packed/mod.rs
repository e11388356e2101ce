//! The back ends that spread each element over one lane of several SIMD registers, a limb in each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(not(simd128))]
mod float;
#[cfg(not(simd128))]
mod float_table;
#[cfg(target_arch = "x86_64")]
mod ifma;
mod linear;
#[cfg(neon)]
mod neon;
#[cfg(simd128)]
mod simd128;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};

use crate::cpu::{Cpu, reload};
use crate::{Lanes, MAX_WIDTH, Mask, Modulus, invert_lanes, strided, words};
#[cfg(target_arch = "x86_64")]
pub(crate) use ifma::Ifma;
#[cfg(simd128)]
pub(crate) use simd128::Narrow;

#[cfg(not(simd128))]
pub(crate) type Float<const L: usize> = float::Float<crate::cpu::FloatCpu, L>;

/// Limbs move between memory and lanes in blocks of this many.
const BLOCK: usize = 4;

/// The registers of a CPU, with one limb in each lane.
pub(crate) trait Simd: Cpu {
    const LANES: usize;
    type Register: Pod + Send + Sync;

    /// The limb with these stored bits in every lane.
    fn splat(self, stored: u64) -> Self::Register;
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn select(self, mask: Mask, a: Self::Register, b: Self::Register) -> Self::Register;
    fn equal(self, a: Self::Register, b: Self::Register) -> Mask;

    /// These four read the registers as 64-bit integers. Sums wrap.
    fn add_words(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn mask_words(self, a: Self::Register, mask: u64) -> Self::Register;
    /// Shifts zeros in, by fewer than 64 places. A negative count shifts to the right.
    fn shift_words(self, a: Self::Register, left: i32) -> Self::Register;
    /// The lanes whose highest bit is set.
    fn signs(self, a: Self::Register) -> Mask;

    /// Reads the registers as words, and gives the limb whose value is `low >> shift | high << (64 − shift)`, cut to
    /// `bits` bits.
    fn limb_of_words(self, low: Self::Register, high: Self::Register, shift: usize, bits: usize) -> Self::Register;

    /// Reads `BLOCK` words at `base + at[lane]` for each lane, one into each register.
    ///
    /// # Safety
    ///
    /// Those words must be readable.
    unsafe fn load_block(self, base: *const u64, at: &[u32]) -> [Self::Register; BLOCK];

    /// The inverse of `load_block`.
    ///
    /// # Safety
    ///
    /// Those words must be writable.
    unsafe fn store_block(self, block: [Self::Register; BLOCK], base: *mut u64, at: &[u32]);
}

/// The `L` limbs of the elements in one register's lanes, least significant first.
type Limbs<S, const L: usize> = [<S as Simd>::Register; L];

/// Montgomery arithmetic on `L` limbs, with `R = 2^(L·LIMB_BITS)`. The states are those of [`Lanes`]. The lazy one
/// holds any signed sum of 16 terms, each reduced or a lazy product, which covers the 8 and 8 that [`Packed`] promises.
pub(crate) trait Radix<const L: usize>: Clone + Send + Sync + 'static {
    type Cpu: Simd;
    const LIMB_BITS: usize;
    /// `R` has at least this many bits more than `p`.
    const SPARE_BITS: usize;
    /// The time of one limb product for each lane, in nanoseconds.
    const COST: f32;

    /// Takes the unsigned limbs of `p`, and `−1/p mod 2^64`.
    fn new(cpu: Self::Cpu, p: [u64; L], neg_inverse: u64) -> Self;

    /// The stored form of an integer below `p`, from its unsigned limbs.
    fn store(&self, limbs: [u64; L]) -> [u64; L];
    fn read_limb(stored: u64) -> i64;

    /// Makes an operand of the unsigned limbs of an integer below `p`.
    #[inline(always)]
    fn adopt(&self, a: &Limbs<Self::Cpu, L>) -> Limbs<Self::Cpu, L> {
        *a
    }
    fn relax(&self, a: &Limbs<Self::Cpu, L>) -> Limbs<Self::Cpu, L>;
    fn reduce(&self, a: &Limbs<Self::Cpu, L>) -> Limbs<Self::Cpu, L>;
    /// The stored limbs that `reduce` gives for every multiple of `p`.
    fn reduced_zero(&self) -> [u64; L];
    /// The lanes in which a lazy value with this lowest limb could be a multiple of `p`.
    fn maybe_zero(&self, lowest: <Self::Cpu as Simd>::Register) -> Mask;

    /// `a·b/R`, where `SQUARE` promises that `b` is `a`. A real call, so that its code exists once.
    fn product<const W: usize, const SQUARE: bool, const LAZY: bool>(
        &self,
        out: &mut [Limbs<Self::Cpu, L>; W],
        a: &[Limbs<Self::Cpu, L>; W],
        b: &[Limbs<Self::Cpu, L>; W],
    );

    fn is_in(&self, state: State, a: &Limbs<Self::Cpu, L>) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum State {
    Reduced,
    Operand,
    Lazy,
}

/// A prime field of `N` words on `L` limbs, with `W` registers for each limb.
#[derive(Clone)]
pub(crate) struct Packed<R: Radix<L>, const N: usize, const L: usize, const W: usize> {
    cpu: R::Cpu,
    radix: R,
    modulus: Modulus<N>,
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
    fn split(value: &[u64; N]) -> [u64; L] {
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
    fn check(&self, state: State, a: &[Limbs<R::Cpu, L>; W]) {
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
    fn positions(len: usize, size: usize, at: &[u32]) -> &[u32] {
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
    fn load_unsigned(&self, words: &[u64], at: &[u32]) -> [Limbs<R::Cpu, L>; W] {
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
fn block_start(block: usize, size: usize) -> usize {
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
        self.cpu.run(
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
