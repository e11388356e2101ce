//! The transforms on words, against their definition.

mod definition;
mod model;
mod refusals;
