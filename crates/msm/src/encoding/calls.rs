//! The entry points on bytes.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use ark_ff::{PrimeField, Zero};
use msm_curves::glv::Lattice;

use super::arkworks::{Tower, layout};
use super::reader::Reader;
use super::scalars::Checked;
use super::scan::filled;
use super::{Encodable, PointFormat, Points, Scalars};
use crate::arkworks::GroupOf;
use crate::arkworks::scalar::ScalarField;
use crate::engine::{self, Job, ScalarForm, Table, try_collect};
use crate::error::check_lengths;
use crate::{Error, Options, Prepared, Stream};

impl PointFormat {
    /// The bytes of one point `A`.
    pub fn size<A: Encodable>(self) -> Result<usize, Error> {
        Ok(layout::<A>(self)?.size())
    }

    /// The bytes of `points`, one after another.
    pub fn encode<A: Encodable>(self, points: &[A]) -> Result<Vec<u8>, Error> {
        let layout = layout::<A>(self)?;
        let mut bytes = filled(points.len().saturating_mul(layout.size()), 0)?;
        let mut words = alloc::vec![0; layout.words()];
        for (point, out) in points.iter().zip(bytes.chunks_mut(layout.size())) {
            A::write_points(&[*point], &[0], &mut words, layout.words());
            layout.write(&mut words, out);
        }
        Ok(bytes)
    }
}

impl Points<'_> {
    /// Checks the points and returns them. [`Options::decode`] sets limits.
    pub fn decode<A: Encodable>(self) -> Result<Vec<A>, Error> {
        Options::new().decode(self)
    }
}

impl Scalars<'_> {
    /// Checks the scalars and returns them, on the calling thread.
    pub fn decode<F: ScalarField>(self) -> Result<Vec<F>, Error> {
        let scalars = Checked::new(self, F::prime(), 0, Some(1))?;
        let mut all = filled(scalars.count(), F::ZERO)?;
        all.iter_mut().enumerate().for_each(|(index, scalar)| *scalar = F::from(scalars.integer::<F>(index)));
        Ok(all)
    }
}

