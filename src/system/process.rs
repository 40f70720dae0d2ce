//! Names a process in a shared folder, so that others can tell whether it is still there.

use std::{fmt, fs, process, sync::LazyLock};

use sysinfo::System;
use xxhash_rust::xxh3::xxh3_64;

/// Stands for the machine, or the container, within which process numbers mean something.
static HOST: LazyLock<u64> = LazyLock::new(|| {
    let names = (System::host_name(), fs::read_link("/proc/self/ns/pid").ok());
    xxh3_64(format!("{names:?}").as_bytes())
});

/// Written as `HOST-NUMBER`, with 16 hex digits for the host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Process {
    pub host: u64,
    pub number: u32,
}

impl Process {
    pub fn current() -> Self {
        Self { host: *HOST, number: process::id() }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (host, number) = text.split_once('-').filter(|(host, _)| host.len() == 16)?;
        Some(Self { host: u64::from_str_radix(host, 16).ok()?, number: number.parse().ok()? })
    }

    /// False if there is no telling, as for a process on another machine.
    pub fn has_ended(self) -> bool {
        self.host == *HOST && (!exists(self.number) || self.state() == Some('Z'))
    }

    /// As by Ctrl-Z or a debugger. False if there is no telling.
    pub fn is_suspended(self) -> bool {
        self.host == *HOST && matches!(self.state(), Some('T' | 't'))
    }

    /// The letter that Linux gives it.
    fn state(self) -> Option<char> {
        let fields = fs::read_to_string(format!("/proc/{}/stat", self.number)).ok()?;
        fields.rsplit_once(") ")?.1.chars().next()
    }
}

impl fmt::Display for Process {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}-{}", self.host, self.number)
    }
}

/// Not by the list of processes, from which clusters often hide those of other users.
#[cfg(unix)]
fn exists(number: u32) -> bool {
    use rustix::{io::Errno, process::Pid};
    let process = number.try_into().ok().and_then(Pid::from_raw);
    process.is_some_and(|process| rustix::process::test_kill_process(process) != Err(Errno::SRCH))
}

#[cfg(not(unix))]
fn exists(number: u32) -> bool {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate};
    let only = ProcessesToUpdate::Some(&[Pid::from_u32(number)]);
    System::new().refresh_processes_specifics(only, false, ProcessRefreshKind::nothing()) > 0
}
