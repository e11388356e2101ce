//! What the programs share. Each prints lines that must be the same before and after patching, and one with a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

/// Runs `hostile` if there are no arguments, or else `prove` with the binary logarithm of the size and the rounds.
pub fn main(hostile: fn(), prove: fn(u32, u32)) {
    let numbers: Vec<u32> = std::env::args().skip(1).map(|text| text.parse().expect("a number")).collect();
    match numbers[..] {
        [] => hostile(),
        [log_size, rounds] => prove(log_size, rounds),
        _ => panic!("expected no arguments, or LOG_SIZE ROUNDS"),
    }
}

/// Prints a digest of the bytes that `task` returns, or that it panicked.
pub fn case(label: &str, task: &mut dyn FnMut() -> Vec<u8>) {
    eprintln!("case {label}");
    let outcome = catch_unwind(AssertUnwindSafe(task)).map(|bytes| hex::encode(Sha256::digest(bytes)));
    println!("{label}: {}", outcome.as_deref().unwrap_or("panic"));
}

/// Prints the best time of `task`, and returns its last result.
pub fn timed<T>(rounds: u32, mut task: impl FnMut() -> T) -> T {
    eprintln!("case proof");
    let (mut best, mut result) = (Duration::MAX, None);
    for _ in 0..rounds {
        let start = Instant::now();
        result = Some(task());
        best = best.min(start.elapsed());
    }
    println!("seconds {:.4}", best.as_secs_f64());
    result.expect("at least one round")
}

/// Prints a whole proof.
pub fn proof(bytes: &[u8]) {
    println!("proof {}", hex::encode(bytes));
}

/// Runs `task` in a pool of its own.
pub fn on_threads(threads: usize, task: &(dyn Fn() -> Vec<u8> + Sync)) -> Vec<u8> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("a pool").install(task)
}

/// Whether this run is of the patched build, for the few inputs on which a library is wrong.
pub fn is_patched() -> bool {
    std::env::var_os("MSM_TRACE").is_some()
}
