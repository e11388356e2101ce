//! The crates that we patch, and the lines that each gets. A hook returns early, or falls through to the library's code.

use super::c_kzg::C_KZG;
use super::library::{Hook, Library};
use super::syntax::Place::{Body, Items};
use super::syntax::Scope::{self, File, Impl, Trait};

/// Lines for the crate's root. They give the module the names that it has in an adapter, and say if threads are on.
macro_rules! root {
    ($($names:literal)?; $is_parallel:literal) => {
        Hook::new("src/lib.rs", Items(File), concat!($($names, "\n",)? "const MSM_PARALLEL: bool = ", $is_parallel, ";"))
    };
}

pub(super) const LIBRARIES: &[Library] = &[ARK_EC, ARK_POLY, HALO2_PROOFS, HALO2CURVES, HALO2CURVES_AXIOM, C_KZG];

const ARKWORKS_VERSIONS: &[&str] = &["0.4.0", "0.4.1", "0.4.2", "0.5.0", "0.6.0"];
const ARKWORKS_FEATURES: &[(&str, &str)] = &[("std", "std"), ("parallel", "parallel")];

/// The traits of ark-ec cannot tell a short Weierstrass curve from another group. So each gets a method that declines,
/// and which that kind of curve overrides.
const ARK_EC: Library = {
    const SUMS: &str = "src/scalar_mul/variable_base/mod.rs";
    const MULTIPLES: &str = "src/scalar_mul/mod.rs";
    const GROUP: &str = "src/models/short_weierstrass/group.rs";
    const OUR_SUM: Scope = Impl { of: Some("VariableBaseMSM"), on: "Projective" };

    macro_rules! sum {
        ($method:literal, $kind:literal) => {
            Hook::new(
                SUMS,
                Body(Trait("VariableBaseMSM"), $method),
                concat!("if let Some(sum) = Self::msm_hook($0, msm_bridge::Integers::", $kind, "($1)) { return sum; }"),
            )
        };
    }

    macro_rules! our_sum {
        ($near_order:literal) => {
            Hook::new(
                GROUP,
                Items(OUR_SUM),
                concat!(
                    "fn msm_hook(points: &[Affine<P>], scalars: crate::msm_hooks::Integers<'_, P::ScalarField>) -> Option<Self> {\n",
                    "    crate::msm_hooks::sum(crate::MSM_PARALLEL, points, scalars, msm_bridge::NearOrder::", $near_order, ")\n",
                    "}"
                ),
            )
        };
    }

    const ALL: &[Hook] = &[
        root!("extern crate self as ark_ec;"; r#"cfg!(feature = "parallel")"#),
        Hook::new(
            SUMS,
            Items(Trait("VariableBaseMSM")),
            "fn msm_hook(_: &[Self::MulBase], _: crate::msm_hooks::Integers<'_, Self::ScalarField>) -> Option<Self> { None }",
        ),
        sum!("msm_bigint", "Wide"),
        Hook::new(
            MULTIPLES,
            Items(Trait("ScalarMul")),
            "fn multiples_hook(_: Self, _: &[Self::ScalarField]) -> Option<Vec<Self::MulBase>> { None }",
        ),
        Hook::new(
            GROUP,
            Items(Impl { of: Some("ScalarMul"), on: "Projective" }),
            "fn multiples_hook(base: Self, scalars: &[P::ScalarField]) -> Option<Vec<Affine<P>>> {
    crate::msm_hooks::multiples(crate::MSM_PARALLEL, base, scalars)
}",
        ),
    ];
    // The table comes from the caller. The multiple by −1 shows whether it fits the other arguments.
    const FIXED_BASE: Hook = Hook::new(
        "src/scalar_mul/fixed_base.rs",
        Body(Impl { of: None, on: "FixedBase" }, "msm"),
        "if $3.len() >= msm_bridge::FEWEST_MULTIPLES && $0 >= T::ScalarField::MODULUS_BIT_SIZE as usize {
    let (base, minus_one) = (T::from($2[0][1]), -T::ScalarField::from(1u64));
    if Self::windowed_mul::<T>($0.div_ceil($1), $1, $2, &minus_one) == -base {
        if let Some(points) = T::multiples_hook(base, $3) { return points.into_iter().map(T::from).collect(); }
    }
}",
    );
    const BATCH_MUL: &[Hook] = &[
        Hook::new(
            MULTIPLES,
            Body(Trait("ScalarMul"), "batch_mul"),
            "if $0.len() >= msm_bridge::FEWEST_MULTIPLES {
    if let Some(points) = Self::multiples_hook(self, $0) { return points; }
}",
        ),
        Hook::new(
            MULTIPLES,
            Body(Impl { of: None, on: "BatchMulPreprocessing" }, "batch_mul"),
            "if $0.len() >= msm_bridge::FEWEST_MULTIPLES && self.max_scalar_size >= T::ScalarField::MODULUS_BIT_SIZE as usize {
    if let Some(points) = T::multiples_hook(self.table[0][1].into(), $0) { return points; }
}",
        ),
    ];
    const SINCE_0_6: &[Hook] = &[
        our_sum!("Negative"),
        sum!("msm_u1", "Bool"),
        sum!("msm_u8", "U8"),
        sum!("msm_u16", "U16"),
        sum!("msm_u32", "U32"),
        sum!("msm_u64", "U64"),
    ];

    Library {
        name: "ark-ec",
        versions: ARKWORKS_VERSIONS,
        gain: "sums and batch_mul on short Weierstrass curves",
        module: "adapters/arkworks/src/hooks/ec.rs",
        always: &["fp-256", "fp2-256", "fp-384", "fp2-384", "fp-768"],
        features: ARKWORKS_FEATURES,
        hooks: &[
            ("*", ALL),
            ("<0.5", &[FIXED_BASE]),
            ("<0.6", &[our_sum!("Exact")]),
            (">=0.5", BATCH_MUL),
            (">=0.6", SINCE_0_6),
        ],
    }
};

