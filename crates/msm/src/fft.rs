//! Fast Fourier transforms of arkworks' field elements and points, in place.
//!
//! ```
//! use ark_bn254::Fr;
//!
//! let domain = msm::fft::Domain::<Fr>::new(4)?;
//! let mut values = [1, 2, 0, 0].map(Fr::from);
//! domain.fft(&mut values)?;
//! assert_eq!(values[1], Fr::from(1) + Fr::from(2) * domain.root());
//! # Ok::<(), msm::Error>(())
//! ```

use alloc::vec::Vec;

use msm_engine::Error;
pub use msm_fft::{Direction, Order};

pub use crate::arkworks::Element;
use crate::arkworks::{InPlace, Point, PointSlice, ScalarField, store};
use crate::options::Options;

/// The points `offset·root^k`, for `k` below a power of two. It holds no table, so it is cheap to make.
#[derive(Clone, Debug)]
pub struct Domain<F> {
    pub(crate) words: msm_fft::Domain,
    root: F,
    offset: F,
}

impl<F: Element> Domain<F> {
    /// The domain with the root that `ark_poly::Radix2EvaluationDomain` has. The size is not rounded up.
    pub fn new(size: usize) -> Result<Self, Error> {
        msm_fft::check_size(F::characteristic(), size)?;
        Self::with_root(size, F::get_root_of_unity(size as u64).ok_or(Error::FftRoot)?)
    }

    /// The domain with another library's root of unity, whose order must be `size`.
    pub fn with_root(size: usize, root: F) -> Result<Self, Error> {
        Ok(Self { words: F::domain(root, size)?, root, offset: F::ONE })
    }

    /// The same domain with this offset, which must not be zero.
    pub fn coset(&self, offset: F) -> Result<Self, Error> {
        Ok(Self { words: self.words.coset(offset.words())?, root: self.root, offset })
    }

    /// The number of points.
    pub fn size(&self) -> usize {
        self.words.size()
    }

    /// The root of unity.
    pub fn root(&self) -> F {
        self.root
    }

    /// The first point, which is 1 unless this is a [`coset`](Self::coset).
    pub fn offset(&self) -> F {
        self.offset
    }

    /// Turns a polynomial's coefficients into its values at the points, both in natural order.
    pub fn fft(&self, coefficients: &mut [F]) -> Result<(), Error> {
        Options::new().transform(self, Direction::Forward, Order::Natural, &mut [coefficients])
    }

    /// The inverse of [`fft`](Self::fft).
    pub fn ifft(&self, values: &mut [F]) -> Result<(), Error> {
        Options::new().transform(self, Direction::Inverse, Order::Natural, &mut [values])
    }
}

impl<F: ScalarField> Domain<F> {
    /// [`fft`](Self::fft) with points as the coefficients. See [`Options::transform_points`].
    pub fn fft_points<A: Point<ScalarField = F>>(&self, points: &mut [A]) -> Result<(), Error> {
        Options::new().transform_points(self, Direction::Forward, points)
    }

    /// The inverse of [`fft_points`](Self::fft_points). It turns a reference string to Lagrange form.
    pub fn ifft_points<A: Point<ScalarField = F>>(&self, points: &mut [A]) -> Result<(), Error> {
        Options::new().transform_points(self, Direction::Inverse, points)
    }
}

impl Options<'_> {
    /// Transforms each of `vectors`, which have the domain's size, in place. After an error, all are as they were.
    ///
    /// Of the options, the back end, the threads, the memory limit and the scratch apply.
    pub fn transform<F: Element>(
        self,
        domain: &Domain<F>,
        direction: Direction,
        order: Order,
        vectors: &mut [impl AsMut<[F]>],
    ) -> Result<(), Error> {
        let mut words: Vec<_> = vectors.iter_mut().map(|vector| F::words_mut(vector.as_mut())).collect();
        domain.words.transform(direction, order, &mut words, self.into())
    }

    /// Transforms as many points as the domain has, in natural order. After an error they are as they were.
    ///
    /// # Errors
    ///
    /// The root of unity acts only on the subgroup. So the points of a curve with a cofactor are tested, unless
    /// [`assume_subgroup`](Self::assume_subgroup) vouches for them, and [`Error::NeedsSubgroup`] names the first outside.
    pub fn transform_points<A: Point>(
        self,
        domain: &Domain<A::ScalarField>,
        direction: Direction,
        points: &mut [A],
    ) -> Result<(), Error> {
        if points.len() != domain.size() {
            return Err(Error::FftLength { len: points.len(), size: domain.size() });
        }
        let (curve, root, offset) = (A::curve()?, domain.root.words(), Some(domain.offset.words()));
        let mut words = match direction {
            Direction::Forward => self.0.fft_points(curve, &PointSlice(curve, points), root, offset),
            Direction::Inverse => self.0.ifft_points(curve, &PointSlice(curve, points), root, offset),
        }?;
        store(curve)(points, &mut words)
    }
}
