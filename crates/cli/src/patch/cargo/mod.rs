//! Cargo projects.

mod copy;
mod graph;
mod libraries;
mod lock;
mod manifest;
mod project;
mod syntax;

pub(super) use project::{MANIFEST, Project};
