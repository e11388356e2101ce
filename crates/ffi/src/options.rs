//! Scratch memory, and the default back end.

use std::ffi::c_char;
use std::sync::Mutex;

use msm_engine::Backend;

use crate::boundary::{boundary, msm_error};
use crate::pointers::{free, give};
use crate::settings::msm_scratch;
use crate::status::msm_status;

/// Makes empty scratch memory. It grows to the largest call that it serves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_scratch_new(scratch: *mut *mut msm_scratch, error: *mut msm_error) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || give("scratch", scratch, || Ok(Box::into_raw(Box::new(msm_scratch(Mutex::default()))))))
    }
}

/// Frees scratch memory. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_scratch_free(scratch: *mut msm_scratch) {
    // SAFETY: the header's rules.
    unsafe { free(scratch) }
}

/// The back end that calls use by default, as a static string: "ifma", "float", "asm" or "portable".
#[unsafe(no_mangle)]
pub extern "C" fn msm_backend_name() -> *const c_char {
    match msm_engine::backend() {
        Backend::Ifma => c"ifma",
        Backend::Float => c"float",
        Backend::Asm => c"asm",
        _ => c"portable",
    }
    .as_ptr()
}
