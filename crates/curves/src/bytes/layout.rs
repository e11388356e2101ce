//! Points as bytes. Every format is a few numbers in one [`Layout`].

use alloc::vec::Vec;

use super::convention::{Convention, FlagPlace, Flags, Sign};
use super::error::{Error, Reason};
use super::format::PointFormat;
use super::scalars::read_words;
use crate::edwards_map::EdwardsMap;
use crate::field::Field;
use crate::prime::{Prime, is_below, is_zero};

/// Gives the map to the twisted Edwards curve whose coordinates a format holds. Each block of points calls it.
pub type GetEdwards = fn() -> EdwardsMap<Vec<u64>>;

/// What the bytes say of a point beyond its coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It has none.
    Infinity,
    /// Its sign is clear, or the format has no sign.
    Positive,
    /// Its sign is set.
    Negative,
}

/// What a format needs to know of a curve.
#[derive(Clone, Copy)]
pub(crate) struct Plane {
    pub(crate) prime: &'static dyn Prime,
    pub(crate) field: &'static dyn Field,
    /// The `x` that stands for the point `(0, 0)`, if the curve has that.
    pub(crate) origin: Option<&'static [u64]>,
    pub(crate) may_have_zero_x: bool,
}

/// A format on one curve.
///
/// Bytes become points in four steps: [`read`](Self::read) for each, and then [`import`](Self::import), the curve's
/// [`Validator`](crate::validate::Validator) and [`finish`](Self::finish) for a block of them.
#[derive(Clone, Copy)]
pub struct Layout {
    plane: Plane,
    modulus: &'static [u64],
    /// The elements in a coordinate.
    degree: usize,
    convention: Convention,
    edwards: Option<GetEdwards>,
}

impl Layout {
    pub(crate) fn new(format: PointFormat, plane: Plane, edwards: Option<GetEdwards>) -> Result<Self, Error> {
        let modulus = plane.prime.value();
        let degree = plane.field.one().len() / modulus.len();
        let convention = match edwards {
            None => Convention::weierstrass(format, modulus, degree, plane.may_have_zero_x),
            Some(_) => Convention::edwards(format, modulus),
        };
        Ok(Self { plane, modulus, degree, convention: convention.ok_or(Error::Format(format))?, edwards })
    }

    /// The size of a canonical affine point.
    pub fn words(&self) -> usize {
        2 * self.degree * self.modulus.len()
    }

    /// Whether the bytes have only one coordinate, and one bit of the other.
    pub fn is_compressed(&self) -> bool {
        self.convention.is_compressed
    }

    /// The bytes of a point.
    pub fn size(&self) -> usize {
        self.elements() * self.element_size() + usize::from(self.convention.flag_place != FlagPlace::SpareBits)
    }

    /// The most temporary memory that a step takes for each point of its block.
    pub fn working_bytes(&self) -> usize {
        /// The points' worth of coordinates that a change of form holds.
        const COPIES: usize = 8;

        self.edwards.map_or(0, |_| COPIES * 8 * self.words())
    }

    fn elements(&self) -> usize {
        if self.is_compressed() { self.degree } else { 2 * self.degree }
    }

    fn element_size(&self) -> usize {
        self.convention.padding + self.convention.width
    }

    /// Where the bytes of a canonical point's element start.
    fn start(&self, element: usize) -> usize {
        let place = if self.convention.is_descending { element ^ (self.degree - 1) } else { element };
        usize::from(self.convention.flag_place == FlagPlace::ByteBefore) + place * self.element_size()
    }

    fn flag_position(&self) -> usize {
        match self.convention.flag_place {
            FlagPlace::ByteBefore => 0,
            FlagPlace::SpareBits if self.convention.is_big_endian => 0,
            _ => self.size() - 1,
        }
    }

