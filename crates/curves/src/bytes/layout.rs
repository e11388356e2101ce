//! One point as bytes. Every format is a few numbers in one [`Layout`].

use msm_field::words;

use super::error::{Error, Reason};
use super::format::PointFormat;
use super::scalars::read_words;
use crate::prime::{Prime, is_below, is_zero};

/// The one curve on which arkworks writes Zcash's form.
const BLS12_381_P: [u64; 6] = [
    0xb9feffffffffaaab,
    0x1eabfffeb153ffff,
    0x6730d2a0f6b0f624,
    0x64774b84f38512bf,
    0x4b1ba7b6434bacd7,
    0x1a0111ea397fe69a,
];

/// The values of the flag bits. A finite point has `larger` if its `y` is greater than `−y`.
#[derive(Clone, Copy)]
struct Flags {
    mask: u8,
    smaller: u8,
    larger: u8,
    /// Without this flag, zero coordinates are infinity.
    infinity: Option<u8>,
}

const NO_FLAGS: Flags = Flags { mask: 0, smaller: 0, larger: 0, infinity: None };
const ARKWORKS: Flags = Flags { mask: 0xc0, smaller: 0, larger: 0x80, infinity: Some(0x40) };
const ZCASH_COMPRESSED: Flags = Flags { mask: 0xe0, smaller: 0x80, larger: 0xa0, infinity: Some(0xc0) };
const ZCASH_UNCOMPRESSED: Flags = Flags { mask: 0xe0, smaller: 0, larger: 0, infinity: Some(0x40) };
const TWO_BITS_COMPRESSED: Flags = Flags { mask: 0xc0, smaller: 0x80, larger: 0xc0, infinity: Some(0x40) };
const TWO_BITS_UNCOMPRESSED: Flags = Flags { mask: 0xc0, ..NO_FLAGS };

/// What the bytes say of a point beyond its coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It has none.
    Infinity,
    /// Its `y` is at most `−y`, or the format does not say.
    Smaller,
    /// Its `y` is greater than `−y`.
    Larger,
}

/// A format on one curve. A point is a row of *elements* of the prime field.
#[derive(Clone, Copy)]
pub struct Layout {
    prime: &'static dyn Prime,
    modulus: &'static [u64],
    /// The elements in a coordinate.
    degree: usize,
    /// The `x` that stands for the point `(0, 0)`, if the curve has that.
    origin: Option<&'static [u64]>,
    is_compressed: bool,
    is_montgomery: bool,
    /// Big-endian points have their flags in the first byte, and little-endian ones in the last.
    is_big_endian: bool,
    /// Whether `c1` comes before `c0`.
    is_descending: bool,
    /// The zero bytes before each element.
    padding: usize,
    flags: Flags,
    /// Whether the flags have a byte of their own.
    has_flag_byte: bool,
}

impl Layout {
    pub(crate) fn new(
        format: PointFormat,
        prime: &'static dyn Prime,
        degree: usize,
        origin: Option<&'static [u64]>,
    ) -> Result<Self, Error> {
        use PointFormat::*;

        let modulus = prime.value();
        let (bytes, spare_bits) = (8 * modulus.len(), 64 * modulus.len() - words::bit_length(modulus));
        let is_compressed = matches!(format, ArkworksCompressed | ZcashCompressed | GnarkCompressed);
        let little = Self {
            prime,
            modulus,
            degree,
            origin,
            is_compressed,
            is_montgomery: format == Montgomery,
            is_big_endian: false,
            is_descending: false,
            padding: 0,
            flags: NO_FLAGS,
            has_flag_byte: false,
        };
        let big = |flags: [Flags; 2]| Self {
            is_big_endian: true,
            is_descending: true,
            flags: flags[usize::from(is_compressed)],
            ..little
        };
        let zcash = big([ZCASH_UNCOMPRESSED, ZCASH_COMPRESSED]);
        Ok(match format {
            Montgomery => little,
            ArkworksCompressed | ArkworksUncompressed if modulus == BLS12_381_P => zcash,
            // With a whole byte to spare, arkworks writes fewer bytes than the limbs have.
            ArkworksCompressed | ArkworksUncompressed if spare_bits < 8 => {
                Self { flags: ARKWORKS, has_flag_byte: spare_bits < 2, ..little }
            }
            ZcashCompressed | ZcashUncompressed | GnarkCompressed | GnarkUncompressed if spare_bits >= 3 => zcash,
            GnarkCompressed | GnarkUncompressed if spare_bits == 2 => big([TWO_BITS_UNCOMPRESSED, TWO_BITS_COMPRESSED]),
            Ethereum => {
                Self { padding: bytes.next_multiple_of(32) - bytes, is_descending: bytes == 32, ..big([NO_FLAGS; 2]) }
            }
            _ => return Err(Error::Format(format)),
        })
    }

