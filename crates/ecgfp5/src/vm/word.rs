//! The opcodes. No other file can see a value.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

use super::machine::{Fault, Machine, Opcode, Value};
use crate::arith::Base;
use crate::field::Fp;

/// An element of GF(p) in a [`Machine`]. The operators are opcodes, and `/` faults on a zero divisor.
///
/// The opcodes that end in 32 fault on an operand of 2^32 or more. Only the machine can look at a word:
///
/// ```compile_fail,E0369
/// let machine = ecgfp5::vm::Machine::new();
/// let word = machine.word(ecgfp5::Fp::ONE);
/// if word == word {}
/// ```
#[derive(Clone, Copy)]
pub struct Word<'m> {
    machine: &'m Machine,
    value: Fp,
}

/// A [`Word`] that is 0 or 1. The operators are opcodes.
#[derive(Clone, Copy)]
pub struct Bit<'m>(Word<'m>);

impl Machine {
    /// An input or a constant.
    pub fn word(&self, value: Fp) -> Word<'_> {
        Word { machine: self, value }
    }

    /// An input or a constant.
    pub fn bit(&self, value: bool) -> Bit<'_> {
        Bit(self.word(Fp::small(value.into())))
    }
}

impl<'m> Word<'m> {
    pub(super) fn machine(self) -> &'m Machine {
        self.machine
    }

    /// Counts an opcode on `self` and `other`, and returns their values.
    fn operands(self, opcode: Opcode, other: Self) -> (Fp, Fp) {
        self.machine.step(opcode, &[other.machine]);
        (self.value, other.value)
    }

    fn operands_32(self, opcode: Opcode, other: Self) -> (u32, u32) {
        let (a, b) = self.operands(opcode, other);
        self.machine.require((a.value() | b.value()) >> 32 == 0, Fault::OutOfRange(opcode));
        (a.value() as u32, b.value() as u32)
    }

    fn integer(self, value: impl Into<u64>) -> Self {
        self.machine.word(Fp::new(value.into()))
    }

    /// Whether the words are equal.
    pub fn eq(self, other: Self) -> Bit<'m> {
        let (a, b) = self.operands(Opcode::Eq, other);
        self.machine.bit(a == b)
    }

    /// Whether the words differ.
    pub fn neq(self, other: Self) -> Bit<'m> {
        let (a, b) = self.operands(Opcode::Neq, other);
        self.machine.bit(a != b)
    }

    /// `other` if `control` is 1, and `self` if it is 0.
    pub fn select(self, other: Self, control: Bit<'m>) -> Self {
        self.machine.step(Opcode::Select, &[other.machine, control.0.machine]);
        self.machine.word(if control.is_set() { other.value } else { self.value })
    }

    /// `self + other + carry` modulo 2^32, and the carry out.
    pub fn add32(self, other: Self, carry: Bit<'m>) -> (Self, Bit<'m>) {
        let (a, b) = self.operands_32(Opcode::Add32, other);
        self.with_carry(i64::from(a) + i64::from(b) + i64::from(carry.is_set()), carry)
    }

    /// `self − other − borrow` modulo 2^32, and the borrow out.
    pub fn sub32(self, other: Self, borrow: Bit<'m>) -> (Self, Bit<'m>) {
        let (a, b) = self.operands_32(Opcode::Sub32, other);
        self.with_carry(i64::from(a) - i64::from(b) - i64::from(borrow.is_set()), borrow)
    }

    fn with_carry(self, result: i64, carry_in: Bit<'m>) -> (Self, Bit<'m>) {
        self.machine.check_owner(carry_in.0.machine);
        (self.integer(result as u32), self.machine.bit(result >> 32 != 0))
    }

    /// The 64-bit product, which is always below p.
    pub fn mul32(self, other: Self) -> Self {
        let (a, b) = self.operands_32(Opcode::Mul32, other);
        self.integer(u64::from(a) * u64::from(b))
    }

    /// The quotient and the remainder. Faults on a zero divisor.
    pub fn div32(self, divisor: Self) -> (Self, Self) {
        let (a, b) = self.operands_32(Opcode::Div32, divisor);
        self.machine.require(b != 0, Fault::DivisionByZero(Opcode::Div32));
        (self.integer(a / b.max(1)), self.integer(a % b.max(1)))
    }

    /// `self·2^count` modulo 2^32. Faults on a count of 32 or more.
    pub fn shl32(self, count: u32) -> Self {
        self.shift(Opcode::Shl32, count, u32::wrapping_shl)
    }

    /// `⌊self/2^count⌋`. Faults on a count of 32 or more.
    pub fn shr32(self, count: u32) -> Self {
        self.shift(Opcode::Shr32, count, u32::wrapping_shr)
    }

    fn shift(self, opcode: Opcode, count: u32, shift: fn(u32, u32) -> u32) -> Self {
        self.machine.require(count < 32, Fault::OutOfRange(opcode));
        self.integer(shift(self.operands_32(opcode, self).0, count))
    }

    /// Whether `self ≥ other`.
    pub fn gte32(self, other: Self) -> Bit<'m> {
        let (a, b) = self.operands_32(Opcode::Gte32, other);
        self.machine.bit(a >= b)
    }
}

