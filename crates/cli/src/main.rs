//! The program `msm`.

mod patch;

use std::process::ExitCode;

use clap::Parser;

/// Fast multi-scalar multiplication for existing provers.
#[derive(Parser)]
#[command(name = "msm", version)]
enum Command {
    /// Make the sums and transforms of a project's dependencies fast, with no change to its source
    Patch(patch::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Patch(arguments) => patch::run(&arguments),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
