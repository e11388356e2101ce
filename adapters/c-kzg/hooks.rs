//! Part of each patched copy of c-kzg. Only its C code calls msm, and Rust links no crate that it does not name.

use msm_bridge as _;
