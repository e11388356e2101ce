//! Measures what no peer has: several sums in one call, memory, streams, tables and methods. See `measure --help`.

mod peak;
mod tables;
mod timing;

use std::time::Duration;

use anyhow::{Result, ensure};
use ark_ec::AdditiveGroup;
use ark_ec::short_weierstrass::Projective;
use clap::{Parser, ValueEnum};
use indicatif::ProgressIterator;
use msm::{Backend, Curve, Method, Options};
use msm_benches::{Input, Shape, parse};
use peak::Peak;
use race_wire::curves::{ark_bls12_377, ark_bls12_381, ark_bn254};
use race_wire::name_of;
use timing::{Rival, contest, timed};

/// `each` holds no more points than this.
const MOST_POINTS: usize = 1 << 24;

/// Compares msm with itself and checks every sum.
#[derive(Parser)]
#[command(name = "measure")]
struct Arguments {
    task: Task,

    /// Numbers of points in a sum, each like 1000 or 2^16, separated by commas
    #[arg(short = 'n', long, value_delimiter = ',', value_parser = parse::size, required = true)]
    sizes: Vec<usize>,

    /// The curve, whose G1 is the default group
    #[arg(short, long, default_value = "bls12-381", ignore_case = true)]
    curve: Pairing,

    /// Use G2
    #[arg(long)]
    g2: bool,

    /// The input of `budgets` and `methods`
    #[arg(short, long, default_value = "random")]
    shape: Shape,

    /// The bytes for each point in `budgets`
    #[arg(long, value_delimiter = ',', default_value = "256,512,1024,2048,4096,16384")]
    budgets: Vec<usize>,

    /// The rivals in `methods`
    #[arg(short, long, value_delimiter = ',', value_parser = parse::method, default_value = "buckets,xyzz,delayed,greedy,luogong")]
    methods: Vec<Method>,

    /// Prepare the points for each of `methods`, with no shifted copies beyond its paper's
    #[arg(long)]
    stored: bool,

    /// Threads; all by default
    #[arg(short, long, value_parser = parse::thread_count)]
    threads: Option<usize>,

    /// The back end
    #[arg(short, long, value_parser = parse::backend, default_value_t = msm::backend())]
    backend: Backend,

    /// The sums in `each` and `cells`
    #[arg(long, value_parser = parse::size, default_value = "128")]
    jobs: usize,

    /// The points in one piece of `stream`
    #[arg(long, value_parser = parse::size, default_value = "2^18")]
    piece: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Task {
    /// `msm_each` against a loop of calls
    Each,
    /// `msm_pair` on G1 and G2 against two calls
    Pair,
    /// The most memory that a call adds
    Memory,
    /// The time and memory of a stream, without the making of its pieces
    Stream,
    /// `Prepared` with each budget against `msm`
    Budgets,
    /// Named methods against the first of them
    Methods,
    /// Many sums over fixed points of BLS12-381 G1 against blst's tables; blst has one thread
    Cells,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pairing {
    #[value(name = "bls12-377")]
    Bls377,
    #[value(name = "bls12-381")]
    Bls381,
    Bn254,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0)).use_current_thread().build_global()?;
    println!("{}, {}, threads = {}", name_of(arguments.curve), arguments.backend, rayon::current_num_threads());
    for &n in &arguments.sizes {
        let report = match arguments.curve {
            Pairing::Bls377 => arguments.run::<ark_bls12_377::g1::Config, ark_bls12_377::g2::Config>(n),
            Pairing::Bls381 => arguments.run::<ark_bls12_381::g1::Config, ark_bls12_381::g2::Config>(n),
            Pairing::Bn254 => arguments.run::<ark_bn254::g1::Config, ark_bn254::g2::Config>(n),
        }?;
        println!("n = {n}: {report}");
    }
    Ok(())
}

impl Arguments {
    fn run<G1: Curve, G2: Curve<ScalarField = G1::ScalarField>>(&self, n: usize) -> Result<String> {
        if self.g2 { self.run_on::<G2, G1>(n) } else { self.run_on::<G1, G2>(n) }
    }

