//! What the race and its contestants share: names, the byte format, the protocol and the clock.
//!
//! A peer is a child process, started as `PROGRAM PEER GROUP THREADS` for one input:
//!
//! 1. It reads the line `N VECTORS POINT_BYTES SCALAR_BYTES`, `N` points, and `VECTORS` vectors of
//!    `N` scalars.
//! 2. It writes one line: the names of its entry points for this input, separated by tabs.
//! 3. For each line `ENTRY CALLS` it calls that entry point so many times, going round the vectors
//!    from the first. It writes a line with the total nanoseconds, then the sum of each call.
//!
//! A field element is its least residue, little-endian, in whole 64-bit words. A point is `x` then
//! `y`, each with `c0` before `c1` over Fp2. Infinity is all zeros, and is never an input.

mod bytes;
mod names;
mod protocol;

pub use bytes::{decode_field, decode_point, encode_field, encode_point};
pub use names::{Group, Library, curves, name_of};
pub use protocol::{Entry, Job, Lap, serve};
