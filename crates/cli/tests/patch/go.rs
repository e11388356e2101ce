//! Go projects, with the real `go`. A stand-in for libmsm refuses every call, and says that it got one.

use std::fs;
use std::process::Command;

use crate::project::{Project, assert_has};

const MODULE: &str = "github.com/consensys/gnark-crypto";
const OBJECTS: &str = "msm-patch/gnark-crypto-0.19.0/internal/msm/object";

const STAND_IN: &str = r#"#include <unistd.h>
const char *msm_backend_name(void) { return "float"; }
int msm_compute(void) { return write(1, "native ", 7); }
int msm_fft(void) { return 1; }
"#;

const PROGRAM: &str = r#"package main
import ("fmt"; "github.com/consensys/gnark-crypto/ecc"; "github.com/consensys/gnark-crypto/ecc/bn254"; "github.com/consensys/gnark-crypto/ecc/bn254/fr")
func main() {
    _, _, g, _ := bn254.Generators()
    g.MultiExp([]bn254.G1Affine{g}, []fr.Element{fr.NewElement(5)}, ecc.MultiExpConfig{})
    fmt.Print(g.X.Text(16)[:4])
}
"#;

/// A module in `folder`, and the folder of the stand-in, which must outlive it.
fn module(folder: &str) -> (Project, Project) {
    let (mut project, tools) = (Project::empty(), Project::empty());
    tools.write("msm.c", STAND_IN);
    tools.expect(tools.command("cc", "-c -fPIC msm.c"), true);
    tools.expect(tools.command("ar", "rcs libmsm.a msm.o"), true);
    // Without the folder's path in them, Go's builds serve every test.
    project.1 = vec![("MSM_LIBRARY", tools.path("libmsm.a")), ("GOFLAGS", "-trimpath".into())];
    project.write(&format!("{folder}go.mod"), &format!("module prover\ngo 1.23.0\nrequire {MODULE} v0.19.0\n"));
    project.write(&format!("{folder}main.go"), PROGRAM);
    let mut tidy = project.command("go", "mod tidy");
    tidy.current_dir(project.path(folder));
    project.expect(tidy, true);
    (project, tools)
}

#[track_caller]
fn go(project: &Project, arguments: &str) -> String {
    project.expect(project.command("go", arguments), true)
}

fn with(mut command: Command, variables: &[(&str, &str)]) -> Command {
    command.envs(variables.iter().copied());
    command
}

#[test]
#[ignore = "needs Go"]
fn a_module_keeps_its_layout_and_is_restored() {
    let (project, _tools) = module("");
    let untidy =
        format!("// Mine.\n{}", project.read("go.mod").trim_end()).replace("go 1", "go   1").replace('\n', "\r\n");
    project.write("go.mod", &untidy);
    let original = project.contents();
    project.refuses("patch --check", &["gnark-crypto v0.19.0 is not patched"]);
    project.msm("patch", &["patched gnark-crypto v0.19.0"]);
    let line = format!("replace {MODULE} v0.19.0 => ./msm-patch/gnark-crypto-0.19.0 // msm patch");
    assert_eq!(project.read("go.mod"), format!("{untidy}\r\n\r\n{line}\r\n"));
    assert_eq!(go(&project, "run ."), "native 17c1");
    assert_eq!(project.expect(project.command("gofmt", "-l msm-patch/gnark-crypto-0.19.0/ecc/bw6-761"), true), "");

    let patched = (project.contents(), project.times());
    project.msm("patch", &["Nothing changed"]);
    project.msm("patch --check", &["Every patch is in use"]);
    assert!(patched == (project.contents(), project.times()));
    project.msm("patch --undo", &["restored gnark-crypto"]);
    assert!(project.contents() == original);
}

#[test]
#[ignore = "needs Go"]
fn a_machine_without_the_native_code_still_builds_and_is_told() {
    let (project, _tools) = module("");
    project.msm("patch", &[]);
    let no_cgo = [("CGO_ENABLED", "0")];
    assert_eq!(project.expect(with(project.command("go", "run ."), &no_cgo), true), "17c1");
    assert_has(&project.expect(with(project.command("msm", "patch --check"), &no_cgo), true), &["cgo is off"]);
    let check = with(project.command("msm", "patch --check"), &[("GOOS", "darwin"), ("GOARCH", "arm64")]);
    assert_has(&project.expect(check, true), &["no native code for darwin/arm64"]);

    // Now the project is as if it came from a machine with another CPU.
    let mut names = fs::read_dir(project.path(OBJECTS)).unwrap().map(|entry| entry.unwrap().file_name());
    let ours = names.find_map(|name| name.into_string().ok().filter(|name| name.ends_with(".syso"))).unwrap();
    let theirs = format!("{}_riscv64.syso", ours.rsplit_once('_').unwrap().0);
    let [our_path, their_path] = [&ours, &theirs].map(|name| project.path(&format!("{OBJECTS}/{name}")));
    fs::rename(&our_path, &their_path).unwrap();
    project.refuses("patch --check", &[".syso is missing"]);
    project.replace("msm-patch/go.json", &ours, &theirs);
    assert_eq!(go(&project, "run ."), "17c1");
    project.refuses("patch --check", &["no native code for linux/"]);
    project.msm("patch", &[]);
    assert!(our_path.exists() && their_path.exists());
    assert_eq!(go(&project, "run ."), "native 17c1");
}

