//! Another Rust static library, with its own runtime.

/// Whether unwinding works here.
#[unsafe(no_mangle)]
pub extern "C" fn other_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(vec![1]))).is_err()
}
