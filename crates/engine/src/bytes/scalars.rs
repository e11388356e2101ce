//! Bytes become scalars.

use core::ops::Range;

use msm_curves::bytes::{self, Items, ScalarFormat};
use msm_curves::scalars::Order;

use crate::error::Error;
use crate::input::Scalars;
use crate::options::Settings;
use crate::run::scan::Scan;

/// Scalars in some format. Their range is always checked.
#[derive(Clone, Copy, Debug)]
pub struct EncodedScalars<'a> {
    /// The bytes of each.
    pub items: Items<'a>,
    /// What they mean.
    pub format: ScalarFormat,
}

impl<'a> EncodedScalars<'a> {
    /// The bytes of a scalar of this order: `size` if the format allows it, or else the usual.
    pub fn size(order: &dyn Order, format: ScalarFormat, size: Option<usize>) -> Result<usize, Error> {
        let limbs = size_of_val(order.prime().value());
        match size.unwrap_or(limbs) {
            size if size == 0 || format == ScalarFormat::Montgomery && size != limbs => {
                Err(bytes::Error::ScalarSize(size).into())
            }
            size => Ok(size),
        }
    }

    /// An error counts the index from `first`.
    pub(crate) fn check(self, order: &'a dyn Order, first: usize, settings: Settings) -> Result<Checked<'a>, Error> {
        let Self { items, format } = self;
        Self::size(order, format, Some(items.size()))?;
        if !matches!(format, ScalarFormat::LittleEndianReduced | ScalarFormat::BigEndianReduced) {
            let scan = Scan { count: items.count(), cost: 4.0, item_bytes: 0, longest_block: 1 << 12 };
            let task = |range, _: &mut [()], _: &mut _| match order.first_excess(&items, format, range) {
                Some(index) => Err(bytes::Error::Scalar { index: first.saturating_add(index) }.into()),
                None => Ok(()),
            };
            scan.run(settings, &mut [], task, &mut |_| Ok(()))?;
        }
        Ok(Checked(self, order))
    }
}

/// Scalars whose range has been checked.
#[derive(Clone, Copy)]
pub(crate) struct Checked<'a>(pub(crate) EncodedScalars<'a>, pub(crate) &'a dyn Order);

impl Scalars for Checked<'_> {
    fn count(&self) -> usize {
        self.0.items.count()
    }

    fn are_montgomery(&self) -> bool {
        self.0.format == ScalarFormat::Montgomery
    }

    fn read(&self, range: Range<usize>, out: &mut [u64]) {
        self.1.read(&self.0.items, self.0.format, range.start, out);
    }
}
