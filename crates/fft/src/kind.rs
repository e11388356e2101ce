//! The kinds of transform.

/// Which way a transform goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From a polynomial's coefficients to its values at `offset·root^k`.
    Forward,
    /// From those values to the coefficients. It includes the division by the size.
    Inverse,
}

/// Where the elements lie. In bit-reversed order, element `i` is at the index that has the bits of `i` backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The input and the output are in natural order.
    Natural,
    /// The input is in natural order, and the output is bit-reversed.
    ReversedOutput,
    /// The input is bit-reversed, and the output is in natural order.
    ReversedInput,
}

/// `index` with its bits backwards, among `len` indices. `len` is a power of two.
#[inline(always)]
pub(crate) fn reversed(index: usize, len: usize) -> usize {
    index.reverse_bits().unbounded_shr(usize::BITS - len.trailing_zeros())
}
