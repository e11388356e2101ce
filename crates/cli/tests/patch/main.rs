//! `msm patch` on small projects with the real cargo and real libraries. Nothing is compiled: `benches/provers` does that.

mod guards;
mod project;
mod round_trips;
