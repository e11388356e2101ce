//! arkworks' curves as groups of the engine.

use alloc::boxed::Box;
use alloc::vec::Vec;

use ark_ff::{Field, PrimeField};
use msm_curves::glv::{Endomorphism, Lattice};
use msm_curves::{EdwardsMap, Kernel, Weierstrass};
use msm_field::{Lanes, Visitor};

use super::field::{Coordinate, words};
use super::scalar::ScalarField;
use crate::engine::{Coordinates, Group, ScalarForm};
use crate::{Backend, Method, Options, Point};

type Builder<A> = fn(&GroupOf<A>, Backend, Coordinates) -> Option<Box<dyn Kernel>>;

/// The group of the points `A`.
pub(crate) struct GroupOf<A: Point> {
    pub(super) endomorphism: Option<&'static Endomorphism>,
    edwards: Option<(EdwardsMap<A::BaseField>, A::BaseField)>,
    /// Through a pointer, these kernels are compiled only into programs that can name a method.
    projective: Builder<A>,
}

impl<A: Point> GroupOf<A> {
    /// The group with affine sums, which is all that the planner uses.
    pub(crate) fn affine() -> Self {
        Self { endomorphism: A::endomorphism(), edwards: None, projective: |_, _, _| None }
    }

    /// The group for a call with these options.
    pub(crate) fn new(options: &Options<'_>) -> Self {
        let edwards = (options.method == Some(Method::Edwards)).then(A::edwards_form).flatten();
        Self { edwards, projective: Self::projective_kernel, ..Self::affine() }
    }

    pub(crate) fn lattice(&self) -> Option<&'static Lattice> {
        self.endomorphism.map(|endomorphism| endomorphism.lattice)
    }

    fn constants(&self) -> Constants {
        let cube_root = self.endomorphism.and_then(|endomorphism| {
            let mut integer = <<A::BaseField as Field>::BasePrimeField as PrimeField>::BigInt::default();
            integer.as_mut().copy_from_slice(endomorphism.cube_root);
            PrimeField::from_bigint(integer).map(|root| words(&A::BaseField::from_base_prime_field(root)))
        });
        Constants { a: words(&A::coefficient_a()), cube_root }
    }

    fn projective_kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<Box<dyn Kernel>> {
        if coordinates == Coordinates::Xyzz {
            Some(A::BaseField::visit(backend, BuildXyzz(self.constants())))
        } else if const { A::BaseField::IS_PRIME } {
            let (map, twice_d) = self.edwards?;
            let form = [map.root, map.offset, map.scale, twice_d].each_ref().map(words);
            Some(A::BaseField::visit(backend, BuildEdwards(self.constants(), form)))
        } else {
            None
        }
    }
}

impl<A: Point> Group for GroupOf<A> {
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<Box<dyn Kernel>> {
        match coordinates {
            Coordinates::Affine => Some(A::BaseField::visit(backend, self.constants())),
            _ => (self.projective)(self, backend, coordinates),
        }
    }

    fn scalar_form(&self, may_split: bool) -> ScalarForm {
        A::ScalarField::form(self.lattice().filter(|_| may_split))
    }
}

/// Makes a kernel. It names no curve, so curves of one size share their code.
struct Constants {
    a: Vec<u64>,
    cube_root: Option<Vec<u64>>,
}

struct BuildXyzz(Constants);

struct BuildEdwards(Constants, [Vec<u64>; 4]);

impl Constants {
    fn curve<F: Lanes>(&self, field: F) -> Weierstrass<F> {
        Weierstrass::new(field, &self.a, self.cube_root.as_deref())
    }
}

impl Visitor for Constants {
    type Output = Box<dyn Kernel>;

    fn visit<F: Lanes>(self, field: F) -> Box<dyn Kernel> {
        Box::new(self.curve(field))
    }
}

impl Visitor for BuildXyzz {
    type Output = Box<dyn Kernel>;

    fn visit<F: Lanes>(self, field: F) -> Box<dyn Kernel> {
        self.0.curve(field).xyzz()
    }
}

impl Visitor for BuildEdwards {
    type Output = Box<dyn Kernel>;

    fn visit<F: Lanes>(self, field: F) -> Box<dyn Kernel> {
        let [root, offset, scale, twice_d] = self.1.each_ref().map(Vec::as_slice);
        self.0.curve(field).edwards(EdwardsMap { root, offset, scale }, twice_d)
    }
}
