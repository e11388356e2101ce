//! One sum.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::scalars::Recoding;
use msm_host::with_default_floats;

use crate::error::{Error, check_lengths};
use crate::group::{Group, normalize};
use crate::input::{BLOCK_POINTS, Job, Jobs, PackedPoints, PackedScalars, Points, Scalars, blocks, read_all};
use crate::memory::Scratch;
use crate::options::Options;
use crate::plan::lengths::{Lengths, census};
use crate::plan::planner::Planner;
use crate::run::feed::{Report, Run, Stage};
use crate::run::few;

impl Options<'_> {
    /// `Σ scalars[i]·points[i]`, as a canonical Jacobian point.
    pub fn sum(mut self, group: &dyn Group, points: &dyn Points, scalars: &dyn Scalars) -> Result<Vec<u64>, Error> {
        with_default_floats(|| {
            check_lengths(points.count(), scalars.count())?;
            let planner = self.admit(self.planner(group)?, points, points.count())?;
            self.sum_job(&planner, Job { points, first: 0, scalars })
        })
    }

    pub(super) fn sum_job(mut self, planner: &Planner<'_>, job: Job<'_>) -> Result<Vec<u64>, Error> {
        let own = &mut self.own_scratch();
        sum(planner, job, self.scratch.take().unwrap_or(own), &mut |done| self.meter.report(done, job.count()))
    }
}

/// Takes a shorter way than a plan where there is one.
pub(super) fn sum(
    planner: &Planner<'_>,
    job: Job<'_>,
    scratch: &mut Scratch,
    report: Report<'_>,
) -> Result<Vec<u64>, Error> {
    if !planner.settings.is_unforced() {
        return sum_by_plan(planner, job, scratch, report);
    }
    let (group, count) = (planner.group, job.count());
    let (point_words, scalar_words) = (2 * group.coordinate_words(), group.order().prime().value().len());
    let read_points = |range: Range<usize>, out: &mut [u64]| {
        read_all(job.points, job.first + range.start..job.first + range.end, out, point_words);
    };
    // The times that the scalars pass the order are a scalar too.
    let may_add_scalars =
        count > 1 && planner.stored.is_none() && (count.ilog2() as usize) < planner.recoder.form.bits - 2;
    let total = if may_add_scalars && let Some(point) = common(count, point_words, &read_points) {
        sum_of_one_point(planner, &point, job.scalars, scratch)?
    } else if few::suits(planner, count) {
        few::sum(planner, job, scratch)?
    } else if count > 3
        && let Some(scalar) = common(count, scalar_words, &|range, out| job.scalars.read(range, out))
    {
        let points = sum_by_plan(planner, Job { scalars: &Ones(count), ..job }, scratch, report)?;
        return multiply(planner, &normalize(group, &points), &scalar, job.scalars.are_montgomery(), scratch);
    } else {
        return sum_by_plan(planner, job, scratch, report);
    };
    report(count).map(|()| total)
}

fn sum_by_plan(
    planner: &Planner<'_>,
    job: Job<'_>,
    scratch: &mut Scratch,
    report: Report<'_>,
) -> Result<Vec<u64>, Error> {
    let (jobs, count) = (Jobs(&[job]), job.count());
    let census = census(planner.group.order(), jobs, planner.settings);
    let run = |planner: &Planner<'_>, scratch: &mut Scratch, report: Report<'_>| {
        let lengths = Lengths::new(&census, planner.recoder);
        let plan = &planner.plan(&lengths, 1, count, &planner.limits(planner.useful_threads(&lengths)))?;
        Run { planner, plan }.feed(scratch.words(plan.words())?, jobs, Stage::WHOLE, report).map(<[u64]>::to_vec)
    };
    // As `r − k`, a short negative would be as long as any scalar. Enough of them repay another pass.
    if !planner.is_exact() || !planner.settings.is_unforced() || census.short_negatives() < 48 + count / 64 {
        return run(planner, scratch, report);
    }
    let corrections = run(&planner.with(Recoding::Corrections), scratch, &mut |_| report(0))?;
    let mut total = run(&planner.with(Recoding::ShortNegatives), scratch, report)?;
    planner.group.results().add(&mut total, &times_order(planner, &corrections, scratch)?);
    Ok(total)
}

