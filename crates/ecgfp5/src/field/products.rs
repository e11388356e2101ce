//! The product and the square in GF(p^5), in baseline x86-64.
//!
//! These are the columns of [`Quintic`] and the steps of [`word`](super::word), with every operand left in memory.
//! That takes a quarter fewer instructions than the compiler needs. The result goes to `rdi`, the factors are at `rsi`
//! and `rcx`, and a column adds up in `r8`, `r9` and `r10`.

use core::arch::naked_asm;

use super::{EPSILON, Fp, P};
use crate::arith::Quintic;

/// The place of a coefficient: of either factor, or three times that of the second.
macro_rules! at {
    (a $index:literal) => { concat!("qword ptr [rsi + 8*", $index, "]") };
    (b $index:literal) => { concat!("qword ptr [rcx + 8*", $index, "]") };
    (t $index:literal) => { concat!("qword ptr [rsp + 8*", $index, "]") };
}

/// Makes the frame: `t1` to `t4` as far as they are listed, then 2^32 − 1 and 1/p. Leaves p in `r11`.
/// A tripled word need not be below p, so it is enough to fold the high word, and then the carry.
macro_rules! enter {
    ($($index:literal)*) => { concat!(
        "sub rsp, 56\n mov r11, {p}\n mov r8d, {epsilon}\n lea rax, [r8 + 2]\n mov r9d, 3\n",
        "mov [rsp + 40], r8\n mov [rsp + 48], rax\n",
        $(
            "mov rax, ", at!(b $index), "\n mul r9\n imul rdx, r8\n",
            "add rax, rdx\n sbb edx, edx\n add rax, rdx\n mov ", at!(t $index), ", rax\n",
        )*
    ) };
}

macro_rules! multiply {
    ($x:ident $i:literal $y:ident $j:literal) => { concat!("mov rax, ", at!($x $i), "\n mul ", at!($y $j), "\n") };
}

/// Starts a column with a sum of products.
macro_rules! sum {
    ($x:ident $i:literal $y:ident $j:literal $(, $($rest:ident $index:literal)+)*) => { concat!(
        multiply!($x $i $y $j), "mov r8, rax\n mov r9, rdx\n xor r10d, r10d\n", $(plus!($($rest $index)+),)*
    ) };
}

macro_rules! plus {
    ($($factors:tt)+) => { concat!(multiply!($($factors)+), "add r8, rax\n adc r9, rdx\n adc r10, 0\n") };
}

macro_rules! twice {
    ($($products:tt)+) => { concat!(sum!($($products)+), "add r8, r8\n adc r9, r9\n adc r10, r10\n") };
}

/// Reduces the column, and stores it as a coefficient of the result.
macro_rules! store {
    ($index:literal) => { concat!(
        "mov rax, r8\n imul rax, [rsp + 48]\n mov edx, r8d\n shr r8, 32\n add r8d, edx\n sbb rax, r8\n",
        "sub r9, rax\n sbb r10, -1\n imul r10, [rsp + 40]\n",
        "add r9, r10\n lea rax, [r9 + r11]\n cmovc rax, r9\n mov [rdi + 8*", $index, "], rax\n",
    ) };
}

macro_rules! leave {
    () => { "add rsp, 56\n mov rax, rdi\n ret" };
}

// SAFETY: the System V convention passes the place of the result in `rdi`, and wants it back in `rax`. The code reads
// only the factors, writes only the result and its own frame, and changes only registers that the caller saves.
#[unsafe(naked)]
pub(super) extern "sysv64" fn mul(a: &Quintic<Fp>, b: &Quintic<Fp>) -> Quintic<Fp> {
    naked_asm!(
        "mov rcx, rdx", enter!(4 3 2 1),
        sum!(a 0 b 4, a 1 b 3, a 2 b 2, a 3 b 1, a 4 b 0), store!(4),
        sum!(a 0 b 3, a 1 b 2, a 2 b 1, a 3 b 0, a 4 t 4), store!(3),
        sum!(a 0 b 2, a 1 b 1, a 2 b 0, a 3 t 4, a 4 t 3), store!(2),
        sum!(a 0 b 1, a 1 b 0, a 2 t 4, a 3 t 3, a 4 t 2), store!(1),
        sum!(a 0 b 0, a 1 t 4, a 2 t 3, a 3 t 2, a 4 t 1), store!(0),
        leave!(), p = const P, epsilon = const EPSILON,
    )
}

// SAFETY: as for `mul`.
#[unsafe(naked)]
pub(super) extern "sysv64" fn square(a: &Quintic<Fp>) -> Quintic<Fp> {
    naked_asm!(
        "mov rcx, rsi", enter!(4 3),
        twice!(a 0 a 4, a 1 a 3), plus!(a 2 a 2), store!(4),
        twice!(a 0 a 3, a 1 a 2), plus!(a 4 t 4), store!(3),
        twice!(a 0 a 2, a 3 t 4), plus!(a 1 a 1), store!(2),
        twice!(a 0 a 1, a 2 t 4), plus!(a 3 t 3), store!(1),
        twice!(a 1 t 4, a 2 t 3), plus!(a 0 a 0), store!(0),
        leave!(), p = const P, epsilon = const EPSILON,
    )
}
