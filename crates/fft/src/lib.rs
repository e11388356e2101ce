//! Fast Fourier transforms over any prime field, in place and in SIMD lanes.
//!
//! The field and the root of unity are data, and elements are words in Montgomery form with `R = 2^(64N)`, as
//! arkworks, halo2 and gnark keep them. A [`Domain`] holds no table, so it is cheap to make one for each call.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod butterflies;
mod constants;
mod domain;
mod kind;
mod passes;
mod plan;
mod run;
mod strips;
mod tables;

pub use constants::Root;
pub use domain::Domain;
pub use kind::{Direction, Order};
pub use msm_engine::{Error, Options, check_fft_size as check_size};
