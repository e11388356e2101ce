//! The kinds of scalar, and their way into the engine's form.

use ark_ff::{BigInt, Fp, MontBackend, MontConfig, PrimeField};
use msm_curves::glv::Lattice;
use msm_field::{Prime, words};

use super::field::PrimeOf;
use crate::engine::ScalarForm;

/// What can multiply a point whose scalar field is `F`: an element of `F`, its `BigInt`, `bool`, or any primitive
/// integer. Values count modulo the order of the group. This trait is sealed.
pub trait Scalar<F>: ToInteger<F> {}

impl<F, S: ToInteger<F>> Scalar<F> for S {}

pub trait ToInteger<F>: Copy + PartialEq + Sync {
    /// The value below the order.
    fn to_integer(self) -> F::BigInt
    where
        F: PrimeField;

    /// Whether the value is 0, and whether it is 1, where that is much quicker to tell than its integer.
    #[inline(always)]
    fn is_zero_and_is_one(self) -> [bool; 2] {
        [false; 2]
    }
}

/// A prime field in Montgomery form.
pub trait ScalarField: PrimeField<BigInt: ToInteger<Self>> + ToInteger<Self> + crate::encoding::Tower {
    fn form(lattice: Option<&Lattice>) -> ScalarForm;

    /// Writes `scalars` in that form.
    fn recode(scalars: &[impl ToInteger<Self>], lattice: Option<&Lattice>, out: &mut [u64]);
}

impl<C: MontConfig<N>, const N: usize> ScalarField for Fp<MontBackend<C, N>, N> {
    fn form(lattice: Option<&Lattice>) -> ScalarForm {
        match lattice {
            Some(lattice) => ScalarForm { parts: 2, words: N / 2, bits: lattice.bits },
            None => ScalarForm { parts: 1, words: N, bits: Self::MODULUS_BIT_SIZE as usize },
        }
    }

    fn recode(scalars: &[impl ToInteger<Self>], lattice: Option<&Lattice>, out: &mut [u64]) {
        let are_bits = scalars.iter().map(|scalar| scalar.is_zero_and_is_one()).all(|[zero, one]| zero | one);
        for (scalar, out) in scalars.iter().zip(out.as_chunks_mut::<N>().0) {
            if are_bits {
                *out = BigInt::from(u64::from(scalar.is_zero_and_is_one()[1])).0;
                continue;
            }
            let integer = scalar.to_integer().0;
            *out = match lattice {
                // A quarter of the words is well within one half.
                Some(_) if integer[N.div_ceil(4)..].iter().all(|&word| word == 0) => integer,
                Some(lattice) => lattice.split(&integer),
                None => words::nearest_to_zero(&integer, &C::MODULUS.0),
            };
        }
    }
}

impl<C: MontConfig<N>, const N: usize> ToInteger<Self> for Fp<MontBackend<C, N>, N> {
    #[inline(always)]
    fn to_integer(self) -> <Self as PrimeField>::BigInt {
        BigInt(PrimeOf::<C>::MODULUS.to_integer(&self.0.0))
    }

    #[inline(always)]
    fn is_zero_and_is_one(self) -> [bool; 2] {
        // Random bits would defeat a branch.
        [[0; N], C::R.0].map(|other| self.0.0.iter().zip(other).fold(0, |all, (word, other)| all | word ^ other) == 0)
    }
}

impl<C: MontConfig<N>, const N: usize> ToInteger<Fp<MontBackend<C, N>, N>> for BigInt<N> {
    #[inline(always)]
    fn to_integer(self) -> <Fp<MontBackend<C, N>, N> as PrimeField>::BigInt {
        let modulus = &PrimeOf::<C>::MODULUS;
        if words::sub(&self.0, modulus.value()).1 {
            self
        } else {
            Self(modulus.to_integer(&modulus.to_montgomery(&self.0)))
        }
    }
}

/// `magnitude`, or its negative, modulo the order.
#[inline(always)]
fn small_integer<F: PrimeField>(magnitude: u128, is_negative: bool) -> F::BigInt {
    use ark_ff::BigInteger;

    let mut integer = F::BigInt::default();
    if F::MODULUS_BIT_SIZE > u128::BITS {
        integer.as_mut()[..2].copy_from_slice(&[magnitude as u64, (magnitude >> 64) as u64]);
    } else {
        integer = F::from(magnitude).into_bigint();
    }
    if is_negative && !integer.is_zero() {
        let magnitude = core::mem::replace(&mut integer, F::MODULUS);
        integer.sub_with_borrow(&magnitude);
    }
    integer
}

macro_rules! integers {
    ($($kind:ty),+ => |$value:ident| $magnitude:expr, $is_negative:expr) => {$(
        impl<F> ToInteger<F> for $kind {
            #[inline(always)]
            fn to_integer(self) -> F::BigInt
            where
                F: PrimeField,
            {
                let $value = self;
                small_integer::<F>($magnitude as u128, $is_negative)
            }
        }
    )+};
}

integers!(bool, u8, u16, u32, u64, u128, usize => |value| value, false);
integers!(i8, i16, i32, i64, i128, isize => |value| value.unsigned_abs(), value < 0);
