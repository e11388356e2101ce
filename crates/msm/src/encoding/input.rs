//! Borrowed bytes.

use super::{Checks, Error, PointFormat, ScalarFormat};

/// Borrowed points in some format.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    pub(super) bytes: Bytes<'a>,
    pub(super) format: PointFormat,
    pub(super) checks: Checks,
}

impl<'a> Points<'a> {
    /// Points that fill `bytes`, with all checks.
    pub fn new(bytes: &'a [u8], format: PointFormat) -> Self {
        Self { bytes: Bytes { bytes, spacing: None }, format, checks: Checks::All }
    }

    /// Takes `count` points that start `stride` bytes apart, and ignores the other bytes.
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
}

/// Borrowed scalars in some format. Their range is always checked.
#[derive(Clone, Copy, Debug)]
pub struct Scalars<'a> {
    pub(super) bytes: Bytes<'a>,
    pub(super) format: ScalarFormat,
    pub(super) size: Option<usize>,
}

impl<'a> Scalars<'a> {
    /// Scalars that fill `bytes`. Each is as long as the limbs of the group's order: 32 bytes, or 48 on BW6-761.
    pub fn new(bytes: &'a [u8], format: ScalarFormat) -> Self {
        Self { bytes: Bytes { bytes, spacing: None }, format, size: None }
    }

    /// Takes `count` scalars that start `stride` bytes apart, and ignores the other bytes.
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
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bytes<'a> {
    bytes: &'a [u8],
    /// The count and the stride.
    spacing: Option<(usize, usize)>,
}

impl<'a> Bytes<'a> {
    /// Cuts the bytes into items of a `size` that is not zero.
    pub(super) fn items(self, size: usize) -> Result<Items<'a>, Error> {
        let (bytes, length) = (self.bytes, self.bytes.len());
        match self.spacing {
            None if length.is_multiple_of(size) => Ok(Items { bytes, count: length / size, stride: size, size }),
            None => Err(Error::Length { bytes: length, size }),
            Some((count @ 1.., stride)) if (count - 1).saturating_mul(stride).saturating_add(size) > length => {
                Err(Error::TooShort { bytes: length, count, size, stride })
            }
            Some((count, stride)) => Ok(Items { bytes, count, stride, size }),
        }
    }
}

/// Items that all lie within their bytes.
#[derive(Clone, Copy)]
pub struct Items<'a> {
    bytes: &'a [u8],
    pub(super) count: usize,
    stride: usize,
    size: usize,
}

impl<'a> Items<'a> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..][..self.size]
    }
}
