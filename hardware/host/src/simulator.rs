//! The circuit's ports, reached through the pipes of the program that `sim/main.cpp` makes.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use ark_bls12_377::g1::Config;
use ark_bls12_377::{Fq, G1TEAffine, G1TEProjective};
use ark_ec::twisted_edwards::TECurveConfig;
use ark_ff::{AdditiveGroup, PrimeField};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use crate::error::Error;

/// A beat of the point port: `x`, `y` and `2d·x·y` in Montgomery form.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct PointBeat([[u64; 6]; 3]);

impl PointBeat {
    pub(crate) fn new(G1TEAffine { x, y }: G1TEAffine) -> Self {
        Self([x, y, <Config as TECurveConfig>::COEFF_D.double() * x * y].map(|number| number.0.0))
    }
}

/// The longest stall of each port, in cycles. Half of its beats are held up, for a random time up to that.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Stalls {
    /// Before a point is valid.
    pub points: u64,
    /// Before a digit is valid.
    pub digits: u64,
    /// Before the host is ready for a result.
    pub results: u64,
}

/// The clock cycles of each phase. Together they are all from a job's first beat to its last.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Cycles {
    /// Adding points to buckets, until the last one has left the adder.
    pub accumulation: u64,
    /// Summing the buckets.
    pub aggregation: u64,
}

/// What the circuit made of one window.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// The sum of each digit times its point.
    pub sum: G1TEProjective,
    /// How long that took.
    pub cycles: Cycles,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    terms: u64,
    windows: u64,
    stalls: Stalls,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Answer {
    cycles: Cycles,
    had_bad_digit: u64,
    sum: [[u8; 48]; 4],
}

/// A running circuit. It is reset once, and then serves any number of sums.
#[derive(Debug)]
pub struct Simulator {
    /// The stalls of the following sums. There are none at first.
    pub stalls: Stalls,
    window_bits: usize,
    process: Child,
    jobs: ChildStdin,
    answers: ChildStdout,
}

impl Simulator {
    /// Starts the program that `hardware/build` made.
    pub fn start(program: &Path) -> Result<Self, Error> {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.map_err(|source| Error::Start { path: program.into(), source })?;
        let (jobs, answers) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let mut simulator = Self { stalls: Stalls::default(), window_bits: 0, process, jobs, answers };
        let mut window_bits = 0u32;
        simulator.answers.read_exact(bytes_of_mut(&mut window_bits))?;
        simulator.window_bits = window_bits as usize;
        Ok(simulator)
    }

    /// The width that the circuit was built for.
    pub fn window_bits(&self) -> usize {
        self.window_bits
    }

    /// Streams `points` past each list of digits in turn, with no pause between the windows.
    pub fn sum_windows(&mut self, points: &[PointBeat], windows: &[Vec<i32>]) -> Result<Vec<Window>, Error> {
        if let Some(digits) = windows.iter().find(|digits| digits.len() != points.len()) {
            return Err(msm::Error::LengthMismatch { points: points.len(), scalars: digits.len() }.into());
        }
        if points.is_empty() {
            // It takes a beat to end a window. The circuit drops a point whose digit is zero.
            return self.sum_windows(&[PointBeat::zeroed()], &vec![vec![0]; windows.len()]);
        }

        let job = Job { terms: points.len() as u64, windows: windows.len() as u64, stalls: self.stalls };
        self.jobs.write_all(bytes_of(&job))?;
        self.jobs.write_all(cast_slice(points))?;
        windows.iter().try_for_each(|digits| self.jobs.write_all(cast_slice(digits)))?;
        let mut answers = vec![Answer::zeroed(); windows.len()];
        self.answers.read_exact(cast_slice_mut(&mut answers))?;

        if let Some(window) = answers.iter().position(|answer| answer.had_bad_digit != 0) {
            return Err(Error::DigitRange { window });
        }
        let window = |answer: &Answer| {
            // Montgomery's factor is common to all four, so it leaves the projective point the same.
            let [x, y, z, t] = answer.sum.map(|bytes| Fq::from_le_bytes_mod_order(&bytes));
            Window { sum: G1TEProjective::new_unchecked(x, y, t, z), cycles: answer.cycles }
        };
        Ok(answers.iter().map(window).collect())
    }
}

impl Drop for Simulator {
    fn drop(&mut self) {
        // These fail only if it has already ended.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
