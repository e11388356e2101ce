//! A curve as data, and all that follows from it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use msm_field::{Backend, words};
use once_cell::race::OnceBox;

use crate::big;
use crate::bytes::{self, GetEdwards, Layout, Plane, PointFormat};
use crate::code::{Code, Plain};
use crate::edwards_map::EdwardsMap;
use crate::field::Field;
use crate::glv::{Endomorphism, Lattice};
use crate::kernel::{Coordinates, Equation, Kernel, Kernels, Results};
use crate::named::{self, Named};
use crate::prime::{Prime, is_below, is_zero};
use crate::scalars::{Order, OrderCode};
use crate::validate::{Checks, Membership, RootConstants, Tasks, Validator};

/// Gives the map to a twisted Edwards form with `a = −1`, if there is one.
pub type FindEdwards = fn() -> Option<EdwardsMap<Vec<u64>>>;

/// The curve `y² = x³ + a·x + b`, with a subgroup of prime order.
///
/// Integers are 64-bit words, lowest first. Field elements are *canonical*: in Montgomery form with
/// `R = 2^(64·words)`, as in arkworks, blst, gnark and halo2, and with `c0` before `c1` in an extension.
#[derive(Clone, Copy)]
pub struct Parameters<'a> {
    /// The prime of the coordinates.
    pub modulus: &'a [u64],
    /// If the coordinates are in a quadratic extension, the element whose root makes it. Otherwise empty.
    pub non_residue: &'a [u64],
    /// The coefficient of `x`.
    pub a: &'a [u64],
    /// The constant term.
    pub b: &'a [u64],
    /// The order of the subgroup.
    pub order: &'a [u64],
    /// Whether a point may lie outside the subgroup.
    pub has_cofactor: bool,
    /// `x` and `y` of a point of that order. It serves to find GLV's constants, so it may be empty unless `a = 0`.
    pub generator: &'a [u64],
    /// For the kernel with Edwards coordinates. It is called only when that is first used.
    pub edwards: Option<FindEdwards>,
    /// The code for the field's size.
    pub code: &'static Code,
    /// The code for the order's size.
    pub order_code: &'static OrderCode,
}

/// Parameters that cannot be those of a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the curve's parameters are invalid: {0}")]
pub struct InvalidCurve(&'static str);

/// A curve with its constants, kernels and checks.
pub struct Curve {
    non_residue: Vec<u64>,
    a: Vec<u64>,
    b: Vec<u64>,
    has_cofactor: bool,
    edwards: Option<FindEdwards>,
    code: &'static Code,
    prime: Box<dyn Prime>,
    field: Box<dyn Field>,
    order: Box<dyn Order>,
    results: Box<dyn Results>,
    origin: Option<Vec<u64>>,
    endomorphism: Option<Endomorphism>,
    kernels: Kernels,
    validators: [[OnceBox<Box<dyn Validator>>; 4]; Backend::ALL.len()],
    /// The next curve that the process has met.
    next: OnceBox<Curve>,
}

impl Parameters<'_> {
    fn check(&self) -> Result<(), InvalidCurve> {
        let (words, degree) = (self.modulus.len(), 1 + usize::from(self.code.is_quadratic));
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(InvalidCurve(fault)) };
        let lengths = [words, self.non_residue.len(), self.a.len(), self.b.len(), self.order.len()];
        let expected = [self.code.words, (degree - 1) * words, degree * words, degree * words, self.order_code.words];
        let has_generator = self.generator.len() == 2 * degree * words;
        require(lengths == expected, "a number is not as long as its code takes")?;
        require(has_generator || self.generator.is_empty() && !is_zero(self.a), "the generator is not two elements")?;
        let is_odd = |number: &[u64]| words::bit_length(number) > 1 && number[0] % 2 == 1;
        require(is_odd(self.modulus) && is_odd(self.order), "the modulus and the order must be odd primes")?;
        let mut elements =
            [self.non_residue, self.a, self.b, self.generator].into_iter().flat_map(|all| all.chunks(words));
        require(elements.all(|element| is_below(element, self.modulus)), "an element is not below the modulus")
    }
}

