//! The groups, the fields, the formats and the descriptions of memory.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;
use msm_curves::bytes::{Checks, ScalarFormat};

use crate::settings::msm_method;

/// A group of prime order. One that the library was built without gives MSM_ERROR_UNSUPPORTED.
#[repr(u32)]
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[allow(missing_docs)]
pub enum msm_group {
    MSM_BN254_G1 = 1,
    MSM_BN254_G2 = 2,
    MSM_BLS12_381_G1 = 3,
    MSM_BLS12_381_G2 = 4,
    MSM_BLS12_377_G1 = 5,
    MSM_BLS12_377_G2 = 6,
    MSM_BW6_761_G1 = 7,
    MSM_BW6_761_G2 = 8,
    MSM_ECGFP5 = 9,
    MSM_PALLAS = 10,
    MSM_VESTA = 11,
    MSM_GRUMPKIN = 12,
    MSM_SECP256K1 = 13,
}

/// A field. FP is that of G1's coordinates, FP2 that of G2's, and FR that of the scalars. An element of FP2 is c0 and
/// then c1, each in the given format. An element of FP5 has 40 bytes, and only the format MSM_SCALARS_LITTLE_ENDIAN.
#[repr(u32)]
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[allow(missing_docs)]
pub enum msm_field {
    MSM_BN254_FP = 1,
    MSM_BN254_FP2 = 2,
    MSM_BN254_FR = 3,
    MSM_BLS12_381_FP = 4,
    MSM_BLS12_381_FP2 = 5,
    MSM_BLS12_381_FR = 6,
    MSM_BLS12_377_FP = 7,
    MSM_BLS12_377_FP2 = 8,
    MSM_BLS12_377_FR = 9,
    MSM_BW6_761_FP = 10,
    MSM_BW6_761_FR = 11,
    MSM_ECGFP5_FP5 = 12,
    MSM_ECGFP5_FR = 13,
    MSM_PALLAS_FP = 14,
    MSM_PALLAS_FR = 15,
    MSM_VESTA_FP = 16,
    MSM_VESTA_FR = 17,
    MSM_GRUMPKIN_FP = 18,
    MSM_GRUMPKIN_FR = 19,
    MSM_SECP256K1_FP = 20,
    MSM_SECP256K1_FR = 21,
}

/// The bytes of an affine point.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum msm_point_format {
    /// Little-endian Montgomery limbs, with zeros for infinity: blst_p1_affine and blst_p2_affine, gnark-crypto's
    /// G1Affine and G2Affine, and the points in snarkjs files.
    MSM_POINTS_MONTGOMERY = 1,
    /// arkworks' serialize_compressed.
    MSM_POINTS_ARKWORKS_COMPRESSED = 2,
    /// arkworks' serialize_uncompressed.
    MSM_POINTS_ARKWORKS_UNCOMPRESSED = 3,
    /// Zcash's form, and blst's compress. Only on the BLS12 curves and BW6-761.
    MSM_POINTS_ZCASH_COMPRESSED = 4,
    /// blst's serialize. On the same curves.
    MSM_POINTS_ZCASH_UNCOMPRESSED = 5,
    /// gnark-crypto's Bytes, which on secp256k1 is not compressed. Not on Pallas and Vesta.
    MSM_POINTS_GNARK_COMPRESSED = 6,
    /// gnark-crypto's RawBytes. On the same curves.
    MSM_POINTS_GNARK_UNCOMPRESSED = 7,
    /// The precompiles: EIP-196 and 197 on BN254, EIP-2537 on BLS12-381, EIP-2539 on BLS12-377, EIP-3026 on BW6-761.
    MSM_POINTS_ETHEREUM = 8,
    /// The 40 bytes of an element of MSM_ECGFP5, which has no other format.
    MSM_POINTS_ECGFP5 = 9,
    /// MSM_BLS12_377_G1 in twisted Edwards form: x and y of arkworks' G1TEAffine, as little-endian Montgomery limbs.
    MSM_POINTS_EDWARDS_MONTGOMERY = 10,
    /// The same as little-endian integers, which is its serialize_uncompressed.
    MSM_POINTS_EDWARDS_UNCOMPRESSED = 11,
    /// Its serialize_compressed.
    MSM_POINTS_EDWARDS_COMPRESSED = 12,
    /// x and y as little-endian integers, with zeros for infinity: halo2curves' to_uncompressed, but for BLS12-381.
    MSM_POINTS_LITTLE_ENDIAN = 13,
    /// to_bytes of halo2curves and pasta_curves. It looks like MSM_POINTS_ARKWORKS_COMPRESSED, but its sign means an
    /// odd y. Not on BLS12-377 and BW6-761.
    MSM_POINTS_HALO2_COMPRESSED = 14,
    /// SEC 1's tag 2 or 3, and then x. Infinity is all zeros. Not over FP2.
    MSM_POINTS_SEC1_COMPRESSED = 15,
    /// SEC 1's tag 4, and then x and y. Infinity is all zeros. Not over FP2.
    MSM_POINTS_SEC1_UNCOMPRESSED = 16,
}

