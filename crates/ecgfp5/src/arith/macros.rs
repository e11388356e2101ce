//! Shorthand that keeps code within the CPU features of its lanes.

/// An array of five expressions. `array::from_fn` and `map` would lose the CPU features.
macro_rules! five {
    (|$i:ident| $value:expr) => {
        five!(@ $i, $value, 0 1 2 3 4)
    };
    (@ $i:ident, $value:expr, $($index:literal)*) => {
        [$({ let $i: usize = $index; $value }),*]
    };
}

/// Evaluates `$body` in a function of its own, on the machine of the [`Base`](super::Base) value `$word`.
/// `$entry` names a method to use in place of `call`.
macro_rules! outlined {
    ($word:expr, $entry:ident, $body:expr) => {
        $word.$entry(
            #[inline(always)]
            || $body,
        )
    };
    ($word:expr, $body:expr) => {
        outlined!($word, call, $body)
    };
}
