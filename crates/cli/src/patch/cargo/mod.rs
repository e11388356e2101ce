//! Cargo projects.

mod c_kzg;
mod copy;
mod graph;
mod libraries;
mod library;
mod lock;
mod manifest;
mod project;
mod syntax;

pub(super) use project::{MANIFEST, Project};
