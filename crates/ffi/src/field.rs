//! Products, squares and inverses of field elements.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use ark_ff::{Field, Fp, MontBackend, MontConfig, PrimeField};
use bytemuck::CheckedBitPattern;
use ecgfp5::{Fp5, Scalar};

use crate::borrow::{Items, Scalars, fill, known};
use crate::groups::{arkworks_scalars, ecgfp5_scalar, unsupported};
use crate::msm_scalar_format::*;
use crate::status::{Failure, Result, boundary, reserve, try_collect};
use crate::*;

/// A field. FP is that of G1's coordinates, FP2 that of G2's, and FR that of the scalars. An element of FP2 is c0 and
/// then c1, each in the given format. An element of FP5 has 40 bytes, and only the format MSM_SCALARS_LITTLE_ENDIAN.
#[repr(u32)]
#[derive(Clone, Copy, CheckedBitPattern)]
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
}

/// Writes a[i] times b[i] for `count` packed elements. `out` has room for `out_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_field_mul(
    field: MaybeUninit<msm_field>,
    format: MaybeUninit<msm_scalar_format>,
    a: *const c_void,
    b: *const c_void,
    count: usize,
    out: *mut c_void,
    out_size: usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || apply((field, format), Operation::Mul(b), (a, count), (out, out_size))) }
}

/// Writes the square of each of `count` packed elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_field_square(
    field: MaybeUninit<msm_field>,
    format: MaybeUninit<msm_scalar_format>,
    a: *const c_void,
    count: usize,
    out: *mut c_void,
    out_size: usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || apply((field, format), Operation::Square, (a, count), (out, out_size))) }
}

/// Writes the inverse of each of `count` packed elements. The inverse of zero is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_field_invert(
    field: MaybeUninit<msm_field>,
    format: MaybeUninit<msm_scalar_format>,
    a: *const c_void,
    count: usize,
    out: *mut c_void,
    out_size: usize,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { boundary(error, || apply((field, format), Operation::Invert, (a, count), (out, out_size))) }
}

enum Operation<T> {
    Mul(T),
    Square,
    Invert,
}

/// # Safety
///
/// The header's rules.
unsafe fn apply(
    (field, format): (MaybeUninit<msm_field>, MaybeUninit<msm_scalar_format>),
    operation: Operation<*const c_void>,
    (a, count): (*const c_void, usize),
    (out, out_size): (*mut c_void, usize),
) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        let ((size, compute), format) = (find(known(field)?), known(format)?);
        let borrow = |name, data| Items::new(name, data, count, 0, size).map(|items| Scalars { items, format });
        let (a, operation) = match operation {
            Operation::Mul(b) => (borrow("a", a)?, Operation::Mul(borrow("b", b)?)),
            Operation::Square => (borrow("a", a)?, Operation::Square),
            Operation::Invert => (borrow("a", a)?, Operation::Invert),
        };
        fill(out, out_size, count * size, || compute(a, operation))
    }
}

type Compute = fn(Scalars<'_>, Operation<Scalars<'_>>) -> Result<Vec<u8>>;

/// The size of an element, and the arithmetic.
fn find(field: msm_field) -> (usize, Compute) {
    use msm_field::*;

    match field {
        MSM_BN254_FP => arkworks::<ark_bn254::Fq, _, _>(),
        MSM_BN254_FP2 => arkworks::<ark_bn254::Fq2, _, _>(),
        MSM_BN254_FR => arkworks::<ark_bn254::Fr, _, _>(),
        MSM_BLS12_381_FP => arkworks::<ark_bls12_381::Fq, _, _>(),
        MSM_BLS12_381_FP2 => arkworks::<ark_bls12_381::Fq2, _, _>(),
        MSM_BLS12_381_FR => arkworks::<ark_bls12_381::Fr, _, _>(),
        MSM_BLS12_377_FP | MSM_BW6_761_FR => arkworks::<ark_bls12_377::Fq, _, _>(),
        MSM_BLS12_377_FP2 => arkworks::<ark_bls12_377::Fq2, _, _>(),
        MSM_BLS12_377_FR => arkworks::<ark_bls12_377::Fr, _, _>(),
        MSM_BW6_761_FP => arkworks::<ark_bw6_761::Fq, _, _>(),
        MSM_ECGFP5_FP5 => (40, |a, operation| {
            let invert = |all: &mut [Fp5]| all.iter_mut().for_each(|element| *element = element.invert());
            let all = compute(a, operation, read_fp5, Fp5::square, invert)?;
            write(all.iter().map(Fp5::encode), a)
        }),
        MSM_ECGFP5_FR => (40, |a, operation| {
            let invert = |all: &mut [Scalar]| all.iter_mut().for_each(|element| *element = element.invert());
            let all = compute(a, operation, read_ecgfp5_scalars, |&element| element * element, invert)?;
            write(all.iter().map(Scalar::encode), a)
        }),
    }
}

