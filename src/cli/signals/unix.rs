//! SIGINT and SIGTERM. SIGHUP is left as it is, so that `nohup` works.

use std::{
    ffi::c_int,
    io, mem, ptr,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use libc::{SIG_DFL, SIG_IGN, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{INTERRUPTED, exit, stop};

const TERMINATED: u8 = 143;
/// After SIGTERM. The command may be waiting for a pipe, and nobody may be there to send a second one.
const GRACE: Duration = Duration::from_secs(20);

/// Set by the handler itself: Ctrl-C also ends the rest of a pipeline, and that can end this command
/// before the listening thread has woken.
static HAS_SIGINT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A signal that is ignored stays so. That is how a shell keeps Ctrl-C from a background job.
pub fn listen() -> io::Result<()> {
    let wanted: Vec<_> = [SIGINT, SIGTERM].into_iter().filter(|&own| !is_ignored(own)).collect();
    let mut signals = Signals::new(&wanted)?;
    if wanted.contains(&SIGINT) {
        signal_hook::flag::register(SIGINT, HAS_SIGINT.clone())?;
    }
    let listen = move || {
        for signal in &mut signals {
            stop(if signal == SIGINT { INTERRUPTED } else { TERMINATED });
            if signal == SIGTERM {
                let _ = thread::Builder::new().spawn(|| {
                    thread::sleep(GRACE);
                    exit(TERMINATED);
                });
            }
        }
    };
    thread::Builder::new().spawn(listen).map(drop)
}

/// Dies of SIGINT, if that has come. After any exit code, a shell would go on with its script or loop.
/// The first process of a container cannot die so, and returns.
#[allow(unsafe_code)]
pub fn die_if_interrupted() {
    if HAS_SIGINT.load(SeqCst) {
        // SAFETY: the default action runs none of this process's code.
        unsafe {
            libc::signal(SIGINT, SIG_DFL);
            libc::raise(SIGINT);
        }
    }
}

#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and given no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == SIG_IGN
    }
}
