//! Products, squares and inverses of field elements.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::boundary::{boundary, msm_error};
use crate::fields::{self, interface::Operation};
use crate::pointers::{fill, items, known};
use crate::status::{Result, msm_status};
use crate::types::{msm_field, msm_scalar_format};

/// Writes a[i] times b[i] for `count` packed elements. `out` has room for `out_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_field_mul(
    field: MaybeUninit<msm_field>,
    format: MaybeUninit<msm_scalar_format>,
    a: *const c_void,
    b: *const c_void,
    count: usize,
    out: *mut c_void,
    out_size: usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || apply((field, format), Operation::Mul(b), (a, count), (out, out_size))) }
}

/// Writes the square of each of `count` packed elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_field_square(
    field: MaybeUninit<msm_field>,
    format: MaybeUninit<msm_scalar_format>,
    a: *const c_void,
    count: usize,
    out: *mut c_void,
    out_size: usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || apply((field, format), Operation::Square, (a, count), (out, out_size))) }
}

/// Writes the inverse of each of `count` packed elements. The inverse of zero is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_field_invert(
    field: MaybeUninit<msm_field>,
    format: MaybeUninit<msm_scalar_format>,
    a: *const c_void,
    count: usize,
    out: *mut c_void,
    out_size: usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || apply((field, format), Operation::Invert, (a, count), (out, out_size))) }
}

/// # Safety
///
/// The header's rules.
unsafe fn apply(
    (field, format): (MaybeUninit<msm_field>, MaybeUninit<msm_scalar_format>),
    operation: Operation<*const c_void>,
    (a, count): (*const c_void, usize),
    (out, out_size): (*mut c_void, usize),
) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        let (field, format) = (fields::find(known(field)?)?, known(format)?);
        let a = items("a", a, count, 0, field.size())?;
        let operation = match operation {
            Operation::Mul(b) => Operation::Mul(items("b", b, count, 0, field.size())?),
            Operation::Square => Operation::Square,
            Operation::Invert => Operation::Invert,
        };
        fill(out, out_size, count * field.size(), || field.apply(a, operation, format))
    }
}
