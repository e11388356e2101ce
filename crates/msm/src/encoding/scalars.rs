//! Bytes become scalars.

use core::ops::Range;

use ark_ff::PrimeField;

use super::input::Items;
use super::prime::Prime;
use super::scan::Scan;
use super::{Error, ScalarFormat, Scalars};

/// Scalars whose range has been checked.
#[derive(Clone, Copy)]
pub(super) struct Checked<'a> {
    order: &'static dyn Prime,
    items: Items<'a>,
    format: ScalarFormat,
}

impl<'a> Checked<'a> {
    /// An error counts the index from `first`.
    pub(super) fn new(
        scalars: Scalars<'a>,
        order: &'static dyn Prime,
        first: usize,
        threads: Option<usize>,
    ) -> Result<Self, Error> {
        let (limbs, format) = (8 * order.value().len(), scalars.format);
        let size = scalars.size.unwrap_or(limbs);
        if size == 0 || format == ScalarFormat::Montgomery && size != limbs {
            return Err(Error::ScalarSize(size));
        }
        let items = scalars.bytes.items(size)?;
        if !matches!(format, ScalarFormat::LittleEndianReduced | ScalarFormat::BigEndianReduced) {
            Scan::new(items.count, 1 << 15, 1 << 12, threads).run::<()>(&mut [], |range, _, _| {
                order
                    .first_excess(&items, format, range)
                    .map_or(Ok(()), |index| Err(Error::Scalar { index: first + index }))
            })?;
        }
        Ok(Self { order, items, format })
    }

    pub(super) fn count(&self) -> usize {
        self.items.count
    }

    /// The value of all the scalars, if they have but one.
    pub(super) fn common<F: PrimeField>(&self) -> Option<F::BigInt> {
        let is_first = |index| self.items.get(index) == self.items.get(0);
        (self.count() > 0 && (1..self.count()).all(is_first)).then(|| self.integer::<F>(0))
    }

    /// Hands `take` the integers in `range` a few at a time, with the words of `out` that belong to them.
    /// `out` has as many words for each as the order.
    pub(super) fn read<F: PrimeField>(
        &self,
        range: Range<usize>,
        out: &mut [u64],
        take: impl Fn(&[F::BigInt], &mut [u64]),
    ) {
        const GROUP: usize = 32;
        let (mut integers, words) = ([F::BigInt::default(); GROUP], F::MODULUS.as_ref().len());
        self.order.read_scalars(&self.items, self.format, range.start, &mut out[..range.len() * words]);
        for out in out[..range.len() * words].chunks_mut(GROUP * words) {
            integers
                .iter_mut()
                .zip(out.chunks_exact(words))
                .for_each(|(integer, words)| integer.as_mut().copy_from_slice(words));
            take(&integers[..out.len() / words], out);
        }
    }

    pub(super) fn integer<F: PrimeField>(&self, index: usize) -> F::BigInt {
        let mut integer = F::BigInt::default();
        self.order.read_scalars(&self.items, self.format, index, integer.as_mut());
        integer
    }
}
