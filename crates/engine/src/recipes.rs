//! The one place that knows every method.

use crate::method::Method;
use crate::papers::{cyclone, edmsm, luo_gong};
use crate::stages::buckets::BUCKETS;
use crate::stages::recipe::Recipe;
use crate::stages::straus::STRAUS;

/// The recipes that the planner may choose from. They share their coordinates and their form of scalars.
pub(crate) fn recipes(named: Option<Method>) -> &'static [Recipe] {
    match named {
        None => &[BUCKETS, STRAUS],
        Some(Method::Buckets) => &[BUCKETS],
        Some(Method::Straus) => &[STRAUS],
        Some(Method::Xyzz) => &[edmsm::XYZZ],
        Some(Method::Edwards) => &[edmsm::EDWARDS],
        Some(Method::Delayed) => &[cyclone::DELAYED],
        Some(Method::Greedy) => &[cyclone::GREEDY],
        Some(Method::LuoGong) => &[luo_gong::LUO_GONG],
        Some(Method::Lfg) => &[luo_gong::LFG],
    }
}
