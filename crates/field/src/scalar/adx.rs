//! One row of a product in x86-64 assembly: the low halves ride on the overflow flag and the high halves on the carry flag.

use core::arch::asm;

use super::cios::Multiplier;
use crate::cpu::Adx;

/// The most words that one block of assembly keeps in registers.
const BLOCK: usize = 6;

/// `t += x·y + carry` over the listed words. Evaluates to the word that overflows.
macro_rules! block {
    ($t:ident, $x:ident, $y:ident, $carry:ident, $($name:ident $index:literal)*) => {
        match $carry {
            Some(carry) => block!(@ $t, $x, $y, carry, "adcx {t0}, {high}", $($name $index)*),
            None => block!(@ $t, $x, $y, $x, "", $($name $index)*),
        }
    };
    (@ $t:ident, $x:ident, $y:ident, $carry:ident, $add_carry:literal, $($name:ident $index:literal)*) => {{
        let high: u64;
        asm!(
            "xor {low:e}, {low:e}",
            $add_carry,
            "mulx {high}, {low}, qword ptr [{y}]",
            "adox {t0}, {low}",
            $(
                concat!("adcx {", stringify!($name), "}, {high}"),
                concat!("mulx {high}, {low}, qword ptr [{y} + 8*", $index, "]"),
                concat!("adox {", stringify!($name), "}, {low}"),
            )*
            "mov {low:e}, 0",
            "adox {high}, {low}",
            "adc {high}, 0",
            t0 = inout(reg) $t[0],
            $($name = inout(reg) $t[$index],)*
            high = inout(reg) $carry => high,
            low = out(reg) _,
            y = in(reg) $y.as_ptr(),
            in("rdx") $x,
            options(pure, readonly, nostack),
        );
        high
    }};
}

impl Adx {
    #[inline(always)]
    fn wide_mul(self, x: u64, y: u64) -> (u64, u64) {
        let (low, high);
        // SAFETY: the token proves BMI2.
        unsafe {
            asm!("mulx {}, {}, {}", lateout(reg) high, lateout(reg) low, in(reg) y, in("rdx") x, options(pure, nomem, nostack, preserves_flags))
        };
        (low, high)
    }

    #[inline(always)]
    fn block(self, t: &mut [u64], x: u64, y: &[u64], carry: Option<u64>) -> u64 {
        assert!(y.len() == t.len());
        // SAFETY: the token proves ADX and BMI2. Each arm reads as many words of `y` as `t` has.
        unsafe {
            match t.len() {
                1 => block!(t, x, y, carry,),
                2 => block!(t, x, y, carry, t1 1),
                3 => block!(t, x, y, carry, t1 1 t2 2),
                4 => block!(t, x, y, carry, t1 1 t2 2 t3 3),
                5 => block!(t, x, y, carry, t1 1 t2 2 t3 3 t4 4),
                6 => block!(t, x, y, carry, t1 1 t2 2 t3 3 t4 4 t5 5),
                _ => unreachable!("a block has 1 to {BLOCK} words"),
            }
        }
    }
}

impl Multiplier for Adx {
    const COST: f32 = 0.26;

    #[inline(always)]
    fn row<const FIRST: bool>(self, t: &mut [u64], x: u64, y: &[u64]) -> u64 {
        if FIRST {
            // One carry chain is enough, and the compiler writes that well.
            let (mut above, mut carry) = (0, false);
            for (word, &y) in t.iter_mut().zip(y) {
                let (low, high) = self.wide_mul(x, y);
                ((*word, carry), above) = (low.carrying_add(above, carry), high);
            }
            return above + u64::from(carry);
        }
        // Most rows are one block, and an unoptimised build would spend longer on the loop than on that.
        if t.len() <= BLOCK {
            return self.block(t, x, y, None);
        }
        let mut carry = None;
        for block in 0..t.len().div_ceil(BLOCK) {
            let words = block * BLOCK..t.len().min((block + 1) * BLOCK);
            carry = Some(self.block(&mut t[words.clone()], x, &y[words], carry));
        }
        carry.unwrap_or(0)
    }
}
