//! The groups, the formats and the descriptions of memory.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

/// A group of prime order.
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
    /// Zcash's form, and blst's compress. Not on BN254.
    MSM_POINTS_ZCASH_COMPRESSED = 4,
    /// blst's serialize. Not on BN254.
    MSM_POINTS_ZCASH_UNCOMPRESSED = 5,
    /// gnark-crypto's Bytes.
    MSM_POINTS_GNARK_COMPRESSED = 6,
    /// gnark-crypto's RawBytes.
    MSM_POINTS_GNARK_UNCOMPRESSED = 7,
    /// The precompiles: EIP-196 and 197 on BN254, EIP-2537 on BLS12-381, EIP-2539 on BLS12-377, Celo's on BW6-761.
    MSM_POINTS_ETHEREUM = 8,
    /// The 40 bytes of an element of MSM_ECGFP5, which has no other format.
    MSM_POINTS_ECGFP5 = 9,
    /// MSM_BLS12_377_G1 in twisted Edwards form: x and y of arkworks' G1TEAffine, as little-endian Montgomery limbs.
    MSM_POINTS_EDWARDS_MONTGOMERY = 10,
    /// The same as little-endian integers, which is its serialize_uncompressed.
    MSM_POINTS_EDWARDS_UNCOMPRESSED = 11,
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

/// What is checked of each point. A point that would fail a check that is left out gives a meaningless sum.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum msm_checks {
    /// The flags and coordinates are canonical, and the point is on the curve and in the subgroup.
    MSM_CHECK_ALL = 0,
    /// All but the subgroup, as the addition precompiles ask.
    MSM_CHECK_SKIP_SUBGROUP = 1,
    /// Nothing that costs time. A sum reads uncompressed points once, in place.
    MSM_CHECK_TRUSTED = 2,
}

/// Borrowed points.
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

/// One sum of a batch.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_job {
    /// The index of the point that the first scalar multiplies.
    pub first_point: usize,
    /// The scalars of the points from there on.
    pub scalars: msm_scalars,
}
