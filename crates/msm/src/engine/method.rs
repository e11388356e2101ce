//! Each method is a choice of three things, and the stages look at nothing else.

use core::ops::RangeInclusive;

use crate::Method;

/// The form of the sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// Affine, with one inversion for each batch.
    Affine,
    /// Extended Jacobian.
    Xyzz,
    /// Extended twisted Edwards with `a = −1`.
    Edwards,
}

/// What a digit picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Digits {
    /// A bucket.
    Buckets,
    /// A multiple of the point.
    Straus,
    /// A bucket of a sparse set, and one of three multiples.
    LuoGong,
}

/// What happens to a point whose sum already has an addition in the batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conflicts {
    /// It pairs up with another such point.
    Tree,
    /// It waits for the next pass.
    Delayed,
    /// It waits for the next batch.
    Greedy,
}

impl Method {
    pub(super) fn coordinates(self) -> Coordinates {
        match self {
            Self::Xyzz => Coordinates::Xyzz,
            Self::Edwards => Coordinates::Edwards,
            _ => Coordinates::Affine,
        }
    }

    pub(super) fn digits(self) -> Digits {
        match self {
            Self::Straus => Digits::Straus,
            Self::LuoGong | Self::Lfg => Digits::LuoGong,
            _ => Digits::Buckets,
        }
    }

    pub(super) fn conflicts(self) -> Conflicts {
        match self {
            Self::Delayed => Conflicts::Delayed,
            Self::Greedy => Conflicts::Greedy,
            _ => Conflicts::Tree,
        }
    }
}

impl Digits {
    pub(super) fn widths(self) -> RangeInclusive<u8> {
        match self {
            Self::Buckets => 1..=20,
            Self::Straus => 1..=8,
            Self::LuoGong => 5..=20,
        }
    }

    /// The multiples of each point that windows of `width` bits need.
    pub(super) fn multiples(self, width: usize) -> usize {
        match self {
            Self::Buckets => 1,
            Self::Straus => 1 << (width - 1),
            Self::LuoGong => 3,
        }
    }
}
