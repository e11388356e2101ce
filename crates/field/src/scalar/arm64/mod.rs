//! The `asm` back end on arm64. Products have assembly at every size, and sums at 4, 6 and 12 words.
//!
//! No register is named. The compiler assigns them all, so it keeps off x18 and the frame pointer wherever the platform
//! reserves them.

/// One instruction on named operands.
macro_rules! op {
    ($mnemonic:expr, $first:ident $(, $other:ident)*) => {
        concat!($mnemonic, " {", stringify!($first), "}", $(", {", stringify!($other), "}",)* "\n")
    };
}

mod row;

use core::arch::asm;

use super::cios::Multiplier;
use crate::cpu::{Arm64, Portable};
use row::Row;

/// The text of one carry chain: `$first` on the first triple of operands, and `$then` on the others.
macro_rules! chain {
    ($first:literal $then:literal; $out0:ident $a0:ident $b0:ident $($out:ident $a:ident $b:ident)*) => {
        concat!(op!($first, $out0, $a0, $b0), $(op!($then, $out, $a, $b)),*)
    };
}

/// `a += b`, with the carry in `flag`.
macro_rules! add {
    ($a:ident, $b:ident, $flag:ident; $($ai:ident $bi:ident $_s:ident $i:literal)+) => {
        asm!(
            chain!("adds" "adcs"; $($ai $ai $bi)+),
            "cset {flag}, cs",
            $($ai = inout(reg) $a[$i], $bi = in(reg) $b[$i],)+
            flag = lateout(reg) $flag,
            options(pure, nomem, nostack),
        )
    };
}

/// `a −= b`, with all ones in `mask` after a borrow.
macro_rules! sub {
    ($a:ident, $b:ident, $mask:ident; $($ai:ident $bi:ident $_s:ident $i:literal)+) => {
        asm!(
            chain!("subs" "sbcs"; $($ai $ai $bi)+),
            "csetm {mask}, cc",
            $($ai = inout(reg) $a[$i], $bi = in(reg) $b[$i],)+
            mask = lateout(reg) $mask,
            options(pure, nomem, nostack),
        )
    };
}

/// `add!` into `sum` and `sub!` into `a`, with no copy of `a`.
macro_rules! add_and_sub {
    ($sum:ident, $a:ident, $b:ident, $flag:ident, $mask:ident; $($ai:ident $bi:ident $si:ident $i:literal)+) => {
        asm!(
            chain!("adds" "adcs"; $($si $ai $bi)+),
            "cset {flag}, cs",
            chain!("subs" "sbcs"; $($ai $ai $bi)+),
            "csetm {mask}, cc",
            $($si = out(reg) $sum[$i], $ai = inout(reg) $a[$i], $bi = in(reg) $b[$i],)+
            flag = out(reg) $flag,
            mask = lateout(reg) $mask,
            options(pure, nomem, nostack),
        )
    };
}

/// Takes `bound` from `a + flag·R` unless that is smaller.
macro_rules! trim {
    ($a:ident, $bound:ident, $flag:ident; $($ai:ident $bi:ident $_s:ident $i:literal)+) => {
        asm!(
            chain!("subs" "sbcs"; $($bi $ai $bi)+),
            "sbcs xzr, {flag}, xzr",
            $(concat!("csel {", stringify!($ai), "}, {", stringify!($ai), "}, {", stringify!($bi), "}, cc"),)+
            $($ai = inout(reg) $a[$i], $bi = inout(reg) $bound[$i] => _,)+
            flag = in(reg) $flag,
            options(pure, nomem, nostack),
        )
    };
}

/// `a += bound & mask`.
macro_rules! lift {
    ($a:ident, $bound:ident, $mask:ident; $($ai:ident $bi:ident $_s:ident $i:literal)+) => {
        asm!(
            chain!("adds" "adcs"; $($ai $ai $bi)+),
            $($ai = inout(reg) $a[$i], $bi = in(reg) $bound[$i] & $mask,)+
            options(pure, nomem, nostack),
        )
    };
}

/// Runs `$block` if `N` is one of the listed sizes, and else `$otherwise`. The block gets three operand names and the
/// index of each word.
macro_rules! sized {
    ($block:ident!$arguments:tt, [$($size:tt)+], $otherwise:expr) => {
        $(if const { N == $size } { sized!(@ $size $block $arguments) } else)+ { $otherwise }
    };
    (@ 4 $block:ident $arguments:tt $($more:tt)*) => {
        sized!(@ $block $arguments a0 b0 s0 0 a1 b1 s1 1 a2 b2 s2 2 a3 b3 s3 3 $($more)*)
    };
    (@ 6 $block:ident $arguments:tt $($more:tt)*) => { sized!(@ 4 $block $arguments a4 b4 s4 4 a5 b5 s5 5 $($more)*) };
    (@ 12 $block:ident $arguments:tt) => {
        sized!(@ 6 $block $arguments a6 b6 s6 6 a7 b7 s7 7 a8 b8 s8 8 a9 b9 s9 9 a10 b10 s10 10 a11 b11 s11 11)
    };
    (@ $block:ident ($($argument:ident),+) $($words:tt)+) => {
        // SAFETY: the assembly has only base instructions, and touches only its operands and the flags.
        unsafe { $block!($($argument),+; $($words)+) }
    };
}

impl Multiplier for Arm64 {
    const COST: f32 = 0.26;

    #[inline(always)]
    fn row<const FIRST: bool>(self, t: &mut [u64], x: u64, y: &[u64]) -> u64 {
        row::run(if FIRST { Row::First } else { Row::Plain }, t, x, y)
    }

    #[inline(always)]
    fn cancelling_row(self, t: &mut [u64], x: u64, y: &[u64]) -> u64 {
        row::run(Row::Cancelling, t, x, y)
    }

    #[inline(always)]
    fn subtract_once<const N: usize>(self, bound: &[u64; N], t: &[u64; N], extra: bool) -> [u64; N] {
        let (mut t, flag) = (*t, u64::from(extra));
        sized!(trim!(t, bound, flag), [4 6 12], return Portable.subtract_once(bound, &t, extra));
        t
    }

    #[inline(always)]
    fn add<const N: usize>(self, bound: &[u64; N], a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut sum = *a;
        let flag: u64;
        sized!(add!(sum, b, flag), [4 6 12], return Portable.add(bound, a, b));
        sized!(trim!(sum, bound, flag), [4 6 12], ());
        sum
    }

    #[inline(always)]
    fn sub<const N: usize>(self, bound: &[u64; N], a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut difference = *a;
        let mask: u64;
        sized!(sub!(difference, b, mask), [4 6 12], return Portable.sub(bound, a, b));
        sized!(lift!(difference, bound, mask), [4 6 12], ());
        difference
    }

    #[inline(always)]
    fn butterfly<const N: usize>(self, bound: &[u64; N], a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
        let (mut sum, mut difference) = ([0; N], *a);
        let (flag, mask): (u64, u64);
        // Three numbers of 12 words do not fit in the registers, so there the two chains run one after the other.
        sized!(add_and_sub!(sum, difference, b, flag, mask), [4 6], return [self.add(bound, a, b), self.sub(bound, a, b)]);
        sized!(lift!(difference, bound, mask), [4 6], ());
        sized!(trim!(sum, bound, flag), [4 6], ());
        [sum, difference]
    }
}
