//! Checking, converting, adding and doubling points.

use std::mem::MaybeUninit;

use crate::boundary::{boundary, msm_error};
use crate::groups::{self, interface::Addend};
use crate::pointers::{give, known};
use crate::settings::{Settings, msm_options};
use crate::status::msm_status;
use crate::types::{msm_group, msm_output, msm_point_format, msm_points};

/// Gives the bytes of one point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_point_size(
    group: MaybeUninit<msm_group>,
    format: MaybeUninit<msm_point_format>,
    size: *mut usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || give("size", size, || groups::find(known(group)?)?.point_size(known(format)?))) }
}

/// Checks points, in lanes and threads. After that, sums can take them as MSM_CHECK_TRUSTED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_points_check(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let group = groups::find(known(group)?)?;
            group.check(points.borrow(group)?, Settings::read(options)?)
        })
    }
}

/// Checks points, and writes them in another format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_points_convert(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { map(group, points, Addend::None, out, options, error) }
}

/// Writes a[i] + b[i] for each i. The counts must be equal. The sum is right for any points of the curve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_points_add(
    group: MaybeUninit<msm_group>,
    a: msm_points,
    b: msm_points,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { map(group, a, Addend::Other(b), out, options, error) }
}

/// Writes twice each point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_points_double(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { map(group, points, Addend::Itself, out, options, error) }
}

/// # Safety
///
/// The header's rules.
unsafe fn map(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    addend: Addend<msm_points>,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the caller's promise.
    unsafe {
        boundary(error, || {
            let (group, settings, count) = (groups::find(known(group)?)?, Settings::read(options)?, points.count);
            let addend = match addend {
                Addend::None => Addend::None,
                Addend::Itself => Addend::Itself,
                Addend::Other(b) if b.count == count => {
                    Addend::Other(b.borrow(group).map_err(|failure| failure.within("b"))?)
                }
                Addend::Other(b) => {
                    return Err(msm_status::MSM_ERROR_LENGTH
                        .because(format_args!("a has {count} points but b has {}", b.count)));
                }
            };
            let points = points.borrow(group)?;
            out.fill(group, count, |format| group.map(points, addend, format, settings))
        })
    }
}
