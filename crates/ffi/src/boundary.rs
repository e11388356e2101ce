//! The boundary that no panic and no floating-point mode crosses, and the messages that leave through it.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use msm_host::with_default_floats;

use crate::pointers::known;
use crate::status::Result;
use crate::status::msm_status::{self, *};

/// The details of a failure.
#[repr(C)]
pub struct msm_error {
    /// The place of the first bad point, scalar, element or signature, from 0. SIZE_MAX for any other failure.
    pub index: usize,
    /// The cause, as a string.
    pub message: [c_char; 248],
}

/// What a status means, as a static string. Never NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_status_message(status: MaybeUninit<msm_status>) -> *const c_char {
    // SAFETY: C passes an integer.
    unsafe { known(status) }.map_or(c"unknown status", summary).as_ptr()
}

fn summary(status: msm_status) -> &'static CStr {
    match status {
        MSM_OK => c"success",
        MSM_ERROR_NULL => c"a pointer is null",
        MSM_ERROR_ARGUMENT => c"an argument has an invalid value",
        MSM_ERROR_UNSUPPORTED => c"the group has no such format, method or operation",
        MSM_ERROR_LENGTH => c"a count, a stride or a size is invalid",
        MSM_ERROR_BUFFER => c"the output is too short",
        MSM_ERROR_MEMORY => c"not enough memory",
        MSM_ERROR_PADDING => c"the padding is not zero, or a text ends like padding",
        MSM_ERROR_FLAGS => c"the flags of a point are invalid",
        MSM_ERROR_FIELD_RANGE => c"a value is not below the field's modulus",
        MSM_ERROR_NOT_ON_CURVE => c"a point is not on the curve",
        MSM_ERROR_NOT_IN_SUBGROUP => c"a point is not in the subgroup",
        MSM_ERROR_SCALAR_RANGE => c"a scalar is not below the group's order",
        MSM_ERROR_KEY => c"a key is zero or neutral",
        MSM_ERROR_SIGNATURE => c"a signature does not match",
        MSM_ERROR_INTERNAL => c"internal error",
    }
}

/// The body of every call: runs `task` in the default floating-point mode, and reports its failure or its panic.
///
/// # Safety
///
/// `error` is null or writable.
pub(crate) unsafe fn boundary(error: *mut msm_error, task: impl FnOnce() -> Result<()>) -> msm_status {
    // A panic can leave only a handle half changed, and that poisons the handle's lock.
    let outcome = catch_unwind(AssertUnwindSafe(|| with_default_floats(task)));
    let failure = match outcome {
        Ok(Ok(())) => return MSM_OK,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            MSM_ERROR_INTERNAL.because(text.unwrap_or("unknown")).within("internal error")
        }
    };
    if !error.is_null() {
        let mut details = msm_error { index: failure.index.unwrap_or(usize::MAX), message: [0; _] };
        let text = &failure.message[..failure.message.floor_char_boundary(details.message.len() - 1)];
        details.message[..text.len()].copy_from_slice(bytemuck::cast_slice(text.as_bytes()));
        // SAFETY: the caller's promise.
        unsafe { error.write_unaligned(details) };
    }
    failure.status
}
