//! The group, over any form of the field.

mod encoding;
mod law;
mod mul;
pub(crate) mod tables;
pub(crate) mod vartime;

pub(crate) use encoding::{abscissas, is_encoding};
pub(crate) use law::{Affine, B_COEFFICIENT, Fractional};
pub(crate) use mul::Product;
