//! Borrowed bytes.

use msm_curves::bytes::{Checks, Items, ScalarFormat};
use msm_curves::scalars::Order;
use msm_engine::{EncodedPoints, EncodedScalars, Error};

use super::encodable::Encodable;
use super::format::PointFormat;

/// Borrowed points in some format.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    bytes: Bytes<'a>,
    format: PointFormat,
    checks: Checks,
}

impl<'a> Points<'a> {
    /// Points that fill `bytes`, with all checks.
    pub fn new(bytes: &'a [u8], format: PointFormat) -> Self {
        Self { bytes: Bytes { bytes, spacing: None }, format, checks: Checks::All }
    }

    /// Takes `count` points that start `stride` bytes apart, and ignores the other bytes. A stride of 0 means
    /// that they are packed.
    #[must_use]
    pub fn strided(mut self, count: usize, stride: usize) -> Self {
        self.bytes.spacing = Some((count, stride));
        self
    }

    /// Leaves out checks.
    #[must_use]
    pub fn checks(self, checks: Checks) -> Self {
        Self { checks, ..self }
    }

    pub(super) fn of<A: Encodable>(self) -> Result<EncodedPoints<'a>, Error> {
        let curve = A::curve()?;
        EncodedPoints::with_layout(curve, A::layout(curve, self.format.into())?, self.checks, |size| {
            self.bytes.items(size)
        })
    }
}

/// Borrowed scalars in some format. Their range is always checked.
#[derive(Clone, Copy, Debug)]
pub struct Scalars<'a> {
    bytes: Bytes<'a>,
    format: ScalarFormat,
    size: Option<usize>,
}

impl<'a> Scalars<'a> {
    /// Scalars that fill `bytes`. Each is as long as the limbs of the group's order: 32 bytes, or 48 on BW6-761.
    pub fn new(bytes: &'a [u8], format: ScalarFormat) -> Self {
        Self { bytes: Bytes { bytes, spacing: None }, format, size: None }
    }

    /// Takes `count` scalars that start `stride` bytes apart, and ignores the other bytes. A stride of 0 means
    /// that they are packed.
    #[must_use]
    pub fn strided(mut self, count: usize, stride: usize) -> Self {
        self.bytes.spacing = Some((count, stride));
        self
    }

    /// Takes scalars of this many bytes, which may be fewer or more than usual.
    #[must_use]
    pub fn size(self, bytes: usize) -> Self {
        Self { size: Some(bytes), ..self }
    }

    pub(super) fn of(self, order: &dyn Order) -> Result<EncodedScalars<'a>, Error> {
        let size = EncodedScalars::size(order, self.format, self.size)?;
        Ok(EncodedScalars { items: self.bytes.items(size)?, format: self.format })
    }
}

#[derive(Clone, Copy, Debug)]
struct Bytes<'a> {
    bytes: &'a [u8],
    /// The count and the stride.
    spacing: Option<(usize, usize)>,
}

impl<'a> Bytes<'a> {
    fn items(self, size: usize) -> Result<Items<'a>, Error> {
        Ok(Items::new(self.bytes, size, self.spacing)?)
    }
}