    /// Writes the canonical coordinates that the bytes of a point have.
    pub fn read(&self, bytes: &[u8], out: &mut [u64]) -> Result<Kind, Reason> {
        let Convention { is_montgomery, is_big_endian, padding, width, flag_place, .. } = self.convention;
        let (length, Flags { mask, positive, negative, infinity }) = (self.modulus.len(), self.convention.flags);
        let position = self.flag_position();
        let flags = bytes[position] & if flag_place == FlagPlace::SpareBits { mask } else { u8::MAX };
        let kind = match flags {
            _ if flags == positive => Kind::Positive,
            _ if flags == negative => Kind::Negative,
            _ if Some(flags) == infinity => Kind::Infinity,
            _ => return Err(Reason::Flags),
        };
        let point = &mut out[..self.words()];
        let (given, missing) = point.split_at_mut(self.elements() * length);
        missing.fill(0);
        for element in 0..self.elements() {
            let (start, number) = (self.start(element), &mut given[element * length..][..length]);
            let (zeros, digits) = bytes[start..][..padding + width].split_at(padding);
            if zeros.iter().any(|&byte| byte != 0) {
                return Err(Reason::Padding);
            }
            read_number(digits, is_big_endian, number);
            if (start..start + width).contains(&position) {
                number[(width - 1) / 8] ^= u64::from(flags) << (8 * ((width - 1) % 8));
            }
            if !is_below(number, self.modulus) {
                return Err(if kind == Kind::Infinity { Reason::Flags } else { Reason::Range });
            }
            if !is_montgomery {
                self.plane.prime.make_montgomery(number);
            }
        }
        match (kind, is_zero(given), infinity) {
            _ if self.edwards.is_some() => self.edwards_kind(point, kind),
            (Kind::Infinity, false, _) | (Kind::Negative, true, None) => Err(Reason::Flags),
            (Kind::Positive, true, None) => Ok(Kind::Infinity),
            _ => Ok(kind),
        }
    }

    /// Off the lines `x = 0` and `y = ±1`, a point is on the Edwards curve exactly if its image is on the Weierstrass
    /// one. On them, only the two points where they cross are.
    fn edwards_kind(&self, point: &mut [u64], kind: Kind) -> Result<Kind, Reason> {
        let (one, (x, y)) = (self.plane.field.one(), point.split_at_mut(self.words() / 2));
        if self.is_compressed() {
            // The first coordinate of the image does not depend on `x`, and the validator replaces the second.
            y.copy_from_slice(x);
            x.copy_from_slice(one);
        }
        self.negate(y);
        let is_minus_one = y == one;
        self.negate(y);
        match (y == one, kind) {
            (is_one, _) if !self.is_compressed() && is_zero(x) != (is_one || is_minus_one) => Err(Reason::NotOnCurve),
            (true, Kind::Negative) => Err(Reason::Flags),
            (true, _) => Ok(Kind::Infinity),
            (false, _) => Ok(kind),
        }
    }

    /// Takes `count` points that have been [`read`](Self::read), `stride` words apart, to the Weierstrass curve.
    pub fn import(&self, points: &mut [u64], count: usize, stride: usize) {
        if let Some(map) = self.edwards {
            map().to_weierstrass(self.plane.field, None, points, count, stride);
        }
    }

