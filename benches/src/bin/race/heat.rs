//! One heat: every contestant on one input, round by round.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use msm::{Backend, Curve};
use msm_benches::{Input, Shape};
use race_wire::{Group, Job, Lap, Library, encode_field, encode_point, name_of};

use crate::arguments::Arguments;
use crate::ours::Ours;
use crate::peer::Peer;

/// Quick calls are repeated to fill a lap of about this length.
const LAP: Duration = Duration::from_millis(20);
const MAX_CALLS: usize = 4096;
/// An entry point this many times slower than its library's best runs no further round.
const HOPELESS: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Heat {
    pub group: Group,
    pub shape: Shape,
    pub n: usize,
    pub threads: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contestant {
    Ours(Backend),
    Peer(Library),
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ours(backend) => write!(f, "msm {backend}"),
            Self::Peer(library) => f.write_str(&name_of(*library)),
        }
    }
}

/// A contestant's best time for one call, and the entry point that made it.
pub struct Finish {
    pub contestant: Contestant,
    pub entry: String,
    pub seconds: f64,
}

/// Times a number of calls of the entry point with the given index.
type Clock<'a> = Box<dyn FnMut(usize, usize) -> Result<Lap> + 'a>;

struct Runner<'a> {
    contestant: Contestant,
    clock: Clock<'a>,
    entries: Vec<Entry>,
}

struct Entry {
    index: usize,
    name: String,
    /// The calls in a lap.
    calls: usize,
    seconds: f64,
}

impl<'a> Runner<'a> {
    fn new(contestant: Contestant, names: Vec<String>, clock: Clock<'a>) -> Self {
        let entry = |(index, name)| Entry { index, name, calls: 1, seconds: f64::INFINITY };
        Self { contestant, clock, entries: names.into_iter().enumerate().map(entry).collect() }
    }

    /// Runs a lap of each entry point, and checks it against `sums`, those of the scalar vectors.
    fn round(&mut self, sums: &[Vec<u8>]) -> Result<()> {
        for entry in &mut self.entries {
            // A lap that turns out too short only warms up, and sizes the next.
            let lap = loop {
                let lap = (self.clock)(entry.index, entry.calls)?;
                let expected = sums.iter().cycle().take(entry.calls).flatten();
                ensure!(lap.sums.iter().eq(expected), "`{}` gave a wrong sum", entry.name);
                if lap.time >= LAP / 2 || entry.calls == MAX_CALLS {
                    break lap;
                }
                let calls = entry.calls as f64 * LAP.div_duration_f64(lap.time);
                entry.calls = (calls as usize).min(MAX_CALLS);
            };
            entry.seconds = entry.seconds.min(lap.time.as_secs_f64() / entry.calls as f64);
        }
        self.entries.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let limit = HOPELESS * self.entries[0].seconds;
        self.entries.retain(|entry| entry.seconds <= limit);
        Ok(())
    }

    fn finish(mut self) -> Finish {
        let Entry { name, seconds, .. } = self.entries.swap_remove(0);
        Finish { contestant: self.contestant, entry: name, seconds }
    }
}

pub fn run<P: Curve>(heat: Heat, arguments: &Arguments, progress: &ProgressBar) -> Result<Vec<Finish>> {
    progress.set_message("input");
    let input = &Input::<P>::new(heat.n, heat.shape, arguments.seed);
    let sums: Vec<_> = input.sums.iter().map(|sum| encoded([sum], encode_point)).collect();
    let pool = &rayon::ThreadPoolBuilder::new().num_threads(heat.threads).build()?;

    let mut runners = start_peers(heat, &arguments.libraries(heat.group), input)?;
    for &backend in &arguments.backends {
        let ours = pool.install(|| Ours::new(input, backend, arguments))?;
        let clock = move |_, calls| pool.install(|| ours.lap(calls));
        runners.push(Runner::new(Contestant::Ours(backend), vec!["msm".into()], Box::new(clock)));
    }
    for round in 1..=arguments.rounds {
        for runner in &mut runners {
            progress.set_message(format!("round {round}, {}", runner.contestant));
            runner.round(&sums).context(runner.contestant)?;
        }
        progress.inc(1);
    }
    Ok(runners.into_iter().map(Runner::finish).collect())
}

fn start_peers<'a, P: Curve>(heat: Heat, libraries: &[Library], input: &Input<P>) -> Result<Vec<Runner<'a>>> {
    let points = encoded(&input.points, encode_point);
    let scalars = encoded(input.vectors.iter().flatten(), encode_field);
    let point_bytes = points.len() / heat.n;
    let scalar_bytes = scalars.len() / (heat.n * input.vectors.len());
    let job = Job { n: heat.n, point_bytes, scalar_bytes, points, scalars };
    let start = |&library| {
        let contestant = Contestant::Peer(library);
        let (mut peer, names) = Peer::start(library, heat.group, heat.threads, &job).context(contestant)?;
        Ok(Runner::new(contestant, names, Box::new(move |entry, calls| peer.lap(entry, calls))))
    };
    libraries.iter().map(start).collect()
}

fn encoded<T>(items: impl IntoIterator<Item = T>, encode: impl Fn(T, &mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    items.into_iter().for_each(|item| encode(item, &mut bytes));
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Entry point `i` takes `microseconds[i]` a call, and answers with `sums` in turn.
    fn runner<'a>(microseconds: &'a [u64], sums: &'a [u8]) -> Runner<'a> {
        let clock = |entry: usize, calls: usize| {
            let time = Duration::from_micros(microseconds[entry] * calls as u64);
            Ok(Lap { time, sums: sums.iter().copied().cycle().take(calls).collect() })
        };
        let names = microseconds.iter().map(u64::to_string).collect();
        Runner::new(Contestant::Peer(Library::Blst), names, Box::new(clock))
    }

    #[test]
    fn the_fastest_entry_point_counts() {
        let mut runner = runner(&[900, 100, 120], &[7, 8]);
        runner.round(&[vec![7], vec![8]]).unwrap();
        assert_eq!(runner.entries.len(), 2);
        let finish = runner.finish();
        assert_eq!(finish.entry, "100");
        assert!((finish.seconds - 100e-6).abs() < 1e-12);
    }

    #[test]
    fn a_wrong_sum_in_a_later_call_is_an_error() {
        let error = runner(&[100], &[7, 8, 7, 9]).round(&[vec![7], vec![8]]).unwrap_err();
        assert_eq!(error.to_string(), "`100` gave a wrong sum");
    }
}
