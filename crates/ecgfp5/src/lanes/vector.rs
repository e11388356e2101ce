//! Several elements of GF(p) side by side.

use bytemuck::{Pod, Zeroable};
use msm_field::cpu::{Cpu, Portable};

use crate::arith::{Base, Quintic};
use crate::field::{Fp, Mask};

/// No back end has more lanes than this.
pub(crate) const MAX_WIDTH: usize = 8;

/// [`WIDTH`](Self::WIDTH) native elements. A plain [`Fp`] is a vector of one.
#[cfg_attr(not(feature = "msm"), allow(dead_code, reason = "only the engine needs some conversions"))]
pub(crate) trait Vector: Base + Send + Sync + 'static {
    const WIDTH: usize;
    /// Proof of the CPU features that the back end needs.
    type Cpu: Cpu;

    /// The words of the lanes.
    type Register: Pod + Send + Sync;

    fn from_register(cpu: Self::Cpu, register: Self::Register) -> Self;

    fn register(self) -> Self::Register;

    #[inline(always)]
    fn zero(cpu: Self::Cpu) -> Self {
        Self::from_register(cpu, Zeroable::zeroed())
    }

    /// `element(lane)` in each lane, on the machine of `self`.
    fn gather(self, element: impl Fn(usize) -> Fp) -> Self;

    fn lane(&self, index: usize) -> Fp;

    /// One bit for each lane, with lane 0 in the lowest.
    fn bits(flag: Self::Flag) -> u8;

    /// The opposite of [`bits`](Self::bits).
    fn flag(bits: u8) -> Self::Flag;
}

impl Vector for Fp {
    const WIDTH: usize = 1;
    type Cpu = Portable;
    type Register = u64;

    #[inline(always)]
    fn from_register(_: Portable, register: u64) -> Self {
        Self(register)
    }

    #[inline(always)]
    fn register(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn gather(self, element: impl Fn(usize) -> Fp) -> Self {
        element(0)
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> Fp {
        *self
    }

    #[inline(always)]
    fn bits(flag: Self::Flag) -> u8 {
        flag.reveal().into()
    }

    #[inline(always)]
    fn flag(bits: u8) -> Mask {
        Mask(u64::from(bits & 1).wrapping_neg())
    }
}

impl<F: Vector> Quintic<F> {
    /// `element(lane)` in each lane, on the machine of `word`.
    #[inline(always)]
    pub(crate) fn gather<'a>(word: F, element: impl Fn(usize) -> &'a Quintic<Fp>) -> Self {
        Self(five!(|i| word.gather(
            #[inline(always)]
            |lane| element(lane).0[i]
        )))
    }

    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> Quintic<Fp> {
        Quintic(five!(|i| self.0[i].lane(index)))
    }
}
