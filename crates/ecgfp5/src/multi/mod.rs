//! Multi-scalar multiplication, by the `msm` engine on the Weierstrass form.

mod field;
mod points;

use alloc::boxed::Box;
use core::ops::Range;

use crypto_bigint::U320;
use msm::engine::{self, Coordinates, Group, Job, ScalarForm};
use msm::{Backend, Options};
use msm_curves::Kernel;

use crate::arith::Quintic;
use crate::lanes::{self, Task, Vector};
use crate::scalar::ORDER;
use crate::{Error, Fp, Point, Scalar, Weierstrass};
use field::{QuinticLanes, WORDS};

/// `Σ scalars[i]·points[i]`, in time that depends on both. Large sums use the current rayon pool.
///
/// ```
/// use ecgfp5::{Point, Scalar, msm_vartime};
///
/// let g = Point::GENERATOR;
/// assert_eq!(msm_vartime(&[g, -g], &[Scalar::from(7), Scalar::from(2)])?, g * Scalar::from(5));
/// # Ok::<(), ecgfp5::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Msm`] if the lengths differ or memory runs out.
pub fn msm_vartime(points: &[Point], scalars: &[Scalar]) -> Result<Point, Error> {
    match (points, scalars) {
        // Fractional coordinates double faster than the engine's, and a single term is mostly doublings.
        ([point], [scalar]) => Ok(Point::mul_add_vartime(&Scalar::ZERO, scalar, point)),
        _ => msm_with_vartime(points, scalars, Options::new()),
    }
}

/// [`msm_vartime`] with limits on threads and memory, a progress callback, or a choice of method.
///
/// # Errors
///
/// [`Error::Msm`] if the lengths differ, memory runs out, or `options` cannot be met.
pub fn msm_with_vartime(points: &[Point], scalars: &[Scalar], options: Options<'_>) -> Result<Point, Error> {
    if points.len() != scalars.len() {
        return Err(msm::Error::LengthMismatch { points: points.len(), scalars: scalars.len() }.into());
    }
    let mut sum = Point::NEUTRAL;
    engine::sum(&EcGfp5, &Terms { points, scalars }, options, &mut |words| {
        sum += Point::from_jacobian([0, 1, 2].map(|i| Quintic(five!(|j| Fp(words[WORDS * i + j])))));
    })?;
    Ok(sum)
}

struct EcGfp5;

impl Group for EcGfp5 {
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<Box<dyn Kernel>> {
        lanes::dispatch(backend, Build(coordinates))
    }

    fn scalar_form(&self, _: bool) -> ScalarForm {
        ScalarForm { parts: 1, words: 5, bits: 319 }
    }
}

struct Build(Coordinates);

impl Task for Build {
    type Output = Option<Box<dyn Kernel>>;

    fn run<F: Vector>(self, cpu: F::Cpu) -> Self::Output {
        let a = Weierstrass::A.coefficients().map(|coefficient| coefficient.0);
        let curve = msm_curves::Weierstrass::new(QuinticLanes::<F>(cpu), &a, None);
        match self.0 {
            Coordinates::Affine => Some(Box::new(curve)),
            Coordinates::Xyzz => Some(curve.xyzz()),
            Coordinates::Edwards => None,
        }
    }
}

struct Terms<'a> {
    points: &'a [Point],
    scalars: &'a [Scalar],
}

impl Job for Terms<'_> {
    fn count(&self) -> usize {
        self.points.len()
    }

    fn scalars(&self, range: Range<usize>, _: ScalarForm, out: &mut [u64]) {
        const HALF_ORDER: U320 = ORDER.as_ref().shr_vartime(1);
        for (Scalar(value), out) in self.scalars[range].iter().zip(out.as_chunks_mut().0) {
            // The representative nearest to zero keeps small negative scalars short.
            let signed = if value.cmp_vartime(&HALF_ORDER).is_gt() { value.wrapping_sub(&ORDER) } else { *value };
            let bytes = signed.to_le_bytes();
            *out = five!(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        }
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        lanes::dispatch(lanes::backend(), points::Export { points: &self.points[start..], picks, out, stride });
    }
}
