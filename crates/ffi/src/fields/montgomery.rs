//! The fields of the Weierstrass curves, whose elements the engine holds in Montgomery form.

use msm_curves::Field;
use msm_curves::bytes::Items;
use msm_curves::scalars::Order;
use msm_engine::filled;

use super::interface::{Arithmetic, Operation, is_big_endian, out_of_range};
use crate::status::{Result, reserve};
use crate::types::msm_scalar_format::{self, *};

/// A prime field or its quadratic extension.
pub(crate) struct Montgomery {
    /// The prime, as what reads the numbers below it.
    pub(crate) numbers: Box<dyn Order>,
    pub(crate) field: &'static dyn Field,
}

impl Montgomery {
    /// Checks elements, and returns their packed canonical forms.
    pub(crate) fn read(&self, elements: Items<'_>, format: msm_scalar_format) -> Result<Vec<u64>> {
        let (prime, words) = (self.numbers.prime(), self.field.one().len());
        let (length, may_be_large) =
            (prime.value().len(), matches!(format, MSM_SCALARS_LITTLE_ENDIAN_REDUCED | MSM_SCALARS_BIG_ENDIAN_REDUCED));
        let mut all = filled(elements.count().saturating_mul(words), 0)?;
        for (index, out) in all.chunks_mut(words).enumerate() {
            let parts = &Items::new(elements.get(index), 8 * length, Some((words / length, 0)))?;
            if !may_be_large && self.numbers.first_excess(parts, format.into(), 0..parts.count()).is_some() {
                return Err(out_of_range(index));
            }
            self.numbers.read(parts, format.into(), 0, out);
            if format != MSM_SCALARS_MONTGOMERY {
                out.chunks_mut(length).for_each(|number| prime.make_montgomery(number));
            }
        }
        Ok(all)
    }

    /// Replaces packed canonical elements by their bytes, which it returns.
    pub(crate) fn write<'a>(&self, all: &'a mut [u64], format: msm_scalar_format) -> &'a [u8] {
        let prime = self.numbers.prime();
        for number in all.chunks_mut(prime.value().len()) {
            if format != MSM_SCALARS_MONTGOMERY {
                prime.make_integer(number);
            }
            number.iter_mut().for_each(|word| *word = word.to_le());
            if is_big_endian(format) {
                bytemuck::cast_slice_mut::<_, u8>(number).reverse();
            }
        }
        bytemuck::cast_slice(all)
    }
}

impl Arithmetic for Montgomery {
    fn size(&self) -> usize {
        size_of_val(self.field.one())
    }

    fn apply(&self, a: Items<'_>, operation: Operation<Items<'_>>, format: msm_scalar_format) -> Result<Vec<u8>> {
        let mut all = self.read(a, format)?;
        match operation {
            Operation::Mul(b) => {
                let factors = self.read(b, format).map_err(|failure| failure.within("b"))?;
                self.field.apply(msm_curves::Operation::Mul, &mut all, &factors);
            }
            Operation::Square => {
                /// A whole number of elements of any field, which stays in the cache.
                const WORDS: usize = 24 * 64;
                all.chunks_mut(WORDS).for_each(|part| part.copy_from_slice(&self.field.mul(part, part)));
            }
            Operation::Invert => self.field.invert(&mut all),
        }
        let mut bytes = reserve(size_of_val(&all[..]))?;
        bytes.extend_from_slice(self.write(&mut all, format));
        Ok(bytes)
    }
}
