//! Damaged tables, interrupted builds, full disks and closed pipes.

use std::{
    fs,
    io::Read,
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
};

use crate::command::Sandbox;

const SOLVE: &str = "solve 780654123 --heuristic 3x3 --format contest";

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_damaged_table_is_reported_and_rebuilt_but_never_used() {
    let sandbox = Sandbox::new();
    let path = sandbox.run("build --preset 3x3", "").out.trim().to_owned();
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 4;
    let another =
        fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/3x2-0.1.2.3.4-b5.tbl"))
            .unwrap();
    for damaged in [&flipped, &sound[..sound.len() - 1], &[], &another] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(sandbox.run("tables verify", "").code, 3);
        let refused = sandbox.run(&format!("{SOLVE} --no-build"), "");
        assert_eq!((refused.code, refused.out.as_str()), (3, ""));
        let mended = sandbox.run(SOLVE, "");
        assert!(
            mended.out.starts_with("#1 26 ") && mended.err.contains("damaged"),
            "{}",
            mended.err
        );
        assert!(fs::read(&path).unwrap() == sound);
    }
}

#[test]
fn a_version_1_table_still_opens_and_is_what_is_built_today() {
    let (sandbox, name) = (Sandbox::new(), "3x2-0.1.2.3.4-b5.tbl");
    let fixture = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let info = tilebase::TableInfo::read(&fixture).unwrap();
    // The boards of 2x3 at each distance, from OEIS A090034.
    let known = [1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1];
    assert_eq!(info.histogram(), known);
    sandbox.run("build --size 3x2", "");
    assert!(fs::read(sandbox.path("tables").join(name)).unwrap() == fs::read(fixture).unwrap());
}

#[test]
fn a_killed_build_leaves_only_whole_tables() {
    let sandbox = Sandbox::new();
    let mut build = start(&sandbox, "build --preset 5x5");
    // Most often that is in the middle of writing the first file.
    let has_written = || sandbox.files("").iter().any(|name| name.contains(".tbl"));
    while !has_written() && build.try_wait().unwrap().is_none() {}
    build.kill().unwrap();
    assert!(!build.wait().unwrap().success(), "the build ended before it could be killed");
    assert_eq!(sandbox.run("tables verify", "").code, 0);
    assert_eq!(sandbox.run("build --preset 3x3", "").code, 0);
    assert!(sandbox.files(".partial").is_empty());
}

#[test]
fn a_write_that_fails_midway_leaves_nothing() {
    let sandbox = Sandbox::new();
    // A limit on file sizes fails a write just as a full disk does.
    let script = r#"trap "" XFSZ; ulimit -f 16; exec "$0" build --preset 3x3 --tables "$1""#;
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_tilebase")])
        .arg(sandbox.path("tables"))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert_eq!(sandbox.files(""), [".tilebase-lock"]);
}

#[test]
fn processes_can_build_the_same_tables_at_once() {
    let sandbox = Sandbox::new();
    for build in [(); 3].map(|()| start(&sandbox, "build --preset 6-6-3")) {
        assert!(build.wait_with_output().unwrap().status.success());
    }
    assert_eq!(sandbox.run("tables verify", "").code, 0);
    assert_eq!((sandbox.files(".tbl").len(), sandbox.files(".partial").len()), (3, 0));
}

#[test]
fn a_complete_folder_is_only_read() {
    let sandbox = Sandbox::new();
    sandbox.run("build --preset 3x3", "");
    fs::remove_file(sandbox.path("tables/.tilebase-lock")).unwrap();
    let (files, set_mode) = (sandbox.files(""), |mode| {
        fs::set_permissions(sandbox.path("tables"), fs::Permissions::from_mode(mode))
    });
    set_mode(0o555).unwrap();
    let codes = [SOLVE, "build --preset 3x3", "tables verify"]
        .map(|arguments| sandbox.run(arguments, "").code);
    set_mode(0o755).unwrap();
    assert_eq!((codes, sandbox.files("")), ([0; 3], files));
}

#[test]
fn remove_touches_only_tables() {
    let sandbox = Sandbox::new();
    sandbox.run("build --preset 3x3", "");
    sandbox.run("build --size 2x3", "");
    for other in ["notes.txt", "mine.tbl", "mine.partial"] {
        fs::write(sandbox.path("tables").join(other), "keep").unwrap();
    }
    assert_eq!(sandbox.run("tables remove mine.tbl", "").code, 2);
    assert_eq!(sandbox.run("tables remove --size 2x3", "").code, 0);
    let unasked = sandbox.run("tables remove", "y\n");
    assert!(unasked.code == 2 && unasked.err.contains("--yes"), "{}", unasked.err);
    assert_eq!(sandbox.run("tables list", "").out.lines().count(), 1);
    assert_eq!(sandbox.run("tables remove --yes", "").code, 0);
    assert_eq!(sandbox.files(""), [".tilebase-lock", "mine.partial", "mine.tbl", "notes.txt"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let generate = "generate --size 3x3 --count 20000 --walk 5";
    fs::write(sandbox.path("boards"), sandbox.run(generate, "").out).unwrap();
    for arguments in [generate, "solve boards", "solve boards --format csv"] {
        let mut child = start(&sandbox, arguments);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{arguments}");
    }
}

#[test]
fn tables_come_back_from_an_archive_and_a_bad_one_changes_nothing() {
    let (source, target) = (Sandbox::new(), Sandbox::new());
    source.run("build --preset 5-5-5", "");
    assert_eq!(source.run("tables pack all.zst", "").code, 0);
    let sound = fs::read(source.path("all.zst")).unwrap();
    let mut flipped = sound.clone();
    *flipped.last_mut().unwrap() ^= 1;
    let escaping = [&b"TILEPACK\x01\0\0\0\x01\x04"[..], b"../x", &[1, 0]].concat();
    let [escaping, foreign] =
        [&escaping[..], b"some other file"].map(|bytes| zstd::encode_all(bytes, 1).unwrap());
    for bad in [
        &flipped,
        &sound[..sound.len() - 9],
        &sound[..sound.len() - 1],
        &escaping,
        &foreign,
        b"text",
    ] {
        fs::write(target.path("all.zst"), bad).unwrap();
        assert_eq!(target.run("tables unpack all.zst", "").code, 3);
        assert!(target.files("").iter().all(|name| name == ".tilebase-lock"));
        assert!(!target.path("x").exists());
    }
    fs::write(target.path("all.zst"), sound).unwrap();
    assert_eq!(target.run("tables unpack all.zst", "").code, 0);
    let contents = |sandbox: &Sandbox| -> Vec<_> {
        sandbox
            .files(".tbl")
            .iter()
            .map(|name| fs::read(sandbox.path("tables").join(name)).unwrap())
            .collect()
    };
    assert!(contents(&source).len() == 3 && contents(&source) == contents(&target));
}

#[test]
fn a_version_1_archive_still_unpacks() {
    let (sandbox, fixtures) =
        (Sandbox::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    assert_eq!(
        tilebase::TableFolder::new(sandbox.path("tables"))
            .unpack(fixtures.join("archive-v1.zst"), &tilebase::Cancel::new())
            .unwrap(),
        1
    );
    let name = &sandbox.files(".tbl")[0];
    assert!(
        fs::read(sandbox.path("tables").join(name)).unwrap()
            == fs::read(fixtures.join(name)).unwrap()
    );
}
