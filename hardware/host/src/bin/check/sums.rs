//! Sums that must equal the library's. All run on one circuit, so each also finds what the last one left behind.

use anyhow::Result;
use ark_bls12_377::{Fr, G1Affine};
use ark_ec::AffineRepr;
use ark_ff::{AdditiveGroup, Field};
use msm_cyclone::Stalls;

use crate::trial::Trial;

pub(crate) fn check(trial: &mut Trial) -> Result<()> {
    let points = trial.points(300)?;
    sizes(trial, &points)?;
    special_scalars(trial, &points)?;
    special_points(trial, &points)?;
    stalls(trial, &points)
}

fn sizes(trial: &mut Trial, points: &[G1Affine]) -> Result<()> {
    for count in [0, 1, 2, points.len()] {
        let scalars = trial.scalars(count);
        trial.compare("random scalars", &points[..count], &scalars)?;
    }
    for count in [3, 4, 5, 33, 100] {
        let (points, scalars) = (trial.random_points(count), trial.short_scalars(count));
        trial.compare("random points, short scalars", &points, &scalars)?;
    }
    Ok(())
}

fn special_scalars(trial: &mut Trial, points: &[G1Affine]) -> Result<()> {
    let width = trial.simulator.window_bits();
    let half = 1u64 << (width - 1);
    // By Booth's rule, the first has the lowest digit of all, and the second has the highest.
    let extremes = [half, (half << width) - half, half - 1, half + 1, 2 * half - 1, 2 * half, 0, 1].map(Fr::from);
    trial.compare("extreme digits", &points[..extremes.len()], &extremes)?;
    trial.compare("r - 1 and r - 2^64", &points[..2], &[-Fr::ONE, -Fr::from(1u128 << 64)])?;
    trial.compare("zeros", &points[..20], &[Fr::ZERO; 20])?;

    // All but the first wait in the scheduler's queue of 16.
    for count in [2, 17, 18, 40] {
        let scalars = trial.short_scalars(1).repeat(count);
        trial.compare("equal scalars", &points[..count], &scalars)?;
    }
    let scalars = trial.short_scalars(5).repeat(20);
    trial.compare("five scalars in turn", &points[..100], &scalars)?;

    // One bucket comes again just before its last sum is written, just after, and at each distance around that.
    let scalars: Vec<_> = (60..80).flat_map(|gap| [vec![Fr::ONE], vec![Fr::ZERO; gap]].concat()).collect();
    let spread: Vec<_> = points.iter().copied().cycle().take(scalars.len()).collect();
    trial.compare("one bucket at each distance", &spread, &scalars)?;
    Ok(())
}

fn special_points(trial: &mut Trial, points: &[G1Affine]) -> Result<()> {
    let (p, q, infinity) = (points[0], points[1], G1Affine::zero());
    let cases: [(&str, &[G1Affine]); 5] = [
        ("one point repeated", &[p; 20]),
        ("P and -P", &[p, -p]),
        ("a bucket that passes through infinity", &[p, -p, q, p]),
        ("infinity among others", &[infinity, p, infinity, q]),
        ("only infinity", &[infinity; 3]),
    ];
    for (name, points) in cases {
        let (equal, random) = (trial.short_scalars(1).repeat(points.len()), trial.short_scalars(points.len()));
        trial.compare(&format!("{name}, equal scalars"), points, &equal)?;
        trial.compare(&format!("{name}, short scalars"), points, &random)?;
    }
    Ok(())
}

fn stalls(trial: &mut Trial, points: &[G1Affine]) -> Result<()> {
    let window_bits = trial.simulator.window_bits();
    // Long enough for results to fill their port's queue, and then to hold up the aggregator.
    let many_windows = 10_000 + (16 << window_bits);
    let cases = [
        ("stalls of points", Stalls { points: 8, ..Stalls::default() }),
        ("stalls of digits", Stalls { digits: 8, ..Stalls::default() }),
        ("stalls that drain the adder", Stalls { points: 150, digits: 150, results: 150 }),
    ];
    for (name, stalls) in cases {
        trial.simulator.stalls = stalls;
        let scalars = trial.short_scalars(60);
        trial.compare(name, &points[..60], &scalars)?;
    }
    trial.simulator.stalls = Stalls { points: 3, digits: 3, results: many_windows };
    let scalars = trial.scalars(100);
    trial.compare("stalls of every port", &points[..100], &scalars)?;
    trial.simulator.stalls = Stalls::default();
    Ok(())
}