#[test]
#[ignore = "needs Go"]
fn a_vendor_folder_stays_as_go_would_write_it_and_keeps_its_edits() {
    for (folder, vendor) in [("", "mod vendor"), ("a member/", "work vendor")] {
        let (project, _tools) = module(folder);
        if !folder.is_empty() {
            project.write("go.work", "go 1.23.0\nuse \"./a member\" // Mine.\n");
        }
        go(&project, vendor);
        let (hooked, package) = (format!("vendor/{MODULE}/ecc/bn254/multiexp.go"), "run prover");
        let edit = || project.write(&hooked, &(project.read(&hooked) + "// Mine.\n"));
        edit();
        let original = project.contents();
        let mut patch = project.command("msm", "patch");
        patch.arg(project.path(folder));
        project.expect(patch, true);
        assert_eq!(go(&project, package), "native 17c1");

        let patched = project.contents();
        go(&project, vendor);
        edit();
        assert!(project.contents() == patched);
        project.msm("patch --undo", &[]);
        assert!(project.contents() == original);
    }
}

#[test]
#[ignore = "needs Go"]
fn patching_follows_the_version_and_undoing_brings_back_the_checksums() {
    let (project, _tools) = module("");
    go(&project, &format!("get {MODULE}@v0.19.1"));
    go(&project, "mod vendor");
    project.msm("patch", &[]);
    go(&project, &format!("get {MODULE}@v0.19.0"));
    go(&project, "mod vendor");
    project.refuses("patch --check", &["v0.19.0 is not patched", "no longer uses the copy of gnark-crypto v0.19.1"]);
    project.msm("patch", &["patched gnark-crypto v0.19.0"]);
    assert!(!project.path("msm-patch/gnark-crypto-0.19.1").exists());

    go(&project, "mod tidy");
    assert!(!project.read("go.sum").contains(MODULE));
    project.write("go.mod", &format!("// Later.\n{}", project.read("go.mod")));
    project.msm("patch --undo", &[]);
    assert!(project.read("go.mod").starts_with("// Later.\n"));
    assert_eq!(go(&project, "mod tidy -diff"), "");
    assert_eq!(go(&project, "run ."), "17c1");
}

#[test]
#[ignore = "needs Go"]
fn what_is_not_ours_to_patch_is_named_and_left() {
    let (project, _tools) = module("");
    let is_left = |reason: &str| {
        let before = project.contents();
        project.msm("patch", &[reason]);
        assert!(project.contents() == before);
    };
    let (plain, own) = (project.read("go.mod"), format!("replace {MODULE} => ./fork\n"));
    project.write("fork/go.mod", &format!("module {MODULE}\n"));
    project.msm("patch", &[]);
    project.write("go.mod", &(project.read("go.mod") + &own));
    project.refuses("patch --check", &["your own replacement, ./fork"]);
    project.msm("patch", &["your own replacement"]);
    assert_eq!(project.read("go.mod"), plain.clone() + &own);
    is_left("left gnark-crypto v0.19.0: it has your own replacement");

    project.write("go.mod", &plain);
    go(&project, &format!("get {MODULE}@v0.18.1"));
    is_left("left gnark-crypto v0.18.1: msm does not know this version");
    project.write("go.mod", "module prover\n");
    is_left("no library that msm can patch");
}

#[test]
#[ignore = "needs Go"]
fn a_failure_changes_nothing() {
    let (project, tools) = module("");
    go(&project, "mod vendor");
    // This fails last, when the copy and the manifest are written.
    project.replace(&format!("vendor/{MODULE}/ecc/bn254/multiexp.go"), "G2Jac) MultiExp", "G2Jac) Mine");
    project.refuses("patch", &["vendor folder", "cannot find (*G2Jac) MultiExp"]);
    tools.write("libmsm.a", "!<arch>\n");
    project.refuses("patch", &["msm_compute"]);
    project.write("go.mod", "modul");
    project.refuses("patch", &["go.mod:1"]);
}

#[test]
#[ignore = "needs Go"]
fn a_folder_may_hold_both_kinds_of_project() {
    let (project, _tools) = module("");
    project.add_package("", "prover", "ark-poly = '0.4'");
    let original = project.contents();
    project.msm("patch", &["patched ark-poly", "patched gnark-crypto"]);
    project.msm("patch --undo", &[]);
    assert!(project.contents() == original);
}

#[test]
#[ignore = "needs Go"]
fn the_carried_sources_build_whatever_flags_the_user_has() {
    let (project, tools) = module("");
    let variables = [("MSM_LIBRARY", ""), ("RUSTFLAGS", "--no-such-flag"), ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")];
    let mut patch = with(project.command("msm", "patch"), &variables);
    patch.env("XDG_CACHE_HOME", tools.path("cache"));
    project.expect(patch, true);
    assert_eq!(
        project.expect(with(project.command("go", "run ."), &[("MSM_TRACE", "1")]), true),
        "17c1msm: sum of 1\n"
    );
}
