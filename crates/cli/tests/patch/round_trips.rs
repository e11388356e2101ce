use std::fs;

use crate::project::{COPY, Project, assert_has, package};

#[test]
fn a_workspace_with_several_versions_is_patched_once_and_restored() {
    let project = Project::empty();
    project.write("Cargo.toml", "\u{feff}[workspace]\r\nresolver = '2'\r\nmembers = ['*'] # all\r\n# The end.");
    project.add_package("old one/", "old", "ark-ec = '0.4'\nolder = { package = 'ark-ec', version = '0.3' }");
    project.add_package("new/", "new", "ark-ec = { version = '0.5', optional = true }");
    project.cargo("generate-lockfile");
    let original = project.contents();

    project.refuses("patch --check", &["problem ark-ec 0.4.2 is not patched"]);
    let lines = [
        "patched ark-ec 0.4.2",
        "patched ark-ec 0.5.0",
        "patched ark-poly 0.5.0",
        "left ark-ec 0.3.0: msm does not know",
    ];
    project.msm("patch new/src", &lines);
    assert!(project.read("Cargo.toml").contains("members = ['*'] # all\r\n# The end.\r\n"));
    let tree = project.cargo("tree --locked --all-features");
    assert_has(&tree, &["msm-patch/ark-ec-0.4.2)", "msm-patch/ark-ec-0.5.0)", "msm-patch/msm/crates/engine)"]);

    let patched = (project.contents(), project.times());
    project.msm("patch", &[&lines[..], &["Nothing changed"]].concat());
    project.msm("patch --check", &["Every patch is in use"]);
    assert!(patched == (project.contents(), project.times()));

    project.msm("patch --undo", &["restored ark-ec 0.4.2"]);
    assert!(project.contents() == original);
    project.msm("patch --undo", &["not patched"]);
    assert!(project.contents() == original);
}

#[test]
fn every_known_release_takes_its_hooks_and_loses_no_line() {
    let releases = [
        ("ark-ec", "0.4.0 0.4.1 0.4.2 0.5.0 0.6.0"),
        ("ark-poly", "0.4.0 0.4.1 0.4.2 0.5.0 0.6.0"),
        ("halo2_proofs", "0.3.0 0.3.1 0.3.2 0.3.3 0.3.4 0.3.5 0.4.0 0.4.1 0.4.2"),
        ("halo2curves", "0.9.0 0.10.0"),
        ("halo2curves-axiom", "0.7.0 0.7.1 0.7.2 0.7.3"),
        ("c-kzg", "2.1.0 2.1.1 2.1.4 2.1.5 2.1.6 2.1.7 2.1.8"),
    ];
    for round in 0..9 {
        let chosen = releases.iter().filter_map(|(name, versions)| Some((*name, versions.split(' ').nth(round)?)));
        let project =
            Project::new(&String::from_iter(chosen.clone().map(|(name, version)| format!("{name} = '={version}'\n"))));
        let metadata = project.command("cargo", "metadata --format-version=1").output().unwrap().stdout;
        let metadata: serde_json::Value = serde_json::from_slice(&metadata).unwrap();
        project.msm("patch", &[]);
        for (name, version) in chosen {
            let packages = metadata["packages"].as_array().unwrap();
            let original = packages.iter().find(|found| found["name"] == name && found["version"] == version).unwrap();
            let original = std::path::Path::new(original["manifest_path"].as_str().unwrap()).parent().unwrap();
            let mut hooked_files = 0;
            for entry in walkdir::WalkDir::new(original.join("src")) {
                let path = entry.unwrap().into_path();
                let (Ok(theirs), false) = (fs::read_to_string(&path), path.ends_with(".clang-format")) else {
                    continue;
                };
                let inside = path.strip_prefix(original).unwrap().display();
                let copy = project.read(&format!("msm-patch/{name}-{version}/{inside}"));
                assert!(copy.lines().filter(|line| !line.ends_with("// msm patch")).eq(theirs.lines()), "{path:?}");
                hooked_files += usize::from(copy != theirs);
            }
            assert!(hooked_files >= 2, "{name} {version}");
        }
    }
}

#[test]
fn a_project_without_a_lock_file_gets_none_back() {
    let project = Project::new("ark-poly = '0.4'");
    let original = project.contents();
    project.msm("patch", &["patched ark-poly 0.4.2"]);
    project.msm("patch --undo", &[]);
    assert!(project.contents() == original);
}

#[test]
fn a_project_with_nothing_to_patch_is_not_touched() {
    let project = Project::new("ark-poly = '0.3'");
    let original = project.contents();
    for command in ["patch", "patch --check"] {
        project.msm(command, &["left ark-poly 0.3.0", "no library"]);
        assert!(project.contents() == original);
    }
}

