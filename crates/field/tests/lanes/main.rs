//! One suite for every back end and field, against big integers.

#[macro_use]
mod suite;

use msm_field::{Modulus, Prime};
use suite::{below_power, check_prime};

// The largest prime of a length leaves the least room in every bound.
primes! {
    one_word: Goldilocks<1> = [0xffff_ffff_0000_0001];
    two_spare_bits: Bits254<4> = below_power(254, 245);
    one_spare_bit: Bits255<4> = below_power(255, 19);
    one_unused_word: Padded256<5> = below_power(256, 189);
    two_unused_words: Padded255<6> = below_power(255, 19);
    empty_top_limb: Bits312<5> = below_power(312, 203);
    six_full_words: Bits384<6> = below_power(384, 317);
    fullest_sixteen_float_limbs: Bits765<12> = below_power(765, 415);
}
