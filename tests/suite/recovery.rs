//! What the command says about its files is true: their size, their use, and how to mend them.

use std::{
    fs,
    process::Stdio,
    thread,
    time::{Duration, SystemTime},
};

use crate::command::{KORF_40, ROSETTA, Ran, Sandbox};

fn damage(sandbox: &Sandbox, name: &str) {
    let mut bytes = fs::read(sandbox.path(name)).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(sandbox.path(name), bytes).unwrap();
}

/// The file that a failed command says to delete.
fn blamed(ran: &Ran) -> String {
    assert!(ran.code == 3 && ran.err.contains("; delete "), "{}", ran.err);
    ran.err.split(": ").nth(1).unwrap().replace('\\', "/")
}

fn lengths(ran: &Ran) -> Vec<u64> {
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert!(ran.json().iter().all(|result| result["status"] == "optimal"));
    ran.json().iter().map(|result| result["length"].as_u64().unwrap()).collect()
}

#[test]
fn a_checkpoint_is_in_use_until_its_process_is_killed() {
    let sandbox = Sandbox::new();
    let solve = format!("solve 123456708 {KORF_40} --goal first --heuristic hamming");
    let solve = format!("{solve} --threads 1 --checkpoint saved");
    for _ in 0..2 {
        let current = sandbox.path("saved/tilebase.current");
        let before = fs::read(&current).ok();
        let mut first = sandbox.command(&solve).stdout(Stdio::null()).spawn().unwrap();
        while fs::read(&current).ok() == before {
            assert!(first.try_wait().unwrap().is_none(), "it ended without saving");
            thread::sleep(Duration::from_millis(10));
        }
        let second = sandbox.run(&solve, "");
        first.kill().unwrap();
        first.wait().unwrap();
        assert!(second.code == 2 && second.err.contains("in use"), "{}", second.err);
    }
}

#[test]
fn a_damaged_checkpoint_carries_on_without_the_file_that_it_names() {
    let sandbox = Sandbox::new();
    let solve = format!("solve 123456708 {ROSETTA} --heuristic manhattan --format json");
    let solve = || sandbox.run(&format!("{solve} --checkpoint saved"), "");
    assert_eq!(lengths(&solve()), [1, 52]);
    for name in ["checkpoint", "finished", "current"].map(|kind| format!("saved/tilebase.{kind}")) {
        // The board in hand is saved only if it takes long enough.
        if !sandbox.path(&name).exists() {
            fs::write(sandbox.path(&name), "tilebase").unwrap();
        }
        damage(&sandbox, &name);
        assert_eq!(blamed(&solve()), name);
        fs::remove_file(sandbox.path(&name)).unwrap();
        assert_eq!(lengths(&solve()), [1, 52], "{name}");
    }
}

#[test]
fn a_damaged_journal_keeps_the_boards_above_the_line_that_it_names() {
    let (sandbox, boards) = (Sandbox::new(), "123456708\n123456078\n123056478\n023156478\n");
    let solve = || sandbox.run("solve --checkpoint saved --format json", boards);
    let (first, path) = (solve(), sandbox.path("saved/tilebase.finished"));
    let journal = fs::read_to_string(&path).unwrap();
    let lines: Vec<_> = journal.split_inclusive('\n').collect();
    for third in ["damaged\n", lines[0]] {
        fs::write(&path, [lines[0], lines[1], third, lines[3]].concat()).unwrap();
        assert!(solve().err.contains("delete line 3 and all below it"));
        fs::write(&path, lines[..2].concat()).unwrap();
        let again = solve();
        assert_eq!(lengths(&again), [1, 2, 3, 4]);
        assert_eq!(again.json()[..2], first.json()[..2], "their times show that they were kept");
    }
}

#[test]
fn a_damaged_job_is_split_again_and_a_damaged_share_is_done_again() {
    let sandbox = Sandbox::new();
    let split = format!("split job {ROSETTA} --heuristic manhattan --shares 2");
    let finish = || loop {
        for share in sandbox.run("work job --list", "").out.lines() {
            assert_eq!(sandbox.run(&format!("work job --share {share}"), "").code, 0);
        }
        match sandbox.run("merge job --format json", "") {
            merged if merged.code == 4 => {}
            merged => return lengths(&merged),
        }
    };
    sandbox.run(&split, "");
    assert_eq!(sandbox.run("work job --share 1", "").code, 0);
    damage(&sandbox, "job/round-1/share-1.done");
    fs::write(sandbox.path("job/round-1/share-2.partial"), "damaged").unwrap();
    assert_eq!(finish(), [52]);

    damage(&sandbox, "job/tilebase.job");
    for arguments in [&split, "work job --share 1", "merge job"] {
        let ran = sandbox.run(arguments, "");
        assert_eq!(blamed(&ran), "job/tilebase.job");
        assert!(ran.err.contains("run `tilebase split` again"));
    }
    fs::remove_file(sandbox.path("job/tilebase.job")).unwrap();
    assert_eq!(sandbox.run(&split, "").code, 0);
    assert_eq!(finish(), [52]);
}

#[test]
fn unpack_replaces_only_the_tables_that_are_missing_or_damaged() {
    let sandbox = Sandbox::new();
    sandbox.run("build --preset 5-5-5", "");
    sandbox.run("tables pack all.zst", "");
    let names: Vec<_> = sandbox.files(".tbl").iter().map(|name| format!("tables/{name}")).collect();
    let sound = fs::File::options().write(true).open(sandbox.path(&names[0]));
    sound.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    damage(&sandbox, &names[1]);
    fs::remove_file(sandbox.path(&names[2])).unwrap();
    assert_eq!(sandbox.run("tables unpack all.zst", "").code, 0);
    let verified = sandbox.run("tables verify", "");
    assert_eq!((verified.code, verified.out.lines().count()), (0, 3));
    let modified = sandbox.path(&names[0]).metadata().unwrap().modified().unwrap();
    assert_eq!(modified, SystemTime::UNIX_EPOCH);

    fs::remove_file(sandbox.path("tables/.tilebase-lock")).unwrap();
    assert_eq!(sandbox.run("tables unpack all.zst", "").code, 0);
    assert_eq!(sandbox.files("").len(), 3, "a complete folder is only read");
}

#[test]
fn a_build_announces_the_size_that_it_writes() {
    for what in
        ["--size 3x3", "--size 2x4", "--size 3x4", "--preset 5-5-5", "--tiles 1,2 --size 8x8"]
    {
        let sandbox = Sandbox::new();
        let built = sandbox.run(&format!("build {what}"), "");
        let (notice, _) = built.err.split_once(" of disk").unwrap();
        let announced: bytesize::ByteSize = notice.rsplit(": ").next().unwrap().parse().unwrap();
        let written: u64 = built.out.lines().map(|file| fs::metadata(file).unwrap().len()).sum();
        let ratio = announced.as_u64() as f64 / written as f64;
        assert!((0.95..1.05).contains(&ratio), "{what}: {announced} for {written} bytes");
    }
}
