//! `msm patch` on small projects with the real cargo and real libraries. Nothing is compiled: `benches/provers` does that.

#[cfg(target_os = "linux")]
mod go;
mod guards;
mod project;
mod round_trips;
