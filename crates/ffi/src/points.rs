//! Checking, converting, adding and doubling points.

use std::mem::MaybeUninit;

use crate::borrow::{give, known};
use crate::options::Settings;
use crate::status::boundary;
use crate::*;

/// Gives the bytes of one point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_point_size(
    group: MaybeUninit<msm_group>,
    format: MaybeUninit<msm_point_format>,
    size: *mut usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || give("size", size, || groups::find(group)?.point_size(known(format)?))) }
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
            let group = groups::find(group)?;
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

/// Writes a[i] + b[i] for each i. The counts must be equal. Except in the Edwards formats, the sum is right for any
/// points of the curve, so MSM_CHECK_SKIP_SUBGROUP is safe here.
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

/// Writes twice each point, for the same points as msm_points_add.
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

/// What is added to each point.
pub(crate) enum Addend<T> {
    None,
    Itself,
    Other(T),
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
            let (group, settings, count) = (groups::find(group)?, Settings::read(options)?, points.count);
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
