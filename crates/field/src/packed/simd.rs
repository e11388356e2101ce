//! What the limbs need of a CPU's registers.

use bytemuck::Pod;

use crate::cpu::Cpu;
use crate::lanes::Mask;

/// Limbs move between memory and lanes in blocks of this many.
pub(super) const BLOCK: usize = 4;

/// The registers of a CPU, with one limb in each lane.
pub(crate) trait Simd: Cpu {
    const LANES: usize;
    type Register: Pod + Send + Sync;

    /// The limb with these stored bits in every lane.
    fn splat(self, stored: u64) -> Self::Register;
    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn select(self, mask: Mask, a: Self::Register, b: Self::Register) -> Self::Register;
    fn equal(self, a: Self::Register, b: Self::Register) -> Mask;

    /// These four read the registers as 64-bit integers. Sums wrap.
    fn add_words(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn mask_words(self, a: Self::Register, mask: u64) -> Self::Register;
    /// Shifts zeros in, by fewer than 64 places. A negative count shifts to the right.
    fn shift_words(self, a: Self::Register, left: i32) -> Self::Register;
    /// The lanes whose highest bit is set.
    fn signs(self, a: Self::Register) -> Mask;

    /// Reads the registers as words, and gives the limb whose value is `low >> shift | high << (64 − shift)`, cut to
    /// `bits` bits.
    fn limb_of_words(self, low: Self::Register, high: Self::Register, shift: usize, bits: usize) -> Self::Register;

    /// Reads `BLOCK` words at `base + at[lane]` for each lane, one into each register.
    ///
    /// # Safety
    ///
    /// Those words must be readable.
    unsafe fn load_block(self, base: *const u64, at: &[u32]) -> [Self::Register; BLOCK];

    /// The inverse of `load_block`.
    ///
    /// # Safety
    ///
    /// Those words must be writable.
    unsafe fn store_block(self, block: [Self::Register; BLOCK], base: *mut u64, at: &[u32]);
}

/// The `L` limbs of the elements in one register's lanes, least significant first.
pub(super) type Limbs<S, const L: usize> = [<S as Simd>::Register; L];
