//! The settings that every entry point takes.

use core::ops::ControlFlow;

use msm_field::Backend;
use msm_host::threads;

use crate::error::Error;
use crate::memory::Scratch;
use crate::method::Method;
use crate::progress::{Meter, Progress};

/// The default memory limit for each thread. One thread may use as much as two.
const THREAD_BYTES: usize = 128_000_000;
/// A thread pays for waking it only with this much work, in the kernel's nanoseconds.
const THREAD_COST: f32 = 150e3;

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

/// Settings for one call. Its last method is the call itself.
#[derive(Default)]
#[must_use]
pub struct Options<'a> {
    pub(crate) settings: Settings,
    pub(crate) meter: Meter<'a>,
    pub(crate) scratch: Option<&'a mut Scratch>,
}

/// The options that are plain values.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub(crate) backend: Option<Backend>,
    pub(crate) method: Option<Method>,
    pub(crate) window: Option<u8>,
    pub(crate) threads: Option<usize>,
    pub(crate) memory_limit: Option<usize>,
    pub(crate) assumes_subgroup: bool,
}

impl<'a> Options<'a> {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses no faster back end than this. Like `MSM_BACKEND`, it never selects one that the CPU lacks.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.settings.backend = Some(backend);
        self
    }

    /// Uses this method, whatever the cost model says.
    pub fn method(mut self, method: Method) -> Self {
        self.settings.method = Some(method);
        self
    }

    /// Cuts the scalars into windows of this many bits, whatever the cost model says.
    pub fn window(mut self, bits: u8) -> Self {
        self.settings.window = Some(bits);
        self
    }

    /// Uses at most this many threads of the current rayon pool; 0 means all, which is the default.
    /// With 1, the call stays on its thread and never touches a pool.
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = Some(count).filter(|&count| count > 0);
        self
    }

    /// Keeps the working memory within this many bytes. The default is 128 MB for each thread, and at least 256 MB;
    /// most calls need far less.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.settings.memory_limit = Some(bytes);
        self
    }

    /// Calls `callback` on the calling thread as the work proceeds. `Break` ends the call with [`Error::Cancelled`].
    pub fn progress(mut self, callback: &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send)) -> Self {
        self.meter.callback = Some(callback);
        self
    }

    /// Works in `scratch`, which keeps its memory for the next call.
    pub fn scratch(self, scratch: &'a mut Scratch) -> Self {
        Self { scratch: Some(scratch), ..self }
    }

    /// Vouches that every point is in the subgroup of prime order, which allows GLV on curves with a cofactor.
    /// A point outside it then gives a meaningless result.
    pub fn assume_subgroup(mut self) -> Self {
        self.settings.assumes_subgroup = true;
        self
    }

    /// The back end that a call with these options computes on.
    pub fn chosen_backend(&self) -> Result<Backend, Error> {
        self.settings.backend()
    }

    /// The threads that a call with these options gives to work of about so many nanoseconds.
    pub fn threads_for(&self, cost: f32) -> usize {
        self.settings.threads_for(cost)
    }

    /// The most working memory of a call with these options on so many threads.
    pub fn bytes_for(&self, threads: usize) -> usize {
        self.settings.bytes_for(threads)
    }

    /// Tells the callback how far a call has come.
    pub fn report(&mut self, done: usize, total: usize) -> Result<(), Error> {
        self.meter.report(done, total)
    }

    /// Memory for a call whose caller has given none.
    pub fn own_scratch(&self) -> Scratch {
        Scratch::for_call(self.settings.memory_limit.is_some())
    }

    /// The caller's scratch, for a call to work in.
    pub fn take_scratch(&mut self) -> Option<&'a mut Scratch> {
        self.scratch.take()
    }
}

impl Settings {
    pub(crate) fn backend(self) -> Result<Backend, Error> {
        Ok(environment_cap()?.into_iter().chain(self.backend).min().unwrap_or(Backend::FASTEST_AS_BUILT).or_slower())
    }

    /// Whether the caller leaves it to the engine how to compute.
    pub(crate) fn is_unforced(self) -> bool {
        self.method.is_none() && self.window.is_none()
    }

    /// Little work does not even ask the pool for its size.
    pub(crate) fn threads_for(self, cost: f32) -> usize {
        match (cost / THREAD_COST) as usize {
            0 | 1 => 1,
            useful => threads::available(self.threads).min(useful),
        }
    }

    pub(crate) fn bytes_for(self, threads: usize) -> usize {
        self.memory_limit.unwrap_or(THREAD_BYTES.saturating_mul(threads.max(2)))
    }
}
