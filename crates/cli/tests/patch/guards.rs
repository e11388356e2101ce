use std::fs;

use crate::project::{COPY, Project};

#[test]
fn edits_to_a_copy_are_never_lost() {
    let project = Project::new("ark-poly = '0.4'");
    project.msm("patch", &[]);
    let edited = project.read(COPY) + "// Mine.\n";
    project.write(COPY, &edited);
    project.msm("patch", &[COPY, "edits of yours"]);
    project.replace("Cargo.toml", "ark-poly = '0.4'", "ark-poly = '0.4'\nark-ec = '0.4'");
    project.msm("patch", &["patched ark-ec", "edits of yours"]);
    assert_eq!(project.read(COPY), edited);
    project.refuses("patch --undo", &[COPY, "would be lost"]);

    project.replace("Cargo.toml", "ark-poly = '0.4'\nark-ec = '0.4'", "ark-poly = '0.5'");
    project.refuses("patch", &[COPY, "would be lost"]);
    fs::rename(project.path(COPY), project.path("msm-patch/mine.rs")).unwrap();
    project.msm("patch --undo", &["holds other files"]);
    assert_eq!(project.read("msm-patch/mine.rs"), edited);
    assert_eq!(fs::read_dir(project.path("msm-patch")).unwrap().count(), 1);
}

#[test]
fn a_newer_program_renews_only_what_is_its_own() {
    let project = Project::new("ark-poly = '0.4'");
    project.msm("patch", &[]);
    let (renewed, record) = (project.contents(), "msm-patch/cargo.json");
    let mut older: serde_json::Value = serde_json::from_str(&project.read(record)).unwrap();
    older["writer"] = "an older one".into();
    // The SHA-256 of "abc".
    older["files"]["ark-poly-0.4.2/src/lib.rs"] =
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad".into();
    project.write(record, &older.to_string());
    project.write(COPY, "abc, edited");
    project.refuses("patch", &[COPY]);
    project.write(COPY, "abc");
    project.msm("patch --check", &["another version of msm"]);
    project.msm("patch", &[]);
    assert!(project.contents() == renewed);
}

#[test]
fn a_users_own_patch_stays() {
    for (file, start) in [("Cargo.toml", "\n"), (".cargo/config.toml", "")] {
        let project = Project::new("ark-poly = '0.4'\nnewer = { package = 'ark-poly', version = '0.5' }");
        project.write("fork/Cargo.toml", "[package]\nname = 'ark-poly'\nversion = '0.4.2'\nedition = '2021'\n");
        project.write("fork/src/lib.rs", "");
        let own = format!("{start}[patch.crates-io]\nark-poly = {{ path = 'fork' }} # mine\n");
        project.write(file, &(fs::read_to_string(project.path(file)).unwrap_or_default() + &own));
        let original = project.contents();
        project.msm("patch", &["left ark-poly 0.4.2: it is your own copy", "patched ark-poly 0.5.0"]);
        assert!(project.read(file).contains("\nark-poly = { path = 'fork' } # mine\n"));
        project.msm("patch --undo", &[]);
        assert!(project.contents() == original);
    }
}

#[test]
fn a_failure_half_way_changes_nothing() {
    // The copies are written in alphabetical order, and our own crates last.
    let project = Project::new("ark-poly = '0.4'");
    project.write("msm-patch/msm", "a file in the way");
    project.refuses("patch", &["cannot"]);
    fs::remove_file(project.path("msm-patch/msm")).unwrap();
    project.write(COPY, "not by msm");
    project.refuses("patch", &[COPY]);

    // Cargo rejects this only when the manifest points at the copies, since our crates need a later release.
    let project = Project::new("ark-poly = '0.4'\nbytemuck = '=1.14.0'");
    project.cargo("generate-lockfile");
    project.refuses("patch", &["failed to select a version for `bytemuck`"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_and_an_old_toolchain_change_nothing() {
    use std::os::unix::fs::PermissionsExt;

    let (project, tools) = (Project::new("ark-poly = '0.4'"), Project::empty());
    let cases = [
        ("grep -q msm-patch Cargo.toml && kill -INT $PPID", "interrupted"),
        ("[ $1 = --version ] && echo 'cargo 1.85.0-nightly (0 2024-12-01)' && exit", "on Rust 1.85.0, and msm needs"),
    ];
    for (line, cause) in cases {
        tools.write("cargo", &format!("#!/bin/sh\n{line}\nPATH=$REAL_PATH exec cargo \"$@\"\n"));
        fs::set_permissions(tools.path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
        let (mut command, path) = (project.command("msm", "patch"), std::env::var("PATH").unwrap());
        command.env("PATH", format!("{}:{path}", tools.path("").display())).env("REAL_PATH", path);
        project.fails(command, &[cause]);
    }
}

#[test]
fn bad_input_is_named() {
    let project = Project::empty();
    project.refuses("patch", &["there is no Cargo.toml"]);
    project.refuses("patch absent", &["cannot open absent"]);
    project.write("Cargo.toml", "[package");
    project.refuses("patch", &["Cargo.toml:1"]);
    project.refuses("patch Cargo.toml", &["is not a folder"]);

    let project = Project::new("ark-poly = '0.4'");
    project.msm("patch", &[]);
    project.replace("msm-patch/cargo.json", "\"msm/Cargo.toml\"", "\"../src/lib.rs\"");
    project.refuses("patch --undo", &["cargo.json is damaged"]);
    project.write("msm-patch/cargo.json", "<<<<<<< HEAD");
    project.refuses("patch", &["cargo.json is damaged"]);
}