impl<'m> Bit<'m> {
    fn is_set(self) -> bool {
        self.0.value == Fp::ONE
    }

    /// `other` if `control` is 1, and `self` if it is 0.
    pub fn select(self, other: Self, control: Self) -> Self {
        Self(self.0.select(other.0, control))
    }
}

impl<'m> From<Bit<'m>> for Word<'m> {
    fn from(bit: Bit<'m>) -> Self {
        bit.0
    }
}

macro_rules! opcodes {
    (Word: $($trait:ident $method:ident),*) => {$(
        impl $trait for Word<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let (a, b) = self.operands(Opcode::$trait, other);
                self.machine.word(a.$method(b))
            }
        }
    )*};
    (Bit: $($trait:ident $method:ident $opcode:ident),*) => {$(
        impl $trait for Bit<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.0.operands(Opcode::$opcode, other.0);
                self.0.machine.bit(self.is_set().$method(other.is_set()))
            }
        }
    )*};
}

opcodes!(Word: Add add, Sub sub, Mul mul);
opcodes!(Bit: BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl Div for Word<'_> {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        let (a, b) = self.operands(Opcode::Div, divisor);
        self.machine.require(b != Fp::ZERO, Fault::DivisionByZero(Opcode::Div));
        self.machine.word(a.mul(b.invert()))
    }
}

impl Neg for Word<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.machine.word(-self.operands(Opcode::Neg, self).0)
    }
}

impl Not for Bit<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.0.operands(Opcode::Not, self.0);
        self.0.machine.bit(!self.is_set())
    }
}

impl Value for Word<'_> {
    type Native = Fp;

    fn read(&self, machine: &Machine) -> Result<Fp, Fault> {
        machine.halt(self.machine).map(|()| self.value)
    }
}

impl Value for Bit<'_> {
    type Native = bool;

    fn read(&self, machine: &Machine) -> Result<bool, Fault> {
        machine.halt(self.0.machine).map(|()| self.is_set())
    }
}

impl<'m> Base for Word<'m> {
    type Flag = Bit<'m>;
    type Factor = Self;
    type Sum = Self;

    fn constant(self, value: Fp) -> Self {
        self.machine.word(value)
    }

    fn equals(self, other: Self) -> Bit<'m> {
        self.eq(other)
    }

    fn differs(self, other: Self) -> Bit<'m> {
        self.neq(other)
    }

    fn select(self, other: Self, flag: Bit<'m>) -> Self {
        Word::select(self, other, flag)
    }

    fn indicator(self) -> Self {
        self.neq(self.integer(0u32)).into()
    }

    fn times(self, small: u32) -> Self {
        self * self.integer(small)
    }

    fn reciprocal(self) -> Self {
        // Zero becomes 1, so that the division cannot fault.
        self.integer(1u32) / (self + self.eq(self.integer(0u32)).into())
    }

    fn factor(self) -> Self {
        self
    }

    fn product(a: Self, b: Self) -> Self {
        a * b
    }

    fn add_product(sum: Self, a: Self, b: Self) -> Self {
        sum + a * b
    }

    fn double_sum(sum: Self) -> Self {
        sum + sum
    }

    fn reduce(sum: Self) -> Self {
        sum
    }
}
