//! Transforms of a library's field elements, in place.

use msm_fft::{Direction, Domain, Order, Root};

use crate::call::{options, trace};
use crate::error::Error;
use crate::layout::{Element, Field, Words};

/// Below this size a library's own transform is as fast.
pub const FEWEST_VALUES: usize = 128;

/// A transform of values `T`, with both sides in natural order.
pub struct Transform<T> {
    domain: Domain,
    values: Words<T>,
}

impl<T: Copy> Transform<T> {
    /// For the points `offset·root^k`. A library's transform takes points of a curve too, and any root. This one declines
    /// unless the values are elements of the root's field, and the root's order is `size`.
    pub fn new<F: Element>(one: F, root: F, offset: F, size: usize) -> Result<Self, Error> {
        let is_usual = |Field { modulus, .. }: &Field<F>| {
            let spare = modulus.last().map_or(0, |top| top.leading_zeros());
            Domain::is_usual(modulus.len(), modulus.len() * u64::BITS as usize - spare as usize)
        };
        let field = Field::new::<F>(one, Words::<F>::COUNT, 1).filter(is_usual).ok_or(Error::Unsupported)?;
        let values = field.words.same().ok_or(Error::Unsupported)?;
        let plain = Domain::new(&field.modulus, Root::Exact(field.words.of(&root)), size)?;
        Ok(Self { domain: if offset == one { plain } else { plain.coset(field.words.of(&offset))? }, values })
    }

    /// There must be a value for each point.
    pub fn run(&self, is_parallel: bool, direction: Direction, values: &mut [T]) -> Result<(), Error> {
        self.domain.transform(direction, Order::Natural, &mut [self.values.view_mut(values)], options(is_parallel))?;
        trace("transform", self.domain.size());
        Ok(())
    }
}
