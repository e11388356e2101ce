//! Bytes become canonical points, a block at a time. None of this is compiled for each curve.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::validate::{BlockMask, Fault, Validator};

use super::input::Items;
use super::layout::{Kind, Layout};
use super::scan::{Scan, filled};
use super::{Checks, Error, Points, Reason};
use crate::engine::{Job, ScalarForm};
use crate::{Backend, Options};

const BLOCK: usize = BlockMask::BITS as usize;
/// Fewer points than this are checked faster one at a time.
const FEW_POINTS: usize = 4;
/// A sum keeps up to this much of decompressed points, and beyond that decompresses them again as it needs them.
const KEPT_BYTES: usize = 64_000_000;

/// What a validator does besides checking the curve's equation.
#[derive(Clone, Copy)]
pub struct Tasks {
    pub(super) decompress: bool,
    pub(super) subgroup: bool,
}

/// Makes the validators of a curve.
pub(super) type Build = fn(Backend, Tasks) -> Box<dyn Validator>;

pub(super) struct Reader<'a> {
    layout: Layout,
    items: Items<'a>,
    build: Build,
    backend: Backend,
    threads: Option<usize>,
    /// What is left to do for each point that is read.
    validator: Option<Box<dyn Validator>>,
    is_slow: bool,
    /// All the points, or none.
    kept: Vec<u64>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        points: Points<'a>,
        layout: Layout,
        build: Build,
        options: &Options<'_>,
    ) -> Result<Self, crate::Error> {
        let (items, backend) = (points.bytes.items(layout.size())?, options.chosen_backend()?);
        let backend = if items.count < FEW_POINTS { backend.min(Backend::Asm) } else { backend };
        let tasks = Tasks { decompress: layout.is_compressed, subgroup: points.checks == Checks::All };
        let validator = (tasks.decompress || points.checks != Checks::Trusted).then(|| build(backend, tasks));
        let (threads, is_slow) = (options.threads, tasks.decompress || tasks.subgroup);
        Ok(Self { layout, items, build, backend, threads, validator, is_slow, kept: Vec::new() })
    }

    /// Checks every point. `store` gets each block's share of `out`, and its canonical points.
    pub(super) fn scan<T: Send>(&self, out: &mut [T], store: fn(&mut [T], &[u64])) -> Result<(), Error> {
        let scan = Scan::new(self.count(), if self.is_slow { 16 } else { 1024 }, BLOCK, self.threads);
        scan.run(out, |range, share, buffer| {
            buffer.resize(range.len() * self.layout.words(), 0);
            self.read_block(&mut range.clone(), buffer)
                .map_err(|(index, reason)| Error::Point { index: range.start + index, reason })?;
            store(share, buffer);
            Ok(())
        })
    }

    /// Does the checks that must come before a sum. After that, [`Job::points`] serves it.
    pub(super) fn check_for_sum(mut self, options: &Options<'_>) -> Result<Self, crate::Error> {
        if self.validator.is_some() {
            let words = self.count().saturating_mul(self.layout.words());
            let keeps = self.layout.is_compressed && options.memory_limit.is_none() && words <= KEPT_BYTES / 8;
            let mut kept = filled(if keeps { words } else { 0 }, 0)?;
            self.scan(&mut kept, |share, points| share.copy_from_slice(&points[..share.len()]))?;
            let again = Tasks { decompress: true, subgroup: false };
            self.validator = (self.layout.is_compressed && !keeps).then(|| (self.build)(self.backend, again));
            self.kept = kept;
        }
        Ok(self)
    }

    /// Fills `out` with the points at `indices`, or returns the place in the block of the first that is bad.
    fn read_block(&self, indices: &mut dyn Iterator<Item = usize>, out: &mut [u64]) -> Result<(), (usize, Reason)> {
        let (words, mut kinds, mut finite) = (self.layout.words(), [Kind::Infinity; BLOCK], 0);
        // Each stage looks only at the points before an earlier stage's failure.
        let mut outcome = indices.zip(out.chunks_mut(words)).enumerate().try_for_each(|(place, (index, point))| {
            kinds[place] = self.layout.read(self.items.get(index), point).map_err(|reason| (place, reason))?;
            finite |= BlockMask::from(kinds[place] != Kind::Infinity) << place;
            Ok(())
        });
        let good = |outcome: &Result<(), (usize, Reason)>| outcome.err().map_or(usize::MAX, |(place, _)| place * words);
        if let Some(validator) = &self.validator {
            let end = good(&outcome).min(out.len());
            outcome =
                validator.run(&mut out[..end], finite).map_err(|(place, fault)| (place, reason(fault))).and(outcome);
        }
        if self.layout.is_compressed {
            let end = good(&outcome).min(out.len());
            for (place, point) in out[..end].chunks_mut(words).enumerate() {
                self.layout.choose_y(point, kinds[place]).map_err(|reason| (place, reason))?;
            }
        }
        outcome
    }
}

/// The points alone, which is what a table is made from.
impl Job for Reader<'_> {
    fn count(&self) -> usize {
        self.items.count
    }

    fn scalars(&self, _: Range<usize>, _: ScalarForm, _: &mut [u64]) {
        unreachable!("a table reads only the points")
    }

    /// Trusted bytes that are no point become infinity, which keeps the kernels' bounds.
    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        let words = self.layout.words();
        if self.validator.is_some() {
            let mut buffer = alloc::vec![0; picks.len().min(BLOCK) * words];
            for (picks, out) in picks.chunks(BLOCK).zip(out.chunks_mut(BLOCK * stride)) {
                let mut indices = picks.iter().map(|&pick| start + usize::from(pick));
                let block = &mut buffer[..picks.len() * words];
                self.read_block(&mut indices, block).expect("these points have passed their checks");
                block
                    .chunks(words)
                    .zip(out.chunks_mut(stride))
                    .for_each(|(point, out)| out[..words].copy_from_slice(point));
            }
            return;
        }
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            let (index, out) = (start + usize::from(pick), &mut out[..words]);
            if !self.kept.is_empty() {
                out.copy_from_slice(&self.kept[index * words..][..words]);
            } else if self.layout.read(self.items.get(index), out).is_err() {
                out.fill(0);
            }
        }
    }
}

fn reason(fault: Fault) -> Reason {
    match fault {
        Fault::NotOnCurve => Reason::NotOnCurve,
        Fault::NotInSubgroup => Reason::NotInSubgroup,
    }
}
