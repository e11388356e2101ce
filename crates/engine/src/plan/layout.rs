//! What a stored table holds.

use msm_curves::kernel::Shape;
use msm_curves::scalars::ScalarForm;

use crate::memory::words_for;
use crate::stages::recipe::Recipe;

/// A table in the kernel's form. It has one *copy* after another, and copy `j` holds `2^(j·shift)` times each point.
/// Within a copy, each point is followed by its multiples, and then by its image and the multiples of that.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) recipe: &'static Recipe,
    /// The widest window that the multiples allow, and the only one that a guide does.
    pub(crate) width: usize,
    pub(crate) copies: usize,
    pub(crate) shift: usize,
    /// The size of one point's part of a copy.
    pub(crate) point_words: usize,
    pub(crate) points: usize,
}

impl Layout {
    pub(crate) fn new(
        recipe: &'static Recipe,
        width: usize,
        shift: usize,
        points: usize,
        form: ScalarForm,
        shape: &Shape,
    ) -> Self {
        let point_words = form.parts * recipe.digits.multiples(width) * shape.table_words;
        Self { recipe, width, copies: form.bits.div_ceil(shift), shift, point_words, points }
    }

    pub(crate) fn multiples(&self) -> usize {
        self.recipe.digits.multiples(self.width)
    }

    pub(crate) fn copy_words(&self) -> usize {
        self.points.saturating_mul(self.point_words)
    }

    /// Where the copies end, and the guide starts.
    pub(crate) fn all_copies_words(&self) -> usize {
        words_for::<u64>(self.copies.saturating_mul(self.copy_words()))
    }

    pub(crate) fn words(&self) -> usize {
        self.all_copies_words().saturating_add(self.recipe.digits.guide_words(self.width))
    }
}
