//! Unreduced sums of products.

/// The integer `low + high·2^64 + top·2^128`, with `top` below 8.
#[derive(Clone, Copy)]
pub(crate) struct Wide {
    pub(super) low: u64,
    pub(super) high: u64,
    pub(super) top: u64,
}

impl Wide {
    #[inline(always)]
    pub(crate) const fn product(a: u64, b: u64) -> Self {
        let (low, high) = msm_field::words::mul_add_word(a, b, 0, 0);
        Self { low, high, top: 0 }
    }
}
