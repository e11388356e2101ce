//! Bytes become canonical points, a block at a time.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::Curve;
use msm_curves::bytes::{self, Checks, Items, Kind, Layout, PointFormat, Reason};
use msm_curves::validate::{BlockMask, Tasks, Validator};
use msm_field::Backend;

use crate::error::Error;
use crate::input::{PackedPoints, Points};
use crate::memory::{Scratch, filled};
use crate::options::Settings;
use crate::output::Store;
use crate::run::feed::Report;
use crate::run::scan::Blocks;
use crate::run::subgroup::{self, SLOW_CHECK_COST, backend_for, reason};

const BLOCK: usize = BlockMask::BITS as usize;
/// A sum keeps decompressed points in up to one part in so many of its memory limit. Beyond that it decompresses them
/// again as it needs them.
const KEPT_SHARE: usize = 4;

/// Points of one curve in some format, with what to check of them.
#[derive(Clone, Copy)]
pub struct EncodedPoints<'a> {
    curve: &'static Curve,
    layout: Layout,
    items: Items<'a>,
    checks: Checks,
}

impl<'a> EncodedPoints<'a> {
    /// `cut` is told the bytes in a point, and gives the items of that size.
    pub fn new<E: From<bytes::Error>>(
        curve: &'static Curve,
        format: PointFormat,
        checks: Checks,
        cut: impl FnOnce(usize) -> Result<Items<'a>, E>,
    ) -> Result<Self, E> {
        Self::with_layout(curve, curve.layout(format)?, checks, cut)
    }

    /// [`new`](Self::new) for any layout that `curve` has given, also a twisted Edwards one.
    pub fn with_layout<E: From<bytes::Error>>(
        curve: &'static Curve,
        layout: Layout,
        checks: Checks,
        cut: impl FnOnce(usize) -> Result<Items<'a>, E>,
    ) -> Result<Self, E> {
        let (items, size) = (cut(layout.size())?, layout.size());
        if items.size() != size {
            return Err(bytes::Error::Length { bytes: items.size(), size }.into());
        }
        Ok(Self { curve, layout, items, checks })
    }

    /// The curve of the points.
    pub fn curve(&self) -> &'static Curve {
        self.curve
    }

    /// The number of points.
    pub fn count(&self) -> usize {
        self.items.count()
    }
}

