//! The check of points that do not come as bytes.

use msm_host::with_default_floats;

use crate::error::Error;
use crate::group::Group;
use crate::input::Points;
use crate::memory::Scratch;
use crate::options::Options;
use crate::run::subgroup;

impl Options<'_> {
    /// Checks that all `points` are on the curve and in the subgroup, whatever is known or assumed of them.
    /// [`Error::Encoding`] names the first that is not, and the reason.
    pub fn check_points(mut self, group: &dyn Group, points: &dyn Points) -> Result<(), Error> {
        with_default_floats(|| {
            let (own, report) = (&mut Scratch::new(), &mut |done| self.meter.report(done, points.count()));
            subgroup::check(group, points, self.settings, self.scratch.unwrap_or(own), report)
        })
    }
}
