//! Signals that ask the command to stop.

use tilebase::Cancel;

use crate::failure::INTERRUPTED;

/// A switch that Ctrl-C throws. A second Ctrl-C does not wait.
pub fn cancel_on_signals() -> Cancel {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    // Without the handler Ctrl-C still ends the process, only less politely.
    let _ = ctrlc::set_handler(move || {
        if switch.is_cancelled() {
            std::process::exit(INTERRUPTED.into());
        }
        switch.cancel();
    });
    cancel
}
