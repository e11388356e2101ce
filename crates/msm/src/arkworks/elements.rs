//! Slices of arkworks' field elements as words, which the FFT changes in place.

use core::mem::offset_of;

use ark_ff::{BigInt, FftField, Fp, MontBackend, MontConfig};
use msm_engine::Error;
use msm_fft::{Domain, Root};
use msm_field::words::bit_length;

use super::field::SizeOf;

/// A prime field of arkworks in Montgomery form. This trait is sealed.
pub trait Element: InPlace {}

impl<F: InPlace> Element for F {}

pub trait InPlace: FftField {
    fn words(&self) -> &[u64];
    fn words_mut(elements: &mut [Self]) -> &mut [u64];
    fn domain(root: Self, size: usize) -> Result<Domain, Error>;
}

impl<C: MontConfig<N>, const N: usize> InPlace for Fp<MontBackend<C, N>, N> {
    fn words(&self) -> &[u64] {
        &self.0.0
    }

    #[allow(unsafe_code, reason = "arkworks offers no view of its elements as words")]
    fn words_mut(elements: &mut [Self]) -> &mut [u64] {
        const {
            assert!(size_of::<Self>() == size_of::<[u64; N]>() && align_of::<Self>() == align_of::<u64>());
            assert!(offset_of!(Self, 0) == 0 && offset_of!(BigInt<N>, 0) == 0);
        }
        // SAFETY: by the assertions an element is its array of `N` words and nothing else, so the slice is as many
        // aligned words. That array is a public field, so safe code could write any words to it too.
        unsafe { core::slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), N * elements.len()) }
    }

    /// Only a size that is not compiled already is compiled here.
    fn domain(root: Self, size: usize) -> Result<Domain, Error> {
        if const { Domain::is_usual(N, bit_length(&C::MODULUS.0)) } {
            Domain::new(&C::MODULUS.0, Root::Exact(root.words()), size)
        } else {
            Domain::sized::<SizeOf<C>, N>(&C::MODULUS.0, Root::Exact(root.words()), size)
        }
    }
}
