//! The entry points on bytes. The cheap checks come first, and every point is checked even where its scalar is zero.

use alloc::vec::Vec;

use msm_curves::scalars::{Order, Recoding};
use msm_host::with_default_floats;

use super::many::Emit;
use super::stream::Stream;
use crate::bytes::{Checked, EncodedPoints, EncodedScalars, Reader};
use crate::error::{Error, check_lengths, check_range};
use crate::input::{BLOCK_POINTS, Points, blocks};
use crate::options::Options;
use crate::output::Store;
use crate::stages::terms::Recoder;
use crate::table::Table;

impl Options<'_> {
    /// Checks `points`, in lanes and threads, and gives them to `store`. With an empty `out` this only checks.
    pub fn decode<T: Send>(
        mut self,
        points: EncodedPoints<'_>,
        out: &mut [T],
        store: Store<'_, T>,
    ) -> Result<(), Error> {
        with_default_floats(|| {
            let report = &mut |done| self.meter.report(done, points.count());
            Reader::new(points, self.settings)?.scan(self.settings, out, store, report)
        })
    }

    /// Checks `scalars`, and gives `take` each in turn, as an integer below the order.
    pub fn decode_scalars(
        self,
        order: &dyn Order,
        scalars: EncodedScalars<'_>,
        take: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Error> {
        with_default_floats(|| {
            let (checked, recoder) = (scalars.check(order, 0, self.settings)?, Recoder::new(order, Recoding::Exact));
            let [mut raw, mut integers] = [(); 2].map(|()| alloc::vec![0; BLOCK_POINTS * recoder.form.words]);
            for block in blocks(0..scalars.items.count()) {
                recoder.read(&checked, block.clone(), &mut raw, &mut integers);
                let integers = integers.chunks(recoder.form.words).take(block.len());
                integers.for_each(|integer| take(&integer[..order.prime().value().len()]));
            }
            Ok(())
        })
    }

    /// [`sum`](Self::sum), straight from the bytes.
    pub fn sum_encoded(mut self, points: EncodedPoints<'_>, scalars: EncodedScalars<'_>) -> Result<Vec<u64>, Error> {
        let (reader, scalars) = with_default_floats(|| self.check_both(points, scalars, 0))?;
        self.sum(points.curve(), &reader, &scalars)
    }

    /// [`sum_each`](Self::sum_each), where each job has its first point. The points are checked once, and in an error
    /// the scalars of all jobs count as one list.
    pub fn sum_each_encoded<'s>(
        mut self,
        points: EncodedPoints<'_>,
        jobs: impl Iterator<Item = Result<(usize, EncodedScalars<'s>), Error>> + Clone,
        emit: Emit<'_>,
    ) -> Result<(), Error> {
        with_default_floats(|| {
            let (order, planner) = (points.curve().order(), self.planner(points.curve())?);
            let total = self.check_jobs(order, jobs.clone(), points.count())?;
            let reader = self.check_for_sum(points, 0, total)?;
            let planner = self.admit(planner, &reader, total)?;
            let jobs = jobs.map(|job| job.map(|(first, scalars)| (&reader, first, Checked(scalars, order))));
            self.in_rounds(planner, jobs, emit)
        })
    }

    /// [`table`](Self::table), straight from the bytes.
    pub fn table_encoded(mut self, points: EncodedPoints<'_>, budget: usize) -> Result<Table, Error> {
        let reader = with_default_floats(|| self.check_for_sum(points, 0, points.count()))?;
        self.table(points.curve(), &reader, budget)
    }

    /// [`sum_stored`](Self::sum_stored), straight from the scalars' bytes.
    pub fn sum_stored_encoded(
        self,
        table: &Table,
        first: usize,
        scalars: EncodedScalars<'_>,
    ) -> Result<Vec<u64>, Error> {
        let scalars = with_default_floats(|| scalars.check(table.group().order(), 0, self.settings))?;
        self.sum_stored(table, first, &scalars)
    }

    /// [`sum_stored_each`](Self::sum_stored_each), straight from the scalars' bytes.
    pub fn sum_stored_each_encoded<'s>(
        self,
        table: &Table,
        jobs: impl Iterator<Item = Result<(usize, EncodedScalars<'s>), Error>> + Clone,
        emit: Emit<'_>,
    ) -> Result<(), Error> {
        let order = table.group().order();
        with_default_floats(|| self.check_jobs(order, jobs.clone(), table.count()))?;
        self.sum_stored_each(table, jobs.map(|job| job.map(|(first, scalars)| (first, Checked(scalars, order)))), emit)
    }

    /// For a call that works on `total` points, and has `spent` some of its memory.
    fn check_for_sum<'b>(
        &mut self,
        points: EncodedPoints<'b>,
        spent: usize,
        total: usize,
    ) -> Result<Reader<'b>, Error> {
        let reader = Reader::new(points, self.settings)?;
        let (count, is_slow) = (reader.count(), reader.is_slow);
        reader.check_for_sum(self.settings, spent, &mut |done| self.meter.report_checks([done, count], is_slow, total))
    }

    fn check_both<'p, 's>(
        &mut self,
        points: EncodedPoints<'p>,
        scalars: EncodedScalars<'s>,
        spent: usize,
    ) -> Result<(Reader<'p>, Checked<'s>), Error> {
        let checked = scalars.check(points.curve().order(), 0, self.settings)?;
        check_lengths(points.count(), scalars.items.count())?;
        Ok((self.check_for_sum(points, spent, points.count())?, checked))
    }

    /// Returns the number of scalars in all jobs.
    fn check_jobs<'s>(
        &self,
        order: &dyn Order,
        mut jobs: impl Iterator<Item = Result<(usize, EncodedScalars<'s>), Error>>,
        points: usize,
    ) -> Result<usize, Error> {
        jobs.try_fold(0usize, |before, job| {
            let (first, scalars) = job?;
            scalars.check(order, before, self.settings)?;
            check_range(first, scalars.items.count(), points).map(|()| before.saturating_add(scalars.items.count()))
        })
    }
}

impl Stream<'_> {
    /// [`push`](Self::push), straight from the bytes, which must be points of the stream's curve. The index in an
    /// error counts from the start of the piece.
    pub fn push_encoded(&mut self, points: EncodedPoints<'_>, scalars: EncodedScalars<'_>) -> Result<(), Error> {
        self.guarded(|stream| {
            let spent = stream.held_bytes();
            let (reader, scalars) = stream.options.check_both(points, scalars, spent)?;
            stream.add(&reader, &scalars)
        })
    }
}
