//! Keeps a group's kernels, so that a small call does not pay for making them.

use alloc::boxed::Box;

use msm_field::Backend;
use once_cell::race::OnceBox;

use super::interface::{Coordinates, Kernel};

type Slot = OnceBox<Option<Box<dyn Kernel>>>;

/// A kernel for each back end and form of sums, made when it is first asked for.
#[derive(Default)]
pub struct Kernels([[Slot; 3]; Backend::ALL.len()]);

impl Kernels {
    /// No kernels yet.
    pub const fn new() -> Self {
        Self([const { [const { OnceBox::new() }; _] }; _])
    }

    /// What `make` gave when it was first called for these arguments.
    pub fn get(
        &self,
        backend: Backend,
        coordinates: Coordinates,
        make: impl FnOnce() -> Option<Box<dyn Kernel>>,
    ) -> Option<&dyn Kernel> {
        self.0[backend as usize][coordinates as usize].get_or_init(|| Box::new(make())).as_deref()
    }
}
