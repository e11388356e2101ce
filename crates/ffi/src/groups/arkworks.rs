//! The eight groups of the pairing-friendly curves.

use std::marker::PhantomData;

use ark_ec::CurveGroup;
use ark_ff::{AdditiveGroup, PrimeField};
use msm::encoding::{self, Checks, Encodable, PointFormat, ScalarFormat};

use super::{Format, Group, Jobs, Stream, unsupported};
use crate::borrow::{Points, Scalars};
use crate::options::Settings;
use crate::points::Addend;
use crate::status::{Result, try_collect};
use crate::{msm_checks, msm_scalar_format};

/// Sums that share one inversion on their way to affine form.
const BATCH: usize = 1024;

pub(super) struct Arkworks<A>(PhantomData<A>);

impl<A: Encodable> Arkworks<A> {
    pub(super) const GROUP: Self = Self(PhantomData);

    fn decode(input: Points<'_>, settings: Settings<'_>) -> Result<Vec<A>> {
        Ok(settings.options().decode(points(input)?)?)
    }

    fn encode(points: &[A], out: Format) -> Result<Vec<u8>> {
        Ok(point_format(out)?.encode(points)?)
    }

    fn encode_sums(sums: &[A::Group], out: Format) -> Result<Vec<u8>> {
        Self::encode(&A::Group::normalize_batch(sums), out)
    }
}

impl<A: Encodable> Group for Arkworks<A> {
    fn point_size(&self, format: Format) -> Result<usize> {
        point_format(format)?.size::<A>().map_err(|_| unsupported(format))
    }

    fn scalar_size(&self) -> usize {
        size_of::<<A::ScalarField as PrimeField>::BigInt>()
    }

    fn check(&self, input: Points<'_>, settings: Settings<'_>) -> Result<()> {
        Ok(settings.options().check::<A>(points(input)?)?)
    }

    fn map(
        &self,
        input: Points<'_>,
        addend: Addend<Points<'_>>,
        out: Format,
        settings: Settings<'_>,
    ) -> Result<Vec<u8>> {
        let mut all = Self::decode(input, settings)?;
        let others = match addend {
            Addend::None => return Self::encode(&all, out),
            Addend::Itself => None,
            Addend::Other(b) => Some(Self::decode(b, settings).map_err(|failure| failure.within("b"))?),
        };
        for (start, batch) in (0..).step_by(BATCH).zip(all.chunks_mut(BATCH)) {
            let sums = batch.iter().enumerate().map(|(index, point)| match &others {
                Some(others) => point.into_group() + others[start + index],
                None => point.into_group().double(),
            });
            batch.copy_from_slice(&A::Group::normalize_batch(&sums.collect::<Vec<_>>()));
        }
        Self::encode(&all, out)
    }

    fn sum(&self, input: Points<'_>, factors: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let input = points(input)?;
        Self::encode_sums(&[settings.run(|options| options.msm_encoded::<A>(input, scalars(factors)))?], out)
    }

    fn sum_each(&self, input: Points<'_>, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let (input, jobs) = (points(input)?, encoded_jobs(jobs)?);
        Self::encode_sums(&settings.run(|options| options.msm_each_encoded::<A>(input, &jobs))?, out)
    }

    fn stream(&self, settings: Settings<'static>) -> Result<Box<dyn Stream>> {
        Ok(Box::new(Pieces::<A> { stream: settings.options().stream()?, settings }))
    }
}

struct Pieces<A: Encodable> {
    stream: msm::Stream<'static, A>,
    settings: Settings<'static>,
}

impl<A: Encodable> Stream for Pieces<A> {
    fn push(&mut self, input: Points<'_>, factors: Scalars<'_>) -> Result<()> {
        Ok(self.stream.push_encoded(points(input)?, scalars(factors))?)
    }

    fn finish(&mut self, out: Format) -> Result<Vec<u8>> {
        let full = std::mem::replace(&mut self.stream, self.settings.options().stream()?);
        Arkworks::<A>::encode_sums(&[full.finish()?], out)
    }
}

fn point_format(format: Format) -> Result<PointFormat> {
    Ok(match format {
        Format::MSM_POINTS_MONTGOMERY => PointFormat::Montgomery,
        Format::MSM_POINTS_ARKWORKS_COMPRESSED => PointFormat::ArkworksCompressed,
        Format::MSM_POINTS_ARKWORKS_UNCOMPRESSED => PointFormat::ArkworksUncompressed,
        Format::MSM_POINTS_ZCASH_COMPRESSED => PointFormat::ZcashCompressed,
        Format::MSM_POINTS_ZCASH_UNCOMPRESSED => PointFormat::ZcashUncompressed,
        Format::MSM_POINTS_GNARK_COMPRESSED => PointFormat::GnarkCompressed,
        Format::MSM_POINTS_GNARK_UNCOMPRESSED => PointFormat::GnarkUncompressed,
        Format::MSM_POINTS_ETHEREUM => PointFormat::Ethereum,
        Format::MSM_POINTS_ECGFP5 => return Err(unsupported(format)),
    })
}

fn points(Points { items, format, checks }: Points<'_>) -> Result<encoding::Points<'_>> {
    let checks = match checks {
        msm_checks::MSM_CHECK_ALL => Checks::All,
        msm_checks::MSM_CHECK_SKIP_SUBGROUP => Checks::SkipSubgroup,
        msm_checks::MSM_CHECK_TRUSTED => Checks::Trusted,
    };
    Ok(encoding::Points::new(items.bytes, point_format(format)?).strided(items.count, items.stride).checks(checks))
}

pub(crate) fn scalars(Scalars { items, format }: Scalars<'_>) -> encoding::Scalars<'_> {
    let format = match format {
        msm_scalar_format::MSM_SCALARS_MONTGOMERY => ScalarFormat::Montgomery,
        msm_scalar_format::MSM_SCALARS_LITTLE_ENDIAN => ScalarFormat::LittleEndian,
        msm_scalar_format::MSM_SCALARS_BIG_ENDIAN => ScalarFormat::BigEndian,
        msm_scalar_format::MSM_SCALARS_LITTLE_ENDIAN_REDUCED => ScalarFormat::LittleEndianReduced,
        msm_scalar_format::MSM_SCALARS_BIG_ENDIAN_REDUCED => ScalarFormat::BigEndianReduced,
    };
    encoding::Scalars::new(items.bytes, format).strided(items.count, items.stride).size(items.size)
}

fn encoded_jobs<'a>(jobs: &Jobs<'a>) -> Result<Vec<(usize, encoding::Scalars<'a>)>> {
    try_collect(jobs.iter().map(|&(first, factors)| Ok((first, scalars(factors)))))
}