impl Curve {
    /// The curve with these parameters. The first call derives its constants, in about a millisecond, and keeps them
    /// for the life of the process. Later calls only compare the parameters.
    pub fn get(parameters: &Parameters<'_>) -> Result<&'static Self, InvalidCurve> {
        static FIRST: OnceBox<Curve> = OnceBox::new();

        let mut slot = &FIRST;
        loop {
            let curve = slot.get_or_try_init(|| parameters.check().map(|()| Box::new(Self::new(parameters))))?;
            if curve.has(parameters) {
                return Ok(curve);
            }
            slot = &curve.next;
        }
    }

    /// [`get`](Self::get) for a curve of the table. It parses the numbers each time, so keep the result.
    pub fn named(
        named: &Named,
        code: &'static Code,
        edwards: Option<FindEdwards>,
    ) -> Result<&'static Self, InvalidCurve> {
        let (modulus, order) = (&named::words(named.modulus), &named::words(named.order));
        let order_code = OrderCode::usual(order.len()).filter(|_| modulus.len() == code.words);
        let order_code = order_code.ok_or(InvalidCurve("the code is for another size"))?;
        let prime = (code.prime)(modulus);
        let [non_residue, b, generator] =
            &[named.non_residue, named.b, named.generator].map(|numbers| named::elements(&*prime, numbers));
        let (a, has_cofactor) = (&alloc::vec![0; b.len()], named.subgroup_test.is_some());
        Self::get(&Parameters { modulus, non_residue, a, b, order, has_cofactor, generator, edwards, code, order_code })
    }

    fn has(&self, parameters: &Parameters<'_>) -> bool {
        let Parameters { modulus, non_residue, a, b, order, has_cofactor, edwards, .. } = *parameters;
        [self.prime.value(), &self.b, &self.a, &self.non_residue, self.order.prime().value()]
            == [modulus, b, a, non_residue, order]
            && (self.has_cofactor, self.edwards.is_some()) == (has_cofactor, edwards.is_some())
    }

    fn new(
        &Parameters { modulus, non_residue, a, b, order, has_cofactor, generator, edwards, code, order_code }: &Parameters<'_>,
    ) -> Self {
        let prime = (code.prime)(modulus);
        let field = prime.field(code.is_quadratic.then_some(non_residue));
        // `(x, 0)` is on such a curve only if `x² = −a`.
        let origin = is_zero(b).then(|| {
            let one = field.one();
            if is_zero(&field.add(a, one)) { field.add(one, one) } else { one.to_vec() }
        });
        let equation = Equation { a, cube_root: None, origin: origin.as_deref() };
        let results = (code.results)(Plain { modulus, non_residue, equation });
        Self {
            endomorphism: is_zero(a).then(|| Endomorphism::find(&*field, &*results, order, generator)).flatten(),
            non_residue: non_residue.to_vec(),
            a: a.to_vec(),
            b: b.to_vec(),
            order: order_code.order(order),
            kernels: Kernels::new(),
            validators: Default::default(),
            next: OnceBox::new(),
            has_cofactor,
            edwards,
            code,
            prime,
            field,
            results,
            origin,
        }
    }

    /// The prime of the coordinates.
    pub fn prime(&self) -> &dyn Prime {
        &*self.prime
    }

    /// The field of the coordinates.
    pub fn field(&self) -> &dyn Field {
        &*self.field
    }

    /// The order of the subgroup.
    pub fn order(&self) -> &dyn Order {
        &*self.order
    }

    /// Whether a point may lie outside the subgroup.
    pub fn has_cofactor(&self) -> bool {
        self.has_cofactor
    }

    /// Sums and affine forms of Jacobian points.
    pub fn results(&self) -> &dyn Results {
        &*self.results
    }

    /// See [`Equation::origin`].
    pub fn origin(&self) -> Option<&[u64]> {
        self.origin.as_deref()
    }

