//! The back end for the caller's process: its threads, its memory and its floating-point mode. A call borrows these,
//! and leaves them as it found them.
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod cache;
mod floats;
#[cfg(feature = "parallel")]
mod invitation;
#[cfg(feature = "parallel")]
mod pool;
pub mod threads;
mod words;

pub use cache::claim;
pub use floats::with_default_floats;
pub use words::Words;
