//! A view of items that lie evenly spaced in someone else's memory.

use core::marker::PhantomData;

use super::error::Error;

/// Items of one size. The bytes between them are never borrowed, so they may be padding, unreadable, or in use by
/// another thread.
#[derive(Clone, Copy, Debug)]
pub struct Items<'a> {
    first: *const u8,
    count: usize,
    stride: usize,
    size: usize,
    bytes: PhantomData<&'a [u8]>,
}

// SAFETY: the items are shared bytes that do not change, like `&[u8]`.
unsafe impl Send for Items<'_> {}
// SAFETY: the same.
unsafe impl Sync for Items<'_> {}

impl<'a> Items<'a> {
    /// Cuts `bytes` into items of a `size` that is not zero. Without a count and a stride they fill the bytes.
    /// A stride of 0 means that they are packed.
    pub fn new(bytes: &'a [u8], size: usize, spacing: Option<(usize, usize)>) -> Result<Self, Error> {
        let length = bytes.len();
        let (count, stride) = match spacing {
            None if length.is_multiple_of(size) => (length / size, size),
            None => return Err(Error::Length { bytes: length, size }),
            Some((count, stride)) => (count, if stride == 0 { size } else { stride }),
        };
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(size) > length {
            return Err(Error::TooShort { bytes: length, count, size, stride });
        }
        // SAFETY: every item lies within `bytes`.
        Ok(unsafe { Self::from_raw(bytes.as_ptr(), count, stride, size) })
    }

    /// `count` items of `size` bytes that start `stride` bytes apart.
    ///
    /// # Safety
    ///
    /// The items lie in one allocation, are initialised, and do not change for `'a`.
    pub unsafe fn from_raw(first: *const u8, count: usize, stride: usize, size: usize) -> Self {
        Self { first, count, stride, size, bytes: PhantomData }
    }

    /// The number of items.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The bytes in an item.
    pub fn size(&self) -> usize {
        self.size
    }

    /// One item.
    ///
    /// # Panics
    ///
    /// If there are not that many.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &'a [u8] {
        assert!(index < self.count);
        // SAFETY: the promise of `from_raw`.
        unsafe { core::slice::from_raw_parts(self.first.add(index * self.stride), self.size) }
    }
}