    /// The lattice of GLV, if `a = 0` and the subgroup has the endomorphism.
    pub fn lattice(&self) -> Option<&'static Lattice> {
        self.endomorphism.as_ref().map(|endomorphism| endomorphism.lattice)
    }

    /// How `format` lays out a point of this curve.
    pub fn layout(&'static self, format: PointFormat) -> Result<Layout, bytes::Error> {
        Layout::new(format, self.plane(), None)
    }

    /// How `format` lays out the image of a point on a twisted Edwards form of this curve.
    pub fn edwards_layout(&'static self, format: PointFormat, map: GetEdwards) -> Result<Layout, bytes::Error> {
        Layout::new(format, self.plane(), Some(map))
    }

    fn plane(&'static self) -> Plane {
        // With `a = 0`, such a point has order 3.
        let may_have_zero_x = self.has_cofactor || !is_zero(&self.a);
        Plane { prime: self.prime(), field: self.field(), origin: self.origin(), may_have_zero_x }
    }

    /// The kernel on the fastest back end up to `backend`, if the curve and this build have these coordinates.
    pub fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<&dyn Kernel> {
        self.kernels.get(backend, coordinates, || {
            let cube_root = self.endomorphism.as_ref().map(|endomorphism| &endomorphism.cube_root[..]);
            let equation = Equation { a: &self.a, cube_root, origin: self.origin() };
            let curve = Plain { modulus: self.prime.value(), non_residue: &self.non_residue, equation };
            Some(match coordinates {
                Coordinates::Affine => (self.code.affine)(curve, backend),
                Coordinates::Xyzz => self.code.xyzz?(curve, backend),
                Coordinates::Edwards => {
                    let (make, map) = (self.code.edwards?, self.edwards?()?);
                    let [_, d] = map.coefficients(self.field());
                    make(curve, (map.map(Vec::as_slice), &self.field.add(&d, &d)), backend)
                }
            })
        })
    }

    /// The checks on the fastest back end up to `backend`, if this build has them.
    pub fn validator(&self, backend: Backend, tasks: Tasks) -> Option<&dyn Validator> {
        let (make, subgroup) = (self.code.validator?, tasks.subgroup && self.has_cofactor);
        let slot = &self.validators[backend as usize][usize::from(tasks.decompress) + 2 * usize::from(subgroup)];
        Some(&**slot.get_or_init(|| {
            let (modulus, order) = (self.prime.value(), self.order.prime().value());
            let below = big::integer(modulus) - 1u8;
            let two_adicity = below.trailing_zeros().unwrap_or(0) as usize;
            let exponent = &big::words(&(below >> (two_adicity + 1)), modulus.len());
            let (base, non_residue) = (self.prime.field(None), &self.non_residue());
            let non_residue_power = &base.pow(non_residue, exponent);

            let test =
                self.endomorphism.as_ref().zip(named::subgroup_test(&*self.prime, &self.non_residue, &self.b, order));
            let factors = test.map(|(endomorphism, test)| match test.psi {
                Some(factors) => factors.map(|factor| self.canonical(factor)),
                None => [endomorphism.cube_root.clone(), self.field.one().to_vec()],
            });
            let membership = match (test, &factors) {
                (Some((_, test)), Some([x, y])) => Membership::Test(test, [x, y]),
                _ => Membership::Order(order),
            };
            let checks = Checks {
                equation: [&self.a, &self.b],
                non_residue,
                roots: tasks.decompress.then_some(RootConstants { two_adicity, exponent, non_residue_power }),
                membership: subgroup.then_some(membership),
            };
            Box::new(make(modulus, &checks, backend))
        }))
    }

    /// An element of the prime field that is no square: that of the extension, or the first of −1, −2 and so on.
    fn non_residue(&self) -> Vec<u64> {
        if self.code.is_quadratic {
            return self.non_residue.clone();
        }
        let (field, modulus) = (self.field(), self.prime.value());
        let half = big::words(&(big::integer(modulus) >> 1u8), modulus.len());
        let zero = alloc::vec![0; modulus.len()];
        let candidates = core::iter::successors(Some(zero.clone()), |last| Some(field.sub(last, field.one())));
        // Only a modulus that is not prime has none among these.
        candidates.skip(1).take(1 << 12).find(|candidate| field.pow(candidate, &half) != field.one()).unwrap_or(zero)
    }

    /// The element with these coefficients, which are integers without leading zero words.
    fn canonical(&self, coefficients: [&[u64]; 2]) -> Vec<u64> {
        let mut element = alloc::vec![0; self.a.len()];
        for (number, integer) in element.chunks_mut(self.prime.value().len()).zip(coefficients) {
            number[..integer.len()].copy_from_slice(integer);
            self.prime.make_montgomery(number);
        }
        element
    }
}
