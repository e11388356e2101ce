//! The values of the command lines.

use anyhow::{Context, Result, ensure};
use msm::{Backend, Method};

const MAX_SIZE_LOG: u32 = 26;

/// A number of points, like 1000 or 2^16.
pub fn size(text: &str) -> Result<usize> {
    let n = match text.strip_prefix("2^") {
        Some(exponent) => 2usize.saturating_pow(exponent.parse()?),
        None => text.parse()?,
    };
    ensure!((1..=1 << MAX_SIZE_LOG).contains(&n), "a size is from 1 to 2^{MAX_SIZE_LOG}");
    Ok(n)
}

/// A number of threads that this machine can run at once.
pub fn thread_count(text: &str) -> Result<usize> {
    let (threads, cpus) = (text.parse()?, std::thread::available_parallelism()?.get());
    ensure!((1..=cpus).contains(&threads), "a thread count is from 1 to this machine's {cpus}");
    Ok(threads)
}

/// A back end that would really run. msm itself would fall back on a slower one.
pub fn backend(name: &str) -> Result<Backend> {
    let backend: Backend = name.parse()?;
    ensure!(backend.is_available(), "this CPU lacks the instructions of `{backend}`");
    ensure!(backend <= msm::backend(), "MSM_BACKEND caps the back end at `{}`", msm::backend());
    Ok(backend)
}

/// A method by the name of its variant, in any case.
pub fn method(name: &str) -> Result<Method> {
    let is_named = |method: &Method| format!("{method:?}").eq_ignore_ascii_case(name);
    Method::ALL.iter().copied().find(is_named).with_context(|| format!("the methods are {:?}", Method::ALL))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_plain_or_powers_of_two() {
        assert_eq!(size("1000").unwrap(), 1000);
        assert_eq!(size("2^16").unwrap(), 65536);
        for bad in ["0", "2^27", "2^64", "2^", "3^2", "-1"] {
            assert!(size(bad).is_err(), "{bad}");
        }
    }
}
