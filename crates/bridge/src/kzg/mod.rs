//! The hooks of c-kzg, whose C code calls them.

mod c;
mod cells;
mod g1;
