//! Prime-field arithmetic in SIMD lanes, with the back end chosen at run time.
//!
//! [`Lanes`] is a vector of field elements. [`Backend::visit`] hands a [`Visitor`] the implementation
//! for a [`Prime`] on one back end, and [`Fp2`] builds a quadratic extension on any of them.
//! Everything here takes time that depends on the values.
#![no_std]

/// Repeats `$body` for each constant `$i` below `$end`, which is at most 32. LLVM gives up on
/// unrolling loops as large as a product, and then keeps the limbs in memory.
macro_rules! unroll {
    ($i:ident in 0..$end:expr => $body:block) => {
        unroll!(@ $i, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    (@ $i:ident, $end:expr, $body:block, $($value:literal)*) => {{
        const { assert!($end <= 32) };
        $({
            const $i: usize = $value;
            if const { $end > $i } $body
        })*
    }};
}

mod backend;
pub mod cpu;
mod fp2;
mod inverse;
mod lanes;
mod linear;
mod modulus;
mod montgomery;
#[cfg(has_lanes)]
#[allow(clippy::needless_range_loop, reason = "iterator adaptors are compiled without the CPU features")]
#[allow(clippy::absurd_extreme_comparisons, reason = "`unroll!` makes each index a constant, 0 among them")]
mod packed;
mod scalar;
pub mod words;

pub use backend::{Backend, LinearVisitor, Prime, Size, UnknownBackend, Visitor, visit_portable};
pub use fp2::Fp2;
pub use lanes::{Lanes, MAX_WIDTH, Mask, invert_lanes, strided};
pub use linear::{Linear, READ_TERMS, SUM_TERMS};
pub use modulus::Modulus;