const ARK_POLY: Library = {
    const RADIX_2: &str = "src/domain/radix2/mod.rs";
    const DOMAIN: Scope = Impl { of: Some("EvaluationDomain"), on: "Radix2EvaluationDomain" };
    const ALL: &[Hook] = &[
        root!("extern crate self as ark_poly;"; r#"cfg!(feature = "parallel")"#),
        Hook::new(
            RADIX_2,
            Body(DOMAIN, "fft_in_place"),
            "if crate::msm_hooks::fft(crate::MSM_PARALLEL, self, $0).is_some() { return; }",
        ),
        Hook::new(
            RADIX_2,
            Body(DOMAIN, "ifft_in_place"),
            "if crate::msm_hooks::ifft(crate::MSM_PARALLEL, self, $0).is_some() { return; }",
        ),
    ];
    Library {
        name: "ark-poly",
        versions: ARKWORKS_VERSIONS,
        gain: "the radix-2 FFT",
        module: "adapters/arkworks/src/hooks/poly.rs",
        always: &[],
        features: ARKWORKS_FEATURES,
        hooks: &[("*", ALL)],
    }
};

const HALO2_MODULE: &str = "adapters/halo2/src/hooks/halo2.rs";

/// Unequal lengths are declined, so the library decides what they mean.
const fn halo2_sum(file: &'static str, function: &'static str) -> Hook {
    let lines = "if let Ok(sum) = crate::msm_hooks::sum(crate::MSM_PARALLEL, $1, $0) { return sum; }";
    Hook::new(file, Body(File, function), lines)
}

/// The function cannot tell points from other values, so the hook tries the curves that are named here.
macro_rules! halo2_fft {
    ($file:expr, $($curve:literal),+) => {
        Hook::new(
            $file,
            Body(File, "best_fft"),
            concat!(
                "if $0.len() >= msm_bridge::FEWEST_VALUES && Some($0.len()) == 1usize.checked_shl($2) {\n",
                "    if crate::msm_hooks::fft(crate::MSM_PARALLEL, $0, $1).is_ok() { return; }\n",
                $("    if crate::msm_hooks::fft_of_points::<crate::", $curve, ", _, _>(crate::MSM_PARALLEL, $0, $1).is_ok() { return; }\n",)+
                "}"
            ),
        )
    };
}

const HALO2_PROOFS: Library = {
    const ARITHMETIC: &str = "src/arithmetic.rs";
    const ALL: &[Hook] = &[
        root!("use {::group, crate::arithmetic::{Coordinates, CurveAffine}};"; r#"cfg!(feature = "multicore")"#),
        halo2_sum(ARITHMETIC, "best_multiexp"),
        halo2_fft!(ARITHMETIC, "pasta::EpAffine", "pasta::EqAffine"),
        Hook::new(
            "src/poly/commitment/prover.rs",
            Body(File, "parallel_generator_collapse"),
            "if let (low, high) = $0.split_at_mut($0.len() / 2) {
    if crate::msm_hooks::fold(crate::MSM_PARALLEL, low, high, $1).is_ok() { return; }
}",
        ),
    ];
    Library {
        name: "halo2_proofs",
        versions: &["0.3.0", "0.3.1", "0.3.2", "0.3.3", "0.3.4", "0.3.5", "0.4.0", "0.4.1", "0.4.2"],
        gain: "sums, the FFT and the fold of the generators",
        module: HALO2_MODULE,
        always: &["std", "fp-256"],
        features: &[("multicore", "parallel")],
        hooks: &[("*", ALL), (">=0.4.2", &[halo2_sum(ARITHMETIC, "best_multiexp_public")])],
    }
};

const HALO2CURVES_HOOKS: &[Hook] = &[
    halo2_sum("src/msm.rs", "msm_best"),
    halo2_sum("src/msm.rs", "msm_parallel"),
    // The library doubles whatever the accumulator held at first, as often as its windows dictate.
    Hook::new(
        "src/msm.rs",
        Body(File, "msm_serial"),
        "if bool::from(group::Group::is_identity($2)) {
    if let Ok(sum) = crate::msm_hooks::sum(false, $1, $0) { return *$2 = sum; }
}",
    ),
    halo2_fft!("src/fft.rs", "bn256::G1Affine"),
];

const HALO2CURVES: Library = Library {
    name: "halo2curves",
    versions: &["0.9.0", "0.10.0"],
    gain: "sums and the FFT",
    module: HALO2_MODULE,
    always: &["fp-256", "fp2-256", "fp-384", "fp2-384"],
    features: &[("std", "parallel")],
    hooks: &[("*", &[root!(; r#"cfg!(feature = "std")"#)]), ("*", HALO2CURVES_HOOKS)],
};

const HALO2CURVES_AXIOM: Library = Library {
    name: "halo2curves-axiom",
    versions: &["0.7.0", "0.7.1", "0.7.2", "0.7.3"],
    always: &["parallel", "fp-256", "fp2-256"],
    features: &[],
    hooks: &[("*", &[root!(; "true")]), ("*", HALO2CURVES_HOOKS)],
    ..HALO2CURVES
};
