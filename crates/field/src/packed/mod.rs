//! The back ends that spread each element over one lane of several SIMD registers, a limb in each.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod field;
#[cfg(not(simd128))]
mod float;
#[cfg(not(simd128))]
mod float_table;
#[cfg(target_arch = "x86_64")]
mod ifma;
mod linear;
#[cfg(neon)]
mod neon;
mod radix;
mod simd;
#[cfg(simd128)]
mod simd128;
#[cfg(test)]
mod tests;

pub(crate) use field::Packed;
#[cfg(target_arch = "x86_64")]
pub(crate) use ifma::Ifma;
pub(crate) use radix::Radix;
#[cfg(simd128)]
pub(crate) use simd128::Narrow;

#[cfg(not(simd128))]
pub(crate) type Float<const L: usize> = float::Float<crate::cpu::FloatCpu, L>;