pub(crate) struct Reader<'a> {
    curve: &'static Curve,
    layout: Layout,
    items: Items<'a>,
    backend: Backend,
    /// What is left to do for each point that is read.
    validator: Option<&'static dyn Validator>,
    /// The same without the test for the subgroup, if that is among it.
    on_curve: Option<&'static dyn Validator>,
    pub(crate) is_slow: bool,
    is_in_subgroup: bool,
    /// All the points, or none.
    kept: Vec<u64>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        EncodedPoints { curve, layout, items, checks }: EncodedPoints<'a>,
        settings: Settings,
    ) -> Result<Self, Error> {
        let backend = backend_for(settings, items.count())?;
        let tasks =
            Tasks { decompress: layout.is_compressed(), subgroup: checks == Checks::All && curve.has_cofactor() };
        let on_curve =
            tasks.subgroup.then(|| validator(curve, backend, Tasks { subgroup: false, ..tasks })).transpose()?;
        let validator =
            (tasks.decompress || checks != Checks::Trusted).then(|| validator(curve, backend, tasks)).transpose()?;
        let (is_slow, is_in_subgroup) = (tasks.decompress || tasks.subgroup, checks != Checks::SkipSubgroup);
        Ok(Self { curve, layout, items, backend, validator, on_curve, is_slow, is_in_subgroup, kept: Vec::new() })
    }

    /// Checks every point.
    pub(crate) fn scan<T: Send>(
        &self,
        settings: Settings,
        out: &mut [T],
        store: Store<'_, T>,
        report: Report<'_>,
    ) -> Result<(), Error> {
        let read = &|range: Range<usize>, tests_subgroup: bool, out: &mut [u64]| {
            self.read_block(if tests_subgroup { self.validator } else { self.on_curve }, &mut range.clone(), out)
                .map_err(|(index, reason)| bytes::Error::Point { index: range.start + index, reason }.into())
        };
        let cost = if self.is_slow { SLOW_CHECK_COST } else { 150.0 };
        let item_bytes = 8 * self.layout.words() + self.layout.working_bytes();
        let blocks = Blocks { group: self.curve, count: self.count(), cost, item_bytes, read };
        subgroup::scan(blocks, self.on_curve.is_some(), settings, &mut Scratch::new(), (out, store), report)
    }

    /// Does the checks that must come before a sum, within the memory that it has not `spent`. After that,
    /// [`Points::read`] serves it.
    pub(crate) fn check_for_sum(mut self, settings: Settings, spent: usize, report: Report<'_>) -> Result<Self, Error> {
        if self.validator.is_some() {
            let (words, free) =
                (self.count().saturating_mul(self.layout.words()), settings.bytes_for(1).saturating_sub(spent));
            // Under a limit of the caller's, the least that works must not depend on that limit.
            let keeps =
                self.layout.is_compressed() && settings.memory_limit.is_none() && words <= free / KEPT_SHARE / 8;
            let mut kept = filled(if keeps { words } else { 0 }, 0)?;
            let store = |share: &mut [u64], points: &mut [u64]| {
                share.copy_from_slice(&points[..share.len()]);
                Ok(())
            };
            self.scan(Settings { memory_limit: Some(free), ..settings }, &mut kept, &store, report)?;
            let again = Tasks { decompress: true, subgroup: false };
            self.validator = (self.layout.is_compressed() && !keeps)
                .then(|| validator(self.curve, self.backend, again))
                .transpose()?;
            self.kept = kept;
        }
        Ok(self)
    }

    /// Fills `out` with the points at `indices`, or returns the place in the block of the first that is bad.
    fn read_block(
        &self,
        validator: Option<&dyn Validator>,
        indices: &mut dyn Iterator<Item = usize>,
        out: &mut [u64],
    ) -> Result<(), (usize, Reason)> {
        let (words, mut kinds, mut finite) = (self.layout.words(), [Kind::Infinity; BLOCK], 0);
        // Each stage looks only at the points before an earlier stage's failure.
        let mut outcome = indices.zip(out.chunks_mut(words)).enumerate().try_for_each(|(place, (index, point))| {
            kinds[place] = self.layout.read(self.items.get(index), point).map_err(|reason| (place, reason))?;
            finite |= BlockMask::from(kinds[place] != Kind::Infinity) << place;
            Ok(())
        });
        let good = |outcome: &Result<(), (usize, Reason)>| outcome.err().map_or(usize::MAX, |(place, _)| place * words);
        let end = good(&outcome).min(out.len());
        self.layout.import(out, end / words, words);
        if let Some(validator) = validator {
            outcome =
                validator.run(&mut out[..end], finite).map_err(|(place, fault)| (place, reason(fault))).and(outcome);
        }
        let end = good(&outcome).min(out.len());
        self.layout.finish(&mut out[..end], &kinds).and(outcome)
    }
}

impl Points for Reader<'_> {
    fn count(&self) -> usize {
        self.items.count()
    }

    /// Trusted bytes that are no point become some point, which keeps the kernels' bounds.
    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        let words = self.layout.words();
        if !self.kept.is_empty() {
            return PackedPoints { words: &self.kept, point_words: words }.read(start, picks, out, stride);
        }
        if self.validator.is_none() {
            for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
                let point = &mut out[..words];
                let kind = self.layout.read(self.items.get(start + usize::from(pick)), point);
                if !kind.is_ok_and(|kind| self.layout.finish(point, &[kind]).is_ok()) {
                    point.fill(0);
                }
            }
            return self.layout.import(out, picks.len(), stride);
        }
        assert_eq!(stride, words, "only a pair of groups has a wider stride, and none comes as bytes");
        for (picks, out) in picks.chunks(BLOCK).zip(out.chunks_mut(BLOCK * stride)) {
            let mut indices = picks.iter().map(|&pick| start + usize::from(pick));
            self.read_block(self.validator, &mut indices, &mut out[..picks.len() * words])
                .expect("these points have passed their checks");
        }
    }

    fn are_in_subgroup(&self) -> bool {
        self.is_in_subgroup
    }

    fn working_bytes(&self) -> [usize; 2] {
        [size_of_val(&self.kept[..]), 1024 + BLOCK * self.layout.working_bytes()]
    }
}

fn validator(curve: &'static Curve, backend: Backend, tasks: Tasks) -> Result<&'static dyn Validator, Error> {
    curve.validator(backend, tasks).ok_or(Error::MissingFeature("validate"))
}
