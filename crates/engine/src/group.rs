//! What the engine needs to know of a group.

use alloc::vec::Vec;

use msm_curves::Curve;
use msm_curves::glv::Lattice;
use msm_curves::kernel::{Coordinates, Kernel, Results, Strided};
use msm_curves::scalars::Order;
use msm_curves::validate::{Tasks, Validator};
use msm_field::Backend;

/// The points of a curve, with a subgroup of prime order. Every [`Curve`] is one.
pub trait Group: Send + Sync {
    /// The arithmetic on the fastest back end up to `backend`, if the group has these coordinates.
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<&dyn Kernel>;

    /// Sums and affine forms of what its kernels give.
    fn results(&self) -> &dyn Results;

    /// The order of the subgroup.
    fn order(&self) -> &dyn Order;

    /// The words in a coordinate.
    fn coordinate_words(&self) -> usize;

    /// Whether a point may lie outside the subgroup.
    fn has_cofactor(&self) -> bool {
        false
    }

    /// Given if its kernels can make the images of GLV.
    fn lattice(&self) -> Option<&'static Lattice> {
        None
    }

    /// The test of the curve's equation, with or without the exact test for the subgroup, if there is one.
    fn point_test(&self, _backend: Backend, _tests_subgroup: bool) -> Option<&dyn Validator> {
        None
    }
}

impl Group for Curve {
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<&dyn Kernel> {
        self.kernel(backend, coordinates)
    }

    fn results(&self) -> &dyn Results {
        self.results()
    }

    fn order(&self) -> &dyn Order {
        self.order()
    }

    fn coordinate_words(&self) -> usize {
        self.field().one().len()
    }

    fn has_cofactor(&self) -> bool {
        self.has_cofactor()
    }

    fn lattice(&self) -> Option<&'static Lattice> {
        self.lattice()
    }

    fn point_test(&self, backend: Backend, subgroup: bool) -> Option<&dyn Validator> {
        self.validator(backend, Tasks { decompress: false, subgroup })
    }
}

/// The canonical affine forms of packed Jacobian points, with one inversion.
pub fn normalize(group: &dyn Group, jacobian: &[u64]) -> Vec<u64> {
    let (words, mut affine) = (group.coordinate_words(), alloc::vec![0; jacobian.len() / 3 * 2]);
    let (points, out) =
        (Strided { words: jacobian, stride: 3 * words }, Strided { words: &mut affine[..], stride: 2 * words });
    group.results().normalize(points, out, jacobian.len() / (3 * words));
    affine
}

/// The Jacobian form of infinity.
pub(crate) fn infinity(group: &dyn Group) -> Vec<u64> {
    alloc::vec![0; 3 * group.coordinate_words()]
}
