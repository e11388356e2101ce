//! Races msm against other libraries. See `race --help`.

mod arguments;
mod heat;
mod ours;
mod peer;
mod report;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use race_wire::{name_of, with_curve};

use crate::arguments::Arguments;
use crate::heat::{Heat, run};

fn main() -> ExitCode {
    match race(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn race(arguments: &Arguments) -> Result<()> {
    let libraries: Vec<_> = arguments.groups.iter().flat_map(|&g| arguments.libraries(g)).collect();
    peer::build(&libraries)?;
    if arguments.build_only {
        return Ok(());
    }

    let heats = heats(arguments);
    let progress = ProgressBar::new(heats.len() as u64 * u64::from(arguments.rounds))
        .with_style(ProgressStyle::with_template("{elapsed_precise} {bar:20} {prefix}: {msg}")?);
    let mut results = Vec::new();
    for (index, &heat) in heats.iter().enumerate() {
        let (group, shape, n) = (name_of(heat.group), name_of(heat.shape), report::size(heat.n));
        let title = format!("{group}, {shape}, n = {n}, threads = {}", heat.threads);
        if progress.is_hidden() {
            eprintln!("[{}/{}] {title}", index + 1, heats.len());
        }
        progress.set_prefix(title.clone());
        let finishes = with_curve!(heat.group, run(heat, arguments, &progress)).context(title)?;
        results.push((heat, finishes));
    }
    progress.finish_and_clear();

    let output = &mut std::io::stdout().lock();
    if arguments.csv {
        report::csv(output, &results)?;
    } else {
        report::markdown(output, &results, arguments)?;
    }
    Ok(())
}

fn heats(arguments: &Arguments) -> Vec<Heat> {
    let mut heats = Vec::new();
    for &group in &arguments.groups {
        for &shape in &arguments.shapes {
            for &n in &arguments.sizes {
                let heat = |&threads| Heat { group, shape, n, threads };
                heats.extend(arguments.threads.iter().map(heat));
            }
        }
    }
    heats
}
