//! The two fields of ecGFp5.

use ecgfp5::{Fp5, Scalar};
use msm_curves::bytes::Items;

use super::interface::{Arithmetic, Operation, is_big_endian, out_of_range};
use crate::groups::ecgfp5::scalar;
use crate::status::{Result, try_collect, unsupported};
use crate::types::msm_scalar_format::{self, *};

const SIZE: usize = 40;

/// A field whose elements are `F`.
pub(super) struct Elements<F> {
    has_format: fn(msm_scalar_format) -> bool,
    decode: fn(&[u8], msm_scalar_format) -> Option<F>,
    encode: fn(&F) -> [u8; SIZE],
    square: fn(&F) -> F,
    invert: fn(&F) -> F,
}

pub(super) static FP5: Elements<Fp5> = Elements {
    has_format: |format| format == MSM_SCALARS_LITTLE_ENDIAN,
    decode: |bytes, _| Fp5::decode(bytes.try_into().ok()?).ok(),
    encode: Fp5::encode,
    square: Fp5::square,
    invert: Fp5::invert,
};

pub(super) static FR: Elements<Scalar> = Elements {
    has_format: |format| format != MSM_SCALARS_MONTGOMERY,
    decode: |bytes, format| scalar(bytes, format.into()).ok(),
    encode: Scalar::encode,
    square: |&element| element * element,
    invert: Scalar::invert,
};

impl<F: Copy + std::ops::MulAssign> Arithmetic for Elements<F> {
    fn size(&self) -> usize {
        SIZE
    }

    fn apply(&self, a: Items<'_>, operation: Operation<Items<'_>>, format: msm_scalar_format) -> Result<Vec<u8>> {
        if !(self.has_format)(format) {
            return Err(unsupported(format));
        }
        let read = |items: Items<'_>| {
            let element = |index| (self.decode)(items.get(index), format).ok_or_else(|| out_of_range(index));
            try_collect((0..items.count()).map(element))
        };
        let mut all = read(a)?;
        match operation {
            Operation::Mul(b) => {
                let factors = read(b).map_err(|failure| failure.within("b"))?;
                all.iter_mut().zip(factors).for_each(|(element, factor)| *element *= factor);
            }
            Operation::Square => all.iter_mut().for_each(|element| *element = (self.square)(element)),
            Operation::Invert => all.iter_mut().for_each(|element| *element = (self.invert)(element)),
        }
        let mut bytes = try_collect(all.iter().map(|element| Ok((self.encode)(element))))?;
        if is_big_endian(format) {
            bytes.iter_mut().for_each(|element| element.reverse());
        }
        Ok(bytes.into_flattened())
    }
}
