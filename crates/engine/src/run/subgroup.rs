//! Finds out whether points are in the subgroup.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::is_zero;
use msm_curves::validate::BlockMask;
use msm_field::Backend;

use super::feed::Report;
use super::scan::Scan;
use crate::error::Error;
use crate::group::Group;
use crate::input::{Points, read_all};
use crate::options::Settings;

/// About the nanoseconds of a square root or a test for the subgroup.
pub(crate) const SLOW_CHECK_COST: f32 = 10e3;

/// The back end that checks `count` points fastest.
pub(crate) fn backend_for(settings: Settings, count: usize) -> Result<Backend, Error> {
    /// Fewer points than this are checked faster one at a time.
    const FEW_POINTS: usize = 4;

    settings.backend().map(|backend| if count < FEW_POINTS { backend.min(Backend::Asm) } else { backend })
}

/// Gives [`Error::NeedsSubgroup`] for the first point that is outside the subgroup, or off the curve.
pub(crate) fn check(
    group: &dyn Group,
    points: &dyn Points,
    settings: Settings,
    report: Report<'_>,
) -> Result<(), Error> {
    let (count, words) = (points.count(), 2 * group.coordinate_words());
    let test = group.subgroup_test(backend_for(settings, count)?).ok_or(Error::MissingFeature("validate"))?;
    let item_bytes = 8 * words + points.working_bytes()[1] / BlockMask::BITS as usize;
    let scan = Scan { count, cost: SLOW_CHECK_COST, item_bytes, longest_block: BlockMask::BITS as usize };
    let task = |range: Range<usize>, _: &mut [()], buffer: &mut Vec<u64>| {
        buffer.resize(range.len() * words, 0);
        read_all(points, range.clone(), buffer, words);
        let finite = buffer.chunks(words).rfold(0, |mask, point| mask << 1 | BlockMask::from(!is_zero(point)));
        test.run(buffer, finite).map_err(|(place, _)| Error::NeedsSubgroup { index: range.start + place })
    };
    scan.run(settings, &mut [], task, report)
}
