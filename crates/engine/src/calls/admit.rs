//! Decides what a call may assume of its points.

use msm_curves::bytes;

use crate::error::Error;
use crate::group::Group;
use crate::input::Points;
use crate::memory::{Overhead, Scratch};
use crate::options::{Options, Settings};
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
        let (spent, planner) = (planner.overhead.held, Planner { overhead: Overhead { held, per_thread }, ..planner });
        match (planner.is_exact(), points.are_in_subgroup()) {
            (true, true) => Ok(planner.in_subgroup()),
            (true, false) if planner.needs_subgroup() => {
                // A stream's buckets stay beside the test, and may be in the caller's scratch.
                let memory_limit = planner.settings.memory_limit.map(|limit| limit.saturating_sub(spent));
                let tester = Planner { settings: Settings { memory_limit, ..planner.settings }, ..planner };
                let scratch = self.scratch.take();
                let outcome = self.test(tester, points, total);
                self.scratch = scratch;
                outcome.map(|_| planner.in_subgroup())
            }
            _ => Ok(planner),
        }
    }

    /// [`test`](Self::test), for a call that can do without the subgroup.
    pub(super) fn test_if_possible<'g>(
        &mut self,
        planner: Planner<'g>,
        points: &dyn Points,
        total: usize,
    ) -> Result<Planner<'g>, Error> {
        match self.test(planner, points, total) {
            Err(Error::NeedsSubgroup { .. } | Error::MissingFeature(_)) => Ok(planner),
            outcome => outcome,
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
        let own = &mut Scratch::new();
        let scratch = self.scratch.as_deref_mut().unwrap_or(own);
        match subgroup::check(planner.group, points, planner.settings, scratch, report) {
            Err(Error::Encoding(bytes::Error::Point { index, .. })) => Err(Error::NeedsSubgroup { index }),
            outcome => outcome.map(|()| planner.in_subgroup()),
        }
    }
}
