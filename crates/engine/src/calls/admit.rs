//! Decides what a call may assume of its points.

use crate::error::Error;
use crate::group::Group;
use crate::input::Points;
use crate::memory::Overhead;
use crate::options::Options;
use crate::plan::planner::Planner;
use crate::run::subgroup;

impl Options<'_> {
    /// A planner that has yet to [`admit`](Self::admit) any points.
    pub(super) fn planner<'g>(&self, group: &'g dyn Group) -> Result<Planner<'g>, Error> {
        Planner::new(group, self.settings, self.settings.backend()?)
    }

    /// The planner for `points`, in a call that works on `total`. It checks them only if its method cannot do without.
    pub(super) fn admit<'g>(
        &mut self,
        planner: Planner<'g>,
        points: &dyn Points,
        total: usize,
    ) -> Result<Planner<'g>, Error> {
        let [held, per_thread] = points.working_bytes();
        let planner = Planner { overhead: Overhead { held, per_thread }, ..planner };
        match (planner.is_exact(), points.are_in_subgroup()) {
            (true, true) => Ok(planner.in_subgroup()),
            (true, false) if planner.needs_subgroup() => self.test(planner, points, total),
            _ => Ok(planner),
        }
    }

    /// The planner for the subgroup, if all `points` pass its test.
    pub(super) fn test<'g>(
        &mut self,
        planner: Planner<'g>,
        points: &dyn Points,
        total: usize,
    ) -> Result<Planner<'g>, Error> {
        let report = &mut |done| self.meter.report_checks([done, points.count()], true, total);
        subgroup::check(planner.group, points, planner.settings, report).map(|()| planner.in_subgroup())
    }
}
