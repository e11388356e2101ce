//! Names the targets that have lanes, and the builds that are not optimised.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    cfg_aliases::cfg_aliases! {
        // Only these systems tell a program which core it runs on.
        neon: { all(target_arch = "aarch64", target_endian = "little", any(target_os = "linux", target_os = "android")) },
        simd128: { all(target_arch = "wasm32", feature = "simd128") },
        // Kernels' targets, such as x86_64-unknown-none, may not touch the vector registers.
        avx: { all(target_arch = "x86_64", target_feature = "sse2") },
        has_lanes: { any(avx, neon, simd128) },
    }
}
