//! Montgomery products by coarsely integrated operand scanning, in the no-carry form of Botrel and El Housni.
//!
//! Round `i` adds `b[i]·a` and a multiple `q·p` to `t`, and drops the low word, which `q` has made zero.
//! From `t < a + p` follows `(t + (2^64 − 1)(a + p))/2^64 < a + p`, so `t` stays below `a + p`. With a spare bit
//! that fits `N` words: the two carries of a round then add up without overflow, and no further word is needed.

use crate::cpu::{Cpu, Portable};
use crate::modulus::Modulus;
use crate::words;

/// A CPU's way to compute one row of a product, and sums modulo a `bound` that both terms are below.
pub(crate) trait Multiplier: Cpu {
    /// The time of one word product, in nanoseconds.
    const COST: f32;

    /// [`words::mul_add`] with no incoming carry. `FIRST` promises that `t` is zero.
    /// The length is a constant once the call is inlined.
    fn row<const FIRST: bool>(self, t: &mut [u64], x: u64, y: &[u64]) -> u64;

    /// A row that is known to make the lowest word of `t` zero. It may leave any value there.
    #[inline(always)]
    fn cancelling_row(self, t: &mut [u64], x: u64, y: &[u64]) -> u64 {
        self.row::<false>(t, x, y)
    }

    /// `t + extra·R` modulo `bound`, if that number is below twice the bound.
    #[inline(always)]
    fn subtract_once<const N: usize>(self, bound: &[u64; N], t: &[u64; N], extra: bool) -> [u64; N] {
        let (difference, borrow) = words::sub(t, bound);
        words::select(borrow & !extra, t, &difference)
    }

    #[inline(always)]
    fn add<const N: usize>(self, bound: &[u64; N], a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (sum, carry) = words::add(a, b);
        self.subtract_once(bound, &sum, carry)
    }

    #[inline(always)]
    fn sub<const N: usize>(self, bound: &[u64; N], a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = words::sub(a, b);
        words::add(&difference, &words::select(borrow, bound, &[0; N])).0
    }

    /// `[a + b, a − b]`.
    #[inline(always)]
    fn butterfly<const N: usize>(self, bound: &[u64; N], a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
        [self.add(bound, a, b), self.sub(bound, a, b)]
    }
}

impl Multiplier for Portable {
    const COST: f32 = 0.36 * words::MULTIPLIES as f32;

    #[inline(always)]
    fn row<const FIRST: bool>(self, t: &mut [u64], x: u64, y: &[u64]) -> u64 {
        words::mul_add(t, x, y, 0)
    }
}

/// `a·b/R mod p`, for `a < p`.
#[inline(always)]
pub(crate) fn mul<const N: usize>(cpu: impl Multiplier, m: &Modulus<N>, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    debug_assert!(words::sub(a, &m.p).1);
    let (t, extra) = if m.bits < 64 * N { product::<N, false>(cpu, m, a, b) } else { product::<N, true>(cpu, m, a, b) };
    cpu.subtract_once(&m.p, &t, extra)
}

/// `a·b/R` modulo `p`, below `a·b/R + p`, with its bit `64N`. Without `FULL`, `a + p` must be at most `R`.
#[inline(always)]
pub(crate) fn product<const N: usize, const FULL: bool>(
    cpu: impl Multiplier,
    m: &Modulus<N>,
    a: &[u64; N],
    b: &[u64; N],
) -> ([u64; N], bool) {
    let (mut t, mut extra) = ([0; N], false);
    unroll!(I in 0..N => {
        let top = cpu.row::<{ I == 0 }>(&mut t, b[I], a);
        extra = drop_word(cpu, m, &mut t, top, FULL && extra);
        debug_assert!(FULL || !extra);
    });
    (t, FULL && extra)
}

/// `a²/R` modulo `p`, below `a²/R + p`, with each cross product computed once.
///
/// Round `i` adds `a[i]·(a[i]·2^(64i) + 2·(the words of a above i))`. That factor is below `2a`, so `t` stays
/// below `2a + p`, which must be at most `R`.
#[inline(always)]
pub(crate) fn square<const N: usize>(cpu: impl Multiplier, m: &Modulus<N>, a: &[u64; N]) -> [u64; N] {
    let (mut t, mut factor) = ([0; N], *a);
    unroll!(I in 0..N => { factor[I] = a[I] << 1 | a.get(I.wrapping_sub(1)).map_or(0, |below| below >> 63) });
    unroll!(I in 0..N => {
        factor[I] = a[I];
        if let Some(next) = factor.get_mut(I + 1) {
            *next &= !1;
        }
        let top = cpu.row::<{ I == 0 }>(&mut t[I..], a[I], &factor[I..]);
        let overflow = drop_word(cpu, m, &mut t, top, false);
        debug_assert!(!overflow);
    });
    t
}

/// `a/R mod p`, for `a < p`.
#[inline(always)]
pub(crate) fn reduce<const N: usize>(cpu: impl Multiplier, m: &Modulus<N>, a: &[u64; N]) -> [u64; N] {
    let mut t = *a;
    for _ in 0..N {
        drop_word(cpu, m, &mut t, 0, false);
    }
    t
}

/// Divides `t + (top + extra)·R` by 2^64 modulo `p`, and returns the bit that overflows.
#[inline(always)]
fn drop_word<const N: usize>(cpu: impl Multiplier, m: &Modulus<N>, t: &mut [u64; N], top: u64, extra: bool) -> bool {
    let digit = t[0].wrapping_mul(m.neg_inverse);
    let (last, overflow) = cpu.cancelling_row(t, digit, &m.p).carrying_add(top, extra);
    // As a loop this would become a `memmove`, which takes `t` out of the registers.
    unroll!(I in 0..N => { t[I] = if I + 1 < N { t[(I + 1) % N] } else { last } });
    overflow
}
