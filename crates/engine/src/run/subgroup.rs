//! Finds out whether points are in the subgroup: by random buckets where that is faster, and otherwise one by one.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::bytes::{self, Reason};
use msm_curves::validate::Fault;
use msm_field::Backend;

use super::feed::Report;
#[cfg(feature = "validate")]
use super::random_buckets::Sieve;
use super::scan::{Blocks, Scan, test_block};
use crate::error::Error;
use crate::group::Group;
use crate::input::{BLOCK_POINTS, Points, read_all};
use crate::memory::Scratch;
use crate::options::Settings;
use crate::output::Output;

/// About the nanoseconds of a square root or a test for the subgroup.
pub(crate) const SLOW_CHECK_COST: f32 = 10e3;

/// The back end that checks `count` points fastest.
pub(crate) fn backend_for(settings: Settings, count: usize) -> Result<Backend, Error> {
    /// Fewer points than this are checked faster one at a time.
    const FEW_POINTS: usize = 4;

    settings.backend().map(|backend| if count < FEW_POINTS { backend.min(Backend::Asm) } else { backend })
}

pub(crate) fn reason(fault: Fault) -> Reason {
    match fault {
        Fault::NotOnCurve => Reason::NotOnCurve,
        Fault::NotInSubgroup => Reason::NotInSubgroup,
    }
}

/// The additions that [`check`] is worth for each of `count` points, or infinity if it would test them one by one.
#[cfg_attr(not(feature = "validate"), allow(unused_variables))]
pub(crate) fn additions(group: &dyn Group, count: usize, settings: Settings) -> Result<f32, Error> {
    #[cfg(feature = "validate")]
    if let Some(additions) = Sieve::new(group, count, 0, settings)?.and_then(|sieve| sieve.additions(count)) {
        return Ok(additions);
    }
    Ok(f32::INFINITY)
}

/// Gives [`bytes::Error::Point`] for the first point that is off the curve, or outside the subgroup.
pub(crate) fn check(
    group: &dyn Group,
    points: &dyn Points,
    settings: Settings,
    scratch: &mut Scratch,
    report: Report<'_>,
) -> Result<(), Error> {
    let (count, words) = (points.count(), 2 * group.coordinate_words());
    let backend = backend_for(settings, count)?;
    let test = |subgroup| group.point_test(backend, subgroup).ok_or(Error::MissingFeature("validate"));
    let tests = [test(false)?, test(true)?];
    let read = &|range: Range<usize>, tests_subgroup: bool, out: &mut [u64]| {
        read_all(points, range.clone(), out, words);
        test_block(tests[usize::from(tests_subgroup)], out, words)
            .map_err(|(place, fault)| bytes::Error::Point { index: range.start + place, reason: reason(fault) }.into())
    };
    let cost = if group.has_cofactor() { SLOW_CHECK_COST } else { 100.0 };
    let blocks = Blocks { group, count, cost, item_bytes: 8 * words + points.working_bytes()[1] / BLOCK_POINTS, read };
    scan::<u8>(blocks, group.has_cofactor(), settings, scratch, (&mut [], &|_, _| Ok(())), report)
}

/// Checks and stores all of `blocks`. Every error is found by the exact tests, which take over where the random
/// buckets leave off.
#[cfg_attr(not(feature = "validate"), allow(unused_variables, unused_mut))]
pub(crate) fn scan<T: Send>(
    blocks: Blocks<'_>,
    tests_subgroup: bool,
    settings: Settings,
    scratch: &mut Scratch,
    (out, store): Output<'_, T>,
    report: Report<'_>,
) -> Result<(), Error> {
    let (Blocks { group, count, cost, item_bytes, read }, mut passed, mut most) = (blocks, 0, 0);
    // Points are read again after a failure, but progress never falls.
    let report: Report<'_> = &mut |done| {
        most = done.max(most);
        report(most)
    };
    #[cfg(feature = "validate")]
    if tests_subgroup && let Some(sieve) = Sieve::new(group, count, item_bytes, settings)? {
        passed = sieve.run(blocks, scratch, (out, store), report)?;
    }
    let task = |range: Range<usize>, share: &mut [T], buffer: &mut Vec<u64>| {
        buffer.resize(range.len() * 2 * group.coordinate_words(), 0);
        read(passed + range.start..passed + range.end, true, buffer)?;
        store(share, buffer)
    };
    let (share, rest) =
        (out.len() / count.max(1), Scan { count: count - passed, cost, item_bytes, longest_block: BLOCK_POINTS });
    rest.run(settings, &mut out[passed * share..], task, &mut |done| report(passed + done))
}
