//! The files that commands write, and the list of tables.

use std::fs;

use crate::command::Sandbox;

/// Each command, which ends with the option for its file, and the kind of that file.
const WRITERS: [(&str, &str); 5] = [
    ("solve 123456708 --svg", "svg"),
    ("check 123456708 R --svg", "svg"),
    ("compare 123456708 --heuristic manhattan --plot", "svg"),
    ("tune --size 2x3 --memory 1MB --output", "partitions"),
    ("tables pack", "archive"),
];

#[test]
fn an_output_replaces_a_file_of_its_own_kind_and_no_other() {
    let sandbox = Sandbox::new();
    let read = |name: &str| fs::read(sandbox.0.path().join(name)).unwrap();
    let table = read(sandbox.run("build --size 2x3", "").out.trim());
    sandbox.run("solve 123456708 --checkpoint saved", "");
    let mut files = vec![
        ("svg", b"\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n<!-- edited -->\r\n<svg/>".to_vec()),
        ("boards", b"123456708\n".to_vec()),
        ("page", b"<!DOCTYPE html><html><svg></svg></html>".to_vec()),
        ("settings", b"size = \"3x3\"\n".to_vec()),
        ("zstd", zstd::encode_all(&b"other compressed data"[..], 1).unwrap()),
        ("journal", read("saved/tilebase.finished")),
        ("table", table),
    ];
    for (command, kind) in WRITERS {
        fs::write(sandbox.path("empty"), "").unwrap();
        assert_eq!(sandbox.run(&format!("{command} empty"), "").code, 0, "{command}");
        files.push((kind, read("empty")));
    }
    for (command, written) in WRITERS {
        for (kind, contents) in &files {
            fs::write(sandbox.path("out"), contents).unwrap();
            let ran = sandbox.run(&format!("{command} out"), "");
            if *kind == written {
                assert_eq!(ran.code, 0, "{command}: {}", ran.err);
            } else {
                assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{command} over {kind}");
                assert!(ran.err.contains("would be lost") && read("out") == *contents);
            }
        }
    }
}

#[test]
fn an_animation_spares_the_journal_that_its_own_command_starts() {
    let (sandbox, solve) = (Sandbox::new(), "solve 123456708 --format contest --checkpoint saved");
    let ran = sandbox.run(&format!("{solve} --svg saved/tilebase.finished"), "");
    assert!(ran.code == 3 && ran.err.contains("would be lost"), "{}", ran.err);
    assert_eq!(sandbox.run(solve, "").out, "#1 1 R\n");
}

#[test]
fn man_pages_replace_only_man_pages() {
    let sandbox = Sandbox::new();
    assert_eq!([(); 2].map(|()| sandbox.run("man --output .", "").code), [0, 0]);
    fs::write(sandbox.path("tilebase.1"), "a rotated log").unwrap();
    assert_eq!(sandbox.run("man --output .", "").code, 3);
    assert_eq!(fs::read(sandbox.path("tilebase.1")).unwrap(), b"a rotated log");
}

#[cfg(unix)]
#[test]
fn a_picture_goes_into_a_pipe_and_an_archive_does_not_take_its_place() {
    let script = r#"mkfifo pipe; "$0" build --size 2x3 >&2; "$0" tables pack pipe
        test $? = 2 && test -p pipe && { cat pipe & "$0" solve 123456708 --svg pipe >&2; wait; }"#;
    assert!(Sandbox::new().shell(script).output().unwrap().stdout.starts_with(b"<svg"));
}

#[test]
fn the_list_of_tables_sums_up_each_size_with_its_transpose() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("tables")).unwrap();
    for (name, bytes) in
        [("3x2-0.1.2.3.4-b5.tbl", 100), ("2x3-multi-0aa.bcd.prj", 200), ("2x2-0.1.2-b3.tbl", 50)]
    {
        fs::write(sandbox.path("tables").join(name), vec![0; bytes]).unwrap();
    }
    let ran = sandbox.run("tables list", "");
    let sums = "tilebase: 2x2: 1 table, 50 B\ntilebase: 3x2: 2 tables, 300 B\n";
    assert!(ran.err.starts_with(sums) && ran.err.contains("3 tables, 350 B in"), "{}", ran.err);
    assert_eq!(ran.out.lines().count(), 3);
}
