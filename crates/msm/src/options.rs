//! The settings that every entry point takes.

use core::ops::ControlFlow;

use crate::engine::Scratch;
use crate::{Backend, Error};

/// The back end that calls use by default: the fastest that this CPU has, up to the one that the environment
/// variable `MSM_BACKEND` names.
///
/// In an unoptimised build lanes are slow, so there a call takes them only if its back end is named.
pub fn backend() -> Backend {
    environment_cap().unwrap_or(None).unwrap_or(Backend::ALL[Backend::ALL.len() - 1]).or_slower()
}

fn environment_cap() -> Result<Option<Backend>, Error> {
    #[cfg(feature = "std")]
    {
        static CAP: std::sync::LazyLock<Result<Option<Backend>, Error>> = std::sync::LazyLock::new(|| {
            let name = std::env::var_os("MSM_BACKEND").filter(|name| !name.is_empty());
            Ok(name.map(|name| name.to_string_lossy().parse()).transpose()?)
        });
        *CAP
    }
    #[cfg(not(feature = "std"))]
    Ok(None)
}

/// A way to compute the sum. All give the same result, and by default a cost model picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Pippenger's buckets, filled by batch-affine additions. Windows have 1 to 20 bits.
    Buckets,
    /// Straus's table of small multiples of each point, for few points. Windows have 1 to 8 bits.
    Straus,
    /// Buckets in extended Jacobian coordinates, which need no inversions.
    Xyzz,
    /// Buckets on a twisted Edwards form with `a = −1`, as in EdMSM. BLS12-377 G1 has one, and so has a twisted
    /// Edwards curve over a prime field whose `−a` is a square.
    Edwards,
    /// [`Buckets`](Self::Buckets) with CycloneMSM's delayed scheduler: a point whose bucket is busy waits for the
    /// next pass.
    Delayed,
    /// [`Buckets`](Self::Buckets) with CycloneMSM's greedy scheduler: such a point waits for the next batch.
    Greedy,
    /// Luo and Gong's sparse buckets, with the multiples 1, 2 and 3 of each point. Windows have 5 to 20 bits.
    LuoGong,
    /// [`LuoGong`](Self::LuoGong) with a shifted copy of those multiples for every window. It needs a
    /// [`Prepared`](crate::Prepared).
    Lfg,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[
        Self::Buckets,
        Self::Straus,
        Self::Xyzz,
        Self::Edwards,
        Self::Delayed,
        Self::Greedy,
        Self::LuoGong,
        Self::Lfg,
    ];
}

/// How far a call has come, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The points that have been added.
    pub done: usize,
    /// The points of the whole call.
    pub total: usize,
}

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
pub struct Options<'a> {
    backend: Option<Backend>,
    pub(crate) method: Option<Method>,
    pub(crate) window: Option<u8>,
    pub(crate) threads: Option<usize>,
    pub(crate) memory_limit: Option<usize>,
    progress: Option<&'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send)>,
    pub(crate) scratch: Option<&'a mut Scratch>,
}

impl<'a> Options<'a> {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses no faster back end than this. Like `MSM_BACKEND`, it never selects one that the CPU lacks.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    /// Uses this method, whatever the cost model says.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Cuts the scalars into windows of this many bits, whatever the cost model says.
    pub fn window(self, bits: u8) -> Self {
        Self { window: Some(bits), ..self }
    }

    /// Uses at most this many threads of the current rayon pool; 0 means all, which is the default.
    /// With 1, the call stays on its thread and never touches a pool, so it is safe while holding a lock.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Some(count).filter(|&count| count > 0), ..self }
    }

    /// Keeps the working memory within this many bytes. The default is 128 MB for each thread, and at least 256 MB;
    /// most calls need far less.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Calls `callback` on the calling thread as the work proceeds. `Break` ends the call with [`Error::Cancelled`].
    pub fn progress(self, callback: &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send)) -> Self {
        Self { progress: Some(callback), ..self }
    }

    /// Works in `scratch`, which keeps its memory for the next call.
    pub fn scratch(self, scratch: &'a mut Scratch) -> Self {
        Self { scratch: Some(scratch), ..self }
    }

    /// The fastest back end that these options, `MSM_BACKEND` and the CPU allow.
    pub fn chosen_backend(&self) -> Result<Backend, Error> {
        Ok(environment_cap()?.into_iter().chain(self.backend).min().unwrap_or(Backend::FASTEST_AS_BUILT).or_slower())
    }

    /// Whether the caller leaves it to the engine how to compute.
    pub(crate) fn is_unforced(&self) -> bool {
        self.method.is_none() && self.window.is_none()
    }

    pub(crate) fn without_progress(self) -> Self {
        Self { progress: None, ..self }
    }

    pub(crate) fn report(&mut self, done: usize, total: usize) -> Result<(), Error> {
        match self.progress.as_mut().map(|callback| callback(Progress { done, total })) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
