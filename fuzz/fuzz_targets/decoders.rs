//! Points in each format, spoilt at will. Bytes must be accepted just if they are the encoding of a point that
//! arkworks finds valid, and an error must name the first that is not.
#![no_main]

mod support;

use arbitrary::Arbitrary;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field, PrimeField, Zero};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize, Compress, Validate};
use msm_ffi::*;
use support::*;

#[derive(Arbitrary, Debug)]
struct Case {
    group: u8,
    format: u8,
    backend: u8,
    skips_subgroup: bool,
    /// Good points come first, so that the others meet each lane.
    leading: u8,
    items: Vec<Item>,
}

#[derive(Arbitrary, Debug)]
enum Item {
    /// A multiple of the generator, with bits flipped in some of its bytes.
    Member(i8, Vec<(u8, u8)>),
    /// The point of the curve that has this small `x`, if any does.
    OnCurve(i8, bool),
    /// `r` times that, whose order divides the cofactor, plus a multiple of the generator.
    Torsion(i8, i8),
    Bytes(Vec<u8>),
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let (group, format) = (pick(&CURVES, case.group), Format(pick(&Format::ALL, case.format)));
    if let Some(size) = point_size(group, format.0) {
        on_group!(group, check(&case, group, format, size));
    }
});

fn check<P: SWCurveConfig>(case: &Case, group: u8, format: Format, size: usize) {
    let multiple = |factor: i8| P::GENERATOR.mul_bigint([factor.unsigned_abs().into()]).into_affine();
    let member = |factor: i8| if factor < 0 { -multiple(factor) } else { multiple(factor) };
    let bytes_of = |item: &Item| match item {
        Item::Member(factor, flips) => {
            let mut bytes = format.encode(member(*factor));
            flips.iter().for_each(|&(place, bits)| bytes[usize::from(place) % size] ^= bits);
            bytes
        }
        &Item::OnCurve(x, larger) => format.encode(on_curve::<P>(x, larger)),
        &Item::Torsion(x, factor) => format.encode((times_order(on_curve(x, false)) + member(factor)).into_affine()),
        Item::Bytes(bytes) => bytes.iter().copied().chain(std::iter::repeat(0)).take(size).collect(),
    };
    let (leading, items) =
        (usize::from(case.leading % 20), case.items.iter().take(4).map(bytes_of).collect::<Vec<_>>());
    let decode = |(index, bytes): (usize, &Vec<u8>)| {
        let is_valid = |&point: &Affine<P>| case.skips_subgroup || times_order(point).is_zero();
        format.decode(bytes).filter(is_valid).map(montgomery).ok_or(leading + index)
    };
    let expected = items.iter().enumerate().map(decode).collect::<Result<Vec<_>, _>>();
    let expected = expected.map(|points| [montgomery(P::GENERATOR).repeat(leading), points.concat()].concat());

    let (input, count) =
        ([format.encode(P::GENERATOR).repeat(leading), items.concat()].concat(), leading + items.len());
    let convert = |input: &[u8], [from, to]: [u8; 2], checks: u8| {
        let points =
            msm_points { data: input.as_ptr().cast(), count, stride: 0, format: raw(from), checks: raw(checks) };
        // SAFETY: the input has `count` points.
        watch(count * point_size(group, to).unwrap(), to, |out, error| unsafe {
            msm_points_convert(raw(group), points, out, &options(case.backend % 5), error)
        })
    };
    let found = convert(&input, [format.0, Format::MONTGOMERY], case.skips_subgroup.into());
    assert_eq!(found.map_err(|(_, index)| index), expected);
    if let Ok(limbs) = expected {
        let written = convert(&limbs, [Format::MONTGOMERY, format.0], msm_checks::MSM_CHECK_TRUSTED as u8).unwrap();
        assert!(written.chunks(size).zip(input.chunks(size)).all(|(written, read)| format.is_same(written, read)));
    }
}

/// A `msm_point_format`, written from the other libraries' descriptions.
#[derive(Clone, Copy)]
struct Format(u8);

impl Format {
    /// Those of Weierstrass points.
    const ALL: [u8; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 13, 14, 15, 16];
    const MONTGOMERY: u8 = 1;
    const ARKWORKS_UNCOMPRESSED: u8 = 3;
    const ETHEREUM: u8 = 8;
    const LITTLE_ENDIAN: u8 = 13;
    const HALO2: u8 = 14;

    fn is_compressed(self, bits: u32) -> bool {
        matches!(self.0, 2 | 4 | Self::HALO2 | 15) || self.0 == 6 && bits != 256
    }

    fn is_little_endian(self, bits: u32) -> bool {
        matches!(self.0, Self::MONTGOMERY | Self::LITTLE_ENDIAN) || self.0 == Self::HALO2 && bits <= 256
    }

    /// Whether `c1` comes first.
    fn is_descending(self, bits: u32) -> bool {
        matches!(self.0, 4..=7) || self.0 == Self::ETHEREUM && bits <= 256
    }

    /// Whether the flags have a byte of their own, in front.
    fn has_tag(self, bits: u32) -> bool {
        matches!(self.0, 15 | 16) || self.0 == Self::HALO2 && bits == 256
    }

    fn arkworks_mode(self) -> Option<Compress> {
        matches!(self.0, 2 | 3).then_some(if self.0 == 2 { Compress::Yes } else { Compress::No })
    }

