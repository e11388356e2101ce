//! Times rivals in turn.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// Each rival runs for about this long, and at least `ROUNDS` times.
const TURN: Duration = Duration::from_millis(250);
const ROUNDS: usize = 3;

/// A name, and a way to compute the sum with a given index.
pub struct Rival<'a, T>(String, Box<dyn Fn(usize) -> Result<T, msm::Error> + 'a>);

impl<'a, T> Rival<'a, T> {
    pub fn new(name: impl Into<String>, call: impl Fn(usize) -> Result<T, msm::Error> + 'a) -> Self {
        Self(name.into(), Box::new(call))
    }
}

/// Runs `task`, and adds its time to `total`.
pub fn timed<T>(total: &mut Duration, task: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = task();
    *total += start.elapsed();
    result
}

/// Goes round `sums`, and lists each rival's best time with how many times faster it is than the first.
pub fn contest<T: PartialEq>(sums: &[T], rivals: &[Rival<'_, T>]) -> Result<String> {
    let (start, mut best) = (Instant::now(), vec![Duration::MAX; rivals.len()]);
    for round in (0..).take_while(|&round| round < ROUNDS || start.elapsed() < TURN * rivals.len() as u32) {
        for (Rival(name, call), best) in rivals.iter().zip(&mut best) {
            let (index, mut time) = (round % sums.len(), Duration::ZERO);
            ensure!(timed(&mut time, || call(index))? == sums[index], "{name} gave a wrong sum");
            *best = time.min(*best);
        }
    }
    let line = |(Rival(name, _), &time): (&Rival<'_, T>, &Duration)| {
        format!("\n  {time:>9.2?} {:5.2}×  {name}", best[0].div_duration_f64(time))
    };
    Ok(rivals.iter().zip(&best).map(line).collect())
}
