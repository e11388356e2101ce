//! The tests of the public interface. They are one program because each would compile arkworks' curves anew.
//!
//! They run on every back end that the CPU has. If `MSM_TEST_BACKEND` names one, they check that it is the
//! default and run on that one alone. The tests named `smoke` are small enough for an emulator.

mod calls;
mod child;
mod edwards;
mod entries;
mod environment;
mod groth16;
mod groups;
mod kzg;
mod memory;
mod prepared;
#[cfg(target_os = "linux")]
mod process;
mod soak;
mod streams;
mod support;
mod threads;
mod vectors;
mod whole_curve;
