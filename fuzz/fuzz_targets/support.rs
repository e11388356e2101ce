//! What both targets need to call C, and to tell it arkworks' points.

use std::mem::{MaybeUninit, transmute_copy};

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{BigInteger, Field, PrimeField};
use msm_ffi::*;

/// Each `msm_group` but ecGFp5.
pub const CURVES: [u8; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13];

/// The choice that any byte makes.
pub fn pick(all: &[u8], byte: u8) -> u8 {
    all[usize::from(byte) % all.len()]
}

/// The point of the curve that has this small `x`, or else infinity.
pub fn on_curve<P: SWCurveConfig>(x: i8, is_larger: bool) -> Affine<P> {
    Affine::get_point_from_x_unchecked(x.into(), is_larger).unwrap_or_default()
}

/// By double-and-add, since arkworks' own multiplication may assume the subgroup.
pub fn times<P: SWCurveConfig>(point: Affine<P>, factor: impl AsRef<[u64]>) -> Projective<P> {
    ark_ec::scalar_mul::double_and_add_affine(&point, factor)
}

/// `r` times a point, whose order divides the cofactor.
pub fn times_order<P: SWCurveConfig>(point: Affine<P>) -> Projective<P> {
    times(point, P::ScalarField::MODULUS)
}

/// Runs `$check` on the curve whose `msm_group` is `$group`, one of [`CURVES`].
macro_rules! on_group {
    ($group:expr, $check:ident($($argument:expr),*)) => {
        match $group {
            1 => $check::<ark_bn254::g1::Config>($($argument),*),
            2 => $check::<ark_bn254::g2::Config>($($argument),*),
            3 => $check::<ark_bls12_381::g1::Config>($($argument),*),
            4 => $check::<ark_bls12_381::g2::Config>($($argument),*),
            5 => $check::<ark_bls12_377::g1::Config>($($argument),*),
            6 => $check::<ark_bls12_377::g2::Config>($($argument),*),
            7 => $check::<ark_bw6_761::g1::Config>($($argument),*),
            8 => $check::<ark_bw6_761::g2::Config>($($argument),*),
            10 => $check::<ark_pallas::PallasConfig>($($argument),*),
            11 => $check::<ark_vesta::VestaConfig>($($argument),*),
            12 => $check::<ark_grumpkin::GrumpkinConfig>($($argument),*),
            _ => $check::<ark_secp256k1::Config>($($argument),*),
        }
    };
}
pub(crate) use on_group;

/// Any integer as an enum, as C may pass it.
pub fn raw<T>(value: impl Into<u32>) -> MaybeUninit<T> {
    const { assert!(size_of::<T>() == 4) };
    // SAFETY: the sizes agree, and `MaybeUninit` takes any bits.
    unsafe { transmute_copy(&value.into()) }
}

pub fn options(backend: u8) -> msm_options {
    let scratch = std::ptr::null_mut();
    msm_options { threads: 1, memory_limit: 0, scratch, method: raw(0u8), window: 0, backend: raw(backend) }
}

/// The bytes of one point, or `None` if there is no such group or format.
pub fn point_size(group: u8, format: u8) -> Option<usize> {
    let mut size = 0;
    // SAFETY: `size` is writable.
    let status = unsafe { msm_point_size(raw(group), raw(format), &mut size, std::ptr::null_mut()) };
    (status == msm_status::MSM_OK).then_some(size)
}

/// The output of `call`, or its status and index. It must not panic, nor write where or when it should not.
pub fn watch(
    size: usize,
    format: u8,
    call: impl FnOnce(msm_output, *mut msm_error) -> msm_status,
) -> Result<Vec<u8>, (msm_status, usize)> {
    const CANARY: u8 = 0xa5;
    let (mut room, mut error) = (vec![CANARY; size + 2], msm_error { index: 0, message: [0; _] });
    let status = call(msm_output { data: room[1..].as_mut_ptr().cast(), size, format: raw(format) }, &mut error);
    assert!(room[0] == CANARY && room[size + 1] == CANARY);
    assert_ne!(status, msm_status::MSM_ERROR_INTERNAL);
    if status == msm_status::MSM_OK {
        return Ok(room[1..=size].to_vec());
    }
    assert!(room.iter().all(|&byte| byte == CANARY) && error.message[0] != 0);
    Err((status, error.index))
}

/// The factor of the Montgomery form.
pub fn radix<F: PrimeField>() -> F {
    F::from(2u8).pow([8 * size_of::<F::BigInt>() as u64])
}

/// The bytes of `MSM_POINTS_MONTGOMERY`.
pub fn montgomery<P: SWCurveConfig>(point: Affine<P>) -> Vec<u8> {
    let ((x, y), radix) = (point.xy().unwrap_or_default(), radix::<<P::BaseField as Field>::BasePrimeField>());
    let parts = x.to_base_prime_field_elements().chain(y.to_base_prime_field_elements());
    parts.flat_map(|part| (part * radix).into_bigint().to_bytes_le()).collect()
}
