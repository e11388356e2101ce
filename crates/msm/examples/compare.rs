//! Times one MSM here and in arkworks, and checks that the two agree.
//!
//! ```sh
//! cargo run --release --example compare
//! ```

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ark_bls12_377::{Fr, G1Projective};
use ark_ec::{PrimeGroup, ScalarMul, VariableBaseMSM};
use ark_ff::UniformRand;

const LOG_POINTS: u32 = 16;
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build. Add --release for times that mean something.");
    }
    let rng = &mut ark_std::test_rng();
    let mut random = || (0..1 << LOG_POINTS).map(|_| Fr::rand(rng)).collect::<Vec<_>>();
    let (points, scalars) = (G1Projective::generator().batch_mul(&random()), random());

    let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        let sum = timed(&mut ours, || msm::msm(&points, &scalars))?;
        let expected = timed(&mut theirs, || G1Projective::msm(&points, &scalars));
        ensure!(Ok(sum) == expected, "the sum differs from that of arkworks");
    }

    println!("2^{LOG_POINTS} points of BLS12-377 G1, best of {ROUNDS} rounds; the sums agree");
    println!("back end  {}", msm::backend());
    println!("threads   {}", rayon::current_num_threads());
    println!("arkworks  {theirs:.1?}");
    println!("msm       {ours:.1?}");
    println!("ratio     {:.1}×", theirs.div_duration_f64(ours));
    Ok(())
}

/// Runs `task`, and lowers `best` to its time.
fn timed<T>(best: &mut Duration, task: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = task();
    *best = start.elapsed().min(*best);
    result
}
