//! The product of two groups, so that one schedule serves both.

use super::interface::{Batch, Kernel, Shape, Strided};

/// Two kernels as one. In every form, a point is that of the first followed by that of the second.
pub struct Pair(pub &'static dyn Kernel, pub &'static dyn Kernel);

impl Kernel for Pair {
    fn shape(&self) -> Shape {
        let (first, second) = (self.0.shape(), self.1.shape());
        Shape {
            lanes: (1..).map(|count| count * first.lanes).find(|lanes| lanes % second.lanes == 0).unwrap_or(1),
            table_words: first.table_words + second.table_words,
            sum_words: first.sum_words + second.sum_words,
            result_words: first.result_words + second.result_words,
            addition_cost: first.addition_cost + second.addition_cost,
            merge_cost: first.merge_cost + second.merge_cost,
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
        self.1.import(count, points.skip(first.affine_words), table.skip(first.table_words), image);
    }

    fn export(&self, count: usize, sums: Strided<&[u64]>, mut points: Strided<&mut [u64]>) {
        let first = self.0.shape();
        self.0.export(count, sums, points.skip(0));
        self.1.export(count, sums.skip(first.sum_words), points.skip(first.result_words));
    }

    fn run(&self, batch: &Batch<'_>, upcoming: &Batch<'_>, sums: &mut [u64], table: &[u64], work: &mut [u64]) {
        let first = self.0.shape();
        self.0.run(batch, upcoming, sums, table, work);
        let table = table.get(first.table_words..).unwrap_or_default();
        self.1.run(batch, upcoming, &mut sums[first.sum_words..], table, work);
    }

    fn combine(&self, count: usize, positions: &[u16], points: Strided<&[u64]>, mut results: Strided<&mut [u64]>) {
        let first = self.0.shape();
        self.0.combine(count, positions, points, results.skip(0));
        self.1.combine(count, positions, points.skip(first.result_words), results.skip(first.jacobian_words));
    }
}
