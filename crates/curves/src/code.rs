//! The machine code for the curves over fields of one size.
//!
//! That of the usual sizes is compiled here, once, and a program links only the sizes that it names. Any other size
//! is compiled into the caller's crate.

use alloc::boxed::Box;
use core::ops::RangeInclusive;

use msm_field::{Backend, Lanes, Modulus, Size, Visitor, visit_portable, words};

use crate::edwards_map::EdwardsMap;
use crate::kernel::{Equation, Kernel, Results, Weierstrass};
use crate::prime::{Extend, Prime};
use crate::validate::{Checks, Validator};

/// What the code makes a kernel from.
#[derive(Clone, Copy)]
pub(crate) struct Plain<'a> {
    pub(crate) modulus: &'a [u64],
    /// Empty for a prime field.
    pub(crate) non_residue: &'a [u64],
    pub(crate) equation: Equation<'a>,
}

/// The map to a form with `a = −1`, and twice its `d`.
pub(crate) type EdwardsForm<'a> = (EdwardsMap<&'a [u64]>, &'a [u64]);

type NewKernel = fn(Plain<'_>, Backend) -> Box<dyn Kernel>;
type NewEdwardsKernel = fn(Plain<'_>, EdwardsForm<'_>, Backend) -> Box<dyn Kernel>;
type NewValidator = fn(&[u64], &Checks<'_>, Backend) -> Box<dyn Validator>;

/// The kernels and checks for one size of field, on every back end. Features of this crate leave out all but the
/// affine kernel.
pub struct Code {
    pub(crate) words: usize,
    pub(crate) is_quadratic: bool,
    pub(crate) prime: fn(&[u64]) -> Box<dyn Prime>,
    pub(crate) results: fn(Plain<'_>) -> Box<dyn Results>,
    pub(crate) affine: NewKernel,
    pub(crate) xyzz: Option<NewKernel>,
    pub(crate) edwards: Option<NewEdwardsKernel>,
    pub(crate) validator: Option<NewValidator>,
}

/// The lengths that take the same limbs as the primes in common use.
#[allow(dead_code, reason = "every feature may be off")]
struct Usual;

impl Size<4> for Usual {
    const BITS: RangeInclusive<usize> = 250..=256;
}

impl Size<6> for Usual {
    const BITS: RangeInclusive<usize> = 375..=381;
}

impl Size<12> for Usual {
    const BITS: RangeInclusive<usize> = 753..=765;
}

macro_rules! usual {
    ($words:ident, $bits:ident, $degree:ident: $($feature:literal => $count:literal $is_quadratic:literal),+) => {$(
        // The unit tests use none, and would compile them all again.
        #[cfg(all(feature = $feature, not(test)))]
        {
            static CODE: Code = Code::new::<Usual, $count, $is_quadratic>();
            let range = <Usual as Size<$count>>::BITS;
            if $words == $count && $degree == 1 + $is_quadratic as usize && *range.start() <= $bits && $bits <= *range.end() {
                return Some(&CODE);
            }
        }
    )+};
}

impl Code {
    /// The code that this crate has compiled for a prime of so many words and bits, or for its extension of `degree` 2.
    /// Each size has a feature. Call this in a constant, so that the linker can drop the other sizes.
    #[allow(unused_variables, reason = "every feature may be off")]
    pub const fn usual(words: usize, bits: usize, degree: usize) -> Option<&'static Self> {
        usual!(words, bits, degree:
            "fp-256" => 4 false, "fp2-256" => 4 true, "fp-384" => 6 false, "fp2-384" => 6 true, "fp-768" => 12 false);
        None
    }

    /// Compiles the code for primes of `N` words and the lengths of `S`, or for their quadratic extensions, into the
    /// caller's crate.
    pub const fn new<S: Size<N>, const N: usize, const QUADRATIC: bool>() -> Self {
        Self {
            words: N,
            is_quadratic: QUADRATIC,
            prime: |value| Box::new(modulus::<N>(value)),
            results: |curve| {
                let (modulus, visitor) = (&modulus::<N>(curve.modulus), NewResults(curve.equation));
                if const { QUADRATIC } {
                    visit_portable(modulus, Extend { non_residue: curve.non_residue, visitor })
                } else {
                    visit_portable(modulus, visitor)
                }
            },
            affine: |curve, backend| visit::<S, N, QUADRATIC, _>(curve, backend, NewAffine(curve.equation)),
            xyzz: match cfg!(feature = "xyzz") {
                true => Some(|curve, backend| visit::<S, N, QUADRATIC, _>(curve, backend, NewXyzz(curve.equation))),
                false => None,
            },
            edwards: match cfg!(feature = "edwards") && !QUADRATIC {
                true => Some(|curve, form, backend| {
                    visit::<S, N, false, _>(curve, backend, NewEdwards(curve.equation, form))
                }),
                false => None,
            },
            validator: match cfg!(feature = "validate") {
                true => Some(|value, checks, backend| {
                    backend.visit_sized::<S, N, _>(&modulus(value), checks.visitor::<QUADRATIC>())
                }),
                false => None,
            },
        }
    }
}

fn modulus<const N: usize>(value: &[u64]) -> Modulus<N> {
    Modulus::new(*words::read(value, 0))
}

fn visit<S: Size<N>, const N: usize, const QUADRATIC: bool, V: Visitor>(
    curve: Plain<'_>,
    backend: Backend,
    visitor: V,
) -> V::Output {
    let modulus = &modulus(curve.modulus);
    if const { QUADRATIC } {
        backend.visit_sized::<S, N, _>(modulus, Extend { non_residue: curve.non_residue, visitor })
    } else {
        backend.visit_sized::<S, N, _>(modulus, visitor)
    }
}

macro_rules! visitors {
    ($($name:ident($($part:ty),+) -> $output:ident = |$this:ident, $curve:ident| $make:expr;)+) => {$(
        struct $name<'a>($($part),+);

        impl Visitor for $name<'_> {
            type Output = Box<dyn $output>;

            fn visit<F: Lanes>($this, field: F) -> Self::Output {
                let $curve = Weierstrass::new(field, $this.0);
                $make
            }
        }
    )+};
}

visitors! {
    NewResults(Equation<'a>) -> Results = |self, curve| Box::new(curve);
    NewAffine(Equation<'a>) -> Kernel = |self, curve| Box::new(curve);
    NewXyzz(Equation<'a>) -> Kernel = |self, curve| curve.xyzz();
    NewEdwards(Equation<'a>, EdwardsForm<'a>) -> Kernel = |self, curve| curve.edwards(self.1.0, self.1.1);
}
