//! Go projects.

mod gnark;
mod manifest;
mod object;
mod project;
mod vendor;

pub(super) use project::{MANIFESTS, Project};
