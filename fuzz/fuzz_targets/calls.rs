//! The entry points with any settings, strides and scalars. A sum must be that of double-and-add, on the whole curve
//! if the subgroup check is skipped, and may be refused only with cause.
//! Noise in place of points, in any group and format, must end in a status.
#![no_main]

mod support;

use std::ptr::null_mut;

use arbitrary::Arbitrary;
use ark_ec::CurveGroup;
use ark_ec::short_weierstrass::{Projective, SWCurveConfig};
use ark_ff::{BigInteger, PrimeField, Zero};
use msm_ffi::msm_status::*;
use msm_ffi::*;
use support::*;

#[derive(Arbitrary, Debug)]
struct Case {
    group: u8,
    entry: Entry,
    checks: u8,
    backend: u8,
    method: u8,
    window: u8,
    memory_limit: Option<u16>,
    scalar_format: u8,
    scalar_size: Option<u8>,
    gap: u8,
    /// A format for the input and for the output, and bytes in place of the points.
    noise: Option<(u8, u8, Vec<u8>)>,
    repeats: u8,
    terms: Vec<Term>,
}

#[derive(Arbitrary, Debug)]
struct Term {
    /// The point is this multiple of the generator.
    factor: i8,
    /// Without the subgroup check, it also gets the point that has this `x`, or only `r` times that.
    outsider: Option<(i8, bool)>,
    /// The scalar's bytes, of which the last fills the rest.
    digits: Vec<u8>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Entry {
    Compute,
    Batch,
    Prepared { budget: u16, is_batch: bool },
    Stream { piece: u8 },
}

const MONTGOMERY: u8 = 1;

libfuzzer_sys::fuzz_target!(|case: Case| match &case.noise {
    Some((from, to, bytes)) => noise(&case, [from % 18, to % 18], bytes),
    None => on_group!(pick(&CURVES, case.group), check(&case, pick(&CURVES, case.group))),
});

fn check<P: SWCurveConfig>(case: &Case, group: u8) {
    let limbs = size_of::<<P::ScalarField as PrimeField>::BigInt>();
    let (format, size) =
        (case.scalar_format % 5 + 1, case.scalar_size.map_or(limbs, |size| usize::from(size % 70) + 1));
    let (mut input, mut expected, mut are_in_range) = (Vec::new(), Projective::<P>::default(), true);
    let (skips_subgroup, mut has_outsider) = (case.checks % 3 == msm_checks::MSM_CHECK_SKIP_SUBGROUP as u8, false);
    for Term { factor, outsider, digits } in case.terms.iter().take(12) {
        let filler = std::iter::repeat(digits.last().copied().unwrap_or(0));
        let mut digits: Vec<_> = digits.iter().copied().chain(filler).take(size).collect();
        let mut point = P::GENERATOR * P::ScalarField::from(*factor);
        if let Some((x, is_torsion)) = outsider.filter(|_| skips_subgroup) {
            point += if is_torsion { times_order(on_curve(x, false)) } else { on_curve(x, false).into() };
            has_outsider |= !times_order(point.into_affine()).is_zero();
        }
        input.extend(montgomery(point.into_affine()));
        input.extend(digits.iter().chain(&[0xff; 7][..usize::from(case.gap % 8)]));
        if matches!(format, 3 | 5) {
            digits.reverse();
        }
        let value = P::ScalarField::from_le_bytes_mod_order(&digits);
        let padded = |bytes: Vec<u8>| bytes.into_iter().chain(std::iter::repeat(0)).take(limbs + size);
        are_in_range &= format > 3 || padded(value.into_bigint().to_bytes_le()).eq(padded(digits));
        let scalar = if format == MONTGOMERY { value / radix::<P::ScalarField>() } else { value };
        expected += times(point.into_affine(), scalar.into_bigint());
    }
    let (repeats, point_size) = (case.repeats % 16 + 1, point_size(group, MONTGOMERY).unwrap());
    let (input, stride) = (input.repeat(repeats.into()), point_size + size + usize::from(case.gap % 8));
    let (data, count) = (input.as_ptr(), input.len() / stride);
    let points = msm_points { data: data.cast(), count, stride, format: raw(MONTGOMERY), checks: raw(case.checks % 3) };
    let data = data.wrapping_add(point_size).cast();
    let scalars = msm_scalars { data, count, stride, format: raw(format), size: size as u32 };

    let (options, is_sized) = (settings(case), format != MONTGOMERY || size == limbs);
    let has_limit = case.memory_limit.is_some() || matches!(case.entry, Entry::Prepared { .. });
    match sum(case, group, points, scalars, (point_size, MONTGOMERY)) {
        Ok(sum) => {
            assert!(are_in_range && (is_sized || count == 0));
            assert_eq!(sum, montgomery(times(expected.into_affine(), [repeats.into()]).into_affine()));
        }
        Err((MSM_ERROR_SCALAR_RANGE, _)) => assert!(!are_in_range),
        Err((MSM_ERROR_LENGTH, _)) => assert!(!is_sized),
        Err((MSM_ERROR_MEMORY, _)) => assert!(has_limit),
        Err((MSM_ERROR_UNSUPPORTED, _)) => assert!(matches!(case.method % 9, 4 | 8)),
        Err((MSM_ERROR_NOT_IN_SUBGROUP, _)) => assert!(has_outsider && case.method % 9 == 4),
        Err((MSM_ERROR_ARGUMENT, _)) => assert!(options.window > 0),
        Err(other) => panic!("{other:?}"),
    }
}

fn noise(case: &Case, [from, to]: [u8; 2], bytes: &[u8]) {
    let (group, data) = (case.group % 15, bytes.as_ptr().cast());
    let [stride, size] = [from, to].map(|format| point_size(group, format).unwrap_or(48).max(48));
    let count = bytes.len() / stride;
    let points = msm_points { data, count, stride, format: raw(from), checks: raw(case.checks % 4) };
    let scalars = msm_scalars { data, count, stride, format: raw(case.scalar_format % 7), size: 0 };
    let _ = sum(case, group, points, scalars, (size - usize::from(case.gap % 2), to));
    // SAFETY: the bytes hold `count` items.
    let _ = watch(count * size, to, |out, error| unsafe {
        msm_points_add(raw(group), points, points, out, &settings(case), error)
    });
    // SAFETY: the same, as no field element has more than 96 bytes.
    let _ = watch(bytes.len(), to, |out, error| unsafe {
        msm_field_invert(raw(case.method % 23), scalars.format, data, bytes.len() / 96, out.data, out.size, error)
    });
}

fn settings(case: &Case) -> msm_options {
    msm_options {
        method: raw(case.method % 9),
        window: (case.window % 12).into(),
        memory_limit: case.memory_limit.map_or(0, |limit| 64 * usize::from(limit)),
        ..options(case.backend % 5)
    }
}

fn sum(
    case: &Case,
    group: u8,
    points: msm_points,
    scalars: msm_scalars,
    (size, format): (usize, u8),
) -> Result<Vec<u8>, (msm_status, usize)> {
    let (group, options, job) = (raw(group), &settings(case), &msm_job { first_point: 0, scalars });
    // SAFETY: the points and the scalars are readable, and each handle is freed once.
    watch(size, format, |out, error| unsafe {
        match case.entry {
            Entry::Compute => msm_compute(group, points, scalars, out, options, error),
            Entry::Batch => msm_compute_batch(group, points, job, 1, out, options, error),
            Entry::Prepared { budget, is_batch } => {
                let mut table = null_mut();
                let status = match msm_prepared_new(group, points, 16 * usize::from(budget), &mut table, options, error)
                {
                    MSM_OK if is_batch => msm_prepared_compute_batch(table, job, 1, out, options, error),
                    MSM_OK => msm_prepared_compute(table, 0, scalars, out, options, error),
                    failure => failure,
                };
                msm_prepared_free(table);
                status
            }
            Entry::Stream { piece } => {
                let (mut stream, piece) = (null_mut(), usize::from(piece) + 1);
                let mut status = msm_stream_new(group, &mut stream, options, error);
                for first in (0..points.count).step_by(piece) {
                    let (count, offset) = (piece.min(points.count - first), first * points.stride);
                    let points = msm_points { data: points.data.byte_add(offset), count, ..points };
                    let scalars = msm_scalars { data: scalars.data.byte_add(offset), count, ..scalars };
                    if status == MSM_OK {
                        status = msm_stream_push(stream, points, scalars, error);
                    }
                }
                if status == MSM_OK {
                    status = msm_stream_finish(stream, out, error);
                }
                msm_stream_free(stream);
                status
            }
        }
    })
}
