//! The checked constants of a domain, and the powers of them that a transform starts from.

use alloc::vec::Vec;

use msm_engine::{Error, check_fft_size};
use msm_field::{Modulus, words};

use crate::kind::Direction;

/// How a domain gets its root of unity. The words are in Montgomery form.
#[derive(Clone, Copy, Debug)]
pub enum Root<'a> {
    /// This element, whose order must be the size.
    Exact(&'a [u64]),
    /// This element to the power `(p − 1)/size`. It must not be a square. arkworks, halo2 and gnark take a generator
    /// of the field, and snarkjs the least integer that is not a square.
    PowerOf(&'a [u64]),
}

/// The constants of `X[k] = scale·after^k·Σ x[j]·before^j·root^(jk)`, as words. Each of the three lists has an
/// element and its repeated squares, one entry for each bit of an index, and is empty if the element is 1.
pub(crate) struct Formula {
    pub(crate) one: Vec<u64>,
    pub(crate) scale: Vec<u64>,
    pub(crate) root: Vec<u64>,
    pub(crate) before: Vec<u64>,
    pub(crate) after: Vec<u64>,
}

impl Formula {
    /// Whether the root is its only constant.
    pub(crate) fn is_plain(&self) -> bool {
        self.before.is_empty() && self.after.is_empty() && self.scale == self.one
    }
}

#[derive(Clone)]
pub(crate) struct Constants<const N: usize> {
    pub(crate) modulus: Modulus<N>,
    log_size: usize,
    one: [u64; N],
    pub(crate) root: [u64; N],
    pub(crate) offset: [u64; N],
    inverse_offset: [u64; N],
}

fn small<const N: usize>(value: u64) -> [u64; N] {
    core::array::from_fn(|i| if i == 0 { value } else { 0 })
}

impl<const N: usize> Constants<N> {
    pub(crate) fn new(p: &[u64; N], root: Root<'_>, size: usize) -> Result<Self, Error> {
        check_fft_size(p, size)?;
        let modulus = Modulus::new(*p);
        let (log_size, one) = (size.ilog2() as usize, modulus.to_montgomery(&small(1)));
        let mut this = Self { modulus, log_size, one, root: one, offset: one, inverse_offset: one };
        this.root = match root {
            Root::Exact(root) => this.element(root),
            Root::PowerOf(base) => this.element(base).map(|base| this.power(&base, &this.cofactor())),
        }
        .ok_or(Error::FftRoot)?;
        // Every root of that order, and nothing else, gives −1 half-way round.
        let is_primitive = match this.squares(&this.root).last() {
            Some(half_way) => *half_way == words::sub(p, &one).0,
            None => this.root == one,
        };
        if is_primitive { Ok(this) } else { Err(Error::FftRoot) }
    }

    pub(crate) fn with_offset(&self, offset: &[u64]) -> Result<Self, Error> {
        let offset = self.element(offset).ok_or(Error::FftOffset)?;
        let inverse_offset = self.modulus.divide_vartime(&self.modulus.to_montgomery(&self.one), &offset);
        let is_unit = self.modulus.mul(&offset, &inverse_offset) == self.one;
        if is_unit { Ok(Self { offset, inverse_offset, ..self.clone() }) } else { Err(Error::FftOffset) }
    }

    pub(crate) fn size(&self) -> usize {
        1 << self.log_size
    }

    /// The highest word nearly always decides.
    #[inline]
    pub(crate) fn is_reduced(&self, element: &[u64; N]) -> bool {
        let p = self.modulus.value();
        element[N - 1] < p[N - 1] || words::sub(element, p).1
    }

    fn element(&self, words: &[u64]) -> Option<[u64; N]> {
        words.try_into().ok().filter(|element| self.is_reduced(element))
    }

    /// The integer `(p − 1)/size`.
    fn cofactor(&self) -> [u64; N] {
        let even = words::sub(self.modulus.value(), &small(1)).0;
        core::array::from_fn(|i| words::bits_from(&even, 64 * i + self.log_size))
    }

    fn power(&self, base: &[u64; N], exponent: &[u64; N]) -> [u64; N] {
        (0..words::bit_length(exponent)).rev().fold(self.one, |power, bit| {
            let square = self.modulus.mul(&power, &power);
            if words::bits_from(exponent, bit) % 2 == 1 { self.modulus.mul(&square, base) } else { square }
        })
    }

    /// `base^(2^i)` for each bit `i` of an index.
    fn squares(&self, base: &[u64; N]) -> Vec<[u64; N]> {
        let mut squares = Vec::with_capacity(self.log_size);
        squares.extend(core::iter::successors(Some(*base), |x| Some(self.modulus.mul(x, x))).take(self.log_size));
        squares
    }

    pub(crate) fn formula(&self, direction: Direction) -> Formula {
        let list = |base: &[u64; N]| if *base == self.one { Vec::new() } else { self.squares(base).into_flattened() };
        let one = self.one.to_vec();
        match direction {
            Direction::Forward => {
                let (root, before) = (list(&self.root), list(&self.offset));
                Formula { scale: one.clone(), one, root, before, after: Vec::new() }
            }
            Direction::Inverse => {
                // 1/root = root^(size − 1), and 1/size = −(p − 1)/size.
                let root = self.squares(&self.root).iter().fold(self.one, |all, x| self.modulus.mul(&all, x));
                let scale = self.modulus.to_montgomery(&words::sub(self.modulus.value(), &self.cofactor()).0).to_vec();
                Formula { one, scale, root: list(&root), before: Vec::new(), after: list(&self.inverse_offset) }
            }
        }
    }
}
