//! How the engine reads the caller's points and scalars.

use core::ops::Range;

use msm_curves::bytes::Items;
use msm_curves::is_zero;

/// Affine points in any memory.
pub trait Points: Sync {
    /// The number of points.
    fn count(&self) -> usize;

    /// Writes the point `start + pick` for each pick, `stride` words apart: its canonical `x` and `y`, or zeros for
    /// infinity. On a curve with `b = 0`, see [`Curve::origin`](msm_curves::Curve::origin).
    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize);

    /// Whether all are known to be in the subgroup.
    fn are_in_subgroup(&self) -> bool {
        false
    }

    /// The memory that they hold for this call, and what each thread needs to read 128 of them.
    fn working_bytes(&self) -> [usize; 2] {
        [0; 2]
    }
}

/// Scalars in any memory.
pub trait Scalars: Sync {
    /// The number of scalars.
    fn count(&self) -> usize;

    /// Whether they are in Montgomery form, and below the order. Otherwise they are integers, which count modulo it.
    fn are_montgomery(&self) -> bool;

    /// Fills `out` with the scalars in `range`, each in as many words as the order has.
    fn read(&self, range: Range<usize>, out: &mut [u64]);
}

impl<T: Points + ?Sized> Points for &T {
    fn count(&self) -> usize {
        (**self).count()
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        (**self).read(start, picks, out, stride);
    }

    fn are_in_subgroup(&self) -> bool {
        (**self).are_in_subgroup()
    }

    fn working_bytes(&self) -> [usize; 2] {
        (**self).working_bytes()
    }
}

/// Canonical affine points, one after another.
#[derive(Clone, Copy, Debug)]
pub struct PackedPoints<'a> {
    /// The points.
    pub words: &'a [u64],
    /// The length of one.
    pub point_words: usize,
}

impl Points for PackedPoints<'_> {
    fn count(&self) -> usize {
        self.words.len() / self.point_words
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        let words = self.point_words;
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            out[..words].copy_from_slice(&self.words[(start + usize::from(pick)) * words..][..words]);
        }
    }
}

/// Points in another library's structs, whose fields may lie in any order and with padding between them.
#[derive(Clone, Copy, Debug)]
pub struct Structs<'a> {
    /// The canonical `x` of each, in this CPU's byte order.
    pub x: Items<'a>,
    /// The `y` of each.
    pub y: Items<'a>,
    /// A flag for each that is not zero at infinity. Without flags, zero coordinates are infinity.
    pub infinity: Option<Items<'a>>,
    /// The curve's [`origin`](msm_curves::Curve::origin).
    pub origin: Option<&'a [u64]>,
}

impl Points for Structs<'_> {
    fn count(&self) -> usize {
        self.x.count()
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        let size = self.x.size();
        for (&pick, out) in picks.iter().zip(out.chunks_mut(stride)) {
            let (index, point) = (start + usize::from(pick), &mut out[..2 * size / 8]);
            let (x, y) = bytemuck::cast_slice_mut(point).split_at_mut(size);
            x.copy_from_slice(self.x.get(index));
            y.copy_from_slice(self.y.get(index));
            match (self.infinity.map(|flags| flags.get(index).iter().any(|&byte| byte != 0)), self.origin) {
                (Some(true), _) => point.fill(0),
                (Some(false), Some(origin)) if is_zero(point) => point[..origin.len()].copy_from_slice(origin),
                _ => {}
            }
        }
    }
}

/// Scalars as words, one after another.
#[derive(Clone, Copy, Debug)]
pub struct PackedScalars<'a> {
    /// The scalars.
    pub words: &'a [u64],
    /// The length of one, which is that of the order.
    pub scalar_words: usize,
    /// See [`Scalars::are_montgomery`].
    pub is_montgomery: bool,
}

impl Scalars for PackedScalars<'_> {
    fn count(&self) -> usize {
        self.words.len() / self.scalar_words
    }

    fn are_montgomery(&self) -> bool {
        self.is_montgomery
    }

    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        out.copy_from_slice(&self.words[range.start * self.scalar_words..range.end * self.scalar_words]);
    }
}

/// The points of one block, which is the unit in which input is read and shared out.
pub(crate) const BLOCK_POINTS: usize = 128;

/// Writes all the points of `range`, packed.
pub(crate) fn read_all(points: &dyn Points, range: Range<usize>, out: &mut [u64], point_words: usize) {
    let all: [u8; BLOCK_POINTS] = core::array::from_fn(|pick| pick as u8);
    for (block, out) in blocks(range).zip(out.chunks_mut(BLOCK_POINTS * point_words)) {
        points.read(block.start, &all[..block.len()], out, point_words);
    }
}

pub(crate) fn blocks(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(BLOCK_POINTS).map(move |start| start..range.end.min(start + BLOCK_POINTS))
}

/// The input of one sum: a scalar for each of the points from `first` on.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) points: &'a dyn Points,
    pub(crate) first: usize,
    pub(crate) scalars: &'a dyn Scalars,
}

impl Job<'_> {
    pub(crate) fn count(&self) -> usize {
        self.scalars.count()
    }
}

/// Jobs laid end to end.
#[derive(Clone, Copy)]
pub(crate) struct Jobs<'a>(pub(crate) &'a [Job<'a>]);

impl<'a> Jobs<'a> {
    pub(crate) fn count(self) -> usize {
        self.0.iter().map(Job::count).fold(0, usize::saturating_add)
    }

    /// Each job that `range` meets, with its number and its own part of the range.
    pub(crate) fn within(self, range: Range<usize>) -> impl Iterator<Item = (usize, Job<'a>, Range<usize>)> {
        let mut start = 0;
        self.0.iter().enumerate().filter_map(move |(number, &job)| {
            let own = range.start.saturating_sub(start)..range.end.saturating_sub(start).min(job.count());
            start += job.count();
            (!own.is_empty()).then_some((number, job, own))
        })
    }
}
