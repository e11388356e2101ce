//! What the engine needs to know of a group and of the caller's data. None of it names arkworks.

use alloc::boxed::Box;
use core::ops::Range;

use msm_curves::Kernel;
use msm_field::Backend;

use super::method::Coordinates;

/// A group of prime order.
pub trait Group: Sync {
    /// The arithmetic on the fastest back end up to `backend`, if the group has these coordinates.
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<Box<dyn Kernel>>;

    /// The form of the scalars that its [`Job`]s give. It has two parts only if `may_split`.
    fn scalar_form(&self, may_split: bool) -> ScalarForm;
}

/// A scalar is one signed integer, or two if the group has an endomorphism: the first multiplies the point and the
/// second its image. Each of these *parts* is in two's complement, lowest word first.
#[derive(Clone, Copy, Debug)]
pub struct ScalarForm {
    /// 1 or 2.
    pub parts: usize,
    /// The length of a part.
    pub words: usize,
    /// The most bits that a part needs, with its sign.
    pub bits: usize,
}

/// The input of one sum.
pub trait Job: Sync {
    /// The number of points, and of scalars.
    fn count(&self) -> usize;

    /// Fills `out` with the scalars in `range`, in one of the group's forms.
    fn scalars(&self, range: Range<usize>, form: ScalarForm, out: &mut [u64]);

    /// Writes the canonical affine form of the point `start + pick` for each pick, `stride` words apart.
    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize);

    /// The place of its first point in a stored table.
    fn first_point(&self) -> usize {
        0
    }
}

/// Jobs laid end to end.
#[derive(Clone, Copy)]
pub(super) struct Jobs<'a>(pub(super) &'a [&'a dyn Job]);

impl<'a> Jobs<'a> {
    pub(super) fn count(self) -> usize {
        self.0.iter().map(|job| job.count()).sum()
    }

    /// Each job that `range` meets, with its number and its own part of the range.
    pub(super) fn within(self, range: Range<usize>) -> impl Iterator<Item = (usize, &'a dyn Job, Range<usize>)> {
        let mut start = 0;
        self.0.iter().enumerate().filter_map(move |(number, &job)| {
            let own = range.start.saturating_sub(start)..range.end.saturating_sub(start).min(job.count());
            start += job.count();
            (!own.is_empty()).then_some((number, job, own))
        })
    }
}
