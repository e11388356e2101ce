//! Tables, and the sums over them.

use alloc::vec::Vec;

use msm_host::with_default_floats;

use super::many::Emit;
use crate::error::{Error, check_range};
use crate::group::Group;
use crate::input::{Job, Points, Scalars};
use crate::options::Options;
use crate::table::{Table, TablePoints};

impl Options<'_> {
    /// Stores `points` in at most `budget` bytes. The table keeps the back end, the method and the window width, and
    /// is planned for sums with this thread limit and memory limit.
    ///
    /// Points that may lie outside the subgroup are tested once. If all are in it, sums over the table use GLV.
    pub fn table(mut self, group: &'static dyn Group, points: &dyn Points, budget: usize) -> Result<Table, Error> {
        with_default_floats(|| {
            let (count, planner) = (points.count(), self.planner(group)?);
            // A budget that cannot work is refused before a test that takes long.
            if count > 1 << 12 {
                Table::check_budget(&planner, count, budget)?;
            }
            let mut planner = self.admit(planner, points, count)?;
            if planner.is_exact() {
                planner = self.test_if_possible(planner, points, count)?;
            }
            Table::new(&planner, points, budget, &mut |done| self.meter.report(done, count))
        })
    }

    /// [`sum`](Self::sum) over the points of `table` from `first` on.
    pub fn sum_stored(self, table: &Table, first: usize, scalars: &dyn Scalars) -> Result<Vec<u64>, Error> {
        with_default_floats(|| {
            let planner = table.planner(self.settings)?;
            check_range(first, scalars.count(), table.count())?;
            self.sum_job(&planner, Job { points: &TablePoints(table), first, scalars })
        })
    }

    /// [`sum_each`](Self::sum_each) over the points of `table`, where each job has its first point.
    pub fn sum_stored_each<S: Scalars>(
        self,
        table: &Table,
        inputs: impl Iterator<Item = Result<(usize, S), Error>>,
        emit: Emit<'_>,
    ) -> Result<(), Error> {
        with_default_floats(|| {
            let planner = table.planner(self.settings)?;
            let jobs = inputs.map(|input| {
                let (first, scalars) = input?;
                check_range(first, scalars.count(), table.count()).map(|()| (TablePoints(table), first, scalars))
            });
            self.in_rounds(planner, jobs, emit)
        })
    }
}
