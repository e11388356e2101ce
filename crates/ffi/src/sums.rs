//! One sum, and many.

use std::mem::MaybeUninit;

use crate::borrow::borrow_jobs;
use crate::boundary::{boundary, msm_error};
use crate::groups;
use crate::pointers::known;
use crate::settings::{Settings, msm_options};
use crate::status::msm_status;
use crate::types::{msm_group, msm_job, msm_output, msm_points, msm_scalars};

/// Writes the sum of scalars[i] times points[i]. The counts must be equal, and no points give infinity.
/// Every point is checked, even where its scalar is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_compute(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    scalars: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let (group, settings) = (groups::find(known(group)?)?, Settings::read(options)?);
            let (points, scalars) = (points.borrow(group)?, scalars.borrow(group)?);
            out.fill(group, 1, |format| group.sum(points, scalars, format, settings))
        })
    }
}

/// Writes one sum for each job. Jobs may share points, which are checked once. Small sums share lanes and threads, so
/// this is faster than a call for each. In an error, the scalars of all jobs count as one list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_compute_batch(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    jobs: *const msm_job,
    job_count: usize,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe {
        boundary(error, || {
            let (group, settings) = (groups::find(known(group)?)?, Settings::read(options)?);
            let (points, jobs) = (points.borrow(group)?, borrow_jobs(group, jobs, job_count)?);
            out.fill(group, job_count, |format| group.sum_each(points, &jobs, format, settings))
        })
    }
}
