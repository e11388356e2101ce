//! One row of a product, for any number of words.
//!
//! There is one carry flag, and a multiplication leaves it alone. So a row is two chains of additions, first of the
//! low halves and then of the high ones, with each multiplication one step ahead of its addition.

use core::arch::asm;

/// The most words that one block of assembly keeps in registers.
const BLOCK: usize = 6;

/// The text of a row. A step `mul y t` adds that half of `x·y` to `t`; a step `["text" "adds"]` inserts some text and
/// names the addition that follows it. Each addition waits in `$pending` until the next multiplication has started.
macro_rules! steps {
    ($now:ident $next:ident $add:literal $pending:expr;) => { $pending };
    ($now:ident $next:ident $add:literal $pending:expr; [$text:literal $then:literal] $($rest:tt)*) => {
        steps!($now $next $then concat!($pending, $text, "\n"); $($rest)*)
    };
    ($now:ident $next:ident $add:literal $pending:expr; $mul:ident $y:ident $t:ident $($rest:tt)*) => {
        concat!(op!(stringify!($mul), $now, x, $y), $pending, steps!($next $now "adcs" op!($add, $t, $t, $now); $($rest)*))
    };
}

/// What a block does, beyond `t += x·y`.
#[derive(Clone, Copy)]
pub(super) enum Row {
    Plain,
    /// `t` is zero.
    First,
    /// The lowest word of the result is zero, so it carries unless it was zero before. That saves a multiplication.
    Cancelling,
    /// Also adds this word.
    Carried(u64),
}

/// Runs a `Row` over word 0 and the listed ones. Evaluates to the word that overflows.
macro_rules! block {
    ($row:ident, $t:ident, $x:ident, $y:ident; $($ti:ident $yi:ident $i:literal)*) => {{
        macro_rules! run {
            ($lows:tt, $carry:expr) => { block!(@ $t, $x, $y, $carry, $lows, $($ti $yi $i)*) };
        }
        match $row {
            Row::Plain => run!([mul y0 t0 $(mul $yi $ti)* ["cset {top}, cs" "adds"]], $x),
            Row::First => {
                $t.iter_mut().zip($y).for_each(|(word, y)| *word = y.wrapping_mul($x));
                run!([["mov {top}, xzr" "adds"]], $x)
            }
            Row::Cancelling => run!([["cmp {t0}, #1" "adcs"] $(mul $yi $ti)* ["cset {top}, cs" "adds"]], $x),
            Row::Carried(carry) => {
                run!([mul y0 t0 $(mul $yi $ti)* ["cset {top}, cs\n adds {t0}, {t0}, {carry}" "adcs"]], carry)
            }
        }
    }};
    (@ $t:ident, $x:ident, $y:ident, $carry:expr, [$($lows:tt)*], $($ti:ident $yi:ident $i:literal)*) => {{
        let top: u64;
        asm!(
            steps!(even odd "adds" ""; $($lows)* umulh y0 $($ti umulh $yi)* top),
            "/* {t0} {carry} {odd} */",
            t0 = inout(reg) $t[0],
            y0 = in(reg) $y[0],
            $($ti = inout(reg) $t[$i], $yi = in(reg) $y[$i],)*
            x = in(reg) $x,
            carry = in(reg) $carry,
            top = out(reg) top,
            even = out(reg) _,
            odd = out(reg) _,
            options(pure, nomem, nostack),
        );
        top
    }};
}

#[inline(always)]
fn block(row: Row, t: &mut [u64], x: u64, y: &[u64]) -> u64 {
    // SAFETY: the assembly has only base instructions, and touches only its operands and the flags.
    unsafe {
        match t.len() {
            1 => block!(row, t, x, y;),
            2 => block!(row, t, x, y; t1 y1 1),
            3 => block!(row, t, x, y; t1 y1 1 t2 y2 2),
            4 => block!(row, t, x, y; t1 y1 1 t2 y2 2 t3 y3 3),
            5 => block!(row, t, x, y; t1 y1 1 t2 y2 2 t3 y3 3 t4 y4 4),
            6 => block!(row, t, x, y; t1 y1 1 t2 y2 2 t3 y3 3 t4 y4 4 t5 y5 5),
            _ => unreachable!("a block has 1 to {BLOCK} words"),
        }
    }
}

/// `t += x·y`. Returns the word that overflows.
#[inline(always)]
pub(super) fn run(mut row: Row, t: &mut [u64], x: u64, y: &[u64]) -> u64 {
    let mut top = 0;
    for index in 0..t.len().div_ceil(BLOCK) {
        let words = index * BLOCK..t.len().min((index + 1) * BLOCK);
        top = block(row, &mut t[words.clone()], x, &y[words]);
        row = Row::Carried(top);
    }
    top
}