    /// The flags of infinity, of a point whose sign is clear, and of one whose sign is set.
    fn flags(self, bits: u32) -> [u8; 3] {
        match (self.0, bits) {
            (4 | 6 | Self::HALO2, 257..) => [0xc0, 0x80, 0xa0],
            (5 | 7, 257..) => [0x40, 0, 0],
            (6, 254) => [0x40, 0x80, 0xc0],
            (Self::HALO2, 255) => [0, 0, 0x80],
            (Self::HALO2, _) => [0x40, 0, 0x80],
            (15, _) => [0, 2, 3],
            (16, _) => [0, 4, 4],
            _ => [0; 3],
        }
    }

    fn flag_position(self, bits: u32, size: usize) -> usize {
        if self.is_little_endian(bits) && !self.has_tag(bits) { size - 1 } else { 0 }
    }

    /// arkworks' little-endian form has the sign of `y` beside `y` itself, and no reader minds it.
    fn is_same(self, a: &[u8], b: &[u8]) -> bool {
        let last = a.len() - 1;
        let is_finite = |bytes: &[u8]| bytes[last] & 0x40 == 0;
        a == b
            || self.0 == Self::ARKWORKS_UNCOMPRESSED
                && is_finite(a)
                && a[..last] == b[..last]
                && a[last] ^ b[last] == 0x80
    }

    fn encode<P: SWCurveConfig>(self, point: Affine<P>) -> Vec<u8> {
        let ((x, y), bits) = (point.xy().unwrap_or_default(), modulus_bits::<P>());
        let mut bytes = vec![0; self.has_tag(bits).into()];
        if let Some(mode) = self.arkworks_mode() {
            point.serialize_with_mode(&mut bytes, mode).unwrap();
            return bytes;
        } else if self.0 == Self::MONTGOMERY {
            return montgomery(point);
        }
        for coordinate in &[x, y][..if self.is_compressed(bits) { 1 } else { 2 }] {
            let mut parts: Vec<_> = coordinate.to_base_prime_field_elements().map(PrimeField::into_bigint).collect();
            if self.is_descending(bits) {
                parts.reverse();
            }
            for part in parts {
                let digits = if self.is_little_endian(bits) { part.to_bytes_le() } else { part.to_bytes_be() };
                bytes.extend(std::iter::repeat_n(0, if self.0 == Self::ETHEREUM { digits.len() % 32 } else { 0 }));
                bytes.extend(digits);
            }
        }
        let is_odd = y.to_base_prime_field_elements().next().unwrap().into_bigint().is_odd();
        let sign = if self.0 == 15 || self.0 == Self::HALO2 && bits <= 256 { is_odd } else { y > -y };
        let position = self.flag_position(bits, bytes.len());
        bytes[position] |= self.flags(bits)[if point.is_zero() { 0 } else { 1 + usize::from(sign) }];
        bytes
    }

    /// The point of the curve that has these bytes, if just one does.
    fn decode<P: SWCurveConfig>(self, bytes: &[u8]) -> Option<Affine<P>> {
        let point = match self.arkworks_mode() {
            Some(mode) => Affine::deserialize_with_mode(bytes, mode, Validate::No).ok(),
            None => self.read_leniently(bytes),
        };
        let candidates = [Some(Affine::identity()), point, point.map(|point| -point)].into_iter().flatten();
        let mut found = candidates.filter(|&point| point.is_on_curve() && self.is_same(&self.encode(point), bytes));
        found.next().filter(|&first| found.all(|other| other == first))
    }

    /// Ignores the flags, the padding and the range.
    fn read_leniently<P: SWCurveConfig>(self, bytes: &[u8]) -> Option<Affine<P>> {
        let (position, bits) = (self.flag_position(modulus_bits::<P>(), bytes.len()), modulus_bits::<P>());
        let mut bytes = bytes.to_vec();
        bytes[position] &= !self.flags(bits).into_iter().fold(0, |all, flags| all | flags);
        let bytes = &bytes[self.has_tag(bits).into()..];
        let coordinate = |bytes: &[u8]| {
            let mut parts: Vec<_> = bytes.chunks(bytes.len() / P::BaseField::extension_degree() as usize).collect();
            if self.is_descending(bits) {
                parts.reverse();
            }
            P::BaseField::from_base_prime_field_elems(parts.into_iter().map(|digits| self.number(digits)))
        };
        if self.is_compressed(bits) {
            return Affine::get_point_from_x_unchecked(coordinate(bytes)?, false);
        }
        let (x, y) = bytes.split_at(bytes.len() / 2);
        Some(Affine::new_unchecked(coordinate(x)?, coordinate(y)?))
    }

    fn number<F: PrimeField>(self, digits: &[u8]) -> F {
        match self.0 {
            Self::MONTGOMERY => F::from_le_bytes_mod_order(digits) / radix::<F>(),
            _ if self.is_little_endian(F::MODULUS_BIT_SIZE) => F::from_le_bytes_mod_order(digits),
            _ => F::from_be_bytes_mod_order(digits),
        }
    }
}

fn modulus_bits<P: SWCurveConfig>() -> u32 {
    <P::BaseField as Field>::BasePrimeField::MODULUS_BIT_SIZE
}
