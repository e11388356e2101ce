//! Why bytes are refused.

use super::format::PointFormat;

/// Why bytes are refused. Where several items are bad, it names the first, on any number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A point fails a check.
    #[error("point {index}: {reason}")]
    Point {
        /// Its place, from 0.
        index: usize,
        /// The check.
        reason: Reason,
    },
    /// A scalar is too large for a format that does not reduce.
    #[error("scalar {index}: the value is not below the group's order")]
    Scalar {
        /// Its place, from 0. The scalars of several sums count as one list.
        index: usize,
    },
    /// Packed input does not end with an item.
    #[error("{bytes} bytes are not a whole number of items of {size} bytes")]
    Length {
        /// The length of the input.
        bytes: usize,
        /// The size of an item.
        size: usize,
    },
    /// Strided input ends before its last item does.
    #[error("{bytes} bytes are too few for {count} items of {size} bytes at a stride of {stride}")]
    TooShort {
        /// The length of the input.
        bytes: usize,
        /// The number of items.
        count: usize,
        /// The size of an item.
        size: usize,
        /// The distance between items.
        stride: usize,
    },
    /// The size of a scalar is zero, or is not that of the limbs in the Montgomery format.
    #[error("a scalar in this format cannot have {0} bytes")]
    ScalarSize(usize),
    /// The format has no form for this curve, as when the field has no room for its flags.
    #[error("the format {0:?} is not defined on this curve")]
    Format(PointFormat),
}

/// The check that a point fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// A byte before a coordinate is not zero.
    #[error("the padding is not zero")]
    Padding,
    /// The format has no such flags, or they contradict the coordinates.
    #[error("the flags are invalid or contradict the coordinates")]
    Flags,
    /// A coordinate is the field's modulus or more.
    #[error("a coordinate is not below the field's modulus")]
    Range,
    /// The coordinates do not satisfy the curve's equation, or no `y` does for a compressed `x`.
    #[error("not on the curve")]
    NotOnCurve,
    /// The point is on the curve, but not in the group of prime order.
    #[error("not in the subgroup")]
    NotInSubgroup,
}
