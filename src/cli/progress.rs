//! Everything that goes to stderr. Bars are drawn only on a terminal.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::Mutex,
};

use indicatif::{ProgressBar, ProgressStyle};
use tilebase::Event;

use crate::output::human;

const STEPS: u64 = 1000;
/// A search that ends sooner than this shows no bar.
const QUIET_SECONDS: f64 = 0.5;

/// Unlike `eprintln!`, this does not panic when stderr is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "tilebase: {message}");
}

#[derive(Default)]
pub struct Progress {
    bar: Mutex<Option<ProgressBar>>,
}

impl Progress {
    pub fn show(&self, event: Event<'_>) {
        let mut bar = self.bar.lock().expect("not poisoned");
        match event {
            Event::Building { done, .. } => {
                let bar = bar
                    .get_or_insert_with(|| new_bar("building {wide_bar} {percent}%, {eta} left"));
                bar.set_position((done * STEPS as f64) as u64);
            }
            Event::Studying { done, .. } => {
                let bar = bar.get_or_insert_with(|| new_bar("judging {wide_bar} {percent}%"));
                bar.set_position((done * STEPS as f64) as u64);
            }
            Event::Searching {
                lower_bound, best, bound, expanded, seconds, seconds_left, ..
            } => {
                if seconds < QUIET_SECONDS {
                    return;
                }
                let bar = bar.get_or_insert_with(|| new_bar("{bar:12} {wide_msg}"));
                let known = best.map_or(format!("at least {lower_bound}"), |best| {
                    format!("{lower_bound} to {best}")
                });
                let doing = bound.map_or("beam".to_owned(), |bound| format!("bound {bound}"));
                let (nodes, rate) =
                    (human::count(expanded as f64), human::count(expanded as f64 / seconds));
                let left = seconds_left
                    .map_or(String::new(), |left| format!(", {} left", human::seconds(left)));
                bar.set_message(format!("{known} moves; {doing}, {nodes} nodes, {rate}/s{left}"));
                bar.set_position(
                    seconds_left.map_or(0.0, |left| STEPS as f64 * seconds / (seconds + left))
                        as u64,
                );
            }
            event => {
                if let Some(bar) = bar.take() {
                    bar.finish_and_clear();
                }
                event.notice().into_iter().for_each(note);
            }
        }
    }
}

fn new_bar(template: &str) -> ProgressBar {
    ProgressBar::new(STEPS)
        .with_style(ProgressStyle::with_template(template).expect("a valid template"))
}
