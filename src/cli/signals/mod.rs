//! Signals that ask the command to stop: Ctrl-C, and the SIGTERM of Slurm, `timeout` and
//! `docker stop`.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    process,
    sync::{LazyLock, OnceLock},
    time::{Duration, Instant},
};

pub use system::die_if_interrupted;
use tilebase::Cancel;

const INTERRUPTED: u8 = 130;

/// Signals this close together are one request: `timeout` signals the process, and then its group.
const SAME_REQUEST: Duration = Duration::from_millis(250);

/// The exit code that the first signal calls for, and when it came.
static FIRST: OnceLock<(u8, Instant)> = OnceLock::new();

// Without its handler a signal still ends the process, only less politely.
static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    let _ = system::listen();
    Cancel::new()
});

/// A switch that the first signal sets. A second signal does not wait.
pub fn cancel_on_signals() -> Cancel {
    CANCEL.clone()
}

/// Of a command that was stopped.
pub fn exit_code() -> u8 {
    FIRST.get().map_or(INTERRUPTED, |&(code, _)| code)
}

fn stop(code: u8) {
    let (_, first) = FIRST.get_or_init(|| (code, Instant::now()));
    if first.elapsed() > SAME_REQUEST {
        exit(code);
    }
    CANCEL.cancel();
}

fn exit(code: u8) -> ! {
    die_if_interrupted();
    process::exit(code.into())
}