#[test]
fn undoing_keeps_later_work_and_the_locked_release() {
    let project = Project::new("ark-poly = '0.4'");
    project.cargo("generate-lockfile");
    project.cargo("update ark-poly --precise 0.4.1");
    project.msm("patch", &["patched ark-poly 0.4.1"]);
    project.replace("Cargo.toml", "ark-poly = '0.4'", "ark-poly = '0.4'\nhex = '0.4'");
    project.cargo("fetch");
    project.msm("patch --undo", &[]);
    assert_eq!(project.read("Cargo.toml"), package("prover", "ark-poly = '0.4'\nhex = '0.4'"));
    assert_has(&project.cargo("tree --locked"), &["ark-poly v0.4.1\n", "hex v0.4"]);
    assert!(!project.read("Cargo.lock").contains("msm") && !project.path("msm-patch").exists());
}

#[test]
fn patching_again_follows_the_dependencies() {
    let project = Project::new("ark-poly = '0.4'");
    project.msm("patch", &[]);
    project.replace("Cargo.toml", "'0.4'", "'0.5'");
    project.refuses("patch --check", &["ark-poly 0.5.0 is not patched", "no longer uses the copy of ark-poly 0.4.2"]);
    project.msm("patch", &["patched ark-poly 0.5.0"]);
    assert!(!project.path("msm-patch/ark-poly-0.4.2").exists());

    project.replace("Cargo.toml", "ark-poly = '0.5'", "");
    project.msm("patch", &["no library"]);
    assert_eq!(project.read("Cargo.toml"), package("prover", ""));
    assert!(!project.path("msm-patch").exists());
}

#[test]
fn the_check_foresees_what_an_update_drops() {
    let project = Project::new("ark-bn254 = '0.4'");
    project.cargo("generate-lockfile");
    project.cargo("update ark-ec --precise 0.4.1");
    project.msm("patch", &["patched ark-ec 0.4.1"]);
    // A newer release alone drops nothing.
    project.msm("patch --check", &[]);
    project.cargo("update");
    project.msm("patch --check", &["patched ark-ec 0.4.1"]);

    project.replace("Cargo.toml", "'0.4'", "'>=0.4, <0.6'");
    project.write(".cargo/config.toml", "[term]\nquiet = true\ncolor = 'always'\n");
    project.refuses("patch --check", &["`cargo update` would drop the patch of ark-ec 0.4.1"]);
    project.cargo("update");
    project.refuses("patch --check", &["no longer uses the copy of ark-ec 0.4.1"]);
}

#[test]
fn a_colleague_needs_only_the_project() {
    let (project, clone) = (Project::new("ark-poly = '0.4'"), Project::empty());
    project.msm("patch", &[]);
    // As git checks it out on Windows.
    for (name, bytes) in project.contents() {
        if let Some(bytes) = bytes {
            let text = String::from_utf8(bytes).unwrap();
            assert!(!text.contains(env!("CARGO_MANIFEST_DIR").trim_end_matches("crates/cli")), "{name:?}");
            clone.write(name.to_str().unwrap(), &text.replace('\n', "\r\n"));
        }
    }
    drop(project);
    assert_has(&clone.cargo("tree --locked"), &["msm-bridge"]);
    clone.msm("patch", &["Nothing changed"]);
    clone.msm("patch --undo", &[]);
    assert_eq!(clone.read("Cargo.toml"), package("prover", "ark-poly = '0.4'").replace('\n', "\r\n"));
    assert!(!clone.path("msm-patch").exists());
}

#[test]
fn lost_files_come_back() {
    let project = Project::new("ark-poly = '0.4'");
    project.msm("patch", &[]);
    let copy = project.read(COPY);
    fs::remove_dir_all(project.path("msm-patch/ark-poly-0.4.2")).unwrap();
    project.refuses("patch --check", &["is missing"]);
    project.msm("patch", &["patched ark-poly"]);
    assert_eq!(project.read(COPY), copy);

    fs::remove_dir_all(project.path("msm-patch")).unwrap();
    project.msm("patch", &["patched ark-poly"]);
    fs::remove_dir_all(project.path("msm-patch")).unwrap();
    project.msm("patch --undo", &[]);
    assert_eq!(project.read("Cargo.toml"), package("prover", "ark-poly = '0.4'"));
    project.cargo("tree --locked");
}

#[test]
fn a_project_may_also_depend_on_our_crates() {
    let project =
        Project::new(&format!("ark-poly = '0.4'\nmsm-field.path = '{}/../field'", env!("CARGO_MANIFEST_DIR")));
    project.msm("patch", &["patched ark-poly"]);
    assert_eq!(project.read("Cargo.lock").matches("name = \"msm-field\"").count(), 2);
}

#[test]
fn our_crates_inherit_nothing_from_the_projects_workspace() {
    let project = Project::new("ark-poly = '0.4'\n[workspace.package]\nversion = '7.0.0'");
    project.msm("patch", &["patched ark-poly"]);
    assert_has(&project.cargo("tree --locked"), &["msm-engine v0.1.0-patch"]);
}
