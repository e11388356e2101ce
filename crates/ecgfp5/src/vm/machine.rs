//! The opcode counter.

use core::cell::Cell;

/// An instruction of the machine. Each costs one cycle, and is the method or operator of the same name on
/// [`Word`](super::Word) or [`Bit`](super::Bit).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the methods have the documentation")]
pub enum Opcode {
    Add,
    Sub,
    Mul,
    Div,
    Neg,
    And,
    Or,
    Xor,
    Not,
    Eq,
    Neq,
    Select,
    Add32,
    Sub32,
    Mul32,
    Div32,
    Shl32,
    Shr32,
    Gte32,
}

/// Why a program failed. The machine keeps the first fault, and reports it when a value is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A divisor was zero.
    #[error("{0:?} divided by zero")]
    DivisionByZero(Opcode),
    /// An operand was 2^32 or more, or a shift count was 32 or more.
    #[error("{0:?} was given an operand or a shift count that is too large")]
    OutOfRange(Opcode),
    /// The program went on after a value was read.
    #[error("{0:?} ran after a value was read, which could have steered the program")]
    Halted(Opcode),
    /// A point was read whose coordinates are not in the group.
    #[error("a result is not in the group: add_distinct was given an exceptional case")]
    NotAPoint,
    /// Values of two machines were mixed.
    #[error("a value belongs to another machine")]
    ForeignValue,
}

/// One run of a program.
#[derive(Debug, Default)]
pub struct Machine {
    counts: [Cell<u64>; Opcode::Gte32 as usize + 1],
    halted: Cell<bool>,
    fault: Cell<Option<Fault>>,
}

/// Something that can be read out of a [`Machine`].
pub trait Value {
    /// Its native counterpart.
    type Native;

    /// The same as [`Machine::read`].
    ///
    /// # Errors
    ///
    /// The machine's first fault.
    fn read(&self, machine: &Machine) -> Result<Self::Native, Fault>;
}

impl Machine {
    /// A machine that has run nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cost so far.
    pub fn cycles(&self) -> u64 {
        self.counts.iter().map(Cell::get).sum()
    }

    /// How often one opcode has run.
    pub fn count(&self, opcode: Opcode) -> u64 {
        self.counts[opcode as usize].get()
    }

    /// Ends the program and returns one of its results. More results can be read, but any further opcode is a fault.
    ///
    /// # Errors
    ///
    /// The first fault of the program.
    pub fn read<V: Value>(&self, value: &V) -> Result<V::Native, Fault> {
        value.read(self)
    }

    pub(super) fn halt(&self, owner: &Self) -> Result<(), Fault> {
        self.check_owner(owner);
        self.halted.set(true);
        self.fault.get().map_or(Ok(()), Err)
    }

    /// Counts an opcode whose further operands belong to `owners`.
    pub(super) fn step(&self, opcode: Opcode, owners: &[&Self]) {
        self.counts[opcode as usize].update(|count| count + 1);
        self.require(!self.halted.get(), Fault::Halted(opcode));
        owners.iter().for_each(|owner| self.check_owner(owner));
    }

    pub(super) fn check_owner(&self, owner: &Self) {
        self.require(core::ptr::eq(self, owner), Fault::ForeignValue);
    }

    pub(super) fn require(&self, condition: bool, fault: Fault) {
        if !condition && self.fault.get().is_none() {
            self.fault.set(Some(fault));
        }
    }
}
