//! Many products, and the FFT of points.

use std::mem::MaybeUninit;

use msm_curves::bytes::Checks;
use msm_engine::{EncodedScalars, Error, Options, PackedPoints, PackedScalars, Store, filled};

use crate::boundary::{boundary, msm_error};
use crate::groups::weierstrass::{Weierstrass, write};
use crate::groups::{self, interface::Points};

use crate::pointers::known;
use crate::settings::{Settings, msm_options};
use crate::status::{Result, msm_status, reserve};
use crate::types::{msm_group, msm_output, msm_point_format, msm_points, msm_scalars};

/// Writes scalars[i] times the point, for each i. `point` has one point.
/// This call and the next five take any group but MSM_ECGFP5.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_batch_mul(
    group: MaybeUninit<msm_group>,
    point: msm_points,
    scalars: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { run(Task::BatchMul, group, point, scalars, out, options, error) }
}

/// Writes scalars[i] times points[i], for each i. The counts must be equal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_mul_each(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    scalars: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { run(Task::MulEach, group, points, scalars, out, options, error) }
}

/// Writes the scalar times points[i], for each i. `scalar` has one scalar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_mul_all(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    scalar: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { run(Task::MulAll, group, points, scalar, out, options, error) }
}

/// Writes low[i] plus the scalar times high[i], for each i. The counts must be equal, and `scalar` has one scalar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_fold(
    group: MaybeUninit<msm_group>,
    low: msm_points,
    high: msm_points,
    scalar: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { run(Task::Fold(low), group, high, scalar, out, options, error) }
}

/// Writes, for each k, the sum of (offset * root^k)^j times points[j]. The count is a power of two.
/// `domain` has the root of unity, whose order is that count, and may have the offset after it, which is otherwise 1.
/// The points must be in the subgroup, so they are tested for it unless they are MSM_CHECK_TRUSTED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_points_fft(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    domain: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { run(Task::Fft, group, points, domain, out, options, error) }
}

/// The inverse of msm_points_fft with the same domain. It turns a reference string to Lagrange form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn msm_points_ifft(
    group: MaybeUninit<msm_group>,
    points: msm_points,
    domain: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the header's rules.
    unsafe { run(Task::InverseFft, group, points, domain, out, options, error) }
}

#[derive(Clone, Copy)]
enum Task {
    BatchMul,
    MulEach,
    MulAll,
    /// With the low points.
    Fold(msm_points),
    Fft,
    InverseFft,
}

/// # Safety
///
/// The header's rules.
unsafe fn run(
    task: Task,
    group: MaybeUninit<msm_group>,
    points: msm_points,
    scalars: msm_scalars,
    out: msm_output,
    options: *const msm_options,
    error: *mut msm_error,
) -> msm_status {
    // SAFETY: the caller's promise.
    unsafe {
        boundary(error, || {
            let (group, settings) = (groups::find_curve(known(group)?)?, Settings::read(options)?);
            let count = task.results(group, points.count, scalars.count)?;
            let low = match task {
                Task::Fold(low) => Some(low.borrow(group).map_err(|failure| failure.within("low"))?),
                _ => None,
            };
            let call = Call { group, settings, low, points: points.borrow(group)?, scalars: scalars.borrow(group)? };
            out.fill(group, count, |format| call.compute(task, count, format))
        })
    }
}

impl Task {
    /// The number of results. Counts that cannot work are refused here, before the slow checks of the points.
    fn results(self, group: &Weierstrass, points: usize, scalars: usize) -> Result<usize> {
        let error = match self {
            Self::BatchMul if points == 1 => return Ok(scalars),
            Self::BatchMul => Error::NotOne { item: "point", count: points },
            Self::MulEach if points != scalars => Error::LengthMismatch { points, scalars },
            Self::Fold(low) if low.count != points => Error::UnequalHalves { low: low.count, high: points },
            Self::MulAll | Self::Fold(_) if scalars != 1 => Error::NotOne { item: "scalar", count: scalars },
            Self::Fft | Self::InverseFft if !(1..=2).contains(&scalars) => {
                return Err(msm_status::MSM_ERROR_LENGTH
                    .because(format_args!("a domain is a root and at most an offset, but it has {scalars} scalars")));
            }
            Self::Fft | Self::InverseFft => {
                return Ok(msm_engine::check_fft_size(group.curve.order().prime().value(), points).map(|()| points)?);
            }
            _ => return Ok(points),
        };
        Err(error.into())
    }
}

struct Call<'a> {
    group: &'static Weierstrass,
    settings: Settings<'a>,
    low: Option<Points<'a>>,
    points: Points<'a>,
    scalars: EncodedScalars<'a>,
}

impl Call<'_> {
    /// The bytes of the `count` results.
    fn compute(&self, task: Task, count: usize, format: msm_point_format) -> Result<Vec<u8>> {
        let (curve, layout) = (self.group.curve, self.group.layout(format)?);
        let (order, scalar_words) = (curve.order(), curve.order().prime().value().len());
        let mut integers = reserve(self.scalars.items.count().saturating_mul(scalar_words))?;
        self.settings.options().decode_scalars(order, self.scalars, &mut |integer| integers.extend(integer))?;
        let low = self.low.map(|low| self.group.decode(low, self.settings)).transpose();
        let low = low.map_err(|failure| failure.within("low"))?.unwrap_or_default();
        let points = self.group.decode(self.points, self.settings)?;
        let [low, points] = &[&low, &points].map(|words| PackedPoints { words, point_words: layout.words() });

        if let Task::Fft | Task::InverseFft = task {
            integers.chunks_mut(scalar_words).for_each(|integer| order.prime().make_montgomery(integer));
            let (root, offset) = (&integers[..scalar_words], integers.get(scalar_words..2 * scalar_words));
            let mut results = self.with_options(|options| match task {
                Task::Fft => options.fft_points(curve, points, root, offset),
                _ => options.ifft_points(curve, points, root, offset),
            })?;
            return self.group.encode(&mut results, format);
        }
        let scalars = &PackedScalars { words: &integers, scalar_words, is_montgomery: false };
        let mut bytes = filled(count.saturating_mul(layout.size()), 0)?;
        let (out, store): (_, Store<'_, u8>) = (&mut bytes[..], &|share, block| write(&layout, block, share));
        self.with_options(|options| match task {
            Task::BatchMul => options.batch_mul(curve, points, scalars, out, store),
            Task::MulEach => options.mul_each(curve, points, scalars, out, store),
            Task::MulAll => options.mul_all(curve, points, scalars, out, store),
            _ => options.fold(curve, [low, points], scalars, out, store),
        })?;
        Ok(bytes)
    }

    /// The points that are multiplied are in the subgroup, unless its check was skipped.
    fn with_options<T>(&self, task: impl FnOnce(Options<'_>) -> T) -> T {
        let is_exact = self.points.checks == Checks::SkipSubgroup;
        self.settings.run(|options| task(if is_exact { options } else { options.assume_subgroup() }))
    }
}
