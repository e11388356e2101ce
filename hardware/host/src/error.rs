//! What can go wrong.

use std::io;
use std::path::PathBuf;

/// Why there is no sum.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The library refused the input: a point outside the subgroup, or counts that differ.
    #[error(transparent)]
    Input(#[from] msm::Error),
    /// The circuit flagged a digit that its window cannot hold.
    #[error("window {window} has a digit that is out of range")]
    DigitRange {
        /// The index of the window.
        window: usize,
    },
    /// The simulator's program did not start.
    #[error("could not start the simulator {}", path.display())]
    Start {
        /// The program.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The simulator ended. It gives its reason, such as a failed assertion, on standard error.
    #[error("the simulator stopped")]
    Stopped(#[from] io::Error),
}
