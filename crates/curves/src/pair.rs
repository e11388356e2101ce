//! The product of two groups, so that one schedule serves both.

use alloc::boxed::Box;

use crate::{Batch, Kernel, Shape, Strided};

/// Two kernels as one. In every form, a point is that of the first followed by that of the second.
pub struct Pair(pub Box<dyn Kernel>, pub Box<dyn Kernel>);

impl Strided<&[u64]> {
    fn skip(self, words: usize) -> Self {
        Self { words: self.words.get(words..).unwrap_or_default(), stride: self.stride }
    }
}

impl Strided<&mut [u64]> {
    fn skip(&mut self, words: usize) -> Strided<&mut [u64]> {
        Strided { words: self.words.get_mut(words..).unwrap_or_default(), stride: self.stride }
    }
}

impl Kernel for Pair {
    fn shape(&self) -> Shape {
        let (first, second) = (self.0.shape(), self.1.shape());
        Shape {
            lanes: (1..).map(|count| count * first.lanes).find(|lanes| lanes % second.lanes == 0).unwrap_or(1),
            stored_words: first.stored_words + second.stored_words,
            affine_words: first.affine_words + second.affine_words,
            jacobian_words: first.jacobian_words + second.jacobian_words,
            work_words: first.work_words.max(second.work_words),
            product_cost: first.product_cost + second.product_cost,
            batch_cost: first.batch_cost + second.batch_cost,
        }
    }

    fn import(&self, count: usize, points: Strided<&[u64]>, mut table: Strided<&mut [u64]>, image: Option<usize>) {
        let first = self.0.shape();
        self.0.import(count, points, table.skip(0), image);
        self.1.import(count, points.skip(first.affine_words), table.skip(first.stored_words), image);
    }

    fn export(&self, count: usize, sums: Strided<&[u64]>, mut points: Strided<&mut [u64]>) {
        let first = self.0.shape();
        self.0.export(count, sums, points.skip(0));
        self.1.export(count, sums.skip(first.stored_words), points.skip(first.affine_words));
    }

    fn run(&self, batch: &Batch<'_>, upcoming: &Batch<'_>, sums: &mut [u64], table: &[u64], work: &mut [u64]) {
        let offset = self.0.shape().stored_words;
        self.0.run(batch, upcoming, sums, table, work);
        self.1.run(batch, upcoming, &mut sums[offset..], table.get(offset..).unwrap_or_default(), work);
    }

    fn combine(&self, count: usize, positions: &[u16], points: Strided<&[u64]>, mut results: Strided<&mut [u64]>) {
        let first = self.0.shape();
        self.0.combine(count, positions, points, results.skip(0));
        self.1.combine(count, positions, points.skip(first.affine_words), results.skip(first.jacobian_words));
    }
}
