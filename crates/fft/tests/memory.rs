//! The working memory. The allocator counts for the whole process, so this file has one test.

use std::alloc::System;

use msm_engine::Scratch;
use msm_fft::{Direction, Domain, Error, Options, Order, Root};
use msm_testkit::backends;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: PeakMemAlloc<System> = PeakMemAlloc::new(System);

const BN254: [u64; 4] = [0x43e1f593f0000001, 0x2833e84879b97091, 0xb85045b68181585d, 0x30644e72e131a029];
/// What a call allocates beside its working memory, for its constants and to invite threads.
const SLACK: usize = 8 << 10;

/// The result of an inverse transform, and the most bytes that it held.
fn run(domain: &Domain, input: &[u64], options: Options<'_>) -> Result<(Vec<u64>, usize), Error> {
    let mut words = input.to_vec();
    let mut vectors: Vec<_> = words.chunks_mut(4 * domain.size()).collect();
    ALLOCATOR.reset_peak_memory();
    domain.transform(Direction::Inverse, Order::Natural, &mut vectors, options)?;
    let peak = ALLOCATOR.get_peak_memory();
    Ok((words, peak))
}

#[test]
fn a_call_keeps_within_one_copy_its_limit_and_its_scratch() {
    rayon::ThreadPoolBuilder::new().num_threads(16).build_global().unwrap();
    // Each thread allocates a little when it starts.
    rayon::broadcast(|_| rayon::yield_now());
    let mut scratch = Scratch::new();
    for (size, count) in [(1 << 16, 1), (1 << 13, 1), (1 << 12, 1), (1 << 10, 64), (1 << 8, 63), (32, 256)] {
        // A coset has the most tables. These words are the Montgomery form of no square.
        let domain = Domain::new(&BN254, Root::PowerOf(&[5, 0, 0, 0]), size).unwrap().coset(&[7, 0, 0, 0]).unwrap();
        let input: Vec<u64> = (0..4 * (size * count) as u64).collect();
        for backend in backends() {
            let (options, case) = (|| Options::new().backend(backend), format!("{count} of {size} on {backend}"));
            let (expected, peak) = run(&domain, &input, options()).unwrap();
            assert!(peak <= size_of_val(&input[..]), "{peak} bytes for {case}");

            let Err(Error::MemoryLimit { needed, .. }) = run(&domain, &input, options().memory_limit(0)) else {
                panic!("{case} needs no memory");
            };
            let (output, peak) = run(&domain, &input, options().memory_limit(needed)).unwrap();
            assert!(output == expected && (needed / 4..=needed + SLACK).contains(&peak), "{peak} bytes for {case}");

            // The scratch holds what earlier cases left.
            let mut in_scratch = |threads| {
                run(&domain, &input, Options::new().backend(backend).threads(threads).scratch(&mut scratch)).unwrap()
            };
            assert!(in_scratch(0).0 == expected, "{case}");
            let (_, peak) = in_scratch(1);
            assert!(peak <= SLACK, "{peak} bytes for {case} beside the scratch");
        }
    }
}
