//! The checks behind `hardware/check`.

mod cycles;
mod pace;
mod refusals;
mod sums;
mod trial;

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::trial::Trial;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [simulator] => {
            let trial = &mut Trial::start(Path::new(simulator))?;
            refusals::check(trial)?;
            sums::check(trial)?;
            pace::check(trial)
        }
        [simulator, count] => {
            let count = count.parse().with_context(|| format!("{count} is no number of points"))?;
            cycles::count(&mut Trial::start(Path::new(simulator))?, count)
        }
        _ => bail!("usage: check SIMULATOR [POINTS]"),
    }
}
