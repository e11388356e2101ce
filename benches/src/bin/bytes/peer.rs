//! The same work with blst's C functions, on one thread. The input has no infinity, and anything invalid is a panic.

use std::ptr::null;

use blst::*;

/// The limbs of compressed points.
pub fn load(bytes: &[u8]) -> Vec<u8> {
    let mut limbs = Vec::with_capacity(2 * bytes.len());
    for compressed in bytes.chunks_exact(48) {
        let mut point = blst_p1_affine::default();
        // SAFETY: blst reads 48 bytes.
        unsafe {
            assert_eq!(blst_p1_uncompress(&mut point, compressed.as_ptr()), BLST_ERROR::BLST_SUCCESS);
            assert!(blst_p1_affine_in_g1(&point));
        }
        limbs.extend([point.x.l, point.y.l].as_flattened().iter().flat_map(|limb| limb.to_le_bytes()));
    }
    limbs
}

/// The G1 MSM of EIP-2537.
pub fn precompile(input: &[u8]) -> Vec<u8> {
    let (mut points, mut scalars) = (Vec::new(), Vec::new());
    for pair in input.chunks_exact(160) {
        assert!(pair[..16] == [0; 16] && pair[64..80] == [0; 16] && pair[16] < 0x20);
        let (mut point, serialized) = (blst_p1_affine::default(), [&pair[16..64], &pair[80..128]].concat());
        // SAFETY: blst reads 96 bytes. It checks their range and the curve.
        unsafe {
            assert_eq!(blst_p1_deserialize(&mut point, serialized.as_ptr()), BLST_ERROR::BLST_SUCCESS);
            assert!(blst_p1_affine_in_g1(&point));
        }
        points.push(point);
        scalars.extend(pair[128..].iter().rev());
    }
    let (mut sum, mut bytes) = (blst_p1::default(), [0; 96]);
    // SAFETY: a null second pointer means that the first is to an array. The scratch has the size that blst asks for.
    unsafe {
        let mut scratch = vec![0; blst_p1s_mult_pippenger_scratch_sizeof(points.len()).div_ceil(8)];
        let (all_points, all_scalars) = ([points.as_ptr(), null()], [scalars.as_ptr(), null()]);
        blst_p1s_mult_pippenger(
            &mut sum,
            all_points.as_ptr(),
            points.len(),
            all_scalars.as_ptr(),
            256,
            scratch.as_mut_ptr(),
        );
        blst_p1_serialize(bytes.as_mut_ptr(), &sum);
    }
    [&[0; 16], &bytes[..48], &[0; 16], &bytes[48..]].concat()
}
