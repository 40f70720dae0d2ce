//! Terminals, folders that users share, limits on memory, and file systems that lack a feature.

use std::{
    fs::{self, File, Permissions},
    io::Write,
    os::unix::{fs::PermissionsExt, process::CommandExt},
};

use rustix::pty;

use crate::command::{ROSETTA, Ran, Sandbox};

#[test]
fn removing_every_table_asks_first_on_a_terminal() {
    let sandbox = Sandbox::new();
    for (arguments, typed, asks, left) in [
        ("tables remove", "\n", true, 1),
        ("tables remove", "no\n", true, 1),
        ("tables remove", "\x04", true, 1),
        ("tables remove", "Y\n", true, 0),
        ("tables remove --yes", "n\n", false, 0),
        ("tables remove --size 2x3", "n\n", false, 0),
    ] {
        sandbox.run("build --size 2x3", "");
        let keyboard = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
        let (terminal, mut keyboard) = (File::open(name).unwrap(), File::from(keyboard));
        keyboard.write_all(typed.as_bytes()).unwrap();
        let ran = Ran::from(sandbox.command(arguments).stdin(terminal).output().unwrap());
        let found = (ran.code, ran.err.contains("[y/N]"), sandbox.files(".tbl").len());
        assert_eq!(found, (0, asks, left), "{arguments} {typed:?}");
    }
}

#[test]
fn whoever_may_write_to_a_folder_may_write_to_its_locks_journal_and_rounds() {
    let script = format!(
        r#"umask 022; "$0" solve 123456708 --checkpoint . && "$0" build --size 2x3 --tables . &&
        "$0" split . {ROSETTA} --heuristic manhattan --shares 500 && "$0" work . --share 1"#
    );
    for (folder, file, round) in
        [(0o775, 0o664, 0o775), (0o755, 0o644, 0o755), (0o1777, 0o644, 0o755)]
    {
        let sandbox = Sandbox::new();
        fs::set_permissions(&sandbox.0, Permissions::from_mode(folder)).unwrap();
        assert!(sandbox.shell(&script).output().unwrap().status.success());
        let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
        let modes = [".tilebase-lock", "tilebase.lock", "tilebase.finished", "round-1"].map(mode);
        assert_eq!(modes, [file, file, file, round], "in a folder of mode {folder:o}");
    }
}

