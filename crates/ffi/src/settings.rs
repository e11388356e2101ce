//! Limits, methods and scratch memory, as C names them and as the engine takes them.

use std::mem::MaybeUninit;
use std::sync::Mutex;

use bytemuck::CheckedBitPattern;
use msm_engine::{Backend, Method, Options, Scratch};

use crate::pointers::known;
use crate::status::{Result, msm_status};

/// A way to compute a sum. All give the same result.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq, CheckedBitPattern)]
pub enum msm_method {
    /// A cost model picks one.
    MSM_METHOD_AUTO = 0,
    /// Pippenger's buckets, filled by batch-affine additions.
    MSM_METHOD_BUCKETS = 1,
    /// Straus's table of small multiples of each point.
    MSM_METHOD_STRAUS = 2,
    /// Buckets in extended Jacobian coordinates.
    MSM_METHOD_XYZZ = 3,
    /// Buckets on a twisted Edwards form, as in EdMSM. Only on MSM_BLS12_377_G1, and only for points of the subgroup:
    /// it checks that unless they are trusted.
    MSM_METHOD_EDWARDS = 4,
    /// Buckets with CycloneMSM's delayed scheduler.
    MSM_METHOD_DELAYED = 5,
    /// Buckets with CycloneMSM's greedy scheduler.
    MSM_METHOD_GREEDY = 6,
    /// Luo and Gong's sparse buckets.
    MSM_METHOD_LUO_GONG = 7,
    /// Luo, Fu and Gong's table. Only for msm_prepared_new.
    MSM_METHOD_LFG = 8,
}

/// The methods that can be named.
pub(crate) const METHODS: [(msm_method, Method); Method::ALL.len()] = [
    (msm_method::MSM_METHOD_BUCKETS, Method::Buckets),
    (msm_method::MSM_METHOD_STRAUS, Method::Straus),
    (msm_method::MSM_METHOD_XYZZ, Method::Xyzz),
    (msm_method::MSM_METHOD_EDWARDS, Method::Edwards),
    (msm_method::MSM_METHOD_DELAYED, Method::Delayed),
    (msm_method::MSM_METHOD_GREEDY, Method::Greedy),
    (msm_method::MSM_METHOD_LUO_GONG, Method::LuoGong),
    (msm_method::MSM_METHOD_LFG, Method::Lfg),
];

/// The fastest field arithmetic that a call may use. Like the environment variable MSM_BACKEND, it never selects one
/// that the CPU lacks.
#[repr(u32)]
#[derive(Clone, Copy, CheckedBitPattern)]
pub enum msm_backend {
    /// No limit.
    MSM_BACKEND_AUTO = 0,
    /// Plain code.
    MSM_BACKEND_PORTABLE = 1,
    /// Assembly, one element at a time.
    MSM_BACKEND_ASM = 2,
    /// Floating-point lanes.
    MSM_BACKEND_FLOAT = 3,
    /// AVX-512 IFMA lanes.
    MSM_BACKEND_IFMA = 4,
}

/// Working memory that lasts from call to call. A call that finds it in use by another thread allocates its own.
pub struct msm_scratch(pub(crate) Mutex<Scratch>);

/// The settings of a call. Zero is the default of each.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct msm_options {
    /// The most threads to use. With 1, the call stays on the calling thread and starts none.
    pub threads: usize,
    /// The most working memory in bytes. The default is 128 MB for each thread, and at least 256 MB.
    pub memory_limit: usize,
    /// Memory to work in, or NULL.
    pub scratch: *mut msm_scratch,
    /// The method.
    pub method: MaybeUninit<msm_method>,
    /// The bits in a window of the scalars.
    pub window: u32,
    /// The back end.
    pub backend: MaybeUninit<msm_backend>,
}

/// [`msm_options`], checked.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings<'a> {
    threads: usize,
    memory_limit: Option<usize>,
    scratch: Option<&'a msm_scratch>,
    method: Option<Method>,
    window: Option<u8>,
    backend: Option<Backend>,
}

impl Settings<'_> {
    /// # Safety
    ///
    /// `options` is null or readable, and so is its scratch.
    pub(crate) unsafe fn read(options: *const msm_options) -> Result<Self> {
        if options.is_null() {
            return Ok(Self::default());
        }
        // SAFETY: the caller's promise.
        let (options, scratch, method, backend) = unsafe {
            let options = options.read_unaligned();
            (options, options.scratch.as_ref(), known(options.method)?, known(options.backend)?)
        };
        let too_wide = |_| {
            msm_status::MSM_ERROR_ARGUMENT.because(format_args!("no method has windows of {} bits", options.window))
        };
        Ok(Self {
            threads: options.threads,
            memory_limit: Some(options.memory_limit).filter(|&bytes| bytes > 0),
            scratch,
            window: Some(u8::try_from(options.window).map_err(too_wide)?).filter(|&bits| bits > 0),
            method: METHODS.iter().find(|(name, _)| *name == method).map(|&(_, method)| method),
            backend: match backend {
                msm_backend::MSM_BACKEND_AUTO => None,
                msm_backend::MSM_BACKEND_PORTABLE => Some(Backend::Portable),
                msm_backend::MSM_BACKEND_ASM => Some(Backend::Asm),
                msm_backend::MSM_BACKEND_FLOAT => Some(Backend::Float),
                msm_backend::MSM_BACKEND_IFMA => Some(Backend::Ifma),
            },
        })
    }

    #[cfg(feature = "ecgfp5")]
    pub(crate) fn is_unforced(self) -> bool {
        self.method.is_none() && self.window.is_none()
    }

    /// The settings, for a handle that outlives the call.
    pub(crate) fn without_scratch(self) -> Settings<'static> {
        let Self { threads, memory_limit, method, window, backend, .. } = self;
        Settings { threads, memory_limit, scratch: None, method, window, backend }
    }

    /// The settings, for a call that needs no scratch or keeps its own.
    pub(crate) fn options<'a>(self) -> Options<'a> {
        let options = Options::new().threads(self.threads);
        let options = self.memory_limit.into_iter().fold(options, Options::memory_limit);
        let options = self.method.into_iter().fold(options, Options::method);
        let options = self.window.into_iter().fold(options, Options::window);
        self.backend.into_iter().fold(options, Options::backend)
    }

    /// Runs `task` with the settings, and with the scratch if that is free.
    pub(crate) fn run<T>(self, task: impl FnOnce(Options<'_>) -> T) -> T {
        let mut scratch = self.scratch.and_then(|scratch| scratch.0.try_lock().ok());
        task(scratch.as_deref_mut().into_iter().fold(self.options(), Options::scratch))
    }
}
