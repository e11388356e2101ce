//! Names the shared library, so that a program finds it again by that name.

fn main() {
    let is =
        |key: &str, value: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|found| found == value);
    if is("VENDOR", "apple") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libmsm.dylib");
    } else if is("FAMILY", "unix") {
        // The pool's threads outlive `dlclose`, so their code must too.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libmsm.so,-z,nodelete");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