impl Options<'_> {
    /// Checks `points` and returns them, in lanes and threads.
    pub fn decode<A: Encodable>(self, points: Points<'_>) -> Result<Vec<A>, Error> {
        let reader = self.reader::<A>(points)?;
        let mut all = filled(reader.count(), A::zero())?;
        reader.scan(&mut all, |share, words| {
            share.iter_mut().zip(words.chunks(2 * A::WORDS)).for_each(|(point, words)| *point = A::from_words(words));
        })?;
        Ok(all)
    }

    /// Checks `points` as [`decode`](Self::decode) does, and keeps nothing.
    pub fn check<A: Encodable>(self, points: Points<'_>) -> Result<(), Error> {
        Ok(self.reader::<A>(points)?.scan::<u64>(&mut [], |_, _| ())?)
    }

    /// `Σ scalars[i]·points[i]`, straight from the bytes. Every point is checked, even where its scalar is zero.
    pub fn msm_encoded<A: Encodable>(self, points: Points<'_>, scalars: Scalars<'_>) -> Result<A::Group, Error> {
        let (reader, scalars) = self.check_both::<A>(points, scalars)?;
        let (group, common) = (&GroupOf::<A>::new(&self), scalars.common::<A::ScalarField>());
        self.sum(group, &job::<A>(Some(&reader), 0, scalars), common, &|job, options, add| {
            engine::sum(group, job, options, add)
        })
    }

    /// One sum for each of `jobs`, which is the index of a first point and the scalars of the points from there on.
    /// The points are checked once, however many sums use them.
    pub fn msm_each_encoded<A: Encodable>(
        self,
        points: Points<'_>,
        jobs: &[(usize, Scalars<'_>)],
    ) -> Result<Vec<A::Group>, Error> {
        let reader = self.reader::<A>(points)?;
        let checked = self.check_jobs(jobs, A::ScalarField::prime(), reader.count())?;
        let reader = reader.check_for_sum(&self)?;
        let jobs =
            try_collect(checked.into_iter().map(|(first, scalars)| Ok(job::<A>(Some(&reader), first, scalars))))?;
        let jobs = try_collect(jobs.iter().map(|job| Ok(job as &dyn Job)))?;
        let mut sums = filled(jobs.len(), A::Group::zero())?;
        engine::sum_each(&GroupOf::<A>::new(&self), &jobs, self, &mut |number, part| {
            sums[number] += A::from_jacobian(part)
        })?;
        Ok(sums)
    }

    /// [`prepare`](Self::prepare), straight from the bytes.
    pub fn prepare_encoded<A: Encodable>(
        self,
        points: Points<'_>,
        budget: Option<usize>,
    ) -> Result<Prepared<A>, Error> {
        let (group, reader) = (GroupOf::new(&self), self.reader::<A>(points)?.check_for_sum(&self)?);
        let budget = budget.unwrap_or_else(|| Prepared::<A>::default_budget(reader.count()));
        Ok(Prepared { table: Table::new(&group, &reader, budget, self)?, group })
    }

    /// [`msm_prepared`](Self::msm_prepared) over the points from `first` on, straight from the scalars' bytes.
    pub fn msm_prepared_encoded<A: Encodable>(
        self,
        prepared: &Prepared<A>,
        first: usize,
        scalars: Scalars<'_>,
    ) -> Result<A::Group, Error> {
        let Prepared { group, table } = prepared;
        let scalars = Checked::new(scalars, A::ScalarField::prime(), 0, self.threads)?;
        let common = scalars.common::<A::ScalarField>().filter(|_| table.is_unforced());
        self.sum(group, &job::<A>(None, first, scalars), common, &|job, options, add| {
            table.sum(group, (first, job), options, add)
        })
    }

    /// [`msm_each_encoded`](Self::msm_each_encoded) over prepared points.
    pub fn msm_prepared_each_encoded<A: Encodable>(
        self,
        prepared: &Prepared<A>,
        jobs: &[(usize, Scalars<'_>)],
    ) -> Result<Vec<A::Group>, Error> {
        let checked = self.check_jobs(jobs, A::ScalarField::prime(), prepared.len())?;
        let jobs = try_collect(checked.into_iter().map(|(first, scalars)| Ok(job::<A>(None, first, scalars))))?;
        let jobs = try_collect(jobs.iter().map(|job| Ok((job.first, job as &dyn Job))))?;
        let mut sums = filled(jobs.len(), A::Group::zero())?;
        let add = &mut |number: usize, part: &[u64]| sums[number] += A::from_jacobian(part);
        prepared.table.sum_each(&prepared.group, &jobs, self, add)?;
        Ok(sums)
    }

    fn reader<'b, A: Encodable>(&self, points: Points<'b>) -> Result<Reader<'b>, Error> {
        Reader::new(points, layout::<A>(points.format)?, A::validator, self)
    }

    /// The cheap checks come first.
    fn check_both<'b, A: Encodable>(
        &self,
        points: Points<'b>,
        scalars: Scalars<'b>,
    ) -> Result<(Reader<'b>, Checked<'b>), Error> {
        let (reader, scalars) =
            (self.reader::<A>(points)?, Checked::new(scalars, A::ScalarField::prime(), 0, self.threads)?);
        check_lengths(reader.count(), scalars.count())?;
        Ok((reader.check_for_sum(self)?, scalars))
    }

    fn check_jobs<'b>(
        &self,
        jobs: &[(usize, Scalars<'b>)],
        order: &'static dyn super::prime::Prime,
        points: usize,
    ) -> Result<Vec<(usize, Checked<'b>)>, Error> {
        let mut before = 0;
        try_collect(jobs.iter().map(|&(first, scalars)| {
            let scalars = Checked::new(scalars, order, before, self.threads)?;
            before = before.saturating_add(scalars.count());
            let end = first.saturating_add(scalars.count());
            if end > points { Err(Error::Range { start: first, end, points }) } else { Ok((first, scalars)) }
        }))
    }
}

impl<A: Encodable> Stream<'_, A> {
    /// [`push`](Self::push), straight from the bytes. A piece that is refused leaves the sum as it was, and the
    /// index in the error counts from the start of the piece.
    pub fn push_encoded(&mut self, points: Points<'_>, scalars: Scalars<'_>) -> Result<(), Error> {
        let (reader, scalars) = self.options().check_both::<A>(points, scalars)?;
        self.push_job(&job::<A>(Some(&reader), 0, scalars))
    }
}

/// The points from `first` on, with scalars of the field `F`.
struct Encoded<'a, F> {
    /// A table has its own points.
    reader: Option<&'a Reader<'a>>,
    first: usize,
    scalars: Checked<'a>,
    lattice: Option<&'static Lattice>,
    field: PhantomData<F>,
}

fn job<'a, A: Encodable>(
    reader: Option<&'a Reader<'a>>,
    first: usize,
    scalars: Checked<'a>,
) -> Encoded<'a, A::ScalarField> {
    let lattice = A::endomorphism().map(|endomorphism| endomorphism.lattice);
    Encoded { reader, first, scalars, lattice, field: PhantomData }
}

impl<F: ScalarField> Job for Encoded<'_, F> {
    fn count(&self) -> usize {
        self.scalars.count()
    }

    fn scalars(&self, range: Range<usize>, form: ScalarForm, out: &mut [u64]) {
        self.scalars.read::<F>(range, out, |integers: &[<F as PrimeField>::BigInt], out| {
            F::recode(integers, self.lattice.filter(|_| form.parts == 2), out)
        });
    }

    fn points(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        self.reader.expect("a table reads only the scalars").points(self.first + start, picks, out, stride);
    }
}