/// The bytes of a scalar, or of an element of a prime field.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum msm_scalar_format {
    /// Little-endian Montgomery limbs below the order: blst_fr, and gnark-crypto's fr.Element. Not on ecGFp5.
    MSM_SCALARS_MONTGOMERY = 1,
    /// Below the order: arkworks, blst_scalar and snarkjs witnesses.
    MSM_SCALARS_LITTLE_ENDIAN = 2,
    /// Below the order: gnark-crypto's Bytes, and Ethereum's blobs.
    MSM_SCALARS_BIG_ENDIAN = 3,
    /// Any value, which counts modulo the order: the byte strings of blst's multiplications.
    MSM_SCALARS_LITTLE_ENDIAN_REDUCED = 4,
    /// Any value, which counts modulo the order: Ethereum's precompiles.
    MSM_SCALARS_BIG_ENDIAN_REDUCED = 5,
}

impl From<msm_scalar_format> for ScalarFormat {
    fn from(format: msm_scalar_format) -> Self {
        match format {
            msm_scalar_format::MSM_SCALARS_MONTGOMERY => Self::Montgomery,
            msm_scalar_format::MSM_SCALARS_LITTLE_ENDIAN => Self::LittleEndian,
            msm_scalar_format::MSM_SCALARS_BIG_ENDIAN => Self::BigEndian,
            msm_scalar_format::MSM_SCALARS_LITTLE_ENDIAN_REDUCED => Self::LittleEndianReduced,
            msm_scalar_format::MSM_SCALARS_BIG_ENDIAN_REDUCED => Self::BigEndianReduced,
        }
    }
}

/// What is checked of each point.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum msm_checks {
    /// The flags and coordinates are canonical, and the point is on the curve and in the subgroup.
    MSM_CHECK_ALL = 0,
    /// All but the subgroup. Results are exact on the whole curve.
    MSM_CHECK_SKIP_SUBGROUP = 1,
    /// Nothing that costs time. The caller vouches that the points are in the subgroup, and any other gives a
    /// meaningless sum. A sum reads uncompressed points once, in place.
    MSM_CHECK_TRUSTED = 2,
}

impl From<msm_checks> for Checks {
    fn from(checks: msm_checks) -> Self {
        match checks {
            msm_checks::MSM_CHECK_ALL => Self::All,
            msm_checks::MSM_CHECK_SKIP_SUBGROUP => Self::SkipSubgroup,
            msm_checks::MSM_CHECK_TRUSTED => Self::Trusted,
        }
    }
}

/// Borrowed points. The bytes between them are never read.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_points {
    /// The first point.
    pub data: *const c_void,
    /// The number of points.
    pub count: usize,
    /// The bytes from one point to the next, or 0 if they are packed.
    pub stride: usize,
    /// Their format.
    pub format: MaybeUninit<msm_point_format>,
    /// 0 checks everything.
    pub checks: MaybeUninit<msm_checks>,
}

/// Borrowed scalars. Their range is always checked.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_scalars {
    /// The first scalar.
    pub data: *const c_void,
    /// The number of scalars.
    pub count: usize,
    /// The bytes from one scalar to the next, or 0 if they are packed.
    pub stride: usize,
    /// Their format.
    pub format: MaybeUninit<msm_scalar_format>,
    /// The bytes of one scalar, or 0 for the usual: 32, but 48 on BW6-761 and 40 on ecGFp5.
    pub size: u32,
}

/// Room for results, which are packed. The bytes after them stay as they are.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_output {
    /// The first byte.
    pub data: *mut c_void,
    /// The bytes that there is room for.
    pub size: usize,
    /// The format of the results.
    pub format: MaybeUninit<msm_point_format>,
}

/// What prepared points hold.
#[repr(C)]
pub struct msm_prepared_info {
    /// The number of points.
    pub count: usize,
    /// Their memory, which is never more than the budget.
    pub bytes: usize,
    /// The shifted copies of each point, itself included. 0 means that there is no table.
    pub copies: usize,
    /// The method that the table is for.
    pub method: msm_method,
}

/// One sum of a batch.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_job {
    /// The index of the point that the first scalar multiplies.
    pub first_point: usize,
    /// The scalars of the points from there on.
    pub scalars: msm_scalars,
}

/// A signature scheme on ecGFp5. Keys have 40 bytes and signatures 80. One key can serve both schemes.
#[repr(u32)]
#[derive(Clone, Copy, CheckedBitPattern)]
pub enum msm_scheme {
    /// That of the Lighter exchange. A message is the 40 bytes that msm_ecgfp5_hash or msm_ecgfp5_hash_fields gives.
    MSM_SCHEME_LIGHTER = 1,
    /// Schnorr's (R, s) with SHA-512. A message is any bytes.
    MSM_SCHEME_SCHNORR = 2,
}

/// A signature, with what it signs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_signed {
    /// 40 bytes.
    pub public_key: *const u8,
    /// The message.
    pub message: *const c_void,
    /// The bytes of the message.
    pub message_size: usize,
    /// 80 bytes.
    pub signature: *const u8,
}
