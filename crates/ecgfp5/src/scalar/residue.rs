//! One integer modulo the group order: its bytes and its arithmetic.

use core::fmt;

use crypto_bigint::modular::{ConstMontyForm, ConstMontyParams};
use crypto_bigint::{NonZero, U320};
use rand_core::CryptoRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, ConstantTimeLess};
use zeroize::Zeroizing;

use crate::error::Error;

mod order {
    #![allow(unreachable_pub, reason = "the macro has no other visibility")]
    crypto_bigint::const_monty_params!(
        Order,
        crypto_bigint::U320,
        "7ffffffd800000077ffffff1000000167fffffe6cfb80639e8885c39d724a09ce80fd996948bffe1"
    );
}

type Montgomery = ConstMontyForm<order::Order, { U320::LIMBS }>;

/// The group order n, a little below 2^319.
pub(crate) const ORDER: NonZero<U320> = *order::Order::PARAMS.modulus().as_nz_ref();

/// An integer modulo the group order n, a prime of 319 bits.
///
/// Arithmetic takes constant time. A scalar may be a secret, so `Debug` does not show its value.
// The integer is below n.
#[derive(Clone, Copy, Default)]
pub struct Scalar(pub(crate) U320);

impl Scalar {
    /// 0.
    pub const ZERO: Self = Self(U320::ZERO);
    /// 1.
    pub const ONE: Self = Self(U320::ONE);

    /// Reads a little-endian integer below n.
    ///
    /// # Errors
    ///
    /// [`Error::ScalarOutOfRange`] for n or more.
    pub fn decode(bytes: &[u8; 40]) -> Result<Self, Error> {
        let integer = U320::from_le_slice(bytes);
        if integer.ct_lt(&ORDER).into() { Ok(Self(integer)) } else { Err(Error::ScalarOutOfRange) }
    }

    /// Reads a little-endian integer of any length, modulo n. The time depends on the length alone.
    pub fn decode_reduce(bytes: &[u8]) -> Self {
        // Horner's rule in base 2^320, which is also the Montgomery factor.
        bytes.chunks(40).rev().fold(Self::ZERO, |high, chunk| {
            let mut padded = Zeroizing::new([0; 40]);
            padded[..chunk.len()].copy_from_slice(chunk);
            let low = Montgomery::new(&U320::from_le_slice(&*padded)).retrieve();
            Self(Montgomery::new(&high.0).to_montgomery()) + Self(low)
        })
    }

    /// The representative below n, as 40 little-endian bytes.
    pub fn encode(&self) -> [u8; 40] {
        self.0.to_le_bytes().into()
    }

    /// A uniformly random scalar.
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut bytes = Zeroizing::new([0; 64]);
        rng.fill_bytes(&mut *bytes);
        Self::decode_reduce(&*bytes)
    }

    /// The inverse. Zero gives zero.
    pub fn invert(&self) -> Self {
        Self(Montgomery::new(&self.0).invert().unwrap_or(Montgomery::ZERO).retrieve())
    }
}

operator!(+ |a: Scalar, b: Scalar| Scalar(a.0.add_mod(&b.0, &ORDER)));
operator!(-|a: Scalar, b: Scalar| Scalar(a.0.sub_mod(&b.0, &ORDER)));
// One factor in Montgomery form cancels the division in the Montgomery product.
operator!(*|a: Scalar, b: Scalar| Scalar((Montgomery::new(&a.0) * Montgomery::from_montgomery(b.0)).to_montgomery()));
operator!(neg |a: Scalar| Scalar::ZERO - a);
equality!(|a: Scalar, b| ConstantTimeEq::ct_eq(&a.0, &b.0));

impl From<u64> for Scalar {
    fn from(value: u64) -> Self {
        Self(U320::from_u64(value))
    }
}

impl ConditionallySelectable for Scalar {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(U320::conditional_select(&a.0, &b.0, choice))
    }
}

impl zeroize::DefaultIsZeroes for Scalar {}

impl fmt::Debug for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Scalar(..)")
    }
}
