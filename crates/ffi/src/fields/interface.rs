//! What the entry points need from a field. This is safe code, and each result is the bytes of its elements.

use msm_curves::bytes::Items;

use crate::status::{Failure, Result, msm_status};
use crate::types::msm_scalar_format;

pub(crate) enum Operation<T> {
    Mul(T),
    Square,
    Invert,
}

pub(crate) trait Arithmetic: Sync {
    /// The bytes of an element.
    fn size(&self) -> usize;
    fn apply(&self, a: Items<'_>, operation: Operation<Items<'_>>, format: msm_scalar_format) -> Result<Vec<u8>>;
}

pub(crate) fn out_of_range(index: usize) -> Failure {
    msm_status::MSM_ERROR_FIELD_RANGE.because("the value is not below the field's modulus").at("element", index)
}

pub(super) fn is_big_endian(format: msm_scalar_format) -> bool {
    matches!(format, msm_scalar_format::MSM_SCALARS_BIG_ENDIAN | msm_scalar_format::MSM_SCALARS_BIG_ENDIAN_REDUCED)
}
