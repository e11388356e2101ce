//! A circuit under test, its inputs, and the comparison with the library.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ark_bls12_377::{Fr, G1Affine};
use ark_ec::{AffineRepr, CurveGroup};
use ark_std::UniformRand;
use ark_std::rand::{SeedableRng, rngs::StdRng};
use msm::encoding::{Checks, PointFormat, Points};
use msm_cyclone::{Bases, Outcome, Simulator};
use msm_testkit::Vectors;

pub(crate) struct Trial {
    pub(crate) simulator: Simulator,
    pub(crate) random: StdRng,
    reference_string: Option<Vec<u8>>,
}

impl Trial {
    pub(crate) fn start(simulator: &Path) -> Result<Self> {
        let reference_string = Vectors::open("aleo-srs").map(|vectors| vectors.bytes("powers-of-beta-15.usrs"));
        Ok(Self { simulator: Simulator::start(simulator)?, random: StdRng::seed_from_u64(377), reference_string })
    }

    /// Consecutive multiples of a random point.
    pub(crate) fn random_points(&mut self, count: usize) -> Vec<G1Affine> {
        let step = G1Affine::generator() * Fr::rand(&mut self.random);
        let multiples: Vec<_> = std::iter::successors(Some(step), |&last| Some(last + step)).take(count).collect();
        CurveGroup::normalize_batch(&multiples)
    }

    /// Aleo's reference string, over again if it is too short, or random points if it is absent.
    pub(crate) fn points(&mut self, count: usize) -> Result<Vec<G1Affine>> {
        let Some(file) = &self.reference_string else { return Ok(self.random_points(count)) };
        let format = PointFormat::ArkworksUncompressed;
        let (bytes, size) = (&file[size_of::<u64>()..], format.size::<G1Affine>()?);
        let wanted = &bytes[..bytes.len().min(count.saturating_mul(size))];
        let points = Points::new(wanted, format).checks(Checks::Trusted).decode::<G1Affine>()?;
        Ok(points.into_iter().cycle().take(count).collect())
    }

    pub(crate) fn scalars(&mut self, count: usize) -> Vec<Fr> {
        (0..count).map(|_| Fr::rand(&mut self.random)).collect()
    }

    /// Scalars of 32 bits, which take few windows.
    pub(crate) fn short_scalars(&mut self, count: usize) -> Vec<Fr> {
        (0..count).map(|_| Fr::from(u32::rand(&mut self.random))).collect()
    }

    pub(crate) fn compare(&mut self, name: &str, points: &[G1Affine], scalars: &[Fr]) -> Result<Outcome> {
        let name = format!("{name}, n = {}", points.len());
        let outcome = Bases::new(points)?.msm(&mut self.simulator, scalars).context(name.clone())?;
        let expected = msm::msm(points, scalars)?.into_affine();
        ensure!(outcome.sum == expected, "{name}: the circuit gave {}, but msm::msm {expected}", outcome.sum);
        println!("ok  {name}");
        Ok(outcome)
    }
}
