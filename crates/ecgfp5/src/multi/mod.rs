//! Multi-scalar multiplication, by the engine of msm on the Weierstrass form.

mod field;
mod points;

use alloc::boxed::Box;
use core::ops::Range;

use msm_engine::curves::kernel::{self, Coordinates, Equation, Kernel, Kernels, Results};
use msm_engine::curves::scalars::{Order, OrderCode};
use msm_engine::{Backend, Group, Options};
use msm_field::cpu::Portable;
use once_cell::race::OnceBox;

use crate::arith::Quintic;
use crate::error::Error;
use crate::field::Fp;
use crate::lanes::{self, Task, Vector};
use crate::point::Point;
use crate::scalar::{ORDER, Scalar};
use crate::weierstrass::Weierstrass;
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
pub fn msm_with_vartime<'o>(
    points: &[Point],
    scalars: &[Scalar],
    options: impl Into<Options<'o>>,
) -> Result<Point, Error> {
    fn sum(points: &[Point], scalars: &[Scalar], options: Options<'_>) -> Result<Point, Error> {
        static GROUP: EcGfp5 = EcGfp5 { kernels: Kernels::new(), results: OnceBox::new(), order: OnceBox::new() };

        let points = &PointSlice(points, options.chosen_backend()?);
        let words = options.sum(&GROUP, points, &ScalarSlice(scalars))?;
        Ok(Point::from_jacobian([0, 1, 2].map(|i| Quintic(five!(|j| Fp(words[WORDS * i + j]))))))
    }
    sum(points, scalars, options.into())
}

struct EcGfp5 {
    kernels: Kernels,
    results: OnceBox<kernel::Weierstrass<QuinticLanes<Fp>>>,
    order: OnceBox<Box<dyn Order>>,
}

impl Group for EcGfp5 {
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<&dyn Kernel> {
        self.kernels.get(backend, coordinates, || lanes::dispatch(backend, Build(coordinates)))
    }

    fn results(&self) -> &dyn Results {
        self.results.get_or_init(|| Box::new(curve(Portable)))
    }

    fn order(&self) -> &dyn Order {
        &**self.order.get_or_init(|| Box::new(OrderCode::new::<5>().order(&words(ORDER.as_ref()))))
    }

    fn coordinate_words(&self) -> usize {
        WORDS
    }
}

fn curve<F: Vector>(cpu: F::Cpu) -> kernel::Weierstrass<QuinticLanes<F>> {
    let a = &Weierstrass::A.coefficients().map(|coefficient| coefficient.0);
    kernel::Weierstrass::new(QuinticLanes(cpu), Equation { a, ..Equation::default() })
}

fn words(integer: &crypto_bigint::U320) -> [u64; 5] {
    let bytes = integer.to_le_bytes();
    five!(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
}

struct Build(Coordinates);

impl Task for Build {
    type Output = Option<Box<dyn Kernel>>;

    fn run<F: Vector>(self, cpu: F::Cpu) -> Self::Output {
        match self.0 {
            Coordinates::Affine => Some(Box::new(curve::<F>(cpu))),
            Coordinates::Xyzz => Some(curve::<F>(cpu).xyzz()),
            Coordinates::Edwards => None,
        }
    }
}

struct PointSlice<'a>(&'a [Point], Backend);

impl msm_engine::Points for PointSlice<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        lanes::dispatch(self.1, points::Export { points: &self.0[start..], picks, out, stride });
    }
}

struct ScalarSlice<'a>(&'a [Scalar]);

impl msm_engine::Scalars for ScalarSlice<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn are_montgomery(&self) -> bool {
        false
    }

    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        self.0[range].iter().zip(out.as_chunks_mut().0).for_each(|(Scalar(value), out)| *out = words(value));
    }
}
