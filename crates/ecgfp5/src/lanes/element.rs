//! What the group law needs of GF(p^5).

use super::vector::Vector;
use crate::arith::{Base, Quintic};
use crate::field::{Fp, Fp5};

/// A truth value for each element in an `E`.
pub(crate) type Flag<E> = <<E as Element>::Word as Base>::Flag;

/// One or more elements of GF(p^5), in any layout. The methods are those of [`Quintic`].
pub(crate) trait Element: Copy {
    /// Holds an element of GF(p) for each of them.
    type Word: Vector;

    fn word(&self) -> Self::Word;
    /// See [`Base::call`].
    fn call<T>(&self, task: impl FnOnce() -> T) -> T;
    /// `value` in each lane, on the machine of `self`.
    fn load(&self, value: &Quintic<Fp>) -> Self;
    /// The element in the first lane.
    fn store(&self) -> Quintic<Fp>;

    fn add(&self, other: &Self) -> Self;
    fn sub(&self, other: &Self) -> Self;
    fn times(&self, small: u32) -> Self;
    fn times_z(&self, small: u32) -> Self;
    fn mul(&self, other: &Self) -> Self;
    fn square(&self) -> Self;
    fn select(&self, other: &Self, flag: Flag<Self>) -> Self;

    #[inline(always)]
    fn neg(&self) -> Self {
        self.load(&Fp5::ZERO.0).sub(self)
    }

    #[inline(always)]
    fn double(&self) -> Self {
        self.add(self)
    }
}

macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $type),*) -> $output {
            Quintic::$name(self, $($argument),*)
        }
    )*};
}

impl<F: Vector> Element for Quintic<F> {
    type Word = F;

    forward! {
        word() -> F;
        add(other: &Self) -> Self;
        sub(other: &Self) -> Self;
        times(small: u32) -> Self;
        times_z(small: u32) -> Self;
        mul(other: &Self) -> Self;
        square() -> Self;
        select(other: &Self, flag: F::Flag) -> Self;
    }

    #[inline(always)]
    fn call<T>(&self, task: impl FnOnce() -> T) -> T {
        self.word().call(task)
    }

    #[inline(always)]
    fn load(&self, value: &Quintic<Fp>) -> Self {
        Self::constant(self.word(), value)
    }

    #[inline(always)]
    fn store(&self) -> Quintic<Fp> {
        self.lane(0)
    }
}
