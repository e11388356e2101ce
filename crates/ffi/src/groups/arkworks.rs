//! The eight groups of the pairing-friendly curves.

use std::any::TypeId;
use std::marker::PhantomData;

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ff::{AdditiveGroup, Field, PrimeField, Zero, serial_batch_inversion_and_mul};
use msm::Curve;
use msm::encoding::{self, Checks, PointFormat, ScalarFormat};

use super::{Format, Group, Jobs, Prepared, Stream, unsupported};
use crate::borrow::{Points, Scalars};
use crate::options::{METHODS, Settings};
use crate::points::Addend;
use crate::status::{Result, reserve, try_collect};
use crate::{edwards, msm_checks, msm_prepared_info, msm_scalar_format};

/// Sums that share one inversion on their way to affine form.
const BATCH: usize = 1024;

pub(super) struct Arkworks<P>(PhantomData<P>);

impl<P: Curve> Arkworks<P> {
    pub(super) const GROUP: Self = Self(PhantomData);
}

impl<P: Curve> Group for Arkworks<P> {
    fn point_size(&self, format: Format) -> Result<usize> {
        if edwards::Format::of(format).is_some() && TypeId::of::<P>() == TypeId::of::<edwards::Curve>() {
            return Ok(edwards::SIZE);
        }
        point_format(format)?.size::<Affine<P>>().map_err(|_| unsupported(format))
    }

    fn scalar_size(&self) -> usize {
        size_of::<<P::ScalarField as PrimeField>::BigInt>()
    }

    fn check(&self, input: Points<'_>, settings: Settings<'_>) -> Result<()> {
        Ok(settings.options().check::<Affine<P>>(points(&input)?)?)
    }

    fn map(
        &self,
        input: Points<'_>,
        addend: Addend<Points<'_>>,
        out: Format,
        settings: Settings<'_>,
    ) -> Result<Vec<u8>> {
        let decode = |input| -> Result<Vec<Affine<P>>> { Ok(settings.options().decode(points(&input)?)?) };
        let mut all = decode(input)?;
        let others = match addend {
            Addend::None => return Ok(point_format(out)?.encode(&all)?),
            Addend::Itself => None,
            Addend::Other(b) => Some(decode(b).map_err(|failure| failure.within("b"))?),
        };
        for (start, batch) in (0..).step_by(BATCH).zip(all.chunks_mut(BATCH)) {
            let sums = batch.iter().enumerate().map(|(index, point)| match &others {
                Some(others) => point.into_group() + others[start + index],
                None => point.into_group().double(),
            });
            batch.copy_from_slice(&normalize(&sums.collect::<Vec<_>>())?);
        }
        Ok(point_format(out)?.encode(&all)?)
    }

    fn sum(&self, input: Points<'_>, factors: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let input = points(&input)?;
        encode(&[settings.run(|options| options.msm_encoded::<Affine<P>>(input, scalars(factors)))?], out)
    }

    fn sum_each(&self, input: Points<'_>, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let (input, jobs) = (points(&input)?, encoded_jobs(jobs)?);
        encode(&settings.run(|options| options.msm_each_encoded::<Affine<P>>(input, &jobs))?, out)
    }

    fn stream(&self, settings: Settings<'static>) -> Result<Box<dyn Stream>> {
        Ok(Box::new(Pieces::<P> { stream: settings.options().stream()?, settings }))
    }

    fn prepare(&self, input: Points<'_>, budget: Option<usize>, settings: Settings<'_>) -> Result<Box<dyn Prepared>> {
        Ok(Box::new(settings.options().prepare_encoded::<Affine<P>>(points(&input)?, budget)?))
    }
}

impl<P: Curve> Prepared for msm::Prepared<Affine<P>> {
    fn info(&self) -> msm_prepared_info {
        let (method, _) = METHODS.into_iter().find(|&(_, method)| method == self.method()).expect("each has a name");
        msm_prepared_info { count: self.len(), bytes: self.bytes(), copies: self.copies(), method }
    }

    fn sum(&self, first: usize, factors: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        encode(&[settings.run(|options| options.msm_prepared_encoded(self, first, scalars(factors)))?], out)
    }

    fn sum_each(&self, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let jobs = encoded_jobs(jobs)?;
        encode(&settings.run(|options| options.msm_prepared_each_encoded(self, &jobs))?, out)
    }
}

struct Pieces<P: Curve> {
    stream: msm::Stream<'static, Affine<P>>,
    settings: Settings<'static>,
}

impl<P: Curve> Stream for Pieces<P> {
    fn push(&mut self, input: Points<'_>, factors: Scalars<'_>) -> Result<()> {
        Ok(self.stream.push_encoded(points(&input)?, scalars(factors))?)
    }

    fn finish(&mut self, out: Format) -> Result<Vec<u8>> {
        let full = std::mem::replace(&mut self.stream, self.settings.options().stream()?);
        encode(&[full.finish()?], out)
    }
}

/// Not arkworks' `normalize_batch`: that starts rayon's global pool if any crate in the build turns on its threads.
fn normalize<P: Curve>(sums: &[Projective<P>]) -> Result<Vec<Affine<P>>> {
    let mut all = reserve(sums.len())?;
    for sums in sums.chunks(BATCH) {
        let mut inverses: Vec<_> = sums.iter().map(|sum| sum.z).collect();
        serial_batch_inversion_and_mul(&mut inverses, &P::BaseField::ONE);
        all.extend(sums.iter().zip(inverses).map(|(sum, inverse)| {
            let square = inverse.square();
            if sum.is_zero() {
                Affine::identity()
            } else {
                Affine::new_unchecked(sum.x * square, sum.y * square * inverse)
            }
        }));
    }
    Ok(all)
}

fn encode<P: Curve>(sums: &[Projective<P>], out: Format) -> Result<Vec<u8>> {
    Ok(point_format(out)?.encode(&normalize(sums)?)?)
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
        _ => return Err(unsupported(format)),
    })
}

fn points<'a>(input: &'a Points<'_>) -> Result<encoding::Points<'a>> {
    let checks = match input.checks {
        msm_checks::MSM_CHECK_ALL => Checks::All,
        msm_checks::MSM_CHECK_SKIP_SUBGROUP => Checks::SkipSubgroup,
        msm_checks::MSM_CHECK_TRUSTED => Checks::Trusted,
    };
    Ok(encoding::Points::new(&input.bytes, point_format(input.format)?)
        .strided(input.count, input.stride)
        .checks(checks))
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
