//! What every token offers.

/// Calls `$define!` with the documentation and the name of each form of [`Cpu::run`] that has a name of its own.
macro_rules! named_entries {
    ($define:ident $($argument:tt)*) => {
        $define!(#[doc = "[`run`](Self::run) for a product in a field."] run_product $($argument)*);
        $define!(#[doc = "[`run`](Self::run) for an inversion in a field."] run_inversion $($argument)*);
        $define!(#[doc = "[`run`](Self::run) for a batch of point additions."] run_additions $($argument)*);
        $define!(#[doc = "[`run`](Self::run) for combining the sums of windows."] run_combine $($argument)*);
        $define!(#[doc = "[`run`](Self::run) for reading points into a table."] run_import $($argument)*);
        $define!(#[doc = "[`run`](Self::run) for checking points."] run_check $($argument)*);
        $define!(#[doc = "[`run`](Self::run) for the butterflies of an FFT."] run_transform $($argument)*);
    };
}

macro_rules! same_as_run {
    (#[$doc:meta] $name:ident) => {
        #[$doc]
        #[inline(always)]
        fn $name<T>(self, task: impl FnOnce() -> T) -> T {
            self.run(task)
        }
    };
}

/// Proof that the CPU has a set of features.
///
/// All methods do the same. The x86-64 tokens give each one a symbol of its own, so that a profile tells the hot
/// kernels apart.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Runs `task` in a function of its own that is compiled with the features.
    /// Mark the closure `#[inline(always)]`, or it is compiled without them.
    fn run<T>(self, task: impl FnOnce() -> T) -> T;

    named_entries!(same_as_run);
}
