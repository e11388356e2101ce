//! Races msm's products and checks of many points against gnark-crypto's and arkworks'. See `products --help`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ark_bls12_381::{Fr, G1Affine};
use ark_ec::AffineRepr;
use clap::{Parser, ValueEnum};
use msm::fft::{Direction, Domain};
use msm::{Backend, Options, Point};
use msm_benches::contestants::{Server, build_go, build_rust};
use msm_benches::parse;
use products_peer::{Task, lap, points, scalars};
use race_wire::name_of;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Library {
    Gnark,
    Arkworks,
}

/// Times products and checks of many points. The peers run on one thread, and assume that points are in the subgroup.
#[derive(Parser)]
struct Arguments {
    /// What to time; all by default
    tasks: Vec<Task>,
    /// Like 4096 or 2^12. The default is 2^16 for the checks and batch-mul, and 2^12 for the rest
    #[arg(short = 'n', long, value_delimiter = ',', value_parser = parse::size)]
    sizes: Vec<usize>,
    /// msm's thread counts
    #[arg(short, long, value_delimiter = ',', value_parser = parse::thread_count, default_value = "1,2")]
    threads: Vec<usize>,
    /// The other libraries
    #[arg(short, long, value_delimiter = ',', num_args = 0.., default_value = "gnark,arkworks")]
    peers: Vec<Library>,
    /// msm's back end
    #[arg(short, long, value_parser = parse::backend, default_value_t = msm::backend())]
    backend: Backend,
    /// In each round every library runs once, in turn. Its best round counts
    #[arg(short, long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Builds the peers, and times nothing
    #[arg(long)]
    build_only: bool,
}

type Contestant<'a> = (String, Box<dyn FnMut() -> Result<String> + 'a>);
type Ours = Box<dyn Fn(Options<'_>) -> Result<String>>;

fn main() -> Result<()> {
    let arguments = &Arguments::parse();
    for library in &arguments.peers {
        match library {
            Library::Gnark => build_go("gnark/products", program(*library)),
            Library::Arkworks => build_rust("products-peer", "cargo"),
        }?;
    }
    let tasks = if arguments.tasks.is_empty() { Task::value_variants() } else { &arguments.tasks };
    for &task in tasks.iter().filter(|_| !arguments.build_only) {
        let usual = [if multiplies_points(task) { 1 << 12 } else { 1 << 16 }];
        for &size in if arguments.sizes.is_empty() { &usual[..] } else { &arguments.sizes } {
            race(arguments, task, size)?;
        }
    }
    Ok(())
}

fn program(library: Library) -> &'static str {
    match library {
        Library::Gnark => "gnark-products",
        Library::Arkworks => "peers/products-peer",
    }
}

fn multiplies_points(task: Task) -> bool {
    matches!(task, Task::MulEach | Task::Fold | Task::Fft)
}

fn check<A: Point>(size: usize) -> Ours {
    let points = points::<A>(size);
    Box::new(move |options| lap::<A>(|| Ok(options.check_points(&points).map(|()| Vec::new())?)))
}

fn ours(task: Task, size: usize) -> Ours {
    match task {
        Task::CheckBls12_381 => check::<G1Affine>(size),
        Task::CheckBls12_377 => check::<ark_bls12_377::G1Affine>(size),
        Task::CheckBn254G2 => check::<ark_bn254::G2Affine>(size),
        Task::BatchMul => {
            let (point, scalars) = (ark_bn254::G1Affine::generator(), scalars::<ark_bn254::Fr>(size));
            Box::new(move |options| lap(|| Ok(options.batch_mul(&point, &scalars)?)))
        }
        Task::MulEach => {
            let (points, scalars) = (points::<G1Affine>(size), scalars::<Fr>(size));
            Box::new(move |options| lap(|| Ok(options.mul_each(&points, &scalars)?)))
        }
        Task::Fold => {
            let (points, scalar) = (points::<G1Affine>(2 * size), scalars::<Fr>(size)[size - 1]);
            Box::new(move |options| lap(|| Ok(options.fold(&points[..size], &points[size..], scalar)?)))
        }
        Task::Fft => {
            let points = points::<G1Affine>(size);
            Box::new(move |options| {
                lap(|| {
                    let mut all = points.clone();
                    options.transform_points(&Domain::new(size)?, Direction::Inverse, &mut all)?;
                    Ok(all)
                })
            })
        }
    }
}

fn race(arguments: &Arguments, task: Task, size: usize) -> Result<()> {
    let ours = &ours(task, size);
    let mut contestants: Vec<Contestant<'_>> = Vec::new();
    for &threads in &arguments.threads {
        let options = move || Options::new().backend(arguments.backend).threads(threads);
        let name = format!("msm on {}, threads = {threads}", arguments.backend);
        contestants.push((name.clone(), Box::new(move || ours(options()))));
        if multiplies_points(task) {
            contestants.push((name + ", assume_subgroup", Box::new(move || ours(options().assume_subgroup()))));
        }
    }
    let arkworks_runs = multiplies_points(task) || task == Task::BatchMul;
    for &library in arguments.peers.iter().filter(|&&library| library == Library::Gnark || arkworks_runs) {
        let (mut peer, _) = Server::start(program(library), &[name_of(task), size.to_string()])?;
        contestants.push((name_of(library), Box::new(move || peer.ask(""))));
    }

    let (mut best, mut expected) = (vec![Duration::MAX; contestants.len()], None);
    for _ in 0..arguments.rounds {
        for ((name, lap), best) in contestants.iter_mut().zip(&mut best) {
            let answer = lap()?;
            let (time, digest) = answer.split_once(' ').context("an answer has no digest")?;
            ensure!(digest == expected.get_or_insert(digest.to_owned()), "{name} disagrees with the first");
            *best = Duration::from_nanos(time.parse()?).min(*best);
        }
    }
    println!("{}, n = {size}", name_of(task));
    for ((name, _), time) in contestants.iter().zip(&best) {
        println!("  {time:>9.2?} {:6.3}× the first  {name}", time.div_duration_f64(best[0]));
    }
    Ok(())
}
