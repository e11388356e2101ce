//! The groups on short Weierstrass curves, which are the engine's.

use msm_curves::bytes::{GetEdwards, Layout, PointFormat};
use msm_curves::{Curve, is_zero};
use msm_engine::{Emit, EncodedPoints, EncodedScalars as Scalars, Error, Table, filled, normalize};

use super::interface::{Addend, Group, Jobs, Points, Prepared, Stream};
use crate::settings::{METHODS, Settings};
use crate::status::{Result, unsupported};
use crate::types::{msm_point_format as Format, msm_prepared_info};

/// Points that share one inversion on their way to bytes.
const BATCH: usize = 512;

pub(crate) struct Weierstrass {
    pub(crate) curve: &'static Curve,
    /// The map of the Edwards formats.
    pub(crate) edwards: Option<GetEdwards>,
}

impl Weierstrass {
    pub(crate) fn layout(&self, format: Format) -> Result<Layout> {
        let plain = |format| self.curve.layout(format).ok();
        let edwards = |format| self.curve.edwards_layout(format, self.edwards?).ok();
        let layout = match format {
            Format::MSM_POINTS_MONTGOMERY => plain(PointFormat::Montgomery),
            Format::MSM_POINTS_ARKWORKS_COMPRESSED => plain(PointFormat::ArkworksCompressed),
            Format::MSM_POINTS_ARKWORKS_UNCOMPRESSED => plain(PointFormat::ArkworksUncompressed),
            Format::MSM_POINTS_ZCASH_COMPRESSED => plain(PointFormat::ZcashCompressed),
            Format::MSM_POINTS_ZCASH_UNCOMPRESSED => plain(PointFormat::ZcashUncompressed),
            Format::MSM_POINTS_GNARK_COMPRESSED => plain(PointFormat::GnarkCompressed),
            Format::MSM_POINTS_GNARK_UNCOMPRESSED => plain(PointFormat::GnarkUncompressed),
            Format::MSM_POINTS_ETHEREUM => plain(PointFormat::Ethereum),
            Format::MSM_POINTS_ECGFP5 => None,
            Format::MSM_POINTS_EDWARDS_MONTGOMERY => edwards(PointFormat::Montgomery),
            Format::MSM_POINTS_EDWARDS_UNCOMPRESSED => edwards(PointFormat::ArkworksUncompressed),
            Format::MSM_POINTS_EDWARDS_COMPRESSED => edwards(PointFormat::ArkworksCompressed),
            Format::MSM_POINTS_LITTLE_ENDIAN => plain(PointFormat::LittleEndian),
            Format::MSM_POINTS_HALO2_COMPRESSED => plain(PointFormat::Halo2Compressed),
            Format::MSM_POINTS_SEC1_COMPRESSED => plain(PointFormat::Sec1Compressed),
            Format::MSM_POINTS_SEC1_UNCOMPRESSED => plain(PointFormat::Sec1Uncompressed),
        };
        layout.ok_or_else(|| unsupported(format))
    }

    /// The points as the engine takes them.
    pub(crate) fn encoded<'a>(&self, Points { items, format, checks }: Points<'a>) -> Result<EncodedPoints<'a>> {
        EncodedPoints::with_layout(self.curve, self.layout(format)?, checks, |_| Ok(items))
    }

    /// Checks the points, and returns their packed canonical affine forms.
    pub(crate) fn decode(&self, points: Points<'_>, settings: Settings<'_>) -> Result<Vec<u64>> {
        let mut all = filled(points.items.count().saturating_mul(2 * self.words()), 0)?;
        settings.options().decode(self.encoded(points)?, &mut all, &|share, block| {
            share.copy_from_slice(block);
            Ok(())
        })?;
        Ok(all)
    }

    /// The bytes of packed canonical affine points, which it spoils.
    pub(crate) fn encode(&self, affine: &mut [u64], format: Format) -> Result<Vec<u8>> {
        let layout = self.layout(format)?;
        let mut bytes = filled(affine.len() / layout.words() * layout.size(), 0)?;
        let mut batches = affine.chunks_mut(BATCH * layout.words()).zip(bytes.chunks_mut(BATCH * layout.size()));
        batches.try_for_each(|(points, out)| write(&layout, points, out))?;
        Ok(bytes)
    }

    /// The bytes of one Jacobian point.
    fn encode_sum(&self, sum: &[u64], format: Format) -> Result<Vec<u8>> {
        self.encode(&mut normalize(self.curve, sum), format)
    }

    /// The bytes of the `count` sums that `compute` emits.
    fn encode_sums(
        &self,
        count: usize,
        format: Format,
        compute: impl FnOnce(Emit<'_>) -> std::result::Result<(), Error>,
    ) -> Result<Vec<u8>> {
        let words = self.words();
        let mut sums = filled(count.saturating_mul(3 * words), 0)?;
        compute(&mut |number, sum| {
            sums[number * 3 * words..][..3 * words].copy_from_slice(sum);
            Ok(())
        })?;
        for first in (0..count).step_by(BATCH) {
            let affine = normalize(self.curve, &sums[first * 3 * words..count.min(first + BATCH) * 3 * words]);
            sums[first * 2 * words..][..affine.len()].copy_from_slice(&affine);
        }
        self.encode(&mut sums[..count * 2 * words], format)
    }

    /// Adds each of the affine `others` to its point, or else the point itself.
    fn add(&self, all: &mut [u64], others: Option<&[u64]>) {
        let (one, words) = (self.curve.field().one(), self.words());
        let jacobian = |points: &[u64]| {
            let mut out = vec![0; points.len() / 2 * 3];
            for (point, out) in points.chunks(2 * words).zip(out.chunks_mut(3 * words)) {
                if !is_zero(point) {
                    out[..2 * words].copy_from_slice(point);
                    out[2 * words..].copy_from_slice(one);
                }
            }
            out
        };
        for (start, batch) in (0..).step_by(BATCH * 2 * words).zip(all.chunks_mut(BATCH * 2 * words)) {
            let mut sums = jacobian(batch);
            let addends = jacobian(others.map_or(batch, |others| &others[start..][..batch.len()]));
            for (sum, addend) in sums.chunks_mut(3 * words).zip(addends.chunks(3 * words)) {
                self.curve.results().add(sum, addend);
            }
            batch.copy_from_slice(&normalize(self.curve, &sums));
        }
    }

    /// The words in a coordinate.
    fn words(&self) -> usize {
        self.curve.field().one().len()
    }
}

