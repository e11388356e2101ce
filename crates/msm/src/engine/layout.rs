//! Chooses what a stored table holds.

use alloc::vec::Vec;

use msm_curves::Shape;

use super::Engine;
use super::input::ScalarForm;
use super::lengths::Lengths;
use super::luo_gong::BucketSet;
use super::memory::words_for;
use super::method::Digits;
use super::plan::MOST_WORDS;
use crate::{Error, Method};

/// A larger table must be expected to take this share of the time, or less.
const WORTH_MEMORY: f32 = 0.985;

/// A table in the kernel's form. It has one *copy* after another, and copy `j` holds `2^(j·shift)` times each point.
/// Within a copy, each point is followed by its multiples, and then by its image and the multiples of that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) method: Method,
    /// The widest window that the multiples allow, and the only one that a bucket set does.
    pub(super) width: usize,
    pub(super) copies: usize,
    pub(super) shift: usize,
    /// The size of one point's part of a copy.
    pub(super) point_words: usize,
    pub(super) points: usize,
}

impl Layout {
    fn new(method: Method, width: usize, shift: usize, points: usize, form: ScalarForm, shape: &Shape) -> Self {
        let point_words = form.parts * method.digits().multiples(width) * shape.table_words;
        Self { method, width, copies: form.bits.div_ceil(shift), shift, point_words, points }
    }

    pub(super) fn multiples(&self) -> usize {
        self.method.digits().multiples(self.width)
    }

    pub(super) fn copy_words(&self) -> usize {
        self.points.saturating_mul(self.point_words)
    }

    /// Where the copies end, and a bucket set may start.
    pub(super) fn all_copies_words(&self) -> usize {
        words_for::<u64>(self.copies.saturating_mul(self.copy_words()))
    }

    pub(super) fn words(&self) -> usize {
        let set = if self.method.digits() == Digits::LuoGong { BucketSet::words(self.width) } else { 0 };
        self.all_copies_words().saturating_add(set)
    }

    /// The fastest layout for random scalars within `budget` bytes, or `None` if it is best to keep the points as they
    /// are. A named method always gets a layout.
    pub(super) fn choose(engine: &Engine<'_>, points: usize, budget: usize) -> Result<Option<Self>, Error> {
        let lengths = Lengths::uniform(points.max(1) * engine.form.parts, engine.form.bits);
        let limits = engine.limits(engine.useful_threads(&lengths));
        let mut candidates = Self::candidates(engine, points);
        candidates.retain(|layout| layout.words() <= MOST_WORDS);
        let identity = |layout: &Self| (layout.words(), layout.shift, layout.multiples());
        candidates.sort_by_key(identity);
        candidates.dedup_by_key(|layout| identity(layout));

        let (least_words, mut best) = if !engine.is_unforced() {
            (candidates.first().ok_or(Error::TableTooLarge { points })?.words(), (f32::INFINITY, None))
        } else {
            let words = words_for::<u64>(points * engine.wide.shape().affine_words);
            (words, (engine.plan(&lengths, 1, points, &limits)?.cost, None))
        };
        if budget / 8 < least_words {
            return Err(Error::Budget { budget, needed: least_words.saturating_mul(8) });
        }
        let mut outcome = Ok(());
        for layout in candidates.into_iter().take_while(|layout| layout.words() <= budget / 8) {
            match engine.plan_stored(layout, &lengths, 1, points, &limits) {
                Ok(plan) if plan.cost < WORTH_MEMORY * best.0 => best = (plan.cost, Some(layout)),
                Ok(_) => {}
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        if best.0.is_finite() { Ok(best.1) } else { outcome.map(|()| None) }
    }

    fn candidates(engine: &Engine<'_>, points: usize) -> Vec<Self> {
        let (form, shape, mut all) = (engine.form, engine.wide.shape(), Vec::new());
        for method in engine.limits(1).methods() {
            let widths = engine.width.map_or(method.digits().widths(), |width| width..=width);
            for width in widths.map(usize::from) {
                let windows = form.bits.div_ceil(width);
                // Only the fewest windows to a copy count, for each number of copies.
                let each = (1..=windows).filter(|&each| each == windows.div_ceil(windows.div_ceil(each)));
                let each = each.filter(|&each| match method {
                    Method::LuoGong => each == windows,
                    Method::Lfg => each == 1,
                    _ => true,
                });
                all.extend(each.map(|each| Self::new(method, width, each * width, points, form, &shape)));
            }
        }
        all
    }
}
