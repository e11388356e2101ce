//! The back ends, and the choice among them at run time.

use core::{fmt, ops::RangeInclusive, str::FromStr};

use crate::cpu;
use crate::lanes::Lanes;
use crate::linear::Linear;
use crate::modulus::Modulus;
#[cfg(has_lanes)]
use crate::packed::{self, Packed, Radix};
use crate::scalar::Scalar;

/// An implementation of the field arithmetic. A faster one compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, one element at a time.
    Portable,
    /// Assembly, one element at a time. Needs arm64, or x86-64 with ADX and BMI2.
    Asm,
    /// 48-bit limbs in `f64` lanes. Needs AVX2 and FMA, or an arm64 core on which they beat the assembly.
    /// On WebAssembly this names the SIMD128 lanes, whose limbs are integers.
    Float,
    /// 52-bit limbs in integer lanes. Needs AVX-512 F, DQ and IFMA.
    Ifma,
}

/// A prime that is known at compile time, so that only its sizes of the kernels are compiled.
pub trait Prime<const N: usize> {
    /// The prime, of at most 2048 bits.
    const MODULUS: Modulus<N>;
}

/// The lengths of the primes that some code is compiled for. One of another length runs without lanes.
pub trait Size<const N: usize> {
    /// The lengths in bits.
    const BITS: RangeInclusive<usize>;
}

impl<P: Prime<N>, const N: usize> Size<N> for P {
    const BITS: RangeInclusive<usize> = P::MODULUS.bits()..=P::MODULUS.bits();
}

/// A computation that is generic over the back end.
pub trait Visitor {
    /// The result.
    type Output;

    /// Runs the computation.
    fn visit<F: Lanes>(self, field: F) -> Self::Output;
}

/// A [`Visitor`] that needs a prime field.
pub trait LinearVisitor {
    /// The result.
    type Output;

    /// Runs the computation.
    fn visit_linear<F: Linear>(self, field: F) -> Self::Output;
}

impl<V: Visitor> LinearVisitor for V {
    type Output = V::Output;

    fn visit_linear<F: Linear>(self, field: F) -> V::Output {
        self.visit(field)
    }
}

/// Returns the visit of `$radix` with the fewest limbs that hold the modulus, if that is one of `$limbs`.
/// `$registers` independent registers hide the latency of the multiplier.
#[cfg(has_lanes)]
macro_rules! visit_packed {
    ($radix:ident, $cpu:ident, $modulus:ident, $visitor:ident, $($($limbs:literal)+ => $registers:literal),+) => {$($(
        if const { suits::<packed::$radix<$limbs>, $limbs>(N, S::BITS) } {
            if suits::<packed::$radix<$limbs>, $limbs>(N, $modulus.bits()..=$modulus.bits()) {
                return $visitor.visit_linear(Packed::<packed::$radix<$limbs>, N, $limbs, $registers>::new($cpu, $modulus));
            }
        }
    )+)+};
}

/// Whether some length in `bits` takes `L` limbs. The conversions between limbs and words need the two to have about
/// the same length.
#[cfg(has_lanes)]
const fn suits<R: Radix<L>, const L: usize>(words: usize, bits: RangeInclusive<usize>) -> bool {
    let (least, most) = (*bits.start(), *bits.end());
    words >= 4
        && most >= 64 * (words - 1)
        && (least + R::SPARE_BITS).div_ceil(R::LIMB_BITS) <= L
        && (most + R::SPARE_BITS).div_ceil(R::LIMB_BITS) >= L
}

/// Runs `visitor` on the `portable` back end, and compiles it for no other.
pub fn visit_portable<const N: usize, V: LinearVisitor>(modulus: &Modulus<N>, visitor: V) -> V::Output {
    visitor.visit_linear(Scalar::new(cpu::Portable, modulus))
}

impl Backend {
    /// Every back end, slowest first.
    pub const ALL: &[Self] = &[Self::Portable, Self::Asm, Self::Float, Self::Ifma];

    /// The fastest back end in this build. Without optimisation each intrinsic is a call, so lanes are the slowest.
    pub const FASTEST_AS_BUILT: Self = if cfg!(unoptimised) { Self::Asm } else { Self::Ifma };

    /// Whether this CPU can run the back end.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Self::Asm => cpu::AsmCpu::detect().is_some(),
            #[cfg(has_lanes)]
            Self::Float => cpu::FloatCpu::detect().is_some(),
            #[cfg(avx)]
            Self::Ifma => cpu::Avx512::detect().is_some(),
            #[cfg(not(avx))]
            _ => false,
        }
    }

    /// The fastest back end up to this one that the CPU can run.
    pub fn or_slower(self) -> Self {
        Self::ALL.iter().copied().rfind(|&other| other <= self && other.is_available()).unwrap_or(Self::Portable)
    }

    /// Runs `visitor` on the field of order `P`, with the fastest back end up to this one that suits the CPU and
    /// the prime. `float` takes primes of 193 to 765 bits, and `ifma` of 193 to 828.
    pub fn visit<P: Prime<N>, const N: usize, V: LinearVisitor>(self, visitor: V) -> V::Output {
        self.visit_sized::<P, N, V>(&P::MODULUS, visitor)
    }

    /// [`visit`](Self::visit) for a prime that is known only at run time.
    #[allow(clippy::collapsible_if, reason = "only a constant condition keeps code from being compiled")]
    pub fn visit_sized<S: Size<N>, const N: usize, V: LinearVisitor>(
        self,
        modulus: &Modulus<N>,
        visitor: V,
    ) -> V::Output {
        #[cfg(avx)]
        if let Some(cpu) = cpu::Avx512::detect().filter(|_| self >= Self::Ifma) {
            visit_packed!(Ifma, cpu, modulus, visitor, 4 5 6 7 8 9 10 => 2, 11 12 13 14 15 16 => 1);
        }
        #[cfg(has_lanes)]
        if let Some(cpu) = cpu::FloatCpu::detect().filter(|_| self >= Self::Float) {
            #[cfg(not(simd128))]
            visit_packed!(Float, cpu, modulus, visitor, 5 6 7 8 9 10 11 12 13 14 15 16 => 2);
            #[cfg(simd128)]
            visit_packed!(Narrow, cpu, modulus, visitor, 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 => 1);
        }
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(cpu) = cpu::AsmCpu::detect().filter(|_| self >= Self::Asm) {
            return visitor.visit_linear(Scalar::new(cpu, modulus));
        }
        visit_portable(modulus, visitor)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Asm => "asm",
            Self::Float => "float",
            Self::Ifma => "ifma",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A name that no back end has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown back end: the names are ifma, float, asm and portable")]
pub struct UnknownBackend;

impl FromStr for Backend {
    type Err = UnknownBackend;

    fn from_str(name: &str) -> Result<Self, UnknownBackend> {
        Self::ALL.iter().copied().find(|backend| backend.name().eq_ignore_ascii_case(name.trim())).ok_or(UnknownBackend)
    }
}
