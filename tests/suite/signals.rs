//! SIGTERM, SIGHUP, and what a stopped or killed command leaves behind.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use crate::command::{KORF_40, Ran, Sandbox};

fn start(mut command: Command) -> Child {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn send(signals: &str, child: &Child) {
    let script = format!("for signal in {signals}; do kill -$signal {}; done", child.id());
    Command::new("sh").args(["-c", &script]).status().unwrap();
}

fn partial_files(folder: &Path) -> usize {
    let names = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_str().unwrap().ends_with(".partial")).count()
}

#[test]
fn sigterm_prints_the_bound_proved_so_far_and_nohup_works() {
    // `timeout` sends its signal twice.
    for signals in ["TERM", "TERM TERM", "HUP TERM"] {
        let sandbox = Sandbox::new();
        let solve = format!(r#"exec nohup "$0" solve {KORF_40} --goal first --format json"#);
        let mut child = start(sandbox.shell(&solve));
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(messages.next().unwrap().contains("building"));
        send(signals, &child);
        assert!(messages.any(|line| line.contains("proved to need at least")), "{signals}");
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(ran.code, 143);
        assert!((50..=82).contains(&ran.json()[0]["lower_bound"].as_u64().unwrap()));
    }
}

/// Starts a command that writes a file to `folder`, and stops it in the middle of that.
fn stopped_while_writing(sandbox: &Sandbox, arguments: &str, folder: &Path) -> Child {
    let mut child = start(sandbox.command(arguments));
    let process = rustix::process::Pid::from_child(&child);
    while partial_files(folder) == 0 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be stopped");
    }
    rustix::process::kill_process(process, rustix::process::Signal::STOP).unwrap();
    child
}

#[test]
fn an_interrupted_pack_leaves_nothing_and_a_killed_one_nothing_for_good() {
    let sandbox = Sandbox::new();
    let (pack, folder) = ("tables pack all.zst", sandbox.0.path());
    sandbox.run("build --tiles 1,2,3,6,7,8", "");
    sandbox.run("build --tiles 1,2,3,4,6,7", "");
    for (signals, code) in [("INT CONT", 130), ("TERM CONT", 143)] {
        let mut child = stopped_while_writing(&sandbox, pack, folder);
        send(signals, &child);
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "only the table folder");
    }

    let mut child = stopped_while_writing(&sandbox, pack, folder);
    assert_eq!(sandbox.run(pack, "").code, 0);
    assert_eq!(partial_files(folder), 1, "a running writer keeps its file");
    child.kill().unwrap();
    child.wait().unwrap();

    // Saves are too quick to be caught, and leave the same kind of file.
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let left = names.into_iter().find(|name| name.to_str().unwrap().ends_with(".partial")).unwrap();
    sandbox.run("split job 123456708", "");
    for (place, arguments) in [
        ("saved", "solve 123456708 --checkpoint saved"),
        ("job/round-1", "merge job"),
        ("tables", "build --size 2x3"),
        (".", pack),
    ] {
        fs::create_dir_all(sandbox.path(place)).unwrap();
        fs::write(sandbox.path(place).join(&left), "half").unwrap();
        assert_eq!(sandbox.run(arguments, "").code, 0);
        assert_eq!(partial_files(&sandbox.path(place)), 0, "{arguments}");
    }
}
