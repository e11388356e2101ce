//! A call leaves the caller's process as it found it, and works in whatever state that is.

use ark_ec::short_weierstrass::{Projective, SWCurveConfig};
use msm::Options;

use crate::child::{EXPECTED, rerun};
use crate::support::Bn254;

/// Runs `test` in a child process, on an input that is worth threads.
fn alone(variables: &[(&str, &str)], test: impl FnOnce(&dyn Fn() -> bool)) {
    if std::env::var_os(EXPECTED).is_none() {
        return rerun(variables, "");
    }
    // `Input::random` would start rayon's pool.
    let (generator, scalars) = (Bn254::GENERATOR, (1..=1 << 16).map(|index: u64| index.pow(3)));
    let (points, scalars): (Vec<_>, Vec<_>) =
        scalars.map(|cube| (if cube % 3 == 0 { -generator } else { generator }, cube)).unzip();
    let total: i128 = scalars.iter().map(|&cube| if cube % 3 == 0 { -i128::from(cube) } else { cube.into() }).sum();
    let sum: Projective<Bn254> = generator * ark_bn254::Fr::from(total);
    test(&|| Options::new().window(16).msm(&points, &scalars) == Ok(sum));
}

/// One line of the status of each thread that msm has started.
fn pool_status(key: &str) -> Vec<String> {
    let statuses = std::fs::read_dir("/proc/self/task")
        .unwrap()
        .filter_map(|task| std::fs::read_to_string(task.unwrap().path().join("status")).ok());
    statuses.filter(|status| status.starts_with("Name:\tmsm-")).map(|status| line(&status, key)).collect()
}

fn line(status: &str, key: &str) -> String {
    status.lines().find(|line| line.starts_with(key)).unwrap().to_owned()
}

fn passes_in_a_fork(task: impl FnOnce() -> bool) -> bool {
    let mut status = 0;
    // SAFETY: the child runs `task` and leaves without unwinding, and `status` is a live integer.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(300);
            libc::_exit((!task()).into());
        }
        libc::waitpid(child, &mut status, 0);
    }
    status == 0
}

#[test]
fn the_child_of_a_fork_gets_threads_of_its_own() {
    alone(&[("RAYON_NUM_THREADS", "3")], |sum| {
        assert!(sum());
        assert!(passes_in_a_fork(|| sum() && !pool_status("Pid").is_empty()));
    });
}

#[test]
fn a_fork_after_the_callers_own_use_of_rayon() {
    alone(&[("RAYON_NUM_THREADS", "3")], |sum| {
        assert_eq!(rayon::broadcast(|_| ()).len(), 3);
        assert!(passes_in_a_fork(sum));
    });
}

/// No thread can have a stack this large.
#[test]
fn no_thread_can_start() {
    alone(&[("RUST_MIN_STACK", &(1u64 << 60).to_string())], |sum| {
        assert!(std::thread::Builder::new().spawn(|| ()).is_err());
        assert!(sum() && sum());
    });
}

#[test]
fn a_first_caller_on_one_cpu_does_not_pin_the_pool() {
    alone(&[], |sum| {
        let own = || line(&std::fs::read_to_string("/proc/thread-self/status").unwrap(), "Cpus_allowed:");
        // SAFETY: the sets are plain bits, and each call is given their size.
        let cpus = unsafe {
            let [mut all, mut one]: [libc::cpu_set_t; 2] = std::mem::zeroed();
            libc::sched_getaffinity(0, size_of_val(&all), &mut all);
            libc::CPU_SET(libc::sched_getcpu() as usize, &mut one);
            for set in [one, all] {
                assert_eq!(libc::sched_setaffinity(0, size_of_val(&set), &set), 0);
                assert!(sum());
            }
            libc::CPU_COUNT(&all)
        };
        let masks = pool_status("Cpus_allowed:");
        assert!(masks.iter().all(|mask| *mask == own()) && (cpus == 1 || masks.len() > 1), "{masks:?}");
    });
}

#[test]
fn no_advice_for_huge_pages_outlives_a_call() {
    alone(&[], |sum| {
        let advised = || std::fs::read_to_string("/proc/self/smaps").unwrap().matches(" hg").count();
        // After this, glibc serves allocations of up to 30 MB from its heap.
        drop(std::hint::black_box(vec![0u8; 30 << 20]));
        let before = advised();
        assert!(sum() && sum());
        assert_eq!(advised(), before);
    });
}