    /// Completes packed points that have been checked, and returns the first that is bad. A decompressed one gets the
    /// sign that its flags name.
    pub fn finish(&self, points: &mut [u64], kinds: &[Kind]) -> Result<(), (usize, Reason)> {
        let (words, Plane { field, origin, .. }) = (self.words(), self.plane);
        if let Some(origin) = origin {
            let finite = points.chunks_mut(words).zip(kinds).filter(|&(_, &kind)| kind != Kind::Infinity);
            for (point, _) in finite.filter(|(point, _)| is_zero(point)) {
                point[..origin.len()].copy_from_slice(origin);
            }
        }
        if !self.is_compressed() {
            return Ok(());
        }
        let mut images = self.edwards.map(|_| points.to_vec());
        let outcome = self
            .edwards
            .zip(images.as_mut())
            .map_or(Ok(()), |(map, images)| map().to_edwards(field, origin, images, points.len() / words, words));
        for (place, point) in points.chunks_mut(words).enumerate().take(outcome.err().unwrap_or(usize::MAX)) {
            let y = &mut point[words / 2..];
            let signed = images.as_ref().map_or(&*y, |images| &images[place * words..][..words / 2]);
            let is_wrong = self.is_negative(signed) != (kinds[place] == Kind::Negative);
            let is_ambiguous = self.convention.sign == Sign::Odd && is_zero(&y[..self.modulus.len()]);
            if if is_zero(y) { is_wrong } else { is_ambiguous } {
                return Err((place, Reason::Flags));
            }
            if is_wrong {
                self.negate(y);
            }
        }
        outcome.map_err(|place| (place, Reason::NotOnCurve))
    }

    fn negate(&self, coordinate: &mut [u64]) {
        coordinate.chunks_mut(self.modulus.len()).for_each(|number| self.plane.prime.negate(number));
    }

    fn is_negative(&self, coordinate: &[u64]) -> bool {
        let (prime, mut numbers) = (self.plane.prime, coordinate.chunks(self.modulus.len()));
        match self.convention.sign {
            Sign::Larger => numbers.rfind(|number| !is_zero(number)).is_some_and(|top| prime.is_larger(top)),
            Sign::Odd => numbers.next().is_some_and(|lowest| prime.is_odd(lowest)),
        }
    }

    /// Writes packed canonical points, and spoils them.
    ///
    /// # Errors
    ///
    /// In twisted Edwards coordinates, those of [`EdwardsMap::to_edwards`].
    pub fn write(&self, points: &mut [u64], out: &mut [u8]) -> Result<(), usize> {
        let (words, Plane { field, origin, .. }) = (self.words(), self.plane);
        if let Some(map) = self.edwards {
            map().to_edwards(field, origin, points, points.len() / words, words)?;
        }
        for (point, out) in points.chunks_mut(words).zip(out.chunks_mut(self.size())) {
            if self.edwards.is_some() && self.is_compressed() {
                point.rotate_left(words / 2);
            }
            let flags = match self.convention.flags {
                Flags { infinity, .. } if is_zero(point) => infinity.unwrap_or(0),
                Flags { positive, negative, .. } if positive != negative && self.is_negative(&point[words / 2..]) => {
                    negative
                }
                Flags { positive, .. } => positive,
            };
            if self.edwards.is_none() && origin.is_some_and(|origin| point.strip_prefix(origin).is_some_and(is_zero)) {
                point.fill(0);
            }
            self.write_coordinates(point, out);
            out[self.flag_position()] |= flags;
        }
        Ok(())
    }

    fn write_coordinates(&self, point: &mut [u64], out: &mut [u8]) {
        let Convention { is_montgomery, is_big_endian, padding, width, .. } = self.convention;
        out.fill(0);
        for (element, number) in point.chunks_mut(self.modulus.len()).take(self.elements()).enumerate() {
            if !is_montgomery {
                self.plane.prime.make_integer(number);
            }
            number.iter_mut().for_each(|word| *word = word.to_le());
            let digits = &mut out[self.start(element) + padding..][..width];
            digits.copy_from_slice(&bytemuck::cast_slice(number)[..width]);
            if is_big_endian {
                digits.reverse();
            }
        }
    }
}

/// Reads an integer of at most as many bytes as `out` has.
#[inline(always)]
fn read_number(bytes: &[u8], is_big_endian: bool, out: &mut [u64]) {
    if bytes.len() == size_of_val(out) {
        return read_words(bytes, is_big_endian, out);
    }
    out.fill(0);
    let digits = &mut bytemuck::cast_slice_mut(out)[..bytes.len()];
    digits.copy_from_slice(bytes);
    if is_big_endian {
        digits.reverse();
    }
    out.iter_mut().for_each(|word| *word = u64::from_le(*word));
}
