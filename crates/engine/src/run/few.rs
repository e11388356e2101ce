//! A handful of points, where the doublings are most of the work and even a plan would cost too much: Straus's method
//! on one lane, with sliding windows so that few additions come between the doublings.

use alloc::vec::Vec;

use msm_curves::kernel::{Kernel, NEGATE, Strided};
use msm_curves::scalars::ScalarForm;

use crate::error::Error;
use crate::input::Job;
use crate::memory::{Scratch, cut, words_for};
use crate::plan::planner::Planner;
use crate::stages::batch::{Origin, Pending};
use crate::stages::sliding;

/// More points than this fill the batches of a plan well enough.
const MOST_POINTS: usize = 2;

/// With fewer copies, a stored table still takes so many doublings that a handful of points is faster without it.
const FEW_COPIES: usize = 4;

/// Digits are odd and below `2^(WIDTH − 1)` in absolute value.
const WIDTH: usize = 5;
/// A point's table has a slot for each of these, though only the odd ones and the powers of two are filled.
const MULTIPLES: usize = 1 << (WIDTH - 1);

/// An odd digit of one part of one scalar.
struct Digit {
    position: u16,
    term: u8,
    value: i8,
}

/// The most digits of `points` scalars.
fn most_digits(points: usize, form: ScalarForm) -> usize {
    points * form.parts * sliding::most_digits(64 * form.words, WIDTH)
}

/// The working memory for `points` points.
fn words(kernel: &dyn Kernel, points: usize, form: ScalarForm) -> usize {
    let (shape, digits) = (kernel.shape(), most_digits(points, form));
    let lengths = [
        points * form.parts * form.words,
        points * form.parts * form.words,
        (points * MULTIPLES).max(digits) * shape.affine_words,
        points * MULTIPLES * form.parts * shape.sum_words,
        digits * shape.sum_words,
    ];
    lengths.map(words_for::<u64>).iter().sum::<usize>()
        + Pending::words((points * MULTIPLES).max(digits / 2 + 1), &shape)
}

/// Whether this is the way to sum `count` points. It is not under a tight memory limit.
pub(crate) fn suits(planner: &Planner<'_>, count: usize) -> bool {
    let has_room = |limit: usize| {
        limit.saturating_sub(planner.overhead.bytes(1)) / 16 >= words(planner.narrow, count, planner.recoder.form)
    };
    (1..=MOST_POINTS).contains(&count)
        && planner.stored.is_none_or(|stored| stored.layout.copies < FEW_COPIES)
        && planner.settings.memory_limit.is_none_or(has_room)
}

/// The sum, in Jacobian form.
pub(crate) fn sum(planner: &Planner<'_>, job: Job<'_>, scratch: &mut Scratch) -> Result<Vec<u64>, Error> {
    let (kernel, form) = (planner.narrow, planner.recoder.form);
    let (shape, count) = (kernel.shape(), job.count());
    let (affine, stored, most_digits) = (shape.affine_words, shape.sum_words, most_digits(count, form));
    let memory = &mut scratch.words(words(kernel, count, form))?;
    let [raw, scalars] = [(); 2].map(|()| cut(memory, count * form.parts * form.words));
    let points = cut(memory, (count * MULTIPLES).max(most_digits) * affine);
    let table = cut(memory, count * MULTIPLES * form.parts * stored);
    let (chosen, mut total) = (cut(memory, most_digits * stored), alloc::vec![0; shape.jacobian_words]);
    let mut pending = Pending::new(memory, (count * MULTIPLES).max(most_digits / 2 + 1), kernel);

    let mut digits = Vec::with_capacity(most_digits);
    planner.recoder.read(job.scalars, 0..count, raw, scalars);
    for (term, part) in (0..).zip(scalars.chunks(form.words)) {
        sliding::each_digit(part, WIDTH, |at, value| digits.push(Digit { position: at as u16, term, value }));
    }
    digits.sort_unstable_by_key(|digit| digit.position);
    let greatest = digits.iter().map(|digit| usize::from(digit.value.unsigned_abs())).max().unwrap_or(0);

    // Each multiple is followed by its image.
    let stride = form.parts * stored;
    let slot = |point: usize, multiple: usize| ((point * MULTIPLES + multiple) * stride) as u32;
    job.points.read(job.first, &[0, 1][..count], points, affine);
    let table_from_one = Strided { words: &mut table[stride..], stride: MULTIPLES * stride };
    kernel.import(count, Strided { words: points, stride: affine }, table_from_one, None);
    for power in (0..WIDTH - 1).map(|bit| 1 << bit).take_while(|&power| power < greatest) {
        let lists = pending.lists(Origin::Sums);
        for addend in (1..power).step_by(2).chain([power]).filter(|addend| power + addend <= greatest) {
            lists.copies.extend((0..count).map(|point| (slot(point, power + addend), slot(point, power))));
            lists.additions.extend((0..count).map(|point| (slot(point, power + addend), slot(point, addend))));
        }
        pending.advance(table, &[]);
    }
    pending.flush(table, &[]);
    if form.parts == 2 {
        for point in 0..count {
            let (odd, used) = (&mut table[slot(point, 1) as usize..], greatest.div_ceil(2));
            kernel.export(used, Strided { words: odd, stride: 2 * stride }, Strided { words: points, stride: affine });
            kernel.import(
                used,
                Strided { words: points, stride: affine },
                Strided { words: odd, stride: 2 * stride },
                Some(stored),
            );
        }
    }

    pending.lists(Origin::Table).copies.extend(digits.iter().enumerate().map(|(index, digit)| {
        let (point, part) = (usize::from(digit.term) / form.parts, usize::from(digit.term) % form.parts);
        let source = slot(point, digit.value.unsigned_abs().into()) + (part * stored) as u32;
        ((index * stored) as u32, source | if digit.value < 0 { NEGATE } else { 0 })
    }));
    pending.flush(chosen, table);
    kernel.export(digits.len(), Strided { words: chosen, stride: stored }, Strided { words: points, stride: affine });
    let positions: Vec<_> = digits.iter().map(|digit| digit.position).collect();
    let result = Strided { words: &mut *total, stride: shape.jacobian_words };
    kernel.combine(1, &positions, Strided { words: points, stride: affine }, result);
    Ok(total)
}
