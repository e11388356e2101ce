//! The kinds of scalar, and their way into the engine.

use core::marker::PhantomData;
use core::ops::Range;

use ark_ff::{BigInt, Fp, MontBackend, MontConfig, PrimeField};
use msm_curves::scalars::OrderCode;

use super::elements::Element;

/// What can multiply a point whose scalar field is `F`: an element of `F`, its `BigInt`, `bool`, or any primitive
/// integer. Values count modulo the order of the group. This trait is sealed.
pub trait Scalar<F>: ToWords<F> {}

impl<F, S: ToWords<F>> Scalar<F> for S {}

pub trait ToWords<F>: Copy + PartialEq + Sync {
    const IS_MONTGOMERY: bool = false;

    fn to_words(self) -> F::BigInt
    where
        F: PrimeField;
}

/// A prime field in Montgomery form.
pub trait ScalarField: PrimeField<BigInt: ToWords<Self>> + ToWords<Self> + Element {
    const ORDER_CODE: &'static OrderCode;
}

impl<C: MontConfig<N>, const N: usize> ScalarField for Fp<MontBackend<C, N>, N> {
    const ORDER_CODE: &'static OrderCode = match OrderCode::usual(N) {
        Some(code) => code,
        None => const { &OrderCode::new::<N>() },
    };
}

/// Scalars of the field `F`, as the engine reads them.
pub(crate) struct ScalarSlice<'a, S, F>(&'a [S], PhantomData<F>);

impl<'a, S, F> ScalarSlice<'a, S, F> {
    pub(crate) fn new(scalars: &'a [S]) -> Self {
        Self(scalars, PhantomData)
    }
}

impl<S: ToWords<F>, F: PrimeField> msm_engine::Scalars for ScalarSlice<'_, S, F> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn are_montgomery(&self) -> bool {
        S::IS_MONTGOMERY
    }

    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        for (scalar, out) in self.0[range].iter().zip(out.chunks_exact_mut(size_of::<F::BigInt>() / 8)) {
            out.copy_from_slice(scalar.to_words().as_ref());
        }
    }
}

impl<C: MontConfig<N>, const N: usize> ToWords<Self> for Fp<MontBackend<C, N>, N> {
    const IS_MONTGOMERY: bool = true;

    #[inline(always)]
    fn to_words(self) -> <Self as PrimeField>::BigInt {
        self.0
    }
}

impl<C: MontConfig<N>, const N: usize> ToWords<Fp<MontBackend<C, N>, N>> for BigInt<N> {
    #[inline(always)]
    fn to_words(self) -> <Fp<MontBackend<C, N>, N> as PrimeField>::BigInt {
        self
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
        impl<F> ToWords<F> for $kind {
            #[inline(always)]
            fn to_words(self) -> F::BigInt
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
