//! Chooses what a stored table holds.

use alloc::vec::Vec;

use crate::error::Error;
use crate::memory::words_for;
use crate::plan::choice::MOST_WORDS;
use crate::plan::layout::Layout;
use crate::plan::lengths::Lengths;
use crate::plan::planner::Planner;
use crate::stages::recipe::Copies;

/// A larger table must be expected to take this share of the time, or less.
const WORTH_MEMORY: f32 = 0.985;

/// The fastest layout for random scalars within `budget` bytes, or `None` if it is best to keep the points as they
/// are. A named method always gets a layout.
pub(crate) fn choose(planner: &Planner<'_>, points: usize, budget: usize) -> Result<Option<Layout>, Error> {
    let lengths = Lengths::uniform(points.max(1) * planner.recoder.form.parts, planner.recoder.form.bits);
    let limits = planner.limits(planner.useful_threads(&lengths));
    let mut candidates = candidates(planner, points);
    candidates.retain(|layout| layout.words() <= MOST_WORDS);
    let identity = |layout: &Layout| (layout.words(), layout.shift, layout.multiples());
    candidates.sort_by_key(identity);
    candidates.dedup_by_key(|layout| identity(layout));

    let (least_words, mut best) = if !planner.settings.is_unforced() {
        (candidates.first().ok_or(Error::TableTooLarge { points })?.words(), (f32::INFINITY, None))
    } else {
        let words = words_for::<u64>(points * planner.wide.shape().affine_words);
        (words, (planner.plan(&lengths, 1, points, &limits)?.cost, None))
    };
    if budget / 8 < least_words {
        return Err(Error::Budget { budget, needed: least_words.saturating_mul(8) });
    }
    let mut outcome = Ok(());
    for layout in candidates.into_iter().take_while(|layout| layout.words() <= budget / 8) {
        match planner.plan_stored(layout, &lengths, 1, points, &limits) {
            Ok(plan) if plan.cost < WORTH_MEMORY * best.0 => best = (plan.cost, Some(layout)),
            Ok(_) => {}
            Err(error) => outcome = outcome.and(Err(error)),
        }
    }
    if best.0.is_finite() { Ok(best.1) } else { outcome.map(|()| None) }
}

fn candidates(planner: &Planner<'_>, points: usize) -> Vec<Layout> {
    let (form, shape, mut all) = (planner.recoder.form, planner.wide.shape(), Vec::new());
    for recipe in planner.limits(1).recipes() {
        let widths = planner.settings.window.map_or(recipe.digits.widths(), |width| width..=width);
        for width in widths.map(usize::from) {
            let windows = form.bits.div_ceil(width);
            // Only the fewest windows to a copy count, for each number of copies.
            let each = (1..=windows).filter(|&each| each == windows.div_ceil(windows.div_ceil(each)));
            let each = each.filter(|&each| match recipe.copies {
                Copies::One => each == windows,
                Copies::All => each == 1,
                Copies::Any => true,
            });
            all.extend(each.map(|each| Layout::new(recipe, width, each * width, points, form, &shape)));
        }
    }
    all
}
