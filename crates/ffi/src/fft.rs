//! Fourier transforms of field elements.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::boundary::{boundary, msm_error};
use crate::settings::msm_options;
use crate::status::{msm_status, with_feature};
use crate::types::{msm_field, msm_scalar_format};

/// Which way a transform goes.
#[repr(u32)]
#[derive(Clone, Copy, CheckedBitPattern)]
pub enum msm_direction {
    /// From a polynomial's coefficients to its values at the points.
    MSM_FORWARD = 0,
    /// From those values to the coefficients. It takes the same root and offset, and divides by the size.
    MSM_INVERSE = 1,
}

/// Where a transform's elements lie. Bit-reversed order saves a pass over the memory.
#[repr(u32)]
#[derive(Clone, Copy, CheckedBitPattern)]
pub enum msm_order {
    /// The input and the output are in natural order.
    MSM_ORDER_NATURAL = 0,
    /// The output is bit-reversed, as from gnark-crypto's DIF.
    MSM_ORDER_REVERSED_OUTPUT = 1,
    /// The input is bit-reversed, as for gnark-crypto's DIT.
    MSM_ORDER_REVERSED_INPUT = 2,
}

/// A transform on the points offset * root^k, for k below the size.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_transform {
    /// A power of two that divides p - 1.
    pub size: usize,
    /// An element whose order is the size, or NULL to use the generator.
    pub root: *const c_void,
    /// Without a root, this number to the power (p - 1) / size is the root. It must not be a square in the field.
    pub generator: u64,
    /// An element that is not zero, or NULL for 1.
    pub offset: *const c_void,
    /// The format of the root, the offset and the values. It cannot be one of the reduced ones.
    pub format: MaybeUninit<msm_scalar_format>,
    /// The direction.
    pub direction: MaybeUninit<msm_direction>,
    /// The order.
    pub order: MaybeUninit<msm_order>,
}

/// Transforms `count` vectors of a prime field in place. They lie back to back, each with `transform.size` packed
/// elements. Unless `values` is aligned to 8 bytes, the call works in a copy.
#[unsafe(no_mangle)]
#[cfg_attr(not(feature = "fft"), allow(unused_variables))]
pub unsafe extern "C" fn msm_fft(
    field: MaybeUninit<msm_field>,
    transform: msm_transform,
    values: *mut c_void,
    count: usize,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || with_feature!("fft", present::run(field, transform, values, count, options))) }
}

#[cfg(feature = "fft")]
mod present {
    use msm_engine::{Error, filled};
    use msm_fft::{Direction, Domain, Order, Root};

    use super::*;
    use crate::fields::interface::{Arithmetic, out_of_range};
    use crate::fields::{find_montgomery, montgomery::Montgomery};
    use crate::pointers::{items, known, not_null};
    use crate::settings::Settings;
    use crate::status::msm_status::MSM_ERROR_UNSUPPORTED;
    use crate::status::{Result, try_collect};
    use crate::types::msm_scalar_format::*;

