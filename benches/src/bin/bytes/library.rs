//! The part of `msm.h` that is timed, in the shared library that a C program would load.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::path::Path;
use std::ptr::null_mut;

use anyhow::{Context, Result};
use msm::Backend;

pub const BN254_G1: u32 = 1;
pub const BLS12_381_G1: u32 = 3;
pub const POINTS_MONTGOMERY: u32 = 1;
pub const POINTS_ZCASH_COMPRESSED: u32 = 4;
pub const POINTS_ETHEREUM: u32 = 8;
pub const SCALARS_MONTGOMERY: u32 = 1;
pub const SCALARS_LITTLE_ENDIAN_REDUCED: u32 = 4;
pub const SCALARS_BIG_ENDIAN_REDUCED: u32 = 5;
pub const ALL_CHECKS: u32 = 0;
pub const TRUSTED: u32 = 2;

/// `msm_points` or `msm_scalars`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Items<'a>(*const u8, usize, usize, u32, u32, PhantomData<&'a [u8]>);

impl<'a> Items<'a> {
    /// `bytes` must hold all the items.
    pub fn new(bytes: &'a [u8], count: usize, stride: usize, format: u32, checks_or_size: u32) -> Self {
        Self(bytes.as_ptr(), count, stride, format, checks_or_size, PhantomData)
    }
}

#[repr(C)]
struct Output(*mut u8, usize, u32);

#[repr(C)]
#[derive(Default)]
struct Options {
    threads: usize,
    memory_limit: usize,
    scratch: usize,
    method: u32,
    window: u32,
    backend: u32,
}

pub struct Library {
    compute: unsafe extern "C" fn(u32, Items<'_>, Items<'_>, Output, &Options, *mut c_void) -> u32,
    convert: unsafe extern "C" fn(u32, Items<'_>, Output, &Options, *mut c_void) -> u32,
    options: Options,
    _loaded: libloading::Library,
}

impl Library {
    pub fn open(path: &Path, threads: usize, backend: Backend) -> Result<Self> {
        // `msm_backend` counts from 1, slowest first.
        let backend = Backend::ALL.iter().filter(|&&other| other <= backend).count() as u32;
        let options = Options { threads, backend, ..Options::default() };
        // SAFETY: the types are those of the header, and the library stays loaded as long as the pointers.
        unsafe {
            let loaded =
                libloading::Library::new(path).context("run `cargo build --release` in the repository's root")?;
            let (compute, convert) = (*loaded.get(b"msm_compute")?, *loaded.get(b"msm_points_convert")?);
            Ok(Self { compute, convert, options, _loaded: loaded })
        }
    }

    pub fn compute(&self, group: u32, points: Items<'_>, scalars: Items<'_>, format: u32, size: usize) -> Vec<u8> {
        // SAFETY: the items are borrowed, and the output is as large as it says.
        output(format, size, |out| unsafe { (self.compute)(group, points, scalars, out, &self.options, null_mut()) })
    }

    pub fn convert(&self, group: u32, points: Items<'_>, format: u32, size: usize) -> Vec<u8> {
        // SAFETY: as in `compute`.
        output(format, size, |out| unsafe { (self.convert)(group, points, out, &self.options, null_mut()) })
    }
}

fn output(format: u32, size: usize, call: impl FnOnce(Output) -> u32) -> Vec<u8> {
    let mut bytes = vec![0; size];
    assert_eq!(call(Output(bytes.as_mut_ptr(), size, format)), 0, "the status is not MSM_OK");
    bytes
}
