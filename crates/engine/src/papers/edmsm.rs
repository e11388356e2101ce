//! EdMSM: buckets in coordinates that need no inversion. The formulas are kernels of `msm-curves`.

use msm_curves::kernel::Coordinates;

use crate::method::Method;
use crate::stages::buckets::BUCKETS;
use crate::stages::recipe::Recipe;

pub(crate) const XYZZ: Recipe = Recipe { name: Method::Xyzz, coordinates: Coordinates::Xyzz, ..BUCKETS };
pub(crate) const EDWARDS: Recipe = Recipe { name: Method::Edwards, coordinates: Coordinates::Edwards, ..BUCKETS };
