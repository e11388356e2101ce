//! The field in SIMD registers, on a back end that is chosen at run time.
//!
//! The lanes hold either different elements of GF(p^5), or the coefficients of a single one.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod element;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod ifma;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod packed;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod spread;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};
use msm_field::Backend;
use msm_field::cpu::{Cpu, Portable};

pub(crate) use element::{Element, Flag};

use crate::Fp;
use crate::arith::{Base, Quintic};
use crate::field::Mask;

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

/// A computation that is generic over the back end.
pub(crate) trait Task {
    type Output;

    fn run<F: Vector>(self, cpu: F::Cpu) -> Self::Output;
}

/// A computation on one element at a time that is generic over its form.
pub(crate) trait SingleTask {
    type Output;

    fn run<E: Element>(self, like: E) -> Self::Output;
}

/// Runs `task` on the fastest form up to `cap`. It may see secrets, so it never gets AVX-512, which Valgrind
/// cannot check.
pub(crate) fn dispatch_single<T: SingleTask>(cap: Backend, task: T) -> T::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(cpu) = msm_field::cpu::Avx2::detect().filter(|_| cap >= Backend::Float) {
        return task.run(spread::Spread::zero(cpu));
    }
    let _ = cap;
    task.run(crate::Fp5::ZERO.0)
}

/// The fastest back end that may be used.
pub(crate) fn backend() -> Backend {
    #[cfg(feature = "msm")]
    return msm_engine::backend();
    #[cfg(not(feature = "msm"))]
    Backend::Ifma
}

/// Runs `task` on the fastest back end up to `cap` that the CPU has. Only public data may come here.
pub(crate) fn dispatch<T: Task>(cap: Backend, task: T) -> T::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        use msm_field::cpu::{Avx2, Avx512};
        if let Some(cpu) = Avx512::detect().filter(|_| cap >= Backend::Ifma) {
            return task.run::<packed::Packed<Avx512>>(cpu);
        }
        if let Some(cpu) = Avx2::detect().filter(|_| cap >= Backend::Float) {
            return task.run::<packed::Packed<Avx2>>(cpu);
        }
    }
    let _ = cap;
    task.run::<Fp>(Portable)
}
