//! Products, the FFT of points and the check of many points, against arkworks' arithmetic on every back end.

mod checks;
mod limits;
mod products;
mod support;
mod transforms;
