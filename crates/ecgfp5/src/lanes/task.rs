//! Running a computation on the best back end.

use msm_field::Backend;
use msm_field::cpu::Portable;

use super::element::Element;
use super::vector::Vector;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::{packed::Packed, spread::Spread};
use crate::field::{Fp, Fp5};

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
        return task.run(Spread::zero(cpu));
    }
    let _ = cap;
    task.run(Fp5::ZERO.0)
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
            return task.run::<Packed<Avx512>>(cpu);
        }
        if let Some(cpu) = Avx2::detect().filter(|_| cap >= Backend::Float) {
            return task.run::<Packed<Avx2>>(cpu);
        }
    }
    let _ = cap;
    task.run::<Fp>(Portable)
}
