//! The entry points, which hide the length of the modulus.

use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;
use core::ops::RangeInclusive;

use msm_engine::{Error, Options};
use msm_field::Size;

use crate::constants::{Constants, Root};
use crate::kind::{Direction, Order};
use crate::run::run;

/// The points `offset·root^k` of a prime field, for `k` below a power of two. The offset starts as 1.
#[derive(Clone)]
pub struct Domain(Arc<dyn AnyLength>);

impl Domain {
    /// The domain of `size` points modulo the prime `modulus`, which has four or six words.
    ///
    /// The code is compiled once, in this crate. Primes for which [`is_usual`](Self::is_usual) is false get no lanes.
    pub fn new(modulus: &[u64], root: Root<'_>, size: usize) -> Result<Self, Error> {
        match (modulus.try_into(), modulus.try_into()) {
            (Ok(modulus), _) => Self::sized::<Usual, 4>(modulus, root, size),
            (_, Ok(modulus)) => Self::sized::<Usual, 6>(modulus, root, size),
            _ => Err(Error::FftModulus),
        }
    }

    /// Whether [`new`](Self::new) has full speed for a prime of this many words and bits.
    pub const fn is_usual(words: usize, bits: usize) -> bool {
        let usual = usual_bits(words);
        matches!(words, 4 | 6) && *usual.start() <= bits && bits <= *usual.end()
    }

    /// [`new`](Self::new) for any other length. The code is compiled in the caller's crate.
    pub fn sized<S: Size<N> + 'static, const N: usize>(
        modulus: &[u64; N],
        root: Root<'_>,
        size: usize,
    ) -> Result<Self, Error> {
        Ok(Self(Arc::new(OfLength::<S, N>(Constants::new(modulus, root, size)?, PhantomData))))
    }

    /// The same domain with this offset, in Montgomery form.
    pub fn coset(&self, offset: &[u64]) -> Result<Self, Error> {
        self.0.coset(offset)
    }

    /// The number of points.
    pub fn size(&self) -> usize {
        self.0.size()
    }

    /// The root of unity, in Montgomery form.
    pub fn root(&self) -> &[u64] {
        self.0.root()
    }

    /// The offset, in Montgomery form.
    pub fn offset(&self) -> &[u64] {
        self.0.offset()
    }

    /// Transforms each of `vectors` in place. Each has [`size`](Self::size) elements below the modulus, in Montgomery
    /// form. After an error, all are as they were.
    ///
    /// Of the options, the back end, the threads, the memory limit and the scratch apply.
    pub fn transform(
        &self,
        direction: Direction,
        order: Order,
        vectors: &mut [&mut [u64]],
        options: Options<'_>,
    ) -> Result<(), Error> {
        self.0.transform(direction, order, vectors, options)
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Domain");
        fields.field("size", &self.size()).field("root", &self.root()).field("offset", &self.offset()).finish()
    }
}

/// The lengths that take one number of limbs on each x86 back end: 238 to 256 bits, and 361 to 381.
const fn usual_bits(words: usize) -> RangeInclusive<usize> {
    if words == 4 { 238..=256 } else { 361..=381 }
}

struct Usual;

impl Size<4> for Usual {
    const BITS: RangeInclusive<usize> = usual_bits(4);
}

impl Size<6> for Usual {
    const BITS: RangeInclusive<usize> = usual_bits(6);
}

trait AnyLength: Send + Sync {
    fn coset(&self, offset: &[u64]) -> Result<Domain, Error>;
    fn size(&self) -> usize;
    fn root(&self) -> &[u64];
    fn offset(&self) -> &[u64];
    fn transform(&self, _: Direction, _: Order, vectors: &mut [&mut [u64]], _: Options<'_>) -> Result<(), Error>;
}

struct OfLength<S, const N: usize>(Constants<N>, PhantomData<fn() -> S>);

impl<S: Size<N> + 'static, const N: usize> AnyLength for OfLength<S, N> {
    fn coset(&self, offset: &[u64]) -> Result<Domain, Error> {
        Ok(Domain(Arc::new(Self(self.0.with_offset(offset)?, PhantomData))))
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn root(&self) -> &[u64] {
        &self.0.root
    }

    fn offset(&self) -> &[u64] {
        &self.0.offset
    }

    fn transform(
        &self,
        direction: Direction,
        order: Order,
        vectors: &mut [&mut [u64]],
        options: Options<'_>,
    ) -> Result<(), Error> {
        run::<S, N>(&self.0, direction, order, vectors, options)
    }
}
