//! C's pointers and integers become slices and enums, after every check that can be made of them.

use std::borrow::Cow;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::edwards;
use crate::groups::Group;
use crate::msm_status::*;
use crate::status::{Result, try_collect};
use crate::types::*;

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

/// Items that all lie within their bytes.
#[derive(Clone, Copy)]
pub(crate) struct Items<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) count: usize,
    pub(crate) stride: usize,
    pub(crate) size: usize,
}

impl<'a> Items<'a> {
    /// A `stride` of 0 means `size`.
    ///
    /// # Safety
    ///
    /// If the arguments pass the checks, the items are readable and do not change for `'a`.
    pub(crate) unsafe fn new(
        name: &str,
        data: *const c_void,
        count: usize,
        stride: usize,
        size: usize,
    ) -> Result<Self> {
        let stride = if stride == 0 { size } else { stride };
        if stride < size {
            return Err(
                MSM_ERROR_LENGTH.because(format_args!("{name}: the stride is {stride}, but an item has {size} bytes"))
            );
        }
        if count == 0 {
            return Ok(Self { bytes: &[], count, stride, size });
        }
        let length = (count - 1).saturating_mul(stride).saturating_add(size);
        if isize::try_from(length).is_err() || not_null(name, data)?.addr().checked_add(length).is_none() {
            return Err(MSM_ERROR_LENGTH
                .because(format_args!("{name}: {count} items at a stride of {stride} overflow the address space")));
        }
        // SAFETY: the pointer is not null, the length is within bounds, and the caller promises the rest.
        Ok(Self { bytes: unsafe { std::slice::from_raw_parts(data.cast(), length) }, count, stride, size })
    }

    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = &'a [u8]> + Clone {
        self.bytes.chunks(self.stride).map(move |item| &item[..self.size])
    }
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
/// As for [`Items::new`].
pub(crate) unsafe fn structs<T: Copy>(
    name: &str,
    data: *const T,
    count: usize,
) -> Result<impl ExactSizeIterator<Item = T>> {
    // SAFETY: the caller's promise.
    unsafe { Items::new(name, data.cast(), count, 0, size_of::<T>()) }?;
    // SAFETY: the same, and the array has passed the checks.
    Ok((0..count).map(move |index| unsafe { data.add(index).read_unaligned() }))
}

/// Points in any format but the Edwards ones.
pub(crate) struct Points<'a> {
    pub(crate) bytes: Cow<'a, [u8]>,
    pub(crate) count: usize,
    pub(crate) stride: usize,
    pub(crate) format: msm_point_format,
    pub(crate) checks: msm_checks,
}

#[derive(Clone, Copy)]
pub(crate) struct Scalars<'a> {
    pub(crate) items: Items<'a>,
    pub(crate) format: msm_scalar_format,
}

impl msm_points {
    /// # Safety
    ///
    /// As for [`Items::new`].
    pub(crate) unsafe fn borrow<'a>(self, group: &dyn Group) -> Result<Points<'a>> {
        // SAFETY: the caller's promise.
        unsafe {
            let (format, checks) = (known(self.format)?, known(self.checks)?);
            let items = Items::new("points.data", self.data, self.count, self.stride, group.point_size(format)?)?;
            let (bytes, stride, format) = match edwards::Format::of(format) {
                Some(edwards) => (edwards.read(items)?.into(), edwards::SIZE, edwards::WEIERSTRASS),
                None => (items.bytes.into(), items.stride, format),
            };
            Ok(Points { bytes, count: items.count, stride, format, checks })
        }
    }
}

impl msm_scalars {
    /// # Safety
    ///
    /// As for [`Items::new`].
    pub(crate) unsafe fn borrow<'a>(self, group: &dyn Group) -> Result<Scalars<'a>> {
        let size = if self.size == 0 { group.scalar_size() } else { self.size as usize };
        // SAFETY: the caller's promise.
        unsafe {
            Ok(Scalars {
                format: known(self.format)?,
                items: Items::new("scalars.data", self.data, self.count, self.stride, size)?,
            })
        }
    }
}

/// # Safety
///
/// As for [`Items::new`], for the jobs and for their scalars.
pub(crate) unsafe fn jobs<'a>(
    group: &dyn Group,
    jobs: *const msm_job,
    count: usize,
) -> Result<Vec<(usize, Scalars<'a>)>> {
    // SAFETY: the caller's promise.
    unsafe { try_collect(structs("jobs", jobs, count)?.map(|job| Ok((job.first_point, job.scalars.borrow(group)?)))) }
}

impl msm_output {
    /// Checks that there is room for `count` points, and then fills it with what `compute` returns.
    ///
    /// # Safety
    ///
    /// As for [`fill`].
    pub(crate) unsafe fn fill(
        self,
        group: &dyn Group,
        count: usize,
        compute: impl FnOnce(msm_point_format) -> Result<Vec<u8>>,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            let format = known(self.format)?;
            fill(self.data, self.size, count.saturating_mul(group.point_size(format)?), || {
                match edwards::Format::of(format) {
                    Some(edwards) => edwards.write(&compute(edwards::WEIERSTRASS)?),
                    None => compute(format),
                }
            })
        }
    }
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
