//! msm's sums and transforms on the types of halo2curves and pasta_curves. Each release of those has its own traits, so
//! each has a feature and a module here, with the same functions. Threads come from the current rayon pool.
#![no_std]
#![forbid(unsafe_code)]

pub use msm_bridge::Error;

macro_rules! library {
    ($feature:literal, $module:ident, $($traits:ident)::+) => {
        #[doc = concat!("The functions for `", $feature, "`.")]
        #[cfg(feature = $feature)]
        #[path = "hooks"]
        pub mod $module {
            #[allow(clippy::duplicate_mod, reason = "each copy is for other traits")]
            mod halo2;

            use ::$module::group::{self, ff};
            use ::$($traits)::+::{Coordinates, CurveAffine};
            use msm_bridge::Error;

            const IS_PARALLEL: bool = cfg!(feature = "parallel");

            /// Σ `scalars[i]`·`points[i]`, exact on the whole curve. Unequal lengths are an error.
            pub fn msm<C: CurveAffine>(points: &[C], scalars: &[C::ScalarExt]) -> Result<C::CurveExt, Error> {
                halo2::sum(IS_PARALLEL, points, scalars)
            }

            /// Replaces coefficients by their polynomial's values at the powers of `root`, as `best_fft` does. The order
            /// of `root` must be the number of values, a power of two.
            pub fn fft<F: ff::Field>(values: &mut [F], root: F) -> Result<(), Error> {
                halo2::fft(IS_PARALLEL, values, root)
            }

            /// [`fft`] for the points of a curve of prime order.
            pub fn fft_of_points<C: CurveAffine>(points: &mut [C::CurveExt], root: C::ScalarExt) -> Result<(), Error> {
                halo2::fft_of_points::<C, _, _>(IS_PARALLEL, points, root)
            }

            /// Adds `scalar`·`high[i]` to each `low[i]`, as an inner-product argument does to its generators.
            pub fn fold<C: CurveAffine>(low: &mut [C], high: &[C], scalar: C::ScalarExt) -> Result<(), Error> {
                halo2::fold(IS_PARALLEL, low, high, scalar)
            }
        }
    };
}

library!("halo2curves-09", halo2curves_09, halo2curves_09);
library!("halo2curves-010", halo2curves_010, halo2curves_010);
library!("pasta-05", pasta_05, pasta_05::arithmetic);
library!("pasta-06", pasta_06, pasta_06::arithmetic);
