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
fn a_build_keeps_to_the_memory_of_its_slurm_job() {
    let sandbox = Sandbox::new();
    let mut build = sandbox.command("build --tiles 1,2,3,6,7,8");
    build.envs([("SLURM_MEM_PER_CPU", "10"), ("SLURM_CPUS_PER_TASK", "2")]);
    let ran = Ran::from(build.output().unwrap());
    assert!(ran.code == 3 && ran.err.contains("only 15.7 MB is available"), "{}", ran.err);
}

/// An emulator has no system call filters, and needs addresses of its own.
#[cfg(target_arch = "x86_64")]
mod restricted {
    use std::{process::Stdio, thread};

    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};

    use super::*;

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
