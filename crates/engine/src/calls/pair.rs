//! The sums of the same scalars over two groups of one order, as one sum over their product.

use alloc::boxed::Box;
use alloc::vec::Vec;

use msm_curves::glv::Lattice;
use msm_curves::kernel::{self, Coordinates, Kernel, Kernels, Results, Strided};
use msm_curves::scalars::Order;
use msm_field::Backend;
use msm_host::with_default_floats;

use crate::error::{Error, check_lengths};
use crate::group::Group;
use crate::input::{Job, Points, Scalars};
use crate::options::Options;

impl Options<'_> {
    /// Two sums with the digits and the schedule computed once, as canonical Jacobian points.
    ///
    /// # Panics
    ///
    /// If the groups differ in their order.
    pub fn sum_pair(
        mut self,
        groups: [&'static dyn Group; 2],
        points: [&dyn Points; 2],
        scalars: &dyn Scalars,
    ) -> Result<[Vec<u64>; 2], Error> {
        assert_eq!(groups[0].order().prime().value(), groups[1].order().prime().value(), "the orders differ");
        with_default_floats(|| {
            let (count, mut are_in_subgroup) = (scalars.count(), true);
            for (group, points) in groups.into_iter().zip(points) {
                check_lengths(points.count(), count)?;
                are_in_subgroup &= !self.admit(self.planner(group)?, points, count)?.is_exact();
            }
            let (product, first_words) = (&Product { groups, kernels: Kernels::new() }, groups[0].coordinate_words());
            let points = &Both { points, first_words, are_in_subgroup };
            let planner = self.admit(self.planner(product)?, points, count)?;
            let mut first = self.sum_job(&planner, Job { points, first: 0, scalars })?;
            let second = first.split_off(3 * first_words);
            Ok([first, second])
        })
    }
}

/// In every form, a point is that of the first group followed by that of the second.
struct Product {
    groups: [&'static dyn Group; 2],
    kernels: Kernels,
}

impl Group for Product {
    fn kernel(&self, backend: Backend, coordinates: Coordinates) -> Option<&dyn Kernel> {
        let [first, second] = self.groups.map(|group| group.kernel(backend, coordinates));
        self.kernels.get(backend, coordinates, || Some(Box::new(kernel::Pair(first?, second?))))
    }

    fn results(&self) -> &dyn Results {
        self
    }

    fn order(&self) -> &dyn Order {
        self.groups[0].order()
    }

    fn coordinate_words(&self) -> usize {
        self.groups.iter().map(|group| group.coordinate_words()).sum()
    }

    fn has_cofactor(&self) -> bool {
        self.groups.iter().any(|group| group.has_cofactor())
    }

    /// The lattice follows from the order, so both groups have the same if they have one.
    fn lattice(&self) -> Option<&'static Lattice> {
        self.groups[0].lattice().and(self.groups[1].lattice())
    }
}

impl Results for Product {
    fn add(&self, total: &mut [u64], other: &[u64]) {
        for (group, start) in self.groups.iter().zip([0, 3 * self.groups[0].coordinate_words()]) {
            group.results().add(&mut total[start..], &other[start..]);
        }
    }

    fn normalize(&self, points: Strided<&[u64]>, mut out: Strided<&mut [u64]>, count: usize) {
        for (group, words) in self.groups.iter().zip([0, self.groups[0].coordinate_words()]) {
            group.results().normalize(points.skip(3 * words), out.skip(2 * words), count);
        }
    }
}

struct Both<'a> {
    points: [&'a dyn Points; 2],
    /// The words in a coordinate of the first.
    first_words: usize,
    are_in_subgroup: bool,
}

impl Points for Both<'_> {
    fn count(&self) -> usize {
        self.points[0].count()
    }

    fn read(&self, start: usize, picks: &[u8], out: &mut [u64], stride: usize) {
        self.points[0].read(start, picks, out, stride);
        self.points[1].read(start, picks, out.get_mut(2 * self.first_words..).unwrap_or_default(), stride);
    }

    fn are_in_subgroup(&self) -> bool {
        self.are_in_subgroup
    }

    fn working_bytes(&self) -> [usize; 2] {
        let [first, second] = self.points.map(|points| points.working_bytes());
        [first[0] + second[0], first[1].max(second[1])]
    }
}
