//! The names of the formats of points.

use alloc::vec::Vec;

use msm_curves::bytes;
use msm_engine::{Error, filled};

use super::encodable::Encodable;

/// The points that share the inversions of a change of form.
const BLOCK: usize = 128;

/// The engine's names again, on a type whose methods can take arkworks' points.
macro_rules! formats {
    ($($(#[$doc:meta])+ $name:ident,)+) => {
        /// The bytes of an affine point. A compressed point is one coordinate and one bit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum PointFormat {
            $($(#[$doc])+ $name,)+
        }

        impl From<PointFormat> for bytes::PointFormat {
            fn from(format: PointFormat) -> Self {
                match format {
                    $(PointFormat::$name => Self::$name,)+
                }
            }
        }
    };
}

formats! {
    /// Little-endian Montgomery limbs, with zeros for infinity: the affine structs of blst and gnark-crypto, and the
    /// points in snarkjs files.
    Montgomery,
    /// arkworks' `serialize_compressed`.
    ArkworksCompressed,
    /// arkworks' `serialize_uncompressed`, and snarkVM's parameter files.
    ArkworksUncompressed,
    /// Zcash's form, blst's `compress`, and Ethereum's KZG setup. It needs three spare bits, which BN254 lacks.
    ZcashCompressed,
    /// blst's `serialize`.
    ZcashUncompressed,
    /// gnark-crypto's `Bytes`, which on secp256k1 is not compressed.
    GnarkCompressed,
    /// gnark-crypto's `RawBytes`.
    GnarkUncompressed,
    /// The precompiles: EIP-196 and 197 on BN254, EIP-2537 on BLS12-381, EIP-2539 on BLS12-377, and EIP-3026 on BW6-761.
    Ethereum,
    /// `x` and `y` as little-endian integers, with zeros for infinity: halo2curves' `to_uncompressed`, but for BLS12-381.
    LittleEndian,
    /// `to_bytes` of halo2curves and pasta_curves. It looks like `ArkworksCompressed`, but its sign means an odd `y`.
    Halo2Compressed,
    /// SEC 1's tag 2 or 3, and then `x`. Infinity is all zeros.
    Sec1Compressed,
    /// SEC 1's tag 4, and then `x` and `y`. Infinity is all zeros.
    Sec1Uncompressed,
}

impl PointFormat {
    /// The bytes of one point `A`.
    pub fn size<A: Encodable>(self) -> Result<usize, Error> {
        Ok(A::layout(A::curve()?, self.into())?.size())
    }

    /// The bytes of `points`, one after another.
    pub fn encode<A: Encodable>(self, points: &[A]) -> Result<Vec<u8>, Error> {
        let curve = A::curve()?;
        let layout = A::layout(curve, self.into())?;
        let mut bytes = filled(points.len().saturating_mul(layout.size()), 0)?;
        let picks: [u8; BLOCK] = core::array::from_fn(|pick| pick as u8);
        let mut words = Vec::new();
        for (points, out) in points.chunks(BLOCK).zip(bytes.chunks_mut(BLOCK * layout.size())) {
            words.resize(points.len() * layout.words(), 0);
            A::write_points(curve, points, &picks[..points.len()], &mut words, layout.words());
            layout.write(&mut words, out).map_err(|_| Error::NoEdwardsCoordinates)?;
        }
        Ok(bytes)
    }
}
