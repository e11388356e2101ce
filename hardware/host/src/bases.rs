//! The host's share of a sum: the points' form, the digits, and the windows' weights.

use ark_bls12_377::{Fr, G1Affine, G1TEProjective};
use ark_ec::{AdditiveGroup, CurveGroup};
use ark_ff::{BigInteger, PrimeField};
use msm::Options;
use msm::encoding::{PointFormat, Points};
use msm_engine::signed_digit;

use crate::error::Error;
use crate::simulator::{Cycles, PointBeat, Simulator};

/// Points in the form that the circuit adds.
#[derive(Clone, Debug)]
pub struct Bases(Vec<PointBeat>);

/// A sum, and what it took.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// `Σ scalars[i]·points[i]`.
    pub sum: G1Affine,
    /// The windows that the longest scalar needed.
    pub windows: usize,
    /// The cycles of all those.
    pub cycles: Cycles,
}

impl Bases {
    /// Refuses any point outside the prime-order subgroup, since the Edwards law is not exact there.
    pub fn new(points: &[G1Affine]) -> Result<Self, Error> {
        let format = PointFormat::Montgomery;
        Options::new().check::<G1Affine>(Points::new(&format.encode(points)?, format))?;
        Ok(Self(msm::to_edwards(points)?.into_iter().map(PointBeat::new).collect()))
    }

    /// The points as [`Simulator::sum_windows`] takes them.
    pub fn beats(&self) -> &[PointBeat] {
        &self.0
    }

    /// `Σ scalars[i]·points[i]`, on the circuit.
    pub fn msm(&self, simulator: &mut Simulator, scalars: &[Fr]) -> Result<Outcome, Error> {
        let width = simulator.window_bits();
        let integers: Vec<_> = scalars.iter().map(|scalar| scalar.into_bigint()).collect();
        // The windows must also cover the sign bit.
        let bits = 1 + integers.iter().map(BigInteger::num_bits).max().unwrap_or(0) as usize;
        let digits_at = |start: usize| integers.iter().map(|integer| signed_digit(&integer.0, start, width)).collect();
        let digits: Vec<Vec<i32>> = (0..bits).step_by(width).map(digits_at).collect();

        let (mut sum, mut cycles) = (G1TEProjective::ZERO, Cycles::default());
        for window in simulator.sum_windows(&self.0, &digits)?.iter().rev() {
            sum = (0..width).fold(sum, |sum, _| sum.double()) + window.sum;
            cycles.accumulation += window.cycles.accumulation;
            cycles.aggregation += window.cycles.aggregation;
        }
        Ok(Outcome { sum: msm::to_weierstrass(&[sum.into_affine()])?[0], windows: digits.len(), cycles })
    }
}
