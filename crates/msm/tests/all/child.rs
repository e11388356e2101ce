//! Runs a test again in a process of its own.

use std::process::Command;

/// Holds what the child should find.
pub(crate) const EXPECTED: &str = "MSM_TEST_CHILD";

/// Runs the current test on the only thread of a child process, with these environment variables.
pub(crate) fn rerun(variables: &[(&str, &str)], expected: &str) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--test-threads=1", "--exact", std::thread::current().name().unwrap()])
        .envs(variables.iter().copied())
        .env(EXPECTED, expected)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains(" 1 passed"), "{variables:?}: {report}");
}
