//! The host of CycloneMSM's circuit: sums on BLS12-377 G1, added up by the simulated hardware.
//!
//! [`Bases`] checks and converts the points once. A [`Simulator`] runs the circuit, and [`Bases::msm`] sends it the
//! digits and combines its windows.
#![forbid(unsafe_code)]

mod bases;
mod error;
mod simulator;

pub use bases::{Bases, Outcome};
pub use error::Error;
pub use simulator::{Cycles, PointBeat, Simulator, Stalls, Window};
