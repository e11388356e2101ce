//! That the adder stays full. Random digits conflict too often in a narrow window to show it, so these are chosen.

use anyhow::{Result, ensure};
use msm_cyclone::{Bases, Cycles};

use crate::trial::Trial;

const TERMS: usize = 1000;
/// Enough for the last term to pass through the ports, the memory and the adder.
const DRAIN: u64 = 75;
/// The rounds that combine the aggregator's lanes: eleven, none longer than 170 cycles.
const COMBINATION: u64 = 11 * 170;

pub(crate) fn check(trial: &mut Trial) -> Result<()> {
    let buckets = 1 << (trial.simulator.window_bits() - 1);
    if buckets < 128 {
        println!("--  the pace is not checked: {buckets} buckets are too few to fill the adder");
        return Ok(());
    }
    let bases = Bases::new(&trial.points(1)?)?;
    let in_turn: Vec<i32> = (1..=buckets).rev().cycle().take(TERMS).collect();
    // Five pairs of neighbours share a bucket. Each pair's second term leaves the queue when the next one joins it.
    let conflicting =
        (0..TERMS as i32).map(|index| if index % 200 < 2 { 101 + index / 200 } else { 1 + index % 100 }).collect();
    let windows = trial.simulator.sum_windows(&bases.beats().repeat(TERMS), &[in_turn, conflicting])?;

    let Cycles { accumulation, aggregation } = windows[0].cycles;
    ensure!(accumulation <= TERMS as u64 + DRAIN, "{TERMS} mixed additions took {accumulation} cycles");
    ensure!(aggregation <= 4 * buckets as u64 + COMBINATION, "{buckets} buckets took {aggregation} cycles");
    println!("ok  one cycle for a mixed addition, and two for a full one");

    let with_conflicts = windows[1].cycles.accumulation;
    ensure!(with_conflicts <= accumulation + 2, "conflicts took {with_conflicts} cycles instead of {accumulation}");
    println!("ok  a conflict costs no cycle");
    Ok(())
}
