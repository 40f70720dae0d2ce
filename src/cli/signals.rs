//! Signals that ask the command to stop: Ctrl-C, and the SIGTERM of Slurm, `timeout` and
//! `docker stop`. SIGHUP is left as it is, so that `nohup` works.

use std::{
    process,
    sync::{LazyLock, OnceLock},
    time::{Duration, Instant},
};

use tilebase::Cancel;

const INTERRUPTED: u8 = 130;

/// Signals this close together are one request: `timeout` signals the process, and then its group.
const SAME_REQUEST: Duration = Duration::from_millis(250);

/// The exit code that the first signal calls for, and when it came.
static FIRST: OnceLock<(u8, Instant)> = OnceLock::new();

// Without its handler a signal still ends the process, only less politely.
static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    let _ = ctrlc::set_handler(|| stop(INTERRUPTED));
    #[cfg(unix)]
    let _ = handle_sigterm();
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
        process::exit(code.into());
    }
    CANCEL.cancel();
}

#[cfg(unix)]
fn handle_sigterm() -> std::io::Result<()> {
    use std::thread;

    use signal_hook::{consts::SIGTERM, iterator::Signals};

    const TERMINATED: u8 = 143;
    /// The command may be waiting for a pipe, and nobody may be there to send a second signal.
    const GRACE: Duration = Duration::from_secs(20);

    let mut signals = Signals::new([SIGTERM])?;
    let listen = move || {
        for _ in &mut signals {
            stop(TERMINATED);
            let _ = thread::Builder::new().spawn(|| {
                thread::sleep(GRACE);
                process::exit(TERMINATED.into());
            });
        }
    };
    thread::Builder::new().spawn(listen).map(drop)
}
