//! The definitions, in big integers, with no shortcut and no code of the crate.

use std::sync::LazyLock;

use num_bigint::BigUint;

pub(crate) static P: LazyLock<BigUint> = LazyLock::new(|| (BigUint::from(1u8) << 64) - (1u64 << 32) + 1u8);
pub(crate) static N: LazyLock<BigUint> = LazyLock::new(|| {
    "1067993516717146951041484916571792702745057740581727230159139685185762082554198619328292418486241".parse().unwrap()
});

pub(crate) fn bytes<const LENGTH: usize>(integer: &BigUint) -> [u8; LENGTH] {
    let mut bytes = integer.to_bytes_le();
    assert!(bytes.len() <= LENGTH);
    bytes.resize(LENGTH, 0);
    bytes.try_into().unwrap()
}

/// A polynomial modulo p and z^5 − 3.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Element([BigUint; 5]);

impl Element {
    pub(crate) fn term(coefficient: u64, power: usize) -> Self {
        let mut element = Self::default();
        element.0[power] = coefficient.into();
        element
    }

    pub(crate) fn decode(bytes: &[u8; 40]) -> Self {
        Self(std::array::from_fn(|i| BigUint::from_bytes_le(&bytes[8 * i..][..8])))
    }

    pub(crate) fn encode(&self) -> [u8; 40] {
        self.0.each_ref().map(bytes::<8>).concat().try_into().unwrap()
    }

    pub(crate) fn add(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|i| (&self.0[i] + &other.0[i]) % &*P))
    }

    pub(crate) fn sub(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|i| (&self.0[i] + &*P - &other.0[i]) % &*P))
    }

    pub(crate) fn mul(&self, other: &Self) -> Self {
        let mut full: [BigUint; 10] = Default::default();
        for (i, j) in (0..5).flat_map(|i| (0..5).map(move |j| (i, j))) {
            full[i + j] += &self.0[i] * &other.0[j];
        }
        Self(std::array::from_fn(|i| (&full[i] + &full[i + 5] * 3u8) % &*P))
    }

    pub(crate) fn pow(&self, exponent: &BigUint) -> Self {
        (0..exponent.bits()).rev().fold(Self::term(1, 0), |power, bit| {
            let square = power.mul(&power);
            if exponent.bit(bit) { square.mul(self) } else { square }
        })
    }

    pub(crate) fn invert(&self) -> Self {
        self.pow(&(P.pow(5) - 2u8))
    }

    pub(crate) fn legendre(&self) -> i8 {
        match self.pow(&(P.pow(5) >> 1)) {
            power if power == Self::default() => 0,
            power if power == Self::term(1, 0) => 1,
            _ => -1,
        }
    }
}

/// Whether some group element has the encoding `w`.
pub(crate) fn is_encoding(w: &Element) -> bool {
    let t = w.mul(w).sub(&Element::term(2, 0));
    *w == Element::default() || t.mul(&t).sub(&Element::term(4 * 263, 1)).legendre() == 1
}

/// A point of y² = x·(x² + 2x + 263z) as (x, y), or infinity.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CurvePoint(pub(crate) Option<(Element, Element)>);

impl CurvePoint {
    pub(crate) fn is_on_curve(&self) -> bool {
        self.0
            .as_ref()
            .is_none_or(|(x, y)| y.mul(y) == x.add(&Element::term(2, 0)).mul(x).add(&Element::term(263, 1)).mul(x))
    }

    /// The chord-and-tangent law.
    pub(crate) fn add(&self, other: &Self) -> Self {
        let (Some((x1, y1)), Some((x2, y2))) = (&self.0, &other.0) else {
            return Self(self.0.clone().or(other.0.clone()));
        };
        let slope = if x1 != x2 {
            y2.sub(y1).mul(&x2.sub(x1).invert())
        } else if y1.add(y2) == Element::default() {
            return Self(None);
        } else {
            let rise = x1.mul(&Element::term(3, 0)).add(&Element::term(4, 0)).mul(x1).add(&Element::term(263, 1));
            rise.mul(&y1.add(y1).invert())
        };
        let x = slope.mul(&slope).sub(&Element::term(2, 0)).sub(x1).sub(x2);
        let y = slope.mul(&x1.sub(&x)).sub(y1);
        Self(Some((x, y)))
    }

    pub(crate) fn mul(&self, factor: &BigUint) -> Self {
        (0..factor.bits()).rev().fold(Self(None), |sum, bit| {
            let double = sum.add(&sum);
            if factor.bit(bit) { double.add(self) } else { double }
        })
    }

    /// The encoding of the group element that a point of odd order stands for: y/x after adding (0, 0).
    pub(crate) fn encode(&self) -> [u8; 40] {
        let (x, y) = self.add(&Self(Some(Default::default()))).0.unwrap();
        y.mul(&x.invert()).encode()
    }
}