/// Adding the scalars first leaves one multiplication, and outside the subgroup another for the times that they
/// pass the order.
fn sum_of_one_point(
    planner: &Planner<'_>,
    point: &[u64],
    scalars: &dyn Scalars,
    scratch: &mut Scratch,
) -> Result<Vec<u64>, Error> {
    let recoder = planner.with(Recoding::Exact).recoder;
    let (order, words) = (recoder.order.prime().value(), recoder.form.words);
    let [mut sum, mut rest, mut wraps] = [(); 3].map(|()| alloc::vec![0u64; order.len()]);
    let [mut raw, mut integers] = [(); 2].map(|()| alloc::vec![0; scalars.count().min(BLOCK_POINTS) * words]);
    for block in blocks(0..scalars.count()) {
        recoder.read(scalars, block.clone(), &mut raw, &mut integers);
        for integer in integers.chunks(words).take(block.len()) {
            let (mut carry, mut borrow) = (false, false);
            for index in 0..order.len() {
                (sum[index], carry) = sum[index].carrying_add(integer[index], carry);
                (rest[index], borrow) = sum[index].borrowing_sub(order[index], borrow);
            }
            if carry || !borrow {
                core::mem::swap(&mut sum, &mut rest);
                wraps[0] += 1;
            }
        }
    }
    drop((raw, integers));
    let mut total = multiply(planner, point, &sum, false, scratch)?;
    if planner.is_exact() && wraps[0] > 0 {
        let wrapped = multiply(planner, point, &wraps, false, scratch)?;
        planner.group.results().add(&mut total, &times_order(planner, &wrapped, scratch)?);
    }
    Ok(total)
}

/// One affine point times one scalar.
fn multiply(
    planner: &Planner<'_>,
    point: &[u64],
    scalar: &[u64],
    is_montgomery: bool,
    scratch: &mut Scratch,
) -> Result<Vec<u64>, Error> {
    let points = &PackedPoints { words: point, point_words: point.len() };
    let scalars = &PackedScalars { words: scalar, scalar_words: scalar.len(), is_montgomery };
    sum(&Planner { stored: None, ..*planner }, Job { points, first: 0, scalars }, scratch, &mut |_| Ok(()))
}

/// `r` times a Jacobian point, which is infinity only in the subgroup.
fn times_order(planner: &Planner<'_>, point: &[u64], scratch: &mut Scratch) -> Result<Vec<u64>, Error> {
    let mut below = planner.group.order().prime().value().to_vec();
    below[0] -= 1;
    let mut total = multiply(planner, &normalize(planner.group, point), &below, false, scratch)?;
    planner.group.results().add(&mut total, point);
    Ok(total)
}

/// The words of all `count` items, if they have but one value. Most inputs show at once that they do not.
fn common(count: usize, words: usize, read: &dyn Fn(Range<usize>, &mut [u64])) -> Option<Vec<u64>> {
    /// Small, so that it needs no room in the memory limit.
    const STEP: usize = 32;

    let mut items = alloc::vec![0; 2 * words];
    read(0..2, &mut items);
    let first = (items[..words] == items[words..]).then(|| items[..words].to_vec())?;
    let is_common = (2..count).step_by(STEP).all(|start| {
        let range = start..count.min(start + STEP);
        items.resize(range.len() * words, 0);
        read(range, &mut items);
        items.chunks(words).all(|item| item == first)
    });
    is_common.then_some(first)
}

/// So many scalars that are 1.
struct Ones(usize);

impl Scalars for Ones {
    fn count(&self) -> usize {
        self.0
    }

    fn are_montgomery(&self) -> bool {
        false
    }

    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        let words = out.len() / range.len().max(1);
        out.fill(0);
        out.iter_mut().step_by(words.max(1)).for_each(|lowest| *lowest = 1);
    }
}
