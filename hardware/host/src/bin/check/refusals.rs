//! Input that must give an error which names the cause.

use anyhow::{Result, bail, ensure};
use ark_bls12_377::{Fq, G1Affine};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{AdditiveGroup, Field};
use msm_cyclone::{Bases, Error};

use crate::trial::Trial;

pub(crate) fn check(trial: &mut Trial) -> Result<()> {
    let good = G1Affine::generator();
    let order_two = G1Affine::new_unchecked(-Fq::ONE, Fq::ZERO);
    let bad_points = [
        ("a point of order 2", order_two, "subgroup"),
        ("a point of order 3", G1Affine::new_unchecked(Fq::ZERO, Fq::ONE), "subgroup"),
        ("a point of order 2r", (good + order_two).into_affine(), "subgroup"),
        ("a point off the curve", G1Affine::new_unchecked(good.x, good.y + Fq::ONE), "curve"),
    ];
    for (name, point, reason) in bad_points {
        refuses(name, Bases::new(&[good, good, point]), &["2", reason])?;
    }

    let (bases, scalars) = (Bases::new(&[good; 3])?, trial.scalars(4));
    refuses("a scalar too many", bases.msm(&mut trial.simulator, &scalars), &["3 points", "4 scalars"])?;

    let half = 1 << (trial.simulator.window_bits() - 1);
    for digit in [half + 1, -half - 1, i32::MAX, i32::MIN] {
        let answer = trial.simulator.sum_windows(bases.beats(), &[vec![1, 0, -1], vec![1, digit, -1]]);
        refuses(&format!("the digit {digit}"), answer, &["window 1", "out of range"])?;
    }
    Ok(())
}

fn refuses<T>(name: &str, answer: Result<T, Error>, words: &[&str]) -> Result<()> {
    let Err(error) = answer else { bail!("{name} was accepted") };
    let message = error.to_string();
    ensure!(words.iter().all(|word| message.contains(word)), "{name}: expected {words:?} in \"{message}\"");
    println!("ok  {name} is refused");
    Ok(())
}
