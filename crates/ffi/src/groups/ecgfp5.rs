//! ecGFp5. Decoding is all the checking that its points need, so no check can be left out.

use ecgfp5::{Point, Scalar};
use msm_curves::bytes::ScalarFormat::{self, *};
use msm_engine::{EncodedScalars as Scalars, Error, filled};
use msm_host::threads;

use super::interface::{Addend, Group, Jobs, Points, Prepared, Stream};
use crate::settings::{Settings, msm_method::MSM_METHOD_AUTO};
use crate::status::msm_status::MSM_ERROR_UNSUPPORTED;
use crate::status::{Failure, Result, try_collect, unsupported};
use crate::types::{msm_point_format as Format, msm_prepared_info, msm_scalar_format::MSM_SCALARS_MONTGOMERY};

const SIZE: usize = 40;

pub(super) struct EcGfp5;

impl Group for EcGfp5 {
    fn point_size(&self, format: Format) -> Result<usize> {
        if format == Format::MSM_POINTS_ECGFP5 { Ok(SIZE) } else { Err(unsupported(format)) }
    }

    fn scalar_size(&self) -> usize {
        SIZE
    }

    fn check(&self, points: Points<'_>, settings: Settings<'_>) -> Result<()> {
        read(points, settings, Point::validate).map(drop)
    }

    fn map(
        &self,
        points: Points<'_>,
        addend: Addend<Points<'_>>,
        _: Format,
        settings: Settings<'_>,
    ) -> Result<Vec<u8>> {
        let mut all = read(points, settings, Point::decode)?;
        match addend {
            Addend::None => {}
            Addend::Itself => all.iter_mut().for_each(|point| *point = point.double()),
            Addend::Other(b) => {
                let others = read(b, settings, Point::decode).map_err(|failure| failure.within("b"))?;
                all.iter_mut().zip(others).for_each(|(point, other)| *point += other);
            }
        }
        encode(&all)
    }

    fn sum(&self, points: Points<'_>, scalars: Scalars<'_>, _: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        encode(&[sum(&read(points, settings, Point::decode)?, scalars, 0, settings)?])
    }

    fn sum_each(&self, points: Points<'_>, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        read(points, settings, Point::decode)?.sum_each(jobs, out, settings)
    }

    fn stream(&self, settings: Settings<'static>) -> Result<Box<dyn Stream>> {
        Ok(Box::new((Point::NEUTRAL, settings)))
    }

    fn prepare(&self, points: Points<'_>, budget: Option<usize>, settings: Settings<'_>) -> Result<Box<dyn Prepared>> {
        if !settings.is_unforced() {
            return Err(MSM_ERROR_UNSUPPORTED.because("ecGFp5 has no tables, so name the method or window in each sum"));
        }
        let needed = points.items.count().saturating_mul(size_of::<Point>());
        match budget {
            Some(budget) if budget < needed => Err(Error::Budget { budget, needed }.into()),
            _ => Ok(Box::new(read(points, settings, Point::decode)?)),
        }
    }
}

/// What this saves is the decoding, which takes a square root for each point.
impl Prepared for Vec<Point> {
    fn info(&self) -> msm_prepared_info {
        msm_prepared_info { count: self.len(), bytes: size_of_val(&self[..]), copies: 0, method: MSM_METHOD_AUTO }
    }

    fn sum(&self, first: usize, scalars: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        self.sum_each(&[(first, scalars)], out, settings)
    }

    fn sum_each(&self, jobs: &Jobs<'_>, _: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let mut done = 0;
        encode(&try_collect(jobs.iter().map(|&(start, scalars)| {
            let end = start.saturating_add(scalars.items.count());
            let own = self.get(start..end).ok_or(Error::Range { start, end, points: self.len() })?;
            done += own.len();
            sum(own, scalars, done - own.len(), settings)
        }))?)
    }
}

impl Stream for (Point, Settings<'static>) {
    fn push(&mut self, points: Points<'_>, scalars: Scalars<'_>) -> Result<()> {
        self.0 += sum(&read(points, self.1, Point::decode)?, scalars, 0, self.1)?;
        Ok(())
    }

    fn finish(&mut self, _: Format) -> Result<Vec<u8>> {
        encode(&[std::mem::take(&mut self.0)])
    }
}

/// An error counts the scalars from `first`.
fn sum(
    points: &[Point],
    Scalars { items, format }: Scalars<'_>,
    first: usize,
    settings: Settings<'_>,
) -> Result<Point> {
    if format == Montgomery {
        return Err(unsupported(MSM_SCALARS_MONTGOMERY));
    }
    let scalars = (0..items.count())
        .map(|index| scalar(items.get(index), format).map_err(|failure| failure.at("scalar", first + index)));
    let scalars = try_collect(scalars)?;
    Ok(settings.run(|options| ecgfp5::msm_with_vartime(points, &scalars, options))?)
}

/// Reads an integer of any length.
pub(crate) fn scalar(bytes: &[u8], format: ScalarFormat) -> Result<Scalar> {
    let mut little = bytes.to_vec();
    if matches!(format, BigEndian | BigEndianReduced) {
        little.reverse();
    }
    if matches!(format, LittleEndianReduced | BigEndianReduced) {
        return Ok(Scalar::decode_reduce(&little));
    }
    little.resize(little.len().max(SIZE), 0);
    let fitting = little.split_first_chunk().filter(|(_, high)| high.iter().all(|&byte| byte == 0));
    Ok(Scalar::decode(fitting.ok_or(ecgfp5::Error::ScalarOutOfRange)?.0)?)
}

/// Runs `decode` on each point, in threads. An error names the first that is bad.
fn read<T: Clone + Default + Send>(
    Points { items, .. }: Points<'_>,
    settings: Settings<'_>,
    decode: fn(&[u8; SIZE]) -> std::result::Result<T, ecgfp5::Error>,
) -> Result<Vec<T>> {
    /// About the nanoseconds of a point.
    const COST: f32 = 2.5e3;
    const BLOCK: usize = 32;

    let mut all = filled(items.count(), T::default())?;
    let mut failures = vec![None; settings.options().threads_for(COST * items.count() as f32)];
    threads::share(&mut failures, all.chunks_mut(BLOCK).enumerate(), |failure, (number, block)| {
        // A thread takes its blocks in order, so it has nothing to find after its first failure.
        *failure = failure.or_else(|| {
            (number * BLOCK..).zip(block).find_map(|(index, out)| {
                decode(&items.get(index).as_chunks().0[0]).map(|point| *out = point).err().map(|error| (index, error))
            })
        });
    });
    let first = failures.into_iter().flatten().min_by_key(|&(index, _)| index);
    first.map_or(Ok(all), |(index, error)| Err(Failure::from(error).at("point", index)))
}

fn encode(points: &[Point]) -> Result<Vec<u8>> {
    Ok(try_collect(points.iter().map(|point| Ok(point.encode())))?.into_flattened())
}
