//! The in-VM model: the curve's algorithms on a machine where each operation in GF(p) costs one cycle.
//!
//! The [`Machine`] counts opcodes. Its values are opaque, and reading one halts it, so no program can branch on a
//! value or use one as an index. Inputs, constants and data movement are free. Results equal the native ones.
//! The model is not constant-time on the host, and wipes nothing.
//!
//! ```
//! use ecgfp5::{Point, Scalar, vm::Machine};
//!
//! let scalar = Scalar::from(12345);
//! let machine = Machine::new();
//! let product = machine.point(&Point::GENERATOR).mul(&machine.scalar(&scalar.encode()));
//! assert!(machine.cycles() <= 138_482);
//! assert_eq!(machine.read(&product)?, Point::mul_generator(&scalar));
//! # Ok::<(), ecgfp5::vm::Fault>(())
//! ```

mod field;
mod machine;
mod mul;
mod point;
mod scalar;
mod word;

pub use field::Fp5;
pub use machine::{Fault, Machine, Opcode, Value};
pub use point::Point;
pub use scalar::Scalar;
pub use word::{Bit, Word};
