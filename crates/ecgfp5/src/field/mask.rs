//! Truth values that are not branched on.

use core::ops::{BitAnd, BitOr, Not};

use subtle::Choice;

use super::word;

/// A secret truth value: all ones or all zeros.
#[derive(Clone, Copy)]
pub(crate) struct Mask(pub(crate) u64);

impl Mask {
    /// Gives up the secrecy of the value.
    #[inline(always)]
    pub(crate) fn reveal(self) -> bool {
        self.0 != 0
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Mask> for Choice {
    fn from(mask: Mask) -> Self {
        Self::from(mask.0 as u8 & 1)
    }
}

impl From<Choice> for Mask {
    fn from(choice: Choice) -> Self {
        Self(word::equal_mask(choice.unwrap_u8().into(), 1))
    }
}
