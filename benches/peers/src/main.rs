//! The Rust peers. `race` builds this program and talks to it as `race_wire` describes.

mod arkworks;
mod blst;
mod halo2;
mod mcl;

use anyhow::{Result, bail, ensure};
use clap::Parser;
use race_wire::{Group, Job, Library, name_of};

/// One peer of the race, on one input. `race` starts it.
#[derive(Parser)]
struct Arguments {
    library: Library,
    group: Group,
    threads: usize,
}

fn main() -> Result<()> {
    let Arguments { library, group, threads } = Arguments::parse();
    ensure!(library.has(group), "{} lacks {}", name_of(library), name_of(group));
    let job = Job::read(&mut std::io::stdin().lock())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| match library {
        Library::Arkworks => arkworks::run(group, &job),
        Library::Blst => blst::run(group, &job, threads),
        Library::Mcl => mcl::run(group, &job, threads, true),
        Library::MclNoIfma => mcl::run(group, &job, threads, false),
        Library::Halo2curves => halo2::run(group, &job),
        Library::Gnark => bail!("gnark-crypto is a program of its own"),
    })
}
