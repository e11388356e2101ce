//! Sums over points that stay the same from call to call.

use std::mem::MaybeUninit;

use crate::borrow::borrow_jobs;
use crate::boundary::{boundary, msm_error};
use crate::groups::{
    self,
    interface::{Group, Prepared},
};
use crate::pointers::{free, give, handle, known};
use crate::settings::{Settings, msm_options};
use crate::status::msm_status;
use crate::types::{msm_group, msm_job, msm_output, msm_points, msm_prepared_info, msm_scalars};

/// Points with a table that makes each sum over them faster. Any number of threads may use it at once.
pub struct msm_prepared {
    group: &'static dyn Group,
    points: Box<dyn Prepared>,
}

/// Checks points, and makes the fastest table of at most `budget` bytes. It does not refer to `points` afterwards.
/// A budget of 0 means 1 KB a point, and at most 256 MB unless the points alone take more; over FP2, twice that.
/// The table keeps the back end, the method and the window of `options`. On MSM_ECGFP5 it only keeps decoded points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_prepared_new(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    budget: usize,
    prepared: *mut *mut msm_prepared,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let (group, settings) = (groups::find(known(group)?)?, Settings::read(options)?);
            give("prepared", prepared, || {
                let points = group.prepare(points.borrow(group)?, (budget > 0).then_some(budget), settings)?;
                Ok(Box::into_raw(Box::new(msm_prepared { group, points })))
            })
        })
    }
}

/// Writes the sum of scalars[i] times the prepared point first_point + i. The scalars may end before the points do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_prepared_compute(
    prepared: *const msm_prepared,
    first_point: usize,
    scalars: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let (&msm_prepared { group, ref points }, settings) =
                (handle("prepared", prepared)?, Settings::read(options)?);
            let scalars = scalars.borrow(group)?;
            out.fill(group, 1, |format| points.sum(first_point, scalars, format, settings))
        })
    }
}

/// msm_compute_batch over prepared points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_prepared_compute_batch(
    prepared: *const msm_prepared,
    jobs: *const msm_job,
    job_count: usize,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let (&msm_prepared { group, ref points }, settings) =
                (handle("prepared", prepared)?, Settings::read(options)?);
            let jobs = borrow_jobs(group, jobs, job_count)?;
            out.fill(group, job_count, |format| points.sum_each(&jobs, format, settings))
        })
    }
}

/// Tells what prepared points hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_prepared_describe(
    prepared: *const msm_prepared,
    info: *mut msm_prepared_info,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || give("info", info, || Ok(handle("prepared", prepared)?.points.info()))) }
}

/// Frees prepared points. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_prepared_free(prepared: *mut msm_prepared) {
    // SAFETY: the header's rules.
    unsafe { free(prepared) }
}
