//! The settings that every entry point takes.

use core::ops::ControlFlow;

use msm_engine::{Backend, Method, Progress, Scratch};

/// Settings for one call. Its last method is the call itself.
///
/// ```
/// # use ark_bn254::{Fr, G1Affine};
/// # use ark_ec::AffineRepr;
/// # let (points, scalars) = ([G1Affine::generator()], [Fr::from(5)]);
/// let sum = msm::Options::new().threads(1).memory_limit(32 << 20).msm(&points, &scalars)?;
/// # assert_eq!(sum, points[0] * scalars[0]);
/// # Ok::<(), msm::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Options<'a>(pub(crate) msm_engine::Options<'a>);

/// The engine's builder has the same settings. This type exists so that its calls can take arkworks' types.
impl<'a> From<Options<'a>> for msm_engine::Options<'a> {
    fn from(options: Options<'a>) -> Self {
        options.0
    }
}

impl<'a> Options<'a> {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses no faster back end than this. Like `MSM_BACKEND`, it never selects one that the CPU lacks.
    pub fn backend(self, backend: Backend) -> Self {
        Self(self.0.backend(backend))
    }

    /// Uses this method, whatever the cost model says.
    pub fn method(self, method: Method) -> Self {
        Self(self.0.method(method))
    }

    /// Cuts the scalars into windows of this many bits, whatever the cost model says.
    pub fn window(self, bits: u8) -> Self {
        Self(self.0.window(bits))
    }

    /// Uses at most this many threads of the current rayon pool; 0 means all, which is the default.
    /// With 1, the call stays on its thread and never touches a pool.
    pub fn threads(self, count: usize) -> Self {
        Self(self.0.threads(count))
    }

    /// Keeps the working memory within this many bytes. The default is 128 MB for each thread, and at least 256 MB;
    /// most calls need far less.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self(self.0.memory_limit(bytes))
    }

    /// Calls `callback` on the calling thread as the work proceeds. `Break` ends the call with
    /// [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn progress(self, callback: &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send)) -> Self {
        Self(self.0.progress(callback))
    }

    /// Works in `scratch`, which keeps its memory for the next call.
    pub fn scratch(self, scratch: &'a mut Scratch) -> Self {
        Self(self.0.scratch(scratch))
    }

    /// Vouches that every point is in the subgroup of prime order, which allows GLV on curves with a cofactor.
    /// A point outside it then gives a meaningless result.
    pub fn assume_subgroup(self) -> Self {
        Self(self.0.assume_subgroup())
    }
}