    /// # Safety
    ///
    /// The header's rules.
    pub(super) unsafe fn run(
        field: MaybeUninit<msm_field>,
        transform: msm_transform,
        values: *mut c_void,
        count: usize,
        options: *const msm_options,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        let (name, format, direction, order, settings) = unsafe {
            let msm_transform { format, direction, order, .. } = transform;
            (known(field)?, known(format)?, known(direction)?, known(order)?, Settings::read(options)?)
        };
        let field = find_montgomery(name)?;
        let (p, size) = (field.numbers.prime().value(), transform.size);
        if field.size() != size_of_val(p) || !matches!(p.len(), 4 | 6) {
            return Err(MSM_ERROR_UNSUPPORTED.because(format_args!("{name:?} has no FFT")));
        }
        if matches!(format, MSM_SCALARS_LITTLE_ENDIAN_REDUCED | MSM_SCALARS_BIG_ENDIAN_REDUCED) {
            return Err(MSM_ERROR_UNSUPPORTED.because(format_args!("an FFT does not take {format:?}")));
        }
        // SAFETY: the caller's promise.
        let (domain, _) = unsafe {
            (domain(field, transform, format)?, items("values", values, count.saturating_mul(size), 0, field.size())?)
        };
        if count == 0 {
            return Ok(());
        }
        // SAFETY: the caller's promise, and `items` has checked the range. Nothing that could overlap it is borrowed.
        let bytes = unsafe { std::slice::from_raw_parts_mut(values.cast::<u8>(), count * size * field.size()) };

        // The map is linear, so plain integers need no Montgomery form.
        in_words(bytes, field.size(), format == MSM_SCALARS_BIG_ENDIAN, |words| {
            let vectors = &mut try_collect(words.chunks_mut(size * p.len()).map(Ok))?;
            match settings.run(|options| domain.transform(direction.into(), order.into(), vectors, options)) {
                Err(Error::FftElement { vector, index }) => Err(out_of_range(vector * size + index)),
                outcome => Ok(outcome?),
            }
        })
    }

    /// # Safety
    ///
    /// The root and the offset are null or readable.
    unsafe fn domain(field: &Montgomery, transform: msm_transform, format: msm_scalar_format) -> Result<Domain> {
        let (prime, msm_transform { size, root, generator, offset, .. }) = (field.numbers.prime(), transform);
        let read = |name, element| {
            // SAFETY: the caller's promise.
            let element = unsafe { items(name, not_null(name, element)?, 1, 0, field.size()) }?;
            field.read(element, format).map_err(|failure| failure.within(name))
        };
        let plain = if root.is_null() && generator != 0 {
            let mut base = vec![0; prime.value().len()];
            base[0] = generator;
            prime.make_montgomery(&mut base);
            Domain::new(prime.value(), Root::PowerOf(&base), size)?
        } else {
            Domain::new(prime.value(), Root::Exact(&read("transform.root", root)?), size)?
        };
        Ok(if offset.is_null() { plain } else { plain.coset(&read("transform.offset", offset)?)? })
    }

    /// Lends `task` the numbers of `size` bytes as words. If it fails and leaves them alone, so does this.
    fn in_words(
        bytes: &mut [u8],
        size: usize,
        is_big_endian: bool,
        task: impl FnOnce(&mut [u64]) -> Result<()>,
    ) -> Result<()> {
        // This is its own inverse.
        let reorder = |words: &mut [u64]| {
            if is_big_endian {
                words.chunks_mut(size / 8).for_each(<[u64]>::reverse);
            }
            if is_big_endian != cfg!(target_endian = "big") {
                words.iter_mut().for_each(|word| *word = word.swap_bytes());
            }
        };
        let lend = |words: &mut [u64]| {
            reorder(words);
            let outcome = task(words);
            reorder(words);
            outcome
        };
        if let Ok(words) = bytemuck::try_cast_slice_mut(bytes) {
            return lend(words);
        }
        let mut copy = filled(bytes.len() / 8, 0u64)?;
        bytemuck::cast_slice_mut(&mut copy).copy_from_slice(bytes);
        lend(&mut copy)?;
        bytes.copy_from_slice(bytemuck::cast_slice(&copy));
        Ok(())
    }

    impl From<msm_direction> for Direction {
        fn from(direction: msm_direction) -> Self {
            match direction {
                msm_direction::MSM_FORWARD => Self::Forward,
                msm_direction::MSM_INVERSE => Self::Inverse,
            }
        }
    }

    impl From<msm_order> for Order {
        fn from(order: msm_order) -> Self {
            match order {
                msm_order::MSM_ORDER_NATURAL => Self::Natural,
                msm_order::MSM_ORDER_REVERSED_OUTPUT => Self::ReversedOutput,
                msm_order::MSM_ORDER_REVERSED_INPUT => Self::ReversedInput,
            }
        }
    }
}
