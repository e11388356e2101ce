//! Races msm's FFT against gnark-crypto's and arkworks'. See `fft --help`.

mod peer;

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use fft_peer::{Field, digest, input, lap};
use msm::fft::{Direction, Domain, Element, Order};
use msm::{Backend, Options};
use msm_benches::parse;
use race_wire::name_of;

use crate::peer::{Library, Peer};

/// A lap repeats a short transform until it has seen this many elements.
const LAP_ELEMENTS: usize = 1 << 17;

/// Times a forward FFT. msm and arkworks give natural order, and gnark-crypto leaves out its bit reversal.
#[derive(Parser)]
struct Arguments {
    /// The curves whose scalars are transformed
    #[arg(short, long, value_delimiter = ',', default_value = "bn254,bls12-377")]
    fields: Vec<Field>,
    /// Powers of two, like 4096 or 2^12
    #[arg(short = 'n', long, value_delimiter = ',', value_parser = parse::size, default_value = "2^12,2^16,2^20")]
    sizes: Vec<usize>,
    /// Thread counts
    #[arg(short, long, value_delimiter = ',', value_parser = parse::thread_count, default_value = "1,2")]
    threads: Vec<usize>,
    /// The other libraries
    #[arg(short, long, value_delimiter = ',', num_args = 0.., default_value = "gnark,arkworks")]
    peers: Vec<Library>,
    /// msm's back end
    #[arg(short, long, value_parser = parse::backend, default_value_t = msm::backend())]
    backend: Backend,
    /// In each round every library runs once, in turn. Its best round counts
    #[arg(short, long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Builds the peers, and times nothing
    #[arg(long)]
    build_only: bool,
}

type Contestant<'a> = (String, Box<dyn FnMut(u32) -> Result<Duration> + 'a>);

fn main() -> Result<()> {
    let arguments = &Arguments::parse();
    arguments.peers.iter().try_for_each(|library| library.build())?;
    for &field in if arguments.build_only { &[][..] } else { &arguments.fields } {
        for &size in &arguments.sizes {
            match field {
                Field::Bn254 => race::<ark_bn254::Fr>(arguments, field, size)?,
                Field::Bls12_377 => race::<ark_bls12_377::Fr>(arguments, field, size)?,
            }
        }
    }
    Ok(())
}

fn race<F: Element + ark_ff::PrimeField>(arguments: &Arguments, field: Field, size: usize) -> Result<()> {
    let (input, mut expected) = (&input::<F>(size), input::<F>(size));
    // The peers confirm this result. Without them it is at least that of another back end.
    let portable = Options::new().backend(Backend::Portable);
    portable.transform(&Domain::new(size)?, Direction::Forward, Order::Natural, &mut [&mut expected])?;
    let expected = &expected;

    let mut contestants: Vec<Contestant<'_>> = Vec::new();
    for &threads in &arguments.threads {
        // The peers keep their domains, but msm makes its own on the clock.
        let ours = move |values: &mut Vec<F>| {
            let options = Options::new().backend(arguments.backend).threads(threads);
            Ok(options.transform(&Domain::new(size)?, Direction::Forward, Order::Natural, &mut [values])?)
        };
        let name = format!("msm on {}, threads = {threads}", arguments.backend);
        contestants.push((name, Box::new(move |count| lap(count, input, expected, ours))));
        for &library in &arguments.peers {
            let (mut peer, theirs) = Peer::start(library, field, size, threads)?;
            ensure!(theirs == digest(expected).to_string(), "msm and {} disagree", name_of(library));
            contestants.push((format!("{}, threads = {threads}", name_of(library)), Box::new(move |n| peer.lap(n))));
        }
    }

    let (count, mut best) = (LAP_ELEMENTS.div_ceil(size) as u32, vec![Duration::MAX; contestants.len()]);
    for _ in 0..arguments.rounds {
        for ((_, lap), best) in contestants.iter_mut().zip(&mut best) {
            *best = (lap(count)? / count).min(*best);
        }
    }
    println!("{}, n = 2^{}", name_of(field), size.ilog2());
    for ((name, _), time) in contestants.iter().zip(&best) {
        println!("  {time:>9.2?} {:6.3}× the first  {name}", time.div_duration_f64(best[0]));
    }
    Ok(())
}