pub(crate) fn write(layout: &Layout, points: &mut [u64], out: &mut [u8]) -> std::result::Result<(), Error> {
    layout.write(points, out).map_err(|_| Error::NoEdwardsCoordinates)
}

impl Group for Weierstrass {
    fn point_size(&self, format: Format) -> Result<usize> {
        Ok(self.layout(format)?.size())
    }

    fn scalar_size(&self) -> usize {
        size_of_val(self.curve.order().prime().value())
    }

    fn check(&self, points: Points<'_>, settings: Settings<'_>) -> Result<()> {
        Ok(settings.options().decode::<u8>(self.encoded(points)?, &mut [], &|_, _| Ok(()))?)
    }

    fn map(
        &self,
        points: Points<'_>,
        addend: Addend<Points<'_>>,
        out: Format,
        settings: Settings<'_>,
    ) -> Result<Vec<u8>> {
        let b = match addend {
            Addend::None => {
                let layout = self.layout(out)?;
                let mut bytes = filled(points.items.count().saturating_mul(layout.size()), 0)?;
                let store = |share: &mut [u8], block: &mut [u64]| write(&layout, block, share);
                settings.options().decode(self.encoded(points)?, &mut bytes, &store)?;
                return Ok(bytes);
            }
            Addend::Itself => None,
            Addend::Other(b) => Some(b),
        };
        let mut all = self.decode(points, settings)?;
        let others = b.map(|b| self.decode(b, settings)).transpose().map_err(|failure| failure.within("b"))?;
        self.add(&mut all, others.as_deref());
        self.encode(&mut all, out)
    }

    fn sum(&self, points: Points<'_>, scalars: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let points = self.encoded(points)?;
        self.encode_sum(&settings.run(|options| options.sum_encoded(points, scalars))?, out)
    }

    fn sum_each(&self, points: Points<'_>, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        let (points, each) = (self.encoded(points)?, jobs.iter().copied().map(Ok));
        self.encode_sums(jobs.len(), out, |emit| settings.run(|options| options.sum_each_encoded(points, each, emit)))
    }

    fn stream(&'static self, settings: Settings<'static>) -> Result<Box<dyn Stream>> {
        let (stream, total) = (settings.options().stream(self.curve)?, vec![0; 3 * self.words()]);
        Ok(Box::new(Pieces { group: self, settings, stream, total }))
    }

    fn prepare(
        &'static self,
        points: Points<'_>,
        budget: Option<usize>,
        settings: Settings<'_>,
    ) -> Result<Box<dyn Prepared>> {
        let degree = self.words() / self.curve.prime().value().len();
        let budget = budget.unwrap_or_else(|| Table::default_budget(points.items.count(), self.words(), degree));
        Ok(Box::new(Stored { group: self, table: settings.options().table_encoded(self.encoded(points)?, budget)? }))
    }
}

struct Stored {
    group: &'static Weierstrass,
    table: Table,
}

impl Prepared for Stored {
    fn info(&self) -> msm_prepared_info {
        let table = &self.table;
        let (method, _) = METHODS.into_iter().find(|&(_, method)| method == table.method()).expect("each has a name");
        msm_prepared_info { count: table.count(), bytes: table.bytes(), copies: table.copies(), method }
    }

    fn sum(&self, first: usize, scalars: Scalars<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        self.group.encode_sum(&settings.run(|options| options.sum_stored_encoded(&self.table, first, scalars))?, out)
    }

    fn sum_each(&self, jobs: &Jobs<'_>, out: Format, settings: Settings<'_>) -> Result<Vec<u8>> {
        self.group.encode_sums(jobs.len(), out, |emit| {
            settings.run(|options| options.sum_stored_each_encoded(&self.table, jobs.iter().copied().map(Ok), emit))
        })
    }
}

struct Pieces {
    group: &'static Weierstrass,
    settings: Settings<'static>,
    stream: msm_engine::Stream<'static>,
    /// A Jacobian sum that has left the stream, but that its format could not hold.
    total: Vec<u64>,
}

impl Stream for Pieces {
    fn push(&mut self, points: Points<'_>, scalars: Scalars<'_>) -> Result<()> {
        Ok(self.stream.push_encoded(self.group.encoded(points)?, scalars)?)
    }

    fn finish(&mut self, out: Format) -> Result<Vec<u8>> {
        let full = std::mem::replace(&mut self.stream, self.settings.options().stream(self.group.curve)?);
        self.group.curve.results().add(&mut self.total, &full.finish()?);
        self.group.encode_sum(&self.total, out).inspect(|_| self.total.fill(0))
    }
}
