//! The descriptions of points, scalars and results become checked views, for one group.

use msm_engine::EncodedScalars;

use crate::groups::interface::{Group, Points};
use crate::pointers::{fill, items, known, structs};
use crate::status::{Result, try_collect};
use crate::types::{msm_job, msm_output, msm_point_format, msm_points, msm_scalars};

impl msm_points {
    /// # Safety
    ///
    /// As for [`items`].
    pub(crate) unsafe fn borrow<'a>(self, group: &dyn Group) -> Result<Points<'a>> {
        // SAFETY: the caller's promise.
        unsafe {
            let (format, checks) = (known(self.format)?, known(self.checks)?.into());
            let items = items("points.data", self.data, self.count, self.stride, group.point_size(format)?)?;
            Ok(Points { items, format, checks })
        }
    }
}

impl msm_scalars {
    /// # Safety
    ///
    /// As for [`items`].
    pub(crate) unsafe fn borrow<'a>(self, group: &dyn Group) -> Result<EncodedScalars<'a>> {
        let size = if self.size == 0 { group.scalar_size() } else { self.size as usize };
        // SAFETY: the caller's promise.
        unsafe {
            Ok(EncodedScalars {
                format: known(self.format)?.into(),
                items: items("scalars.data", self.data, self.count, self.stride, size)?,
            })
        }
    }
}

/// # Safety
///
/// As for [`items`], for the jobs and for their scalars.
pub(crate) unsafe fn borrow_jobs<'a>(
    group: &dyn Group,
    jobs: *const msm_job,
    count: usize,
) -> Result<Vec<(usize, EncodedScalars<'a>)>> {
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
            fill(self.data, self.size, count.saturating_mul(group.point_size(format)?), || compute(format))
        }
    }
}
