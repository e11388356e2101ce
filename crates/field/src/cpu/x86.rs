//! The tokens for x86-64.

use super::token::Cpu;

/// One method of [`Cpu`]. Its name is part of the symbol of `enter`.
macro_rules! entry {
    ($(#[$doc:meta])? $name:ident $($feature:tt)+) => {
        // The compiler ignores `inline(never)` on `enter`, so this function stands in the way.
        #[inline(never)]
        fn $name<T>(self, task: impl FnOnce() -> T) -> T {
            $(#[target_feature(enable = $feature)])+
            fn enter<T>(task: impl FnOnce() -> T) -> T {
                task()
            }
            // SAFETY: only `detect` makes the token, and it has seen these features.
            unsafe { enter(task) }
        }
    };
}

macro_rules! token {
    ($(#[$doc:meta])* $name:ident, $detector:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        cpufeatures::new!($detector, $($feature),+);

        impl $name {
            /// The token, if the CPU and the operating system support the features.
            #[inline]
            pub fn detect() -> Option<Self> {
                $detector::get().then_some(Self(()))
            }
        }

        impl Cpu for $name {
            entry!(run $($feature)+);
            named_entries!(entry $($feature)+);
        }
    };
}

token!(
    /// Two carry chains and the flag-free multiply.
    Adx, has_adx: "adx", "bmi1", "bmi2"
);
#[cfg(avx)]
token!(
    /// 256-bit registers with fused multiply-add.
    Avx2, has_avx2: "avx2", "fma", "bmi1", "bmi2"
);
#[cfg(avx)]
token!(
    /// 512-bit registers with the 52-bit multiplier.
    Avx512, has_avx512: "avx512f", "avx512dq", "avx512ifma", "bmi1", "bmi2"
);
