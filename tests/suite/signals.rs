//! Ctrl-C, SIGTERM, SIGHUP, and what a stopped or killed command leaves behind.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Child, Command, Stdio},
    sync::Arc,
};

use libc::SIGINT;
use rustix::process::{Pid, Signal, kill_process_group};

use crate::command::{KORF_40, Ran, Sandbox};

fn start(mut command: Command) -> Child {
    // Tests that run in the background ignore Ctrl-C, and would pass that on. A handler is not passed on.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits until the command is at work, and gives its further messages.
fn building(child: &mut Child) -> impl Iterator<Item = String> + use<> {
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.next().unwrap().contains("building"));
    messages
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
fn ctrl_c_prints_the_bound_proved_so_far_and_ends_a_loop_around_the_command() {
    let sandbox = Sandbox::new();
    let script = format!(r#""$0" solve {KORF_40} --goal first --format json; echo went on"#);
    // Unlike dash, bash goes on unless its command has died of the signal.
    let mut bash = Command::new("bash");
    bash.args(["-c", &script, env!("CARGO_BIN_EXE_tilebase")]);
    bash.env("TILEBASE_TABLES", sandbox.path("tables")).process_group(0);
    let mut child = start(bash);
    let mut messages = building(&mut child);
    kill_process_group(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(messages.any(|line| line.contains("proved to need at least")));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(SIGINT));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!((50..=82).contains(&result["lower_bound"].as_u64().unwrap()));
}

#[test]
fn ctrl_c_is_fatal_even_if_it_has_also_ended_the_reader() {
    let sandbox = Sandbox::new();
    let mut child = start(sandbox.command("generate --size 3x3 --distance 2 --count 1000000000"));
    let mut results = child.stdout.take().unwrap();
    results.read_exact(&mut [0]).unwrap();
    send("INT", &child);
    drop(results);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
}

#[test]
fn sigterm_prints_the_bound_proved_so_far_and_ignored_signals_stay_so() {
    // `timeout` sends its signal twice.
    for (signals, ignored) in [("TERM", "HUP"), ("TERM TERM", "HUP"), ("HUP INT TERM", "HUP INT")] {
        let sandbox = Sandbox::new();
        let solve = format!(r#"exec "$0" solve {KORF_40} --goal first --format json"#);
        let mut child = start(sandbox.shell(&format!(r#"trap "" {ignored}; {solve}"#)));
        let mut messages = building(&mut child);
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
    let process = Pid::from_child(&child);
    while partial_files(folder) == 0 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be stopped");
    }
    rustix::process::kill_process(process, Signal::STOP).unwrap();
    child
}

#[test]
fn an_interrupted_pack_leaves_nothing_and_a_killed_one_nothing_for_good() {
    let sandbox = Sandbox::new();
    let (pack, folder) = ("tables pack all.zst", sandbox.0.path());
    sandbox.run("build --tiles 1,2,3,6,7,8", "");
    sandbox.run("build --tiles 1,2,3,4,6,7", "");
    for (signals, end) in [("INT CONT", (Some(SIGINT), None)), ("TERM CONT", (None, Some(143)))] {
        let mut child = stopped_while_writing(&sandbox, pack, folder);
        send(signals, &child);
        let status = child.wait().unwrap();
        assert_eq!((status.signal(), status.code()), end);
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
