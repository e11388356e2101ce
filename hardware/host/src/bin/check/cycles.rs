//! The cycles of one sum with random scalars, and the times that follow from them.

use anyhow::{Result, ensure};

use crate::trial::Trial;

const ASSUMED_HERTZ: f64 = 250e6;
/// The paper's Table 3: the logarithm of the number of points, and the seconds.
const PAPER: [(u32, f64); 5] = [(22, 0.818), (23, 1.133), (24, 1.761), (25, 3.016), (26, 5.656)];

pub(crate) fn count(trial: &mut Trial, count: usize) -> Result<()> {
    ensure!((1..=1 << 26).contains(&count), "the number of points must be from 1 to 2^26, not {count}");
    let (points, scalars) = (trial.points(count)?, trial.scalars(count));
    let outcome = trial.compare("random scalars", &points, &scalars)?;
    let (windows, cycles) = (outcome.windows, outcome.cycles);

    // This spreads the adder's draining over few points, so the times below err on the slow side.
    let per_point = cycles.accumulation as f64 / count as f64;
    let rate = per_point / windows as f64;
    println!("{windows} windows of {} bits", trial.simulator.window_bits());
    println!("accumulation: {} cycles, or {rate:.4} for each point and window", cycles.accumulation);
    println!("aggregation:  {} cycles", cycles.aggregation);

    let seconds = |log: u32| (per_point * f64::from(1 << log) + cycles.aggregation as f64) / ASSUMED_HERTZ;
    println!("points  at 250 MHz  the paper, with its host");
    for (log, paper) in PAPER {
        println!("2^{log}    {:.3} s     {paper:.3} s", seconds(log));
    }

    // Fewer points or buckets do not fill the pipeline.
    if trial.simulator.window_bits() == 16 && count >= 1 << 15 {
        ensure!(rate <= 1.01, "the aim is at most 1.01 cycles for each point and window");
        ensure!(seconds(22) < 0.3 && seconds(26) < 4.35, "the aims are 0.3 s for 2^22 points and 4.35 s for 2^26");
    }
    Ok(())
}
