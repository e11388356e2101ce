//! What every call into the engine shares.

use msm_engine::Options;

/// A library that was built without threads gets none from us, even if another one in the program was built with them.
pub(crate) fn options(is_parallel: bool) -> Options<'static> {
    if is_parallel { Options::new() } else { Options::new().threads(1) }
}

/// Prints a line for a call that the engine took, if the environment has `MSM_TRACE`.
#[cfg_attr(not(feature = "std"), allow(unused_variables))]
pub(crate) fn trace(work: &str, count: usize) {
    #[cfg(feature = "std")]
    {
        static IS_ON: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| std::env::var_os("MSM_TRACE").is_some());
        if *IS_ON {
            std::eprintln!("msm: {work} of {count}");
        }
    }
}
