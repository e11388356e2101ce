//! What a process decides once. Each test runs again in a child process of its own.

use ark_bn254::{Fr, G1Affine};
use ark_ec::AffineRepr;
use msm::{Backend, Error, Options, UnknownBackend};

use crate::child::{self, EXPECTED};

fn rerun(cap: &str, expected: &str) {
    child::rerun(&[("MSM_BACKEND", cap)], expected);
}

#[test]
fn the_variable_caps_the_back_end() {
    let Ok(expected) = std::env::var(EXPECTED) else {
        let best_up_to = |cap: Backend| {
            let usable = |backend: &&Backend| **backend <= cap && backend.is_available();
            Backend::ALL.iter().filter(usable).max().unwrap().to_string()
        };
        for &cap in Backend::ALL {
            rerun(&cap.to_string(), &best_up_to(cap));
        }
        rerun(" Portable\r", "portable");
        return rerun("", &best_up_to(Backend::Ifma));
    };
    assert_eq!(msm::backend().to_string(), expected);
    let g = G1Affine::generator();
    assert_eq!(msm::msm_integers(&[g, -g], &[8u8, 3]), Ok(g * Fr::from(5)));
}

#[test]
fn an_unknown_back_end_is_an_error_that_lists_the_names() {
    if std::env::var_os(EXPECTED).is_none() {
        return rerun("avx", "");
    }
    let error = msm::msm(&[G1Affine::generator()], &[Fr::from(1)]).unwrap_err();
    assert_eq!(error, Error::Backend(UnknownBackend));
    let message = error.to_string();
    assert!(message.contains("MSM_BACKEND") && message.contains("portable"), "{message}");
}

#[test]
fn small_calls_and_calls_with_one_thread_never_start_the_global_pool() {
    if std::env::var_os(EXPECTED).is_none() {
        return rerun("", "");
    }
    let points = [G1Affine::generator(), -G1Affine::generator()].repeat(1500);
    let scalars: Vec<_> = (1..=3000).map(|index| Fr::from(1) / Fr::from(index)).collect();
    assert!(msm::msm(&points[..2], &scalars[..2]).is_ok());
    let options = || Options::new().threads(1);
    assert!(options().msm(&points, &scalars).is_ok());
    assert!(options().msm(&points, &vec![scalars[2]; 3000]).is_ok());
    assert!(options().msm_each(points.chunks(100).zip(scalars.chunks(100))).is_ok());
    assert!(rayon::ThreadPoolBuilder::new().build_global().is_ok());
}
