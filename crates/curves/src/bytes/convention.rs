//! Where each format puts a point's numbers and flags, on a field of any size.

use msm_field::words;

use super::format::PointFormat;

/// The one curve on which arkworks and halo2curves write Zcash's flags.
const BLS12_381_P: [u64; 6] = [
    0xb9feffffffffaaab,
    0x1eabfffeb153ffff,
    0x6730d2a0f6b0f624,
    0x64774b84f38512bf,
    0x4b1ba7b6434bacd7,
    0x1a0111ea397fe69a,
];

/// The values of the flag bits.
#[derive(Clone, Copy)]
pub(super) struct Flags {
    pub(super) mask: u8,
    pub(super) positive: u8,
    pub(super) negative: u8,
    /// Without this flag, zero coordinates are infinity.
    pub(super) infinity: Option<u8>,
}

const NO_FLAGS: Flags = Flags { mask: 0, positive: 0, negative: 0, infinity: None };
const SIGN: Flags = Flags { mask: 0x80, positive: 0, negative: 0x80, infinity: None };
const SIGN_AND_INFINITY: Flags = Flags { mask: 0xc0, infinity: Some(0x40), ..SIGN };
/// Each pair is for uncompressed points, and then for compressed ones.
const ZCASH: [Flags; 2] = [
    Flags { mask: 0xe0, positive: 0, negative: 0, infinity: Some(0x40) },
    Flags { mask: 0xe0, positive: 0x80, negative: 0xa0, infinity: Some(0xc0) },
];
const GNARK_TWO_BITS: [Flags; 2] =
    [Flags { mask: 0xc0, ..NO_FLAGS }, Flags { mask: 0xc0, positive: 0x80, negative: 0xc0, infinity: Some(0x40) }];
const SEC1: [Flags; 2] = [
    Flags { mask: 0xff, positive: 4, negative: 4, infinity: Some(0) },
    Flags { mask: 0xff, positive: 2, negative: 3, infinity: Some(0) },
];

/// Which of `y` and `−y` is the negative one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// The greater integer. In an extension, `c1` decides unless it is zero.
    Larger,
    /// The odd integer. In an extension, `c0` decides.
    Odd,
}

/// Where the flags are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FlagPlace {
    /// In the highest byte of the first element if that is big-endian, and otherwise of the last.
    SpareBits,
    ByteBefore,
    ByteAfter,
}

/// A format on one field. A point is a row of *elements* of the prime field.
#[derive(Clone, Copy)]
pub(super) struct Convention {
    pub(super) is_compressed: bool,
    pub(super) is_montgomery: bool,
    pub(super) is_big_endian: bool,
    /// Whether `c1` comes before `c0`.
    pub(super) is_descending: bool,
    /// The zero bytes before each element.
    pub(super) padding: usize,
    /// The bytes of an element after those.
    pub(super) width: usize,
    pub(super) flags: Flags,
    pub(super) flag_place: FlagPlace,
    pub(super) sign: Sign,
}

impl Convention {
    /// For a Weierstrass curve, which `may_have_zero_x` at a finite point.
    pub(super) fn weierstrass(
        format: PointFormat,
        modulus: &[u64],
        degree: usize,
        may_have_zero_x: bool,
    ) -> Option<Self> {
        use PointFormat::*;

        let (plain, bits) = (Self::plain(format, modulus), words::bit_length(modulus));
        let (bytes, spare_bits) = (plain.width, 8 * plain.width - bits);
        let big = |flags: [Flags; 2]| Self {
            is_big_endian: true,
            is_descending: true,
            flags: flags[usize::from(plain.is_compressed)],
            ..plain
        };
        let halo2 = |flags, flag_place| Self { flags, flag_place, sign: Sign::Odd, ..plain };
        Some(match format {
            Montgomery | LittleEndian => plain,
            ArkworksCompressed | ArkworksUncompressed if modulus == BLS12_381_P => big(ZCASH),
            ArkworksCompressed | ArkworksUncompressed => plain.arkworks(bits, SIGN_AND_INFINITY),
            ZcashCompressed | ZcashUncompressed | GnarkCompressed | GnarkUncompressed if spare_bits >= 3 => big(ZCASH),
            GnarkCompressed | GnarkUncompressed if spare_bits == 2 => big(GNARK_TWO_BITS),
            GnarkCompressed | GnarkUncompressed if spare_bits == 0 => {
                Self { is_compressed: false, ..big([NO_FLAGS; 2]) }
            }
            Ethereum => {
                Self { padding: bytes.next_multiple_of(32) - bytes, is_descending: bytes == 32, ..big([NO_FLAGS; 2]) }
            }
            Halo2Compressed if modulus == BLS12_381_P => Self { is_descending: false, ..big(ZCASH) },
            Halo2Compressed if spare_bits == 2 => halo2(SIGN_AND_INFINITY, FlagPlace::SpareBits),
            Halo2Compressed if spare_bits == 1 && !may_have_zero_x => halo2(SIGN, FlagPlace::SpareBits),
            Halo2Compressed if spare_bits == 0 => halo2(SIGN_AND_INFINITY, FlagPlace::ByteBefore),
            Sec1Compressed | Sec1Uncompressed if degree == 1 => {
                Self { width: bits.div_ceil(8), flag_place: FlagPlace::ByteBefore, sign: Sign::Odd, ..big(SEC1) }
            }
            _ => return None,
        })
    }

    /// For a twisted Edwards curve, whose compressed points are `y` and the sign of `x`.
    pub(super) fn edwards(format: PointFormat, modulus: &[u64]) -> Option<Self> {
        let (plain, bits) = (Self::plain(format, modulus), words::bit_length(modulus));
        match format {
            PointFormat::Montgomery | PointFormat::LittleEndian => Some(plain),
            PointFormat::ArkworksCompressed => Some(plain.arkworks(bits, SIGN)),
            PointFormat::ArkworksUncompressed => Some(plain.arkworks(bits, NO_FLAGS)),
            _ => None,
        }
    }

    /// Little-endian limbs without flags.
    fn plain(format: PointFormat, modulus: &[u64]) -> Self {
        use PointFormat::*;

        Self {
            is_compressed: matches!(
                format,
                ArkworksCompressed | ZcashCompressed | GnarkCompressed | Halo2Compressed | Sec1Compressed
            ),
            is_montgomery: format == Montgomery,
            is_big_endian: false,
            is_descending: false,
            padding: 0,
            width: size_of_val(modulus),
            flags: NO_FLAGS,
            flag_place: FlagPlace::SpareBits,
            sign: Sign::Larger,
        }
    }

    /// arkworks writes the fewest bytes that hold an element, and the last element with its flags.
    fn arkworks(self, bits: usize, flags: Flags) -> Self {
        let width = bits.div_ceil(8);
        let has_room = bits + flags.mask.count_ones() as usize <= 8 * width;
        Self { width, flags, flag_place: if has_room { FlagPlace::SpareBits } else { FlagPlace::ByteAfter }, ..self }
    }
}
