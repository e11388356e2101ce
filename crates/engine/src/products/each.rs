//! A product for each point, with or without a point to add to it.

use alloc::vec::Vec;
use core::ops::Range;

use msm_curves::kernel::{Shape, Strided};
use msm_curves::scalars::Recoding;
use msm_field::words;

use super::chains::{Chains, Room};
use super::crew::{Crew, Demand, kernel_for};
use crate::error::Error;
use crate::group::normalize;
use crate::input::{Job, Points, Scalars, read_all};
use crate::memory::{Scratch, cut, words_for};
use crate::output::{Output, in_pieces};
use crate::plan::planner::Planner;
use crate::run::feed::Report;
use crate::run::few;
use crate::stages::terms::Recoder;

const LONGEST_PIECE: usize = 1024;
/// Up to so many points, an inversion for each step costs more than Jacobian coordinates do.
const FEW_POINTS: usize = 24;

/// `addends[i] + scalars[i]·points[i]`. A list of one point or one scalar serves every `i`.
#[derive(Clone, Copy)]
pub(crate) struct Products<'a> {
    pub(crate) count: usize,
    pub(crate) points: &'a dyn Points,
    pub(crate) scalars: &'a dyn Scalars,
    pub(crate) addends: Option<&'a dyn Points>,
}

/// Some of the caller's scalars, which start again after the last.
struct Cycle<'a>(&'a dyn Scalars, Range<usize>);

impl Scalars for Cycle<'_> {
    fn count(&self) -> usize {
        self.1.len()
    }

    fn are_montgomery(&self) -> bool {
        self.0.are_montgomery()
    }

    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        let words = out.len() / range.len().max(1);
        for (index, out) in range.zip(out.chunks_mut(words.max(1))) {
            let index = (self.1.start + index) % self.0.count();
            self.0.read(index..index + 1, out);
        }
    }
}

struct Worker<'a> {
    chains: Chains<'a>,
    canonical: &'a mut [u64],
    raw: &'a mut [u64],
    recoded: &'a mut [u64],
}

impl Products<'_> {
    /// The doublings that GLV would save on an average product.
    pub(crate) fn doublings_above_half(&self, planner: &Planner<'_>) -> f32 {
        let recoder = Recoder::new(planner.group.order(), Recoding::Exact);
        let [mut raw, mut integer] = [(); 2].map(|()| alloc::vec![0; recoder.form.words]);
        let excess = |index| {
            recoder.read(self.scalars, index..index + 1, &mut raw, &mut integer);
            words::bit_length(&integer).saturating_sub(recoder.form.bits / 2) as u64
        };
        (0..self.scalars.count()).map(excess).sum::<u64>() as f32 / self.scalars.count().max(1) as f32
    }

    /// For a planner that suits [`few`].
    pub(super) fn one_by_one<T: Send>(
        &self,
        planner: &Planner<'_>,
        scratch: &mut Scratch,
        (out, store): Output<'_, T>,
        report: Report<'_>,
    ) -> Result<(), Error> {
        let (group, words) = (planner.group, planner.wide.shape().affine_words);
        let product = |scratch: &mut &mut Scratch, range: Range<usize>| -> Result<_, Error> {
            let (first, scalars) = (range.start % self.points.count(), &Cycle(self.scalars, range.clone()));
            let mut product = few::sum(planner, Job { points: self.points, first, scalars }, scratch)?;
            if let Some(addends) = self.addends {
                let (mut affine, mut addend) = (alloc::vec![0; words], product.clone());
                read_all(addends, range, &mut affine, words);
                let out = Strided { words: &mut addend[..], stride: product.len() };
                planner.narrow.combine(1, &[0], Strided { words: &affine, stride: words }, out);
                group.results().add(&mut product, &addend);
            }
            Ok(normalize(group, &product))
        };
        let task = |scratch: &mut &mut Scratch, range, share: &mut [T]| store(share, &mut product(scratch, range)?);
        in_pieces([self.count, 1], &mut [scratch], out, task, report)
    }

    /// There must be a point for each product.
    pub(crate) fn run<T: Send>(
        &self,
        planner: &Planner<'_>,
        scratch: &mut Scratch,
        (out, store): Output<'_, T>,
        report: Report<'_>,
    ) -> Result<(), Error> {
        if self.count <= FEW_POINTS && few::suits(planner, 1) {
            return self.one_by_one(planner, scratch, (out, store), report);
        }
        let (mut workers, piece) = self.workers(planner, scratch)?;
        let task = |worker: &mut Worker<'_>, range, share: &mut [T]| store(share, self.piece(planner, worker, range));
        in_pieces([self.count, piece], &mut workers, out, task, report)
    }

    /// The workers, and the length of their pieces.
    fn workers<'w>(&self, planner: &Planner<'w>, scratch: &'w mut Scratch) -> Result<(Vec<Worker<'w>>, usize), Error> {
        let (form, sums) = (planner.recoder.form, if self.addends.is_some() { 3 } else { 1 });
        let room = |chains| Room { form, chains, terms: 1, sums: sums * chains };
        let scalar_words = form.parts * form.words;
        let demand = Demand {
            count: self.count,
            additions: room(1).steps(),
            longest_piece: LONGEST_PIECE,
            shared_words: 0,
            worker_words: &|shape: &Shape, count| {
                room(count).words(shape)
                    + words_for::<u64>(count * shape.affine_words)
                    + 2 * words_for::<u64>(count * scalar_words)
            },
        };
        let crew = Crew::new(planner, kernel_for(planner, self.count), &demand)?;
        let memory = &mut scratch.words(crew.words)?;
        let worker = |_| Worker {
            chains: Chains::new(memory, crew.kernel, room(crew.room)),
            canonical: cut(memory, crew.room * crew.kernel.shape().affine_words),
            raw: cut(memory, crew.room * scalar_words),
            recoded: cut(memory, crew.room * scalar_words),
        };
        Ok(((0..crew.threads).map(worker).collect(), crew.piece))
    }

    /// The canonical results in `range`.
    fn piece<'w>(&self, planner: &Planner<'_>, worker: &'w mut Worker<'_>, range: Range<usize>) -> &'w mut [u64] {
        let (count, words, form) = (range.len(), planner.wide.shape().affine_words, planner.recoder.form);
        let (chains, canonical) = (&mut worker.chains, &mut worker.canonical[..count * words]);
        read_all(self.points, range.clone(), canonical, words);
        planner.recoder.read(&Cycle(self.scalars, range.clone()), 0..count, worker.raw, worker.recoded);
        for (index, scalar) in worker.recoded.chunks(form.parts * form.words).take(count).enumerate() {
            chains.push(index, index, scalar);
        }
        chains.run(canonical);
        if let Some(addends) = self.addends {
            read_all(addends, range, canonical, words);
            chains.set_sums(count, canonical);
            chains.add((0..count).map(|index| ([2 * count + index, count + index, index], false)));
        }
        chains.export(if self.addends.is_some() { 2 * count } else { 0 }, canonical);
        canonical
    }
}
