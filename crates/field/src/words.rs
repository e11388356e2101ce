//! Unsigned integers as arrays of 64-bit words, least significant first.

/// `a + b`, and whether it wrapped.
#[inline(always)]
pub const fn add<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let (mut sum, mut carry, mut i) = ([0; N], false, 0);
    while i < N {
        let (partial, first) = a[i].overflowing_add(b[i]);
        let (word, second) = partial.overflowing_add(carry as u64);
        (sum[i], carry) = (word, first | second);
        i += 1;
    }
    (sum, carry)
}

/// `a − b`, and whether it wrapped.
#[inline(always)]
pub const fn sub<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let (mut difference, mut borrow, mut i) = ([0; N], false, 0);
    while i < N {
        let (partial, first) = a[i].overflowing_sub(b[i]);
        let (word, second) = partial.overflowing_sub(borrow as u64);
        (difference[i], borrow) = (word, first | second);
        i += 1;
    }
    (difference, borrow)
}

/// `a` if `condition` holds and `b` otherwise, with no branch to mispredict.
#[inline(always)]
pub fn select<const N: usize>(condition: bool, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    let mut chosen = [0; N];
    for i in 0..N {
        chosen[i] = core::hint::select_unpredictable(condition, a[i], b[i]);
    }
    chosen
}

/// The position of the highest set bit plus one, or 0 for zero.
#[inline]
pub const fn bit_length(a: &[u64]) -> usize {
    let mut len = a.len();
    while len > 0 && a[len - 1] == 0 {
        len -= 1;
    }
    if len == 0 { 0 } else { 64 * len - a[len - 1].leading_zeros() as usize }
}

/// The 64 bits from bit `start` up. Bits past the end are zero.
#[inline(always)]
pub fn bits_from(a: &[u64], start: usize) -> u64 {
    let word = |index: usize| u128::from(a.get(index).copied().unwrap_or(0));
    ((word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64)) as u64
}

/// How many multiplications of the target make a product of two words.
pub(crate) const MULTIPLIES: usize = if cfg!(target_pointer_width = "64") { 1 } else { 4 };

/// The low and the high word of `x·y + a + b`, with no branch.
#[inline(always)]
pub const fn mul_add_word(x: u64, y: u64, a: u64, b: u64) -> (u64, u64) {
    if MULTIPLIES == 1 {
        let sum = x as u128 * y as u128 + a as u128 + b as u128;
        return (sum as u64, (sum >> 64) as u64);
    }
    /// The same on the low halves of words. It is one instruction on ARM.
    #[inline(always)]
    const fn halves(x: u64, y: u64, a: u64, b: u64) -> u64 {
        (x as u32 as u64) * (y as u32 as u64) + a as u32 as u64 + b as u32 as u64
    }
    let lowest = halves(x, y, a, b);
    let first = halves(x, y >> 32, a >> 32, lowest >> 32);
    let second = halves(x >> 32, y, b >> 32, first);
    (lowest as u32 as u64 | second << 32, halves(x >> 32, y >> 32, first >> 32, second >> 32))
}

/// `t += x·y + carry` for slices of one length. Returns the word that overflows.
#[inline(always)]
pub const fn mul_add(t: &mut [u64], x: u64, y: &[u64], mut carry: u64) -> u64 {
    let mut i = 0;
    while i < t.len() {
        (t[i], carry) = mul_add_word(x, y[i], t[i], carry);
        i += 1;
    }
    carry
}

/// The first `N` words of `store[at..]`.
#[inline(always)]
pub fn read<const N: usize>(store: &[u64], at: usize) -> &[u64; N] {
    store[at..].first_chunk().expect("an element ends past its store")
}
