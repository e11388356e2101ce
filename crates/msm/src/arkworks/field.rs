//! arkworks' fields as words. Their Montgomery form is the kernels' canonical form.

use core::marker::PhantomData;

use ark_ff::{BigInt, Field, Fp, Fp2, Fp2Config, MontBackend, MontConfig};
use msm_field::{Backend, Lanes, Modulus, Prime, Visitor};

/// The modulus of an arkworks prime field.
pub(crate) struct PrimeOf<C>(PhantomData<C>);

impl<C: MontConfig<N>, const N: usize> Prime<N> for PrimeOf<C> {
    const MODULUS: Modulus<N> = Modulus::new(C::MODULUS.0);
}

/// A prime field in Montgomery form, or a quadratic extension of one.
pub trait Coordinate: Field + crate::encoding::Tower {
    const WORDS: usize;
    const IS_PRIME: bool;

    /// Runs `visitor` on this field's lanes.
    fn visit<V: Visitor>(backend: Backend, visitor: V) -> V::Output;
    fn write_words(&self, out: &mut [u64]);
    fn from_words(words: &[u64]) -> Self;
}

impl<C: MontConfig<N>, const N: usize> Coordinate for Fp<MontBackend<C, N>, N> {
    const WORDS: usize = N;
    const IS_PRIME: bool = true;

    fn visit<V: Visitor>(backend: Backend, visitor: V) -> V::Output {
        backend.visit::<PrimeOf<C>, N, V>(visitor)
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
    const IS_PRIME: bool = false;

    fn visit<V: Visitor>(backend: Backend, visitor: V) -> V::Output {
        C::Fp::visit(backend, Extend { non_residue: &words(&C::NONRESIDUE), visitor })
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

pub(crate) fn words<F: Coordinate>(element: &F) -> alloc::vec::Vec<u64> {
    let mut words = alloc::vec![0; F::WORDS];
    element.write_words(&mut words);
    words
}

/// Passes on the quadratic extension of the field that it is given.
struct Extend<'a, V> {
    non_residue: &'a [u64],
    visitor: V,
}

impl<V: Visitor> Visitor for Extend<'_, V> {
    type Output = V::Output;

    fn visit<F: Lanes>(self, base: F) -> V::Output {
        self.visitor.visit(msm_field::Fp2::new(base, self.non_residue))
    }
}
