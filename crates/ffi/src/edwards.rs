//! BLS12-377 G1 in twisted Edwards form. Points become Weierstrass ones on the way in, and go back on the way out.
//!
//! Bytes that are no point of the group become bytes with the same fault. So there is one set of checks, and an error
//! names the first bad point as it does in any format.

use ark_bls12_377::{Fq, G1Affine, G1TEAffine};
use ark_ec::AffineRepr;
use ark_ff::{AdditiveGroup, BigInt, Field, PrimeField};
use msm::encoding::{Checks, PointFormat, Points};

use crate::borrow::Items;
use crate::msm_point_format::{self, *};
use crate::status::{Result, reserve};

pub(crate) type Curve = ark_bls12_377::g1::Config;

/// The format that stands in for the Edwards ones.
pub(crate) const WEIERSTRASS: msm_point_format = MSM_POINTS_MONTGOMERY;
/// The bytes of a point, in either form.
pub(crate) const SIZE: usize = 96;
/// Each call of a map pays for a few inversions to find it.
const BATCH: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Montgomery,
    Uncompressed,
}

impl Format {
    pub(crate) fn of(format: msm_point_format) -> Option<Self> {
        match format {
            MSM_POINTS_EDWARDS_MONTGOMERY => Some(Self::Montgomery),
            MSM_POINTS_EDWARDS_UNCOMPRESSED => Some(Self::Uncompressed),
            _ => None,
        }
    }

    /// The packed Weierstrass points.
    pub(crate) fn read(self, items: Items<'_>) -> Result<Vec<u8>> {
        let mut bytes = reserve(items.count * SIZE)?;
        let mut all = items.iter().map(|item| self.point(item));
        while all.len() > 0 {
            let batch: Vec<_> = all.by_ref().take(BATCH).collect();
            let images = msm::to_weierstrass(&batch.iter().map(|point| point.unwrap_or_default()).collect::<Vec<_>>())?;
            for (point, image) in batch.into_iter().zip(images) {
                // The map is one to one on the plane, but for the lines x = 0 and y = ±1, which give infinity.
                let numbers = match point {
                    None => [Fq::MODULUS; 2],
                    Some(point) if point.is_zero() || !image.is_zero() => [image.x.0, image.y.0],
                    Some(point) if point.is_on_curve() => [(-Fq::ONE).0, Fq::ZERO.0],
                    Some(_) => [Fq::ONE.0; 2],
                };
                append(&mut bytes, numbers);
            }
        }
        Ok(bytes)
    }

    /// The inverse of [`read`](Self::read).
    pub(crate) fn write(self, weierstrass: &[u8]) -> Result<Vec<u8>> {
        let mut bytes = reserve(weierstrass.len())?;
        for batch in weierstrass.chunks(BATCH * SIZE) {
            let points = Points::new(batch, PointFormat::Montgomery).checks(Checks::Trusted);
            for point in msm::to_edwards(&msm::Options::new().threads(1).decode::<G1Affine>(points)?)? {
                let number = |element: Fq| if self == Self::Montgomery { element.0 } else { element.into_bigint() };
                append(&mut bytes, [point.x, point.y].map(number));
            }
        }
        Ok(bytes)
    }

    /// `None` if a coordinate is out of range.
    fn point(self, bytes: &[u8]) -> Option<G1TEAffine> {
        let element = |limbs: [u64; 6]| match (self, BigInt(limbs.map(u64::from_le))) {
            (Self::Montgomery, number) => (number < Fq::MODULUS).then(|| Fq::new_unchecked(number)),
            (Self::Uncompressed, number) => Fq::from_bigint(number),
        };
        let [x, y] = bytemuck::pod_read_unaligned::<[[u64; 6]; 2]>(bytes).map(element);
        Some(G1TEAffine::new_unchecked(x?, y?))
    }
}

fn append(bytes: &mut Vec<u8>, numbers: [BigInt<6>; 2]) {
    bytes.extend_from_slice(bytemuck::bytes_of(&numbers.map(|number| number.0.map(u64::to_le))));
}