    /// The size of a canonical affine point.
    pub fn words(&self) -> usize {
        2 * self.degree * self.modulus.len()
    }

    /// Whether the bytes have only `x` and one bit of `y`.
    pub fn is_compressed(&self) -> bool {
        self.is_compressed
    }

    /// The bytes of a point.
    pub fn size(&self) -> usize {
        self.elements() * self.element_size() + usize::from(self.has_flag_byte)
    }

    fn elements(&self) -> usize {
        if self.is_compressed { self.degree } else { 2 * self.degree }
    }

    fn element_size(&self) -> usize {
        self.padding + 8 * self.modulus.len()
    }

    /// The place in the bytes of a canonical point's element.
    fn place(&self, element: usize) -> usize {
        if self.is_descending { element ^ (self.degree - 1) } else { element }
    }

    fn flag_position(&self) -> usize {
        if self.is_big_endian { 0 } else { self.size() - 1 }
    }

    /// Writes the canonical coordinates of a point, for [`finish`](Self::finish). A compressed one gets a zero `y`.
    pub fn read(&self, bytes: &[u8], out: &mut [u64]) -> Result<Kind, Reason> {
        let (length, Flags { mask, smaller, larger, infinity }) = (self.modulus.len(), self.flags);
        let flags = bytes[self.flag_position()] & if self.has_flag_byte { u8::MAX } else { mask };
        let kind = match flags {
            _ if flags == smaller => Kind::Smaller,
            _ if flags == larger => Kind::Larger,
            _ if Some(flags) == infinity => Kind::Infinity,
            _ => return Err(Reason::Flags),
        };
        let (given, missing) = out[..self.words()].split_at_mut(self.elements() * length);
        missing.fill(0);
        let flagged = if self.is_big_endian { 0 } else { self.elements() - 1 + usize::from(self.has_flag_byte) };
        for element in 0..self.elements() {
            let (place, number) = (self.place(element), &mut given[element * length..][..length]);
            let (padding, digits) = bytes[place * self.element_size()..].split_at(self.padding);
            if padding.iter().any(|&byte| byte != 0) {
                return Err(Reason::Padding);
            }
            read_words(digits, self.is_big_endian, number);
            if place == flagged {
                number[length - 1] ^= u64::from(flags) << 56;
            }
            if !is_below(number, self.modulus) {
                return Err(if kind == Kind::Infinity { Reason::Flags } else { Reason::Range });
            }
            if !self.is_montgomery {
                self.prime.make_montgomery(number);
            }
        }
        match (kind, is_zero(given)) {
            (Kind::Infinity, false) => Err(Reason::Flags),
            (Kind::Smaller | Kind::Larger, true) if infinity.is_none() => Ok(Kind::Infinity),
            _ => Ok(kind),
        }
    }

    /// Completes a point that has been checked. If it has been decompressed, its `y` becomes the one that its flags name.
    pub fn finish(&self, point: &mut [u64], kind: Kind) -> Result<(), Reason> {
        if let Some(origin) = self.origin.filter(|_| kind != Kind::Infinity && is_zero(point)) {
            point[..origin.len()].copy_from_slice(origin);
        }
        let y = &mut point[self.words() / 2..];
        if self.is_compressed && self.is_larger(y) != (kind == Kind::Larger) {
            if is_zero(y) {
                return Err(Reason::Flags);
            }
            y.chunks_mut(self.modulus.len()).for_each(|number| self.prime.negate(number));
        }
        Ok(())
    }

    fn is_larger(&self, y: &[u64]) -> bool {
        y.chunks(self.modulus.len()).rfind(|number| !is_zero(number)).is_some_and(|top| self.prime.is_larger(top))
    }

    /// Writes a canonical point, and spoils it.
    pub fn write(&self, point: &mut [u64], out: &mut [u8]) {
        let flags = match self.flags {
            Flags { infinity, .. } if is_zero(point) => infinity.unwrap_or(0),
            Flags { smaller, larger, .. } if smaller != larger && self.is_larger(&point[self.words() / 2..]) => larger,
            Flags { smaller, .. } => smaller,
        };
        if self.origin.is_some_and(|origin| point.strip_prefix(origin).is_some_and(is_zero)) {
            point.fill(0);
        }
        out.fill(0);
        for (element, number) in point.chunks_mut(self.modulus.len()).take(self.elements()).enumerate() {
            if !self.is_montgomery {
                self.prime.make_integer(number);
            }
            let digits = &mut out[self.place(element) * self.element_size()..][self.padding..self.element_size()];
            digits.as_chunks_mut().0.iter_mut().zip(&*number).for_each(|(out, word)| *out = word.to_le_bytes());
            if self.is_big_endian {
                digits.reverse();
            }
        }
        out[self.flag_position()] |= flags;
    }
}