#[test]
fn a_lock_file_that_can_only_be_read_still_serves() {
    let sandbox = Sandbox::new();
    let script = r#"cp "$0" program; "$0" split job 123456708; "$0" build --size 2x2
        chmod 777 . job tables; chmod a+rx program; chmod 444 job/* tables/.tilebase-lock"#;
    assert!(sandbox.shell(script).output().unwrap().status.success());
    let mut other = sandbox.shell("./program build --size 2x3 && ./program merge job");
    // Modes do not bind root.
    if rustix::process::geteuid().is_root() {
        other.uid(65534).gid(65534);
    }
    let ran = Ran::from(other.output().unwrap());
    assert_eq!(ran.code, 0, "{}", ran.err);
}

#[test]
fn a_build_keeps_to_its_part_of_what_its_own_slurm_job_asked_for() {
    let sandbox = Sandbox::new();
    let controller = sandbox.path("scontrol");
    let jobs = "case $3 in 1) echo ' MinMemoryNode=20M' ;; 2) echo ' MinMemoryCPU=20M' ;; esac";
    fs::write(sandbox.path("script"), format!("#!/bin/sh\n{jobs}\n")).unwrap();
    // A file that this process has written may be open in another test's child, and could not be run.
    assert!(sandbox.shell("cp script scontrol").status().unwrap().success());
    fs::set_permissions(controller, Permissions::from_mode(0o755)).unwrap();
    for variables in [
        "MEM_PER_CPU=10 CPUS_PER_TASK=2",
        "MEM_PER_NODE=80 GTIDS=4,5,6,7",
        "MEM_PER_NODE=20 MEM_PER_CPU=1 JOB_ID=1",
        "MEM_PER_NODE=9000 MEM_PER_CPU=20 JOB_ID=2",
    ] {
        let variables = format!("PATH=.:$PATH SLURM_{}", variables.replace(' ', " SLURM_"));
        let mut build = sandbox.shell(&format!(r#"{variables} "$0" build --tiles 1,2,3,6,7,8"#));
        let ran = Ran::from(build.output().unwrap());
        let is_refused = ran.code == 3 && ran.err.contains("only 15.7 MB is available");
        assert!(is_refused, "{variables}: {}", ran.err);
    }
}

/// An emulator has no system call filters, and needs addresses of its own.
#[cfg(target_arch = "x86_64")]
mod restricted {
    use std::{process::Stdio, thread, time::Duration};

    use rustix::process::{Pid, Signal, kill_process};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};

    use super::*;
    use crate::command::KORF_40;

    /// In the commands that `test` starts, these system calls do nothing and give this `errno`.
    fn without(calls: &[i64], errno: i32, test: impl FnOnce() + Send) {
        let rules = calls.iter().map(|&call| (call, Vec::new())).collect();
        let (others, these) = (SeccompAction::Allow, SeccompAction::Errno(errno as u32));
        let filter = SeccompFilter::new(rules, others, these, TargetArch::x86_64).unwrap();
        let filter = BpfProgram::try_from(filter).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| {
                seccompiler::apply_filter(&filter).unwrap();
                test();
            });
        });
    }

    #[test]
    fn everything_works_without_locks_or_links() {
        for errno in [libc::ENOSYS, libc::ENOLCK] {
            without(&[libc::SYS_flock, libc::SYS_linkat], errno, || {
                let sandbox = Sandbox::new();
                for arguments in [
                    "solve 867254301 --heuristic 3x3 --checkpoint saved",
                    "split job 867254301",
                    "merge job",
                    "tables pack all.zst",
                    "tables remove --yes",
                    "tables unpack all.zst",
                    "solve 867254301 --heuristic 3x3 --no-build",
                ] {
                    let ran = sandbox.run(arguments, "");
                    assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
                }
            });
        }
    }

    #[test]
    fn builders_whose_locks_do_not_reach_each_other_do_not_collide() {
        without(&[libc::SYS_flock], 0, || {
            let sandbox = Sandbox::new();
            let mut build = sandbox.command("build --preset 5-5-5");
            build.stdout(Stdio::null()).stderr(Stdio::piped());
            for build in [(); 8].map(|()| build.spawn().unwrap()) {
                let ran = Ran::from(build.wait_with_output().unwrap());
                assert_eq!(ran.code, 0, "{}", ran.err);
            }
            assert_eq!(sandbox.run("tables verify", "").code, 0);
            assert_eq!((sandbox.files(".tbl").len(), sandbox.files(".partial").len()), (3, 0));
        });
    }

    #[test]
    fn a_checkpoint_is_in_use_until_its_holder_is_killed_even_without_locks() {
        // With 0, every lock seems to succeed, as between machines whose locks are local.
        for errno in [libc::ENOSYS, 0] {
            without(&[libc::SYS_flock, libc::SYS_linkat], errno, || {
                let sandbox = Sandbox::new();
                let solve = format!("solve {KORF_40} --goal first --heuristic hamming --threads 1");
                let solve = format!("{solve} --checkpoint saved");
                let mut first = sandbox.command(&solve).stdout(Stdio::null()).spawn().unwrap();
                while !sandbox.path("saved/tilebase.finished").exists() {
                    assert!(first.try_wait().unwrap().is_none(), "it ended without saving");
                    thread::sleep(Duration::from_millis(10));
                }
                // Other boards are refused once the folder has been taken, so this ends either way.
                let other = || sandbox.run("solve 123456708 --checkpoint saved", "");
                let beside_running = other();
                kill_process(Pid::from_child(&first), Signal::STOP).unwrap();
                let beside_suspended = other();
                first.kill().unwrap();
                first.wait().unwrap();
                for second in [beside_running, beside_suspended] {
                    assert!(second.code == 2 && second.err.contains("in use"), "{}", second.err);
                }
                let after = other();
                assert!(after.code == 2 && !after.err.contains("in use"), "{}", after.err);
            });
        }
    }

    #[test]
    fn a_process_that_has_lost_its_checkpoint_adds_nothing_to_the_journal() {
        without(&[libc::SYS_flock], libc::ENOSYS, || {
            let sandbox = Sandbox::new();
            // Its results fill the pipe, which holds it up until the lease has been taken away.
            let script = r#""$0" generate --size 3x3 --count 5000 --seed 1 >boards
                { "$0" solve boards --checkpoint saved --format json; echo $? >code; } |
                { read -r first; rm saved/*.lease; cat >/dev/null; }"#;
            let ran = Ran::from(sandbox.shell(script).output().unwrap());
            let read = |name| fs::read_to_string(sandbox.path(name)).unwrap();
            assert!(read("code") == "2\n" && ran.err.contains("in use"), "{}", ran.err);
            assert!(read("saved/tilebase.finished").lines().count() < 5000);
            let resumed = sandbox.run("solve boards --checkpoint saved --format json", "");
            assert_eq!((resumed.code, resumed.json().len()), (0, 5000));
        });
    }

    #[test]
    fn a_build_in_tight_memory_needs_no_fallocate() {
        let (sandbox, build) = (Sandbox::new(), "build --size 3x4 --tiles 1,2,3,4,5,6,7,8");
        let table = |arguments: &str| {
            let ran = sandbox.run(arguments, "");
            assert_eq!(ran.code, 0, "{}", ran.err);
            fs::read(sandbox.0.path().join(ran.out.trim())).unwrap()
        };
        let roomy = table(build);
        let tight = format!("{build} --tables tight --memory {}", roomy.len() * 3 / 2);
        without(&[libc::SYS_fallocate], libc::EOPNOTSUPP, || assert!(table(&tight) == roomy));
    }

    #[test]
    fn a_search_that_fills_memory_stops_short_of_a_ulimit() {
        let sandbox = Sandbox::new();
        for (limit, threads) in [("-v 150000", 1), ("-v 500000", 8), ("-d 80000", 2)] {
            let solve =
                format!("solve {ROSETTA} --algorithm bfs --threads {threads} --format json");
            let mut shell = sandbox.shell(&format!(r#"ulimit {limit}; exec "$0" {solve}"#));
            let ran = Ran::from(shell.output().unwrap());
            assert_eq!(ran.code, 4, "{}", ran.err);
            assert!(ran.json()[0]["stored"].as_u64().unwrap() > 10_000, "{limit}: {}", ran.out);
        }
    }
}
