//! Sums whose input comes in pieces.

use std::ops::ControlFlow;

use ark_bn254::{Fr, G1Affine};
use msm::{Curve, Error, Options, Progress, Scratch};

use crate::support::{Bn254, Input, Setting, pool};

fn check_pieces<P: Curve>(input: &Input<P>, sizes: &[usize], options: Options<'_>) {
    let (mut stream, mut start) = (options.stream().unwrap(), 0);
    for size in sizes {
        stream.push(&input.points[start..][..*size], &input.scalars[start..][..*size]).unwrap();
        start += size;
    }
    assert_eq!(stream.finish(), Ok(input.sum_with(&input.scalars[..start])), "{sizes:?}");
}

#[test]
fn smoke_stream() {
    for setting in Setting::planned() {
        check_pieces(&Input::<Bn254>::awkward(40), &[1, 30, 0, 9], setting.options());
    }
}

#[test]
fn pieces_of_odd_sizes() {
    let (g1, g2) = (Input::<Bn254>::awkward(700), Input::<ark_bls12_377::g2::Config>::awkward(60));
    for setting in Setting::all() {
        for sizes in [&[][..], &[0], &[1; 40], &[3, 0, 257, 1, 255, 17], &[513, 2, 2]] {
            check_pieces(&g1, sizes, setting.options());
        }
        check_pieces(&g2, &[7, 1, 33, 19], setting.options());
    }
}

#[test]
fn pieces_that_grow_under_a_memory_limit() {
    let (input, mut scratch) = (Input::<Bn254>::awkward(20_000), Scratch::new());
    for threads in [1, 3] {
        pool(threads).install(|| {
            let options = Options::new().memory_limit(1 << 20).scratch(&mut scratch);
            check_pieces(&input, &[1, 10, 100, 1000, 18_001, 5], options);
        });
    }
}

/// The plan for one piece must hold the next, whose scalars may be far longer.
#[test]
fn shapes_that_change() {
    let mut input = Input::<Bn254>::random(1800);
    let short = |piece: usize, index: usize| match piece {
        0 | 4 => Some(index as i64 % 2),
        1 => Some(0),
        2 => Some(i64::MIN + index as i64),
        _ => None,
    };
    for (index, scalar) in input.scalars.iter_mut().enumerate() {
        *scalar = short(index / 300, index).map_or(*scalar, Fr::from);
    }
    for setting in Setting::all() {
        check_pieces(&input, &[300; 6], setting.options());
        check_pieces(&input, &[899, 2, 599, 1], setting.options());
    }
}

#[test]
fn a_refused_piece_leaves_the_sum_as_it_was() {
    let input = Input::<Bn254>::random(4);
    let mut stream = Options::new().stream().unwrap();
    stream.push(&input.points[..2], &[3u8, 4]).unwrap();
    let error = Error::LengthMismatch { points: 2, scalars: 4 };
    assert_eq!(stream.push(&input.points[2..], &input.scalars), Err(error));
    stream.push(&input.points[2..], &[-5i64, 6]).unwrap();
    assert_eq!(stream.finish(), Ok(input.sum_with(&[3, 4, -5, 6].map(Fr::from))));

    let mut stream = Options::new().memory_limit(100).stream().unwrap();
    let outcome = stream.push(&input.points, &input.scalars);
    assert!(matches!(outcome, Err(Error::MemoryLimit { limit: 100, .. })), "{outcome:?}");
    assert_eq!(stream.finish(), Ok(input.sum_with(&[])));
}

#[test]
fn progress_counts_the_pieces_so_far_and_cancelling_is_final() {
    let (Input { points, scalars, .. }, mut reports) = (Input::<Bn254>::random(10), Vec::new());
    let mut callback = |progress: Progress| {
        reports.push((progress.done, progress.total));
        if progress.done < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut stream = Options::new().progress(&mut callback).stream::<G1Affine>().unwrap();
    assert_eq!(stream.push(&points, &scalars), Ok(()));
    assert_eq!(stream.push(&points, &scalars), Err(Error::Cancelled));
    assert_eq!(stream.push(&points, &scalars), Err(Error::Cancelled));
    assert_eq!(stream.finish(), Err(Error::Cancelled));
    assert_eq!(reports, [(10, 10), (20, 20)]);
}

#[test]
fn a_panic_in_the_callback_spoils_the_stream() {
    let Input { points, scalars, .. } = Input::<Bn254>::random(9000);
    let mut callback = |_| std::panic::resume_unwind(Box::new("the caller's own panic"));
    let mut stream = Options::new().threads(1).progress(&mut callback).stream::<G1Affine>().unwrap();
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| stream.push(&points, &scalars))).is_err());
    assert_eq!(stream.push(&[], &scalars[..0]), Err(Error::Interrupted));
    assert_eq!(stream.finish(), Err(Error::Interrupted));
}
