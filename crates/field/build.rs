//! Names the targets that have lanes.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    cfg_aliases::cfg_aliases! {
        // Only these systems tell a program which core it runs on.
        neon: { all(target_arch = "aarch64", target_endian = "little", any(target_os = "linux", target_os = "android")) },
        simd128: { all(target_arch = "wasm32", feature = "simd128") },
        has_lanes: { any(target_arch = "x86_64", neon, simd128) },
    }
}
