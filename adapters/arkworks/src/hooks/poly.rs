//! ark-poly's radix-2 transforms. This file is part of msm's adapter, and of each patched copy of ark-poly.

use ark_ff::FftField;
use ark_poly::Radix2EvaluationDomain;
use ark_poly::domain::DomainCoeff;
use ark_std::vec::Vec;
use msm_bridge::{Direction, FEWEST_VALUES, Transform};

/// `fft_in_place`. If this declines, the values are as they were.
pub(crate) fn fft<F: FftField, T: DomainCoeff<F>>(
    is_parallel: bool,
    domain: &Radix2EvaluationDomain<F>,
    values: &mut Vec<T>,
) -> Option<()> {
    // The library skips the rounds that would only copy a short polynomial.
    (values.len().max(1).ilog2() * 4 >= domain.log_size_of_group).then_some(())?;
    transform(is_parallel, domain, values, Direction::Forward)
}

/// `ifft_in_place`, likewise.
pub(crate) fn ifft<F: FftField, T: DomainCoeff<F>>(
    is_parallel: bool,
    domain: &Radix2EvaluationDomain<F>,
    values: &mut Vec<T>,
) -> Option<()> {
    // A domain's fields are public, so these need not be the inverses that the transform derives.
    let inverses = [
        (domain.group_gen, domain.group_gen_inv),
        (domain.offset, domain.offset_inv),
        (domain.size.into(), domain.size_inv),
    ];
    inverses.iter().all(|&(value, inverse)| (value * inverse).is_one()).then_some(())?;
    transform(is_parallel, domain, values, Direction::Inverse)
}

fn transform<F: FftField, T: DomainCoeff<F>>(
    is_parallel: bool,
    domain: &Radix2EvaluationDomain<F>,
    values: &mut Vec<T>,
    direction: Direction,
) -> Option<()> {
    let size = 1usize
        .checked_shl(domain.log_size_of_group)
        .filter(|&size| size as u64 == domain.size && size >= FEWEST_VALUES)?;
    let transform = Transform::<T>::new(F::ONE, domain.group_gen, domain.offset, size).ok()?;
    values.resize(size, T::zero());
    transform.run(is_parallel, direction, values).ok()
}