fn arkworks<F, C: MontConfig<N>, const N: usize>() -> (usize, Compute)
where
    F: Field<BasePrimeField = Fp<MontBackend<C, N>, N>>,
{
    (8 * N * F::extension_degree() as usize, |a, operation| {
        let read = |Scalars { items, format }: Scalars<'_>| {
            let degree = F::extension_degree() as usize;
            let items = Items { count: items.count * degree, stride: 8 * N, size: 8 * N, ..items };
            let parts = arkworks_scalars(Scalars { items, format }).decode().map_err(Failure::from);
            let parts = parts.map_err(|failure| match failure.index {
                Some(index) => out_of_range(index / degree),
                None => failure,
            })?;
            let join = |parts: &[_]| F::from_base_prime_field_elems(parts.iter().copied());
            try_collect(parts.chunks(degree).map(|parts| Ok(join(parts).expect("there is a part for each degree"))))
        };
        let invert = |all: &mut [F]| ark_ff::serial_batch_inversion_and_mul(all, &F::ONE);
        let all = compute(a, operation, read, F::square, invert)?;
        let parts = all.iter().flat_map(F::to_base_prime_field_elements);
        let numbers = parts.map(|part| if a.format == MSM_SCALARS_MONTGOMERY { part.0 } else { part.into_bigint() });
        write(numbers.map(|number| number.0.map(u64::to_le_bytes)), a)
    })
}

fn compute<F: Copy + std::ops::MulAssign>(
    a: Scalars<'_>,
    operation: Operation<Scalars<'_>>,
    read: impl Fn(Scalars<'_>) -> Result<Vec<F>>,
    square: fn(&F) -> F,
    invert: fn(&mut [F]),
) -> Result<Vec<F>> {
    let mut all = read(a)?;
    match operation {
        Operation::Mul(b) => {
            let factors = read(b).map_err(|failure| failure.within("b"))?;
            all.iter_mut().zip(factors).for_each(|(element, factor)| *element *= factor);
        }
        Operation::Square => all.iter_mut().for_each(|element| *element = square(element)),
        Operation::Invert => invert(&mut all),
    }
    Ok(all)
}

fn read_fp5(Scalars { items, format }: Scalars<'_>) -> Result<Vec<Fp5>> {
    if format != MSM_SCALARS_LITTLE_ENDIAN {
        return Err(unsupported(format));
    }
    let elements = items.bytes.as_chunks().0.iter().enumerate();
    try_collect(elements.map(|(index, bytes)| Fp5::decode(bytes).map_err(|_| out_of_range(index))))
}

fn read_ecgfp5_scalars(Scalars { items, format }: Scalars<'_>) -> Result<Vec<Scalar>> {
    if format == MSM_SCALARS_MONTGOMERY {
        return Err(unsupported(format));
    }
    try_collect(
        items.iter().enumerate().map(|(index, bytes)| ecgfp5_scalar(bytes, format).map_err(|_| out_of_range(index))),
    )
}

fn out_of_range(index: usize) -> Failure {
    msm_status::MSM_ERROR_FIELD_RANGE.because("the value is not below the field's modulus").at("element", index)
}

/// Packs little-endian numbers in the byte order of `input`, which is as long.
fn write(numbers: impl Iterator<Item = impl bytemuck::Pod>, input: Scalars<'_>) -> Result<Vec<u8>> {
    let mut bytes = reserve(input.items.bytes.len())?;
    for number in numbers {
        let start = bytes.len();
        bytes.extend_from_slice(bytemuck::bytes_of(&number));
        if matches!(input.format, MSM_SCALARS_BIG_ENDIAN | MSM_SCALARS_BIG_ENDIAN_REDUCED) {
            bytes[start..].reverse();
        }
    }
    Ok(bytes)
}
