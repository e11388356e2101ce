//! What can go wrong.

/// Why a call gave no sum.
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
    /// Bytes are not what their format says.
    #[error(transparent)]
    Encoding(#[from] crate::encoding::Error),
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
    #[error("the window width is {width}, but this method takes 1 to {most}")]
    WindowWidth {
        /// The width that was asked for.
        width: u8,
        /// The greatest width.
        most: u8,
    },
    /// The progress callback asked to stop.
    #[error("cancelled by the progress callback")]
    Cancelled,
    /// The environment variable `MSM_BACKEND` has a value that names no back end.
    #[error("MSM_BACKEND is set to an {0}")]
    Backend(#[from] msm_field::UnknownBackend),
}

/// Checks that each point has a scalar.
pub(crate) fn check_lengths(points: usize, scalars: usize) -> Result<(), Error> {
    if points == scalars { Ok(()) } else { Err(Error::LengthMismatch { points, scalars }) }
}
