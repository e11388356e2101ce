//! The lines that c-kzg gets. They call `crates/bridge/src/kzg/c.rs`.

use super::library::{Hook, Library};
use super::syntax::Place::{Body, C, Fields};
use super::syntax::{CPlace, Scope};

pub(super) const C_KZG: Library = Library {
    name: "c-kzg",
    versions: &["2.1.0", "2.1.1", "2.1.4", "2.1.5", "2.1.6", "2.1.7", "2.1.8"],
    gain: "commitments, blob proofs and cell proofs",
    module: "adapters/c-kzg/hooks.rs",
    always: &["c-kzg"],
    features: &[("std", "std")],
    hooks: &[
        ("*", HOOKS),
        ("<2.1.4", &[in_function(SETUP, "load_trusted_setup", "$0->msm = NULL;")]),
        (">=2.1.4", &[in_function(SETUP, "init_settings", "$0->msm = NULL;")]),
    ],
};

const SETUP: &str = "src/setup/setup.c";
const SUMS: &str = "src/common/lincomb.c";
const BLOBS: &str = "src/eip4844/eip4844.c";

const fn in_function(file: &'static str, name: &'static str, lines: &'static str) -> Hook {
    Hook::new(file, C(CPlace::Body(name)), lines)
}

const HOOKS: &[Hook] = &[
    // A registry's sources never change, but `msm patch` may renew these.
    Hook::new("bindings/rust/build.rs", Body(Scope::File, "main"), r#"println!("cargo:rerun-if-changed=src");"#),
    // This file includes all the others.
    Hook::new(
        "src/ckzg.c",
        C(CPlace::Start),
        "#include <stdbool.h>
#include <stddef.h>
void *msm_kzg_new(void);
void msm_kzg_free(void *tables);
bool msm_kzg_sum(void *out, const void *points, const void *scalars, size_t count);
bool msm_kzg_fft(void *out, const void *points, size_t count, const void *root);
bool msm_kzg_commit(void *out, const void *tables, const void *lagrange, const void *values);
bool msm_kzg_cell_proofs(void *out, const void *tables, const void *columns, const void *poly, const void *root);
#define MSM_CELL_ROOT(s) (&(s)->roots_of_unity[FIELD_ELEMENTS_PER_EXT_BLOB / CELLS_PER_EXT_BLOB])",
    ),
    // Our tables live and die with their setup.
    Hook::new("src/setup/settings.h", C(CPlace::Fields("KZGSettings")), "void *msm;"),
    Hook::new("bindings/rust/src/bindings/generated.rs", Fields("KZGSettings"), "msm: *mut core::ffi::c_void,"),
    in_function(SETUP, "init_fk20_multi_settings", "$0->msm = msm_kzg_new();"),
    in_function(SETUP, "free_trusted_setup", "if ($0 != NULL) { msm_kzg_free($0->msm); $0->msm = NULL; }"),
    in_function(SUMS, "g1_lincomb_fast", "if (msm_kzg_sum($0, $1, $2, $3)) return C_KZG_OK;"),
    // Only a verifier calls it, on points that have passed the test for the subgroup.
    in_function(SUMS, "g1_lincomb_naive", "if (msm_kzg_sum($0, $1, $2, $3)) return;"),
    // Both fast sums of this file are over the Lagrange points. They do not get the setup, but their callers have it.
    Hook::new(
        BLOBS,
        C(CPlace::Start),
        "#define g1_lincomb_fast(o, p, v, n) (msm_kzg_commit(o, s->msm, p, v) ? C_KZG_OK : g1_lincomb_fast(o, p, v, n))",
    ),
    Hook::new(BLOBS, C(CPlace::End), "#undef g1_lincomb_fast"),
    in_function(
        "src/eip7594/fft.c",
        "g1_fft",
        "if ($2 == CELLS_PER_EXT_BLOB && msm_kzg_fft($0, $1, $2, MSM_CELL_ROOT($3))) return C_KZG_OK;",
    ),
    // The hook does all of this function, since its 128 sums are fast only side by side.
    in_function(
        "src/eip7594/fk20.c",
        "compute_fk20_cell_proofs",
        "if (msm_kzg_cell_proofs($0, $2->msm, $2->x_ext_fft_columns, $1, MSM_CELL_ROOT($2))) return C_KZG_OK;",
    ),
];
