//! The token that needs no features.

use super::token::Cpu;

/// Any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<T>(self, task: impl FnOnce() -> T) -> T {
        task()
    }
}
