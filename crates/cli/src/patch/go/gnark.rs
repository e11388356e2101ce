//! What gnark-crypto gets: a few lines in each hooked function, a file beside it, and a package that calls libmsm.

use std::str;

use anyhow::{Context, Result};

use crate::patch::insert::{self, Insertion};
use crate::patch::tree::{self, Tree};
use crate::patch::{braces, carried};

pub(super) const MODULE: &str = "github.com/consensys/gnark-crypto";
pub(super) const NAME: &str = "gnark-crypto";
pub(super) const GAIN: &str = "MultiExp and the FFT on BN254, BLS12-381, BLS12-377 and BW6-761";
/// The releases whose source we have read. Any other may behave differently.
pub(super) const VERSIONS: &[&str] = &["v0.19.0", "v0.19.1", "v0.19.2", "v0.20.0", "v0.20.1", "v0.21.0", "v0.22.0"];

/// The names of the curves' folders, which are also features of the C library.
pub(super) const CURVES: [&str; 4] = ["bn254", "bls12-381", "bls12-377", "bw6-761"];

/// Our packages in the copy. The second holds the machine code.
pub(super) const PACKAGES: [&str; 2] = ["internal/msm", "internal/msm/object"];
const HOOK_FILE: &str = "msm_hooks.go";

#[derive(Debug)]
pub(super) struct Site {
    /// Below a curve's folder.
    file: &'static str,
    /// The carried file that goes beside it. It is written for BN254.
    template: &'static str,
    functions: [(&'static str, &'static str); 2],
}

const SUM: &str = "if p.msmSum(points, scalars, config.NbTasks) {\n\treturn p, nil\n}";

/// The affine points' `MultiExp` calls that of the Jacobian ones.
pub(super) const SITES: [Site; 2] = [
    Site {
        file: "multiexp.go",
        template: "adapters/go/_hooks/sums.go",
        functions: [("*G1Jac) MultiExp", SUM), ("*G2Jac) MultiExp", SUM)],
    },
    Site {
        file: "fr/fft/fft.go",
        template: "adapters/go/_hooks/transforms.go",
        functions: [
            ("*Domain) FFT", "if domain.msmTransform(a, decimation, opts, false) {\n\treturn\n}"),
            ("*Domain) FFTInverse", "if domain.msmTransform(a, decimation, opts, true) {\n\treturn\n}"),
        ],
    },
];

/// Each site of each curve, with its file's path and that of our file.
fn sites() -> impl Iterator<Item = (&'static str, &'static Site, String, String)> {
    CURVES.into_iter().flat_map(|curve| {
        SITES.iter().map(move |site| {
            let path = format!("ecc/{curve}/{}", site.file);
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            (curve, site, path.clone(), format!("{folder}/{HOOK_FILE}"))
        })
    })
}

/// Hooks the packages that `files` has; a vendor folder has only some. `objects` are the files of machine code.
pub(super) fn hook(files: &mut Tree, objects: Tree) -> Result<()> {
    let present: Vec<_> = sites().filter(|(_, _, path, _)| files.contains_key(path)).collect();
    for (curve, site, path, ours) in &present {
        tree::edit(files, path, |source| {
            let locate = |(name, lines): &(&str, &str)| {
                let offset = braces::body(source, name).with_context(|| format!("cannot find ({name}"))?;
                Ok(Insertion { offset, lines: lines.to_string() })
            };
            Ok(insert::apply(source, site.functions.iter().map(locate).collect::<Result<_>>()?))
        })?;
        let (template, package) = (str::from_utf8(carried::file(site.template)?)?, curve.replace('-', ""));
        let text = template
            .replace("package bn254", &format!("package {package}"))
            .replace("/bn254/", &format!("/{curve}/"))
            .replace("BN254", &package.to_uppercase());
        files.insert(ours.clone(), text.into());
    }
    if !present.is_empty() {
        files.extend(tree::under(PACKAGES[0], native_package()?).chain(tree::under(PACKAGES[1], objects)));
    }
    Ok(())
}

/// The inverse of [`hook`]. Any other edit stays.
pub(super) fn unhook(files: &mut Tree) -> Result<()> {
    for (_, _, path, ours) in sites() {
        if files.remove(&ours).is_some() {
            tree::edit(files, &path, |source| Ok(insert::remove(source)))?;
        }
    }
    files.retain(|path, _| !path.starts_with(&format!("{}/", PACKAGES[0])));
    Ok(())
}

fn native_package() -> Result<Tree> {
    let files = [
        ("", "LICENSE-APACHE"),
        ("", "LICENSE-MIT"),
        ("include/", "msm.h"),
        ("adapters/go/internal/native/", "native.go"),
        ("adapters/go/internal/native/", "with_cgo.go"),
        ("adapters/go/internal/native/", "without_cgo.go"),
        ("adapters/go/_hooks/", "link.go"),
        ("adapters/go/_hooks/", "object/object.go"),
    ];
    files
        .iter()
        .map(|(folder, name)| Ok((name.to_string(), carried::file(&format!("{folder}{name}"))?.into())))
        .collect()
}
