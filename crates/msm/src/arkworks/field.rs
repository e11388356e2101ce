//! arkworks' fields as words. Their Montgomery form is the engine's canonical form.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::RangeInclusive;

use ark_ff::{BigInt, Field, Fp, Fp2, Fp2Config, MontBackend, MontConfig};
use msm_curves::Code;
use msm_field::Size;

/// The length of an arkworks prime.
pub(super) struct SizeOf<C>(PhantomData<C>);

impl<C: MontConfig<N>, const N: usize> Size<N> for SizeOf<C> {
    const BITS: RangeInclusive<usize> = {
        let bits = msm_field::words::bit_length(&C::MODULUS.0);
        bits..=bits
    };
}

/// A prime field in Montgomery form, or a quadratic extension of one.
pub trait Coordinate: Field {
    const WORDS: usize;
    /// The code for this field, and for its quadratic extension.
    const CODE: &'static Code;
    const QUADRATIC_CODE: &'static Code;

    /// What makes the extension, or nothing for a prime field.
    fn non_residue() -> Vec<u64>;
    fn write_words(&self, out: &mut [u64]);
    fn from_words(words: &[u64]) -> Self;

    fn to_words(&self) -> Vec<u64> {
        let mut words = alloc::vec![0; Self::WORDS];
        self.write_words(&mut words);
        words
    }
}

/// Only a size that is not compiled already is compiled here.
const fn code<C: MontConfig<N>, const N: usize, const QUADRATIC: bool>() -> &'static Code {
    const {
        match Code::usual(N, *<SizeOf<C> as Size<N>>::BITS.end(), 1 + QUADRATIC as usize) {
            Some(code) => code,
            None => const { &Code::new::<SizeOf<C>, N, QUADRATIC>() },
        }
    }
}

impl<C: MontConfig<N>, const N: usize> Coordinate for Fp<MontBackend<C, N>, N> {
    const WORDS: usize = N;
    const CODE: &'static Code = code::<C, N, false>();
    const QUADRATIC_CODE: &'static Code = code::<C, N, true>();

    fn non_residue() -> Vec<u64> {
        Vec::new()
    }

    #[inline(always)]
    fn write_words(&self, out: &mut [u64]) {
        out[..N].copy_from_slice(&self.0.0);
    }

    fn from_words(words: &[u64]) -> Self {
        Self::new_unchecked(BigInt(*msm_field::words::read(words, 0)))
    }
}

impl<C: Fp2Config<Fp: Coordinate>> Coordinate for Fp2<C> {
    const WORDS: usize = 2 * C::Fp::WORDS;
    const CODE: &'static Code = C::Fp::QUADRATIC_CODE;
    const QUADRATIC_CODE: &'static Code = panic!("only prime fields are extended");

    fn non_residue() -> Vec<u64> {
        C::NONRESIDUE.to_words()
    }

    #[inline(always)]
    fn write_words(&self, out: &mut [u64]) {
        self.c0.write_words(out);
        self.c1.write_words(&mut out[C::Fp::WORDS..]);
    }

    fn from_words(words: &[u64]) -> Self {
        Self::new(C::Fp::from_words(words), C::Fp::from_words(&words[C::Fp::WORDS..]))
    }
}
