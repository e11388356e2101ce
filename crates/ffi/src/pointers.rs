//! C's pointers and integers become views and enums, after every check that can be made of them.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;
use msm_curves::bytes::Items;

use crate::status::Result;
use crate::status::msm_status::*;

/// # Safety
///
/// `value` is initialised, as any integer from C is.
pub(crate) unsafe fn known<T: CheckedBitPattern<Bits = u32>>(value: MaybeUninit<T>) -> Result<T> {
    // SAFETY: `T` has the layout of its bits.
    let bits = unsafe { value.as_ptr().cast::<u32>().read() };
    bytemuck::checked::try_cast(bits).map_err(|_| {
        let name = std::any::type_name::<T>().rsplit(':').next().unwrap_or_default();
        MSM_ERROR_ARGUMENT.because(format_args!("{bits} is no value of {name}"))
    })
}

/// A view of `count` items that leaves out the bytes between them. A `stride` of 0 means `size`.
///
/// # Safety
///
/// If the arguments pass the checks, the items are readable and do not change for `'a`.
pub(crate) unsafe fn items<'a>(
    name: &str,
    data: *const c_void,
    count: usize,
    stride: usize,
    size: usize,
) -> Result<Items<'a>> {
    let stride = if stride == 0 { size } else { stride };
    if stride < size {
        return Err(
            MSM_ERROR_LENGTH.because(format_args!("{name}: the stride is {stride}, but an item has {size} bytes"))
        );
    }
    if count > 0 {
        let length = (count - 1).saturating_mul(stride).saturating_add(size);
        if isize::try_from(length).is_err() || not_null(name, data)?.addr().checked_add(length).is_none() {
            return Err(MSM_ERROR_LENGTH
                .because(format_args!("{name}: {count} items at a stride of {stride} overflow the address space")));
        }
    }
    // SAFETY: if there are items, the pointer is not null and no address overflows. The caller promises the rest.
    Ok(unsafe { Items::from_raw(data.cast(), count, stride, size) })
}

pub(crate) fn not_null<T>(name: &str, pointer: *const T) -> Result<*const T> {
    if pointer.is_null() { Err(MSM_ERROR_NULL.because(format_args!("{name} is null"))) } else { Ok(pointer) }
}

/// # Safety
///
/// `handle` is null, or a live handle.
pub(crate) unsafe fn handle<'a, T>(name: &str, handle: *const T) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    Ok(unsafe { &*not_null(name, handle)? })
}

/// Stores what `make` returns, which runs only if there is somewhere to store it.
///
/// # Safety
///
/// `out` is null or writable.
pub(crate) unsafe fn give<T>(name: &str, out: *mut T, make: impl FnOnce() -> Result<T>) -> Result<()> {
    not_null(name, out)?;
    let value = make()?;
    // SAFETY: the caller's promise.
    unsafe { out.write_unaligned(value) };
    Ok(())
}

/// # Safety
///
/// `handle` is null, or came from `Box::into_raw` and is not used again.
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// Copies of an array's structs.
///
/// # Safety
///
/// As for [`items`].
pub(crate) unsafe fn structs<T: Copy>(
    name: &str,
    data: *const T,
    count: usize,
) -> Result<impl ExactSizeIterator<Item = T>> {
    // SAFETY: the caller's promise.
    unsafe { items(name, data.cast(), count, 0, size_of::<T>()) }?;
    // SAFETY: the same, and the array has passed the checks.
    Ok((0..count).map(move |index| unsafe { data.add(index).read_unaligned() }))
}

/// Checks that `room` is enough, and then copies to `out` the `needed` bytes that `compute` returns.
///
/// # Safety
///
/// `out` is null or has `room` writable bytes. If they overlap the input, nothing reads that after `compute`.
pub(crate) unsafe fn fill(
    out: *mut c_void,
    room: usize,
    needed: usize,
    compute: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<()> {
    if needed > 0 {
        not_null("the output", out)?;
    }
    if room < needed {
        return Err(
            MSM_ERROR_BUFFER.because(format_args!("the output has {room} bytes, but the result needs {needed}"))
        );
    }
    let bytes = compute()?;
    assert_eq!(bytes.len(), needed);
    // SAFETY: the caller's promise. A copy of no bytes may have a null pointer.
    unsafe { out.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), needed) };
    Ok(())
}
