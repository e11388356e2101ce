//! The word arithmetic against plain integers.

use super::*;
use crate::field::prime::{EPSILON, P};

const MODULUS: u128 = P as u128;

fn edge_words() -> impl Iterator<Item = u64> + Clone {
    let halves = [0, 1, 2, 7, 0x5555_5555, 1 << 31, EPSILON - 7, EPSILON - 1, EPSILON];
    halves.into_iter().flat_map(move |high| halves.map(|low| high << 32 | low))
}

/// Checks the functions of one module on every pair of words with extreme halves.
macro_rules! check {
    ($test:ident, $module:ident) => {
        #[test]
        fn $test() {
            let undo_montgomery = |word: u64| {
                assert!(word < P);
                ((word as u128) << 64) % MODULUS
            };
            for (a, b) in edge_words().flat_map(|a| edge_words().map(move |b| (a, b))) {
                assert_eq!($module::equal_mask(a, b), if a == b { u64::MAX } else { 0 });
                for top in 0..8 {
                    let low_value = (a as u128 | (b as u128) << 64) % MODULUS;
                    let value = low_value + top as u128 * (MODULUS - (1 << 32));
                    let wide = Wide { low: a, high: b, top };
                    assert_eq!(undo_montgomery($module::reduce(wide)), value % MODULUS);
                    if top < 2 {
                        let product = Wide { top: 0, ..wide };
                        let sum = $module::reduce($module::add_wide($module::double_wide(wide), product));
                        assert_eq!(undo_montgomery(sum), (2 * value + low_value) % MODULUS);
                    }
                }
                if a < P && b < P {
                    assert_eq!($module::sub(a, b) as u128, (MODULUS + a as u128 - b as u128) % MODULUS);
                    assert_eq!($module::sub(a, P), a);
                    assert_eq!(undo_montgomery($module::mul(a, b)), a as u128 * b as u128 % MODULUS);
                    let small = b as u32 >> 1;
                    assert_eq!($module::times(a, small) as u128, a as u128 * small as u128 % MODULUS);
                }
            }
        }
    };
}

check!(portable_words_match_integers, portable);
#[cfg(target_arch = "x86_64")]
check!(assembly_words_match_integers, x86_64);
