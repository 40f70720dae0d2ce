//! How much memory this process can take without being killed or refused.

mod cgroup;
mod slurm;

use std::{fs, path::Path};

// Its list of processes is not used: on Linux, that raises the caller's limit on open files.
use sysinfo::System;

/// The default memory limit: most of the least that any of these has left.
pub(crate) fn safe_share() -> u64 {
    let job = slurm::Job::current();
    let memberships = read(Path::new("/proc/self/cgroup"));
    let shared = [in_machine(), cgroup::left(Path::new("/sys/fs/cgroup"), &memberships)];
    let shares = shared.into_iter().flatten().map(|bytes| bytes / job.tasks_on_node);
    shares.chain(job.bytes_for_task).chain(in_process()).min().unwrap_or(u64::MAX) / 4 * 3
}

/// The limit that was asked for, or less if `ulimit` would fail an allocation before that.
pub(crate) fn within_ulimit(bytes: u64) -> u64 {
    in_process().map_or(bytes, |left| bytes.min(left))
}

fn in_machine() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    // On macOS, `available_memory` includes the pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    (system.total_memory() > 0).then(|| system.available_memory().min(unused))
}

/// Under `ulimit -v` and `ulimit -d`. They count addresses, of which a growing array reserves up
/// to twice as many as it uses.
#[cfg(target_os = "linux")]
fn in_process() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let status = read(Path::new("/proc/self/status"));
    let left = |(resource, key)| {
        Some(getrlimit(resource).current?.saturating_sub(figure(&status, key)? << 10) / 2)
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
fn in_process() -> Option<u64> {
    None
}

/// One of Linux's files. It is empty where the system has no such file.
fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number after `key`, in lines of keys and numbers.
fn figure(lines: &str, key: &str) -> Option<u64> {
    lines.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse().ok()
}
