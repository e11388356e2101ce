//! What can go wrong.

use core::fmt;

/// Why a call gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Each point needs exactly one scalar.
    #[error("there are {points} points but {scalars} scalars")]
    LengthMismatch {
        /// The number of points.
        points: usize,
        /// The number of scalars.
        scalars: usize,
    },
    /// A list that must have exactly one item does not.
    #[error("this call takes one {item}, but it was given {count}")]
    NotOne {
        /// What the list has: a point or a scalar.
        item: &'static str,
        /// Its length.
        count: usize,
    },
    /// A fold needs as many low points as high ones.
    #[error("there are {low} low points but {high} high points")]
    UnequalHalves {
        /// The number of points that are added as they are.
        low: usize,
        /// The number of points that are multiplied.
        high: usize,
    },
    /// Bytes are not what their format says.
    #[error(transparent)]
    Encoding(#[from] msm_curves::bytes::Error),
    /// The allocator refused.
    #[error("could not allocate {bytes} bytes")]
    OutOfMemory {
        /// The size of the request.
        bytes: usize,
    },
    /// No way to do the job fits the caller's memory limit.
    #[error("the memory limit is {limit} bytes, but this needs at least {needed}")]
    MemoryLimit {
        /// The limit in bytes.
        limit: usize,
        /// The least limit that works.
        needed: usize,
    },
    /// The window width of a [`Method`](crate::Method) is out of range.
    #[error("the window width is {width}, but this method takes {least} to {most}")]
    WindowWidth {
        /// The width that was asked for.
        width: u8,
        /// The least width.
        least: u8,
        /// The greatest width.
        most: u8,
    },
    /// [`Method::Edwards`](crate::Method::Edwards) does not suit the group.
    #[error("no twisted Edwards form with a = -1 is known for this group")]
    NoEdwardsForm,
    /// [`Method::Edwards`](crate::Method::Edwards) was named for a point on which its formulas could fail, or an FFT
    /// was given a point on which its roots of unity have no meaning.
    #[error("point {index} is not in the subgroup, which the Edwards method and the FFT need")]
    NeedsSubgroup {
        /// The place of the first such point, from 0. The points of several sums count as one list.
        index: usize,
    },
    /// A result is a point at infinity of an incomplete twisted Edwards curve, which only points outside the subgroup
    /// can lead to.
    #[error("a result lies at infinity on the twisted Edwards curve, so it has no coordinates")]
    NoEdwardsCoordinates,
    /// A curve's parameters cannot be right.
    #[error(transparent)]
    Curve(#[from] msm_curves::InvalidCurve),
    /// The call needs a feature of `msm-curves` that is off.
    #[error("this build lacks the feature `{0}` of msm-curves")]
    MissingFeature(&'static str),
    /// A curve's Weierstrass and Edwards generators are different points, so no map between its forms is singled out.
    #[error("no map between the curve's two forms takes one generator to the other")]
    UnrelatedForms,
    /// [`Method::Lfg`](crate::Method::Lfg) was named for points that are not prepared.
    #[error("the LFG method needs prepared points")]
    NeedsPrepared,
    /// A call named another method or window width than its table of prepared points has.
    #[error("the method and the window width were fixed when the points were prepared")]
    FixedByPrepared,
    /// No table fits the budget.
    #[error("the budget is {budget} bytes, but these points need at least {needed}")]
    Budget {
        /// The budget in bytes.
        budget: usize,
        /// The least budget that works.
        needed: usize,
    },
    /// The smallest table of the named method would pass 32 GiB, whatever the budget.
    #[error("this method's table for {points} points would be larger than 32 GiB")]
    TableTooLarge {
        /// The number of points.
        points: usize,
    },
    /// A range does not lie within the points.
    #[error("the range {start}..{end} is not within the {points} points")]
    Range {
        /// The first index.
        start: usize,
        /// One past the last index.
        end: usize,
        /// The number of points.
        points: usize,
    },
    /// An FFT's size is no power of two, or too large for the field.
    #[error(fmt = describe_fft_size)]
    FftSize {
        /// The size that was asked for.
        size: usize,
        /// The nearest size that works.
        nearest: usize,
        /// The least larger size that works, which padding reaches.
        padded: Option<usize>,
    },
    /// A vector does not have the size of its FFT's domain.
    #[error("a vector has {len} elements, but its domain has {size}")]
    FftLength {
        /// The length of the vector.
        len: usize,
        /// The size of the domain.
        size: usize,
    },
    /// An FFT's input is out of range.
    #[error("element {index} of vector {vector} is not below the modulus")]
    FftElement {
        /// The first vector that has such an element, from 0.
        vector: usize,
        /// The place of the first one in it, from 0.
        index: usize,
    },
    /// An FFT's modulus cannot be a prime of a length that the call takes.
    #[error("the modulus of an FFT must be an odd prime, of four or six words unless its length is named")]
    FftModulus,
    /// An FFT's root of unity is out of range, or has another order.
    #[error("the root of unity must be below the modulus, and its order must be the size of the FFT")]
    FftRoot,
    /// A coset's offset is out of range.
    #[error("the offset of a coset must be below the modulus, and not zero")]
    FftOffset,
    /// The progress callback asked to stop.
    #[error("cancelled by the progress callback")]
    Cancelled,
    /// An earlier piece of a stream ended in a panic, so its sum is lost.
    #[error("an earlier piece of the stream ended in a panic")]
    Interrupted,
    /// The environment variable `MSM_BACKEND` has a value that names no back end.
    #[error("MSM_BACKEND is set to an {0}")]
    Backend(#[from] msm_field::UnknownBackend),
}

fn describe_fft_size(
    size: &usize,
    nearest: &usize,
    padded: &Option<usize>,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let cause = if padded.is_some() { "is no power of two" } else { "is too large for the field" };
    write!(out, "the size {size} of an FFT {cause}: the nearest size that works is {nearest}")?;
    padded.filter(|padded| padded != nearest).map_or(Ok(()), |padded| write!(out, ", and the next larger is {padded}"))
}

/// Checks that each point has a scalar.
pub(crate) fn check_lengths(points: usize, scalars: usize) -> Result<(), Error> {
    if points == scalars { Ok(()) } else { Err(Error::LengthMismatch { points, scalars }) }
}

/// Checks that `count` points from `start` on are among `points`.
pub(crate) fn check_range(start: usize, count: usize, points: usize) -> Result<(), Error> {
    let end = start.saturating_add(count);
    if end <= points { Ok(()) } else { Err(Error::Range { start, end, points }) }
}

/// Checks that `size` is a power of two, and that the field of order `modulus` has roots of unity of that order.
pub fn check_fft_size(modulus: &[u64], size: usize) -> Result<(), Error> {
    if msm_field::words::bit_length(modulus) < 2 || modulus[0].is_multiple_of(2) {
        return Err(Error::FftModulus);
    }
    let largest: usize = 1 << (modulus[0] - 1).trailing_zeros().min(usize::BITS - 1);
    let below = largest.min(1 << size.max(1).ilog2());
    let padded = size.checked_next_power_of_two().filter(|&padded| padded <= largest);
    let nearest = padded.filter(|padded| padded - size <= size.abs_diff(below)).unwrap_or(below);
    if size == nearest { Ok(()) } else { Err(Error::FftSize { size, nearest, padded }) }
}
