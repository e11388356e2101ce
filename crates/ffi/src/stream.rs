//! Sums whose input comes in pieces.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use crate::boundary::{boundary, msm_error};
use crate::groups::{
    self,
    interface::{Group, Stream},
};
use crate::pointers::{free, give, handle, known};
use crate::settings::{Settings, msm_options};
use crate::status::{Result, msm_status};
use crate::types::{msm_group, msm_output, msm_points, msm_scalars};

/// A sum whose input comes in pieces, for input larger than memory. Threads that push take turns.
pub struct msm_stream {
    group: &'static dyn Group,
    sum: Mutex<Box<dyn Stream>>,
}

impl msm_stream {
    fn lock(&self) -> Result<MutexGuard<'_, Box<dyn Stream>>> {
        self.sum
            .lock()
            .map_err(|_| msm_status::MSM_ERROR_INTERNAL.because("an earlier internal error spoilt the stream"))
    }
}

/// Starts an empty sum. It keeps a copy of the options, and has its own memory in place of their scratch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_stream_new(
    group: MaybeUninit<msm_group>,
    stream: *mut *mut msm_stream,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let (group, settings) = (groups::find(known(group)?)?, Settings::read(options)?.without_scratch());
            give("stream", stream, || {
                Ok(Box::into_raw(Box::new(msm_stream { group, sum: Mutex::new(group.stream(settings)?) })))
            })
        })
    }
}

/// Adds a piece. A failure leaves the sum as it was, and its index counts from the start of the piece.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_stream_push(
    stream: *mut msm_stream,
    points: msm_points,
    scalars: msm_scalars,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let stream = handle("stream", stream)?;
            stream.lock()?.push(points.borrow(stream.group)?, scalars.borrow(stream.group)?)
        })
    }
}

/// Writes the sum of the pieces, and empties the stream for another sum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_stream_finish(
    stream: *mut msm_stream,
    out: msm_output,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let stream = handle("stream", stream)?;
            out.fill(stream.group, 1, |format| stream.lock()?.finish(format))
        })
    }
}

/// Frees a stream, finished or not. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_stream_free(stream: *mut msm_stream) {
    // SAFETY: the header's rules.
    unsafe { free(stream) }
}
