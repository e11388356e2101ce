//! Statuses, messages, and the boundary that no panic crosses.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytemuck::CheckedBitPattern;
use msm::encoding::{self, Reason};

use crate::borrow::known;
use msm_status::*;

/// The outcome of a call. Later versions may add values.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum msm_status {
    /// Success.
    MSM_OK = 0,
    /// A pointer is NULL where data is needed.
    MSM_ERROR_NULL = 1,
    /// An enum has an unknown value, or a setting is out of range or differs from that of the prepared points.
    MSM_ERROR_ARGUMENT = 2,
    /// The group has no such format, method or operation.
    MSM_ERROR_UNSUPPORTED = 3,
    /// Counts do not match, a range passes the last point, a stride is less than an item, or a size overflows.
    MSM_ERROR_LENGTH = 4,
    /// The output is too short.
    MSM_ERROR_BUFFER = 5,
    /// An allocation failed, or the memory limit or the budget is too small.
    MSM_ERROR_MEMORY = 6,
    /// The padding of a point is not zero, or the end of a text to hash is no different from padding.
    MSM_ERROR_PADDING = 7,
    /// The flags of a point are invalid, or contradict its coordinates.
    MSM_ERROR_FLAGS = 8,
    /// A coordinate or a field element is not below the modulus.
    MSM_ERROR_FIELD_RANGE = 9,
    /// A point is not on the curve.
    MSM_ERROR_NOT_ON_CURVE = 10,
    /// A point is not in the subgroup of prime order.
    MSM_ERROR_NOT_IN_SUBGROUP = 11,
    /// A scalar is not below the group's order.
    MSM_ERROR_SCALAR_RANGE = 12,
    /// A secret key is zero, or a public key is the neutral element.
    MSM_ERROR_KEY = 13,
    /// A signature does not match its key and message.
    MSM_ERROR_SIGNATURE = 14,
    /// A fault in this library or in the system.
    MSM_ERROR_INTERNAL = 15,
}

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

pub(crate) struct Failure {
    pub(crate) status: msm_status,
    pub(crate) index: Option<usize>,
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl msm_status {
    pub(crate) fn because(self, message: impl Display) -> Failure {
        Failure { status: self, index: None, message: message.to_string() }
    }
}

impl Failure {
    /// Blames one item of a list.
    pub(crate) fn at(self, item: &str, index: usize) -> Self {
        Self { status: self.status, index: Some(index), message: format!("{item} {index}: {}", self.message) }
    }

    /// Names the argument.
    pub(crate) fn within(self, name: &str) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }
}

impl From<msm::Error> for Failure {
    fn from(error: msm::Error) -> Self {
        use msm::Error::*;

        let (status, index) = match error {
            Encoding(encoding::Error::Point { index, reason }) => (reason_status(reason), Some(index)),
            Encoding(encoding::Error::Scalar { index }) => (MSM_ERROR_SCALAR_RANGE, Some(index)),
            Encoding(encoding::Error::Format(_)) | NoEdwardsForm | NeedsPrepared => (MSM_ERROR_UNSUPPORTED, None),
            Encoding(_) | LengthMismatch { .. } | Range { .. } => (MSM_ERROR_LENGTH, None),
            OutOfMemory { .. } | MemoryLimit { .. } | Budget { .. } | TableTooLarge { .. } => (MSM_ERROR_MEMORY, None),
            _ => (MSM_ERROR_ARGUMENT, None),
        };
        Self { index, ..status.because(error) }
    }
}

fn reason_status(reason: Reason) -> msm_status {
    match reason {
        Reason::Padding => MSM_ERROR_PADDING,
        Reason::Range => MSM_ERROR_FIELD_RANGE,
        Reason::NotOnCurve => MSM_ERROR_NOT_ON_CURVE,
        Reason::NotInSubgroup => MSM_ERROR_NOT_IN_SUBGROUP,
        _ => MSM_ERROR_FLAGS,
    }
}

impl From<ecgfp5::Error> for Failure {
    fn from(error: ecgfp5::Error) -> Self {
        let status = match error {
            ecgfp5::Error::Msm(error) => return error.into(),
            ecgfp5::Error::LimbOutOfRange => MSM_ERROR_FIELD_RANGE,
            ecgfp5::Error::ScalarOutOfRange => MSM_ERROR_SCALAR_RANGE,
            ecgfp5::Error::AmbiguousEnding => MSM_ERROR_PADDING,
            ecgfp5::Error::NotAPoint => MSM_ERROR_NOT_ON_CURVE,
            ecgfp5::Error::NeutralPublicKey | ecgfp5::Error::ZeroSecret => MSM_ERROR_KEY,
            _ => MSM_ERROR_SIGNATURE,
        };
        status.because(error)
    }
}

/// The body of every call: runs `task` with the private pool, and reports its failure or its panic.
///
/// # Safety
///
/// `error` is null or writable.
pub(crate) unsafe fn boundary(error: *mut msm_error, task: impl FnOnce() -> Result<()>) -> msm_status {
    // A panic can leave only a handle half changed, and that poisons the handle's lock.
    let outcome = catch_unwind(AssertUnwindSafe(task));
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

/// Collects `items`, with an error in place of an abort if memory runs out.
pub(crate) fn try_collect<T>(items: impl ExactSizeIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut all = reserve(items.len())?;
    for item in items {
        all.push(item?);
    }
    Ok(all)
}

/// An empty vector with room for `count` items.
pub(crate) fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(count)
        .map_err(|_| msm::Error::OutOfMemory { bytes: count.saturating_mul(size_of::<T>()) })?;
    Ok(all)
}