    fn run_on<P: Curve, Other: Curve<ScalarField = P::ScalarField>>(&self, n: usize) -> Result<String> {
        match self.task {
            Task::Each => self.each::<P>(n),
            Task::Pair => self.pair::<P, Other>(n),
            Task::Memory => self.memory::<P>(n),
            Task::Stream => self.stream::<P>(n),
            Task::Budgets => self.budgets::<P>(n),
            Task::Methods => self.methods::<P>(n),
            Task::Cells => self.cells(n),
        }
    }

    fn options(&self) -> Options<'_> {
        Options::new().backend(self.backend).assume_subgroup()
    }

    fn each<P: Curve>(&self, n: usize) -> Result<String> {
        ensure!(n.saturating_mul(self.jobs) <= MOST_POINTS, "all jobs together may have {MOST_POINTS} points");
        let inputs: Vec<_> =
            (0..self.jobs as u64).map(|seed| Input::<P>::with_vectors(n, Shape::Random, seed, 1)).collect();
        let jobs = || inputs.iter().map(|input| (&input.points[..], &input.vectors[0][..]));
        let sums: Vec<Projective<P>> = inputs.iter().map(|input| input.sums[0].into()).collect();
        let calls = |_| jobs().map(|job| self.options().msm(job.0, job.1)).collect();
        let rivals =
            [Rival::new("a call for each", calls), Rival::new("msm_each", |_| self.options().msm_each(jobs()))];
        contest(&[sums], &rivals)
    }

    fn pair<G1: Curve, G2: Curve<ScalarField = G1::ScalarField>>(&self, n: usize) -> Result<String> {
        let (g1, g2) = (Input::<G1>::new(n, Shape::Random, 1), Input::<G2>::new(n, Shape::Random, 1));
        ensure!(g1.vectors == g2.vectors, "one seed gave two sets of scalars");
        let sums: Vec<_> =
            g1.sums.iter().zip(&g2.sums).map(|(&first, &second)| (first.into(), second.into())).collect();
        let two_calls = |index: usize| {
            let scalars = &g1.vectors[index];
            Ok((self.options().msm(&g1.points, scalars)?, self.options().msm(&g2.points, scalars)?))
        };
        let pair = |index: usize| self.options().msm_pair(&g1.points, &g2.points, &g1.vectors[index]);
        contest(&sums, &[Rival::new("two calls", two_calls), Rival::new("msm_pair", pair)])
    }

    fn memory<P: Curve>(&self, n: usize) -> Result<String> {
        let input = Input::<P>::with_vectors(n, Shape::Random, 1, 1);
        let peak = Peak::start()?;
        let mut time = Duration::ZERO;
        let sum = timed(&mut time, || self.options().msm(&input.points, &input.vectors[0]))?;
        let megabytes = peak.megabytes()?;
        ensure!(sum == input.sums[0], "the sum is wrong");
        Ok(format!("{megabytes:.1} MB added, {time:.2?}"))
    }

    fn stream<P: Curve>(&self, n: usize) -> Result<String> {
        let peak = Peak::start()?;
        let (mut stream, mut expected, mut time) = (self.options().stream()?, Projective::ZERO, Duration::ZERO);
        for start in (0..n).step_by(self.piece).progress() {
            let piece = Input::<P>::with_vectors(self.piece.min(n - start), Shape::Random, start as u64, 1);
            expected += piece.sums[0];
            timed(&mut time, || stream.push(&piece.points, &piece.vectors[0]))?;
        }
        ensure!(timed(&mut time, || stream.finish())? == expected, "the sum is wrong");
        let (megabytes, nanoseconds) = (peak.megabytes()?, time.as_secs_f64() * 1e9 / n as f64);
        Ok(format!(
            "{time:.2?}, {nanoseconds:.0} ns a point, {megabytes:.1} MB with a piece of {} points",
            self.piece.min(n)
        ))
    }
}
