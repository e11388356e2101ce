//! Times the C ABI in `libmsm.so`: against the Rust call, and on checked bytes against blst. See `bytes --help`.

mod library;
mod peer;
#[path = "../measure/timing.rs"]
mod timing;

use std::path::PathBuf;

use anyhow::Result;
use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ff::{BigInt, BigInteger, Field, Fp, MontBackend, MontConfig, PrimeField};
use clap::{Parser, ValueEnum};
use library::*;
use msm::encoding::PointFormat;
use msm::{Backend, Curve, Options};
use msm_benches::{Input, Shape, parse};
use race_wire::curves::{ark_bls12_381, ark_bn254};
use timing::{Rival, contest};

type Bls12_381 = ark_bls12_381::g1::Config;

/// Times the C ABI and checks every result.
#[derive(Parser)]
#[command(name = "bytes")]
struct Arguments {
    task: Task,

    /// Numbers of points, each like 1000 or 2^16, separated by commas
    #[arg(short = 'n', long, value_delimiter = ',', value_parser = parse::size, required = true)]
    sizes: Vec<usize>,

    /// Threads of msm; blst has one
    #[arg(short, long, value_parser = parse::thread_count, default_value = "1")]
    threads: usize,

    /// The back end
    #[arg(short, long, value_parser = parse::backend, default_value_t = msm::backend())]
    backend: Backend,

    /// The library that `cargo build --release` made
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/release/libmsm.so"))]
    library: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Task {
    /// A sum through C against the Rust call, on G1 of BLS12-381 and of BN254
    Sum,
    /// Compressed BLS12-381 G1 points with all checks, against blst
    Load,
    /// A whole EIP-2537 G1 MSM, against blst
    Precompile,
}

fn main() -> Result<()> {
    let Arguments { task, sizes, threads, backend, library } = Arguments::parse();
    let library = Library::open(&library, threads, backend)?;
    let options = || Options::new().threads(threads).backend(backend);
    for n in sizes {
        let report = |name: &str, lines: String| println!("{name}, n = {n}, {backend}, {threads} thread(s){lines}");
        let input = Input::<Bls12_381>::new(n, Shape::Random, 1);
        match task {
            Task::Sum => {
                report("BLS12-381 G1", sum(&library, BLS12_381_G1, &input, &options)?);
                let input = Input::<ark_bn254::g1::Config>::new(n, Shape::Random, 1);
                report("BN254 G1", sum(&library, BN254_G1, &input, &options)?);
            }
            Task::Load => report("Loading", load(&library, &input)?),
            Task::Precompile => report("EIP-2537", precompile(&library, &input)?),
        }
    }
    Ok(())
}

fn sum<P, C: MontConfig<N>, const N: usize>(
    library: &Library,
    group: u32,
    input: &Input<P>,
    options: &dyn Fn() -> Options<'static>,
) -> Result<String>
where
    P: Curve<BaseField = Fp<MontBackend<C, N>, N>>,
{
    let (n, points) = (input.points.len(), &PointFormat::Montgomery.encode(&input.points)?);
    let vectors = |factor: P::ScalarField| -> Vec<Vec<u8>> {
        let bytes = |&scalar: &P::ScalarField| (factor * scalar).into_bigint().to_bytes_le();
        input.vectors.iter().map(|all| all.iter().flat_map(bytes).collect()).collect()
    };
    let (montgomery, plain) = (vectors(P::ScalarField::from(2u8).pow([256])), vectors(P::ScalarField::ONE));
    let through_c = |scalars: &[u8], format, checks| {
        let points = Items::new(points, n, 16 * N, POINTS_MONTGOMERY, checks);
        let sum = library.compute(group, points, Items::new(scalars, n, 32, format, 0), POINTS_MONTGOMERY, 16 * N);
        let limb = |index: usize| u64::from_le_bytes(sum.as_chunks().0[index]);
        let [x, y] = [0, N].map(|start| Fp::new_unchecked(BigInt(std::array::from_fn(|i| limb(start + i)))));
        Ok(Projective::from(Affine::<P>::new_unchecked(x, y)))
    };
    let rivals = [
        Rival::new("Rust", |i| options().assume_subgroup().msm(&input.points, &input.vectors[i])),
        Rival::new("C, trusted, gnark's scalars", |i| through_c(&montgomery[i], SCALARS_MONTGOMERY, TRUSTED)),
        Rival::new("C, trusted, blst's scalars", |i| through_c(&plain[i], SCALARS_LITTLE_ENDIAN_REDUCED, TRUSTED)),
        Rival::new("C, all checks", |i| through_c(&montgomery[i], SCALARS_MONTGOMERY, ALL_CHECKS)),
    ];
    contest(&input.sums.iter().map(|&sum| sum.into()).collect::<Vec<_>>(), &rivals)
}

fn load(library: &Library, input: &Input<Bls12_381>) -> Result<String> {
    let (n, bytes) = (input.points.len(), PointFormat::ZcashCompressed.encode(&input.points)?);
    let points = Items::new(&bytes, n, 48, POINTS_ZCASH_COMPRESSED, ALL_CHECKS);
    let rivals = [
        Rival::new("blst", |_| Ok(peer::load(&bytes))),
        Rival::new("msm", |_| Ok(library.convert(BLS12_381_G1, points, POINTS_MONTGOMERY, 96 * n))),
    ];
    contest(&[PointFormat::Montgomery.encode(&input.points)?], &rivals)
}

fn precompile(library: &Library, input: &Input<Bls12_381>) -> Result<String> {
    let (n, points) = (input.points.len(), PointFormat::Ethereum.encode(&input.points)?);
    let call = |scalars: &Vec<ark_bls12_381::Fr>| -> Vec<u8> {
        let pairs = points.chunks(128).zip(scalars);
        pairs.flat_map(|(point, scalar)| [point, &scalar.into_bigint().to_bytes_be()].concat()).collect()
    };
    let calls: Vec<_> = input.vectors.iter().map(call).collect();
    let ours = |call: &[u8]| {
        let points = Items::new(call, n, 160, POINTS_ETHEREUM, ALL_CHECKS);
        let scalars = Items::new(&call[128..], n, 160, SCALARS_BIG_ENDIAN_REDUCED, 0);
        library.compute(BLS12_381_G1, points, scalars, POINTS_ETHEREUM, 128)
    };
    let rivals = [Rival::new("blst", |i| Ok(peer::precompile(&calls[i]))), Rival::new("msm", |i| Ok(ours(&calls[i])))];
    let sums: Vec<_> = PointFormat::Ethereum.encode(&input.sums)?.chunks(128).map(<[u8]>::to_vec).collect();
    contest(&sums, &rivals)
}
