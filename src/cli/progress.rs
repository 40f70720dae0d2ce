//! Everything that goes to stderr. The progress line is drawn only on a terminal.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use tilebase::{Activity, Event};

use crate::cli::output::human;

const STEPS: u64 = 1000;
/// Work that ends sooner than this shows no line.
const QUIET: Duration = Duration::from_millis(400);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// Unlike `eprintln!`, this does not panic when stderr is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "tilebase: {message}");
}

/// A thread of its own draws the line, so that it appears even during a step that reports nothing.
pub struct Progress(Option<Arc<Mutex<Option<Line>>>>);

struct Line {
    since: Instant,
    /// The share that is done, and what is being done.
    done: f64,
    text: String,
    bar: Option<ProgressBar>,
}

impl Default for Progress {
    fn default() -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let line = Arc::<Mutex<Option<Line>>>::default();
            let drawn = Arc::downgrade(&line);
            thread::spawn(move || {
                while let Some(line) = drawn.upgrade() {
                    line.lock().expect("not poisoned").iter_mut().for_each(Line::draw);
                    thread::sleep(REDRAW_EVERY);
                }
            });
            line
        }))
    }
}

impl Progress {
    pub fn show(&self, event: Event<'_>) {
        let mut line = self.0.as_ref().map(|line| line.lock().expect("not poisoned"));
        let Some(line) = &mut line else { return event.notice().into_iter().for_each(note) };
        let (now, notice) = (Instant::now(), event.notice());
        let since = line.as_ref().map_or(now, |line| line.since);
        let next = describe(&event, (now - since).as_secs_f64());
        if notice.is_some() || next.is_none() {
            line.take().and_then(|line| line.bar).inspect(ProgressBar::finish_and_clear);
        }
        notice.into_iter().for_each(note);
        if let Some((done, text)) = next {
            // A board that has had some time already need not wait for its line.
            let waited = if let Event::Searching { seconds, .. } = event { seconds } else { 0.0 };
            let since = now - Duration::from_secs_f64(waited).min(QUIET);
            let (since, bar) = line.take().map_or((since, None), |line| (line.since, line.bar));
            **line = Some(Line { since, done, text, bar });
        }
    }
}

impl Line {
    fn draw(&mut self) {
        if self.since.elapsed() >= QUIET {
            let style =
                ProgressStyle::with_template("{bar:10} {wide_msg}").expect("a valid template");
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style));
            bar.set_position((self.done * STEPS as f64) as u64);
            bar.set_message(self.text.clone());
        }
    }
}

/// The share that is done and the text of the line, or `None` if the event ends the line. The line
/// has been there for `elapsed` seconds.
fn describe(event: &Event<'_>, elapsed: f64) -> Option<(f64, String)> {
    Some(match *event {
        Event::BuildPlanned { .. } => (0.0, "building tables".to_owned()),
        Event::Building { done, .. } => {
            let mut text = format!("building tables, {:.0}%", 100.0 * done);
            // The first levels of a table take long for their few entries.
            if done >= 0.02 {
                text += &format!(", about {} left", human::seconds(elapsed * (1.0 - done) / done));
            }
            (done, text)
        }
        Event::Counting { done, .. } => {
            (done, format!("counting, {:.0}% of the boards", 100.0 * done))
        }
        Event::Studying { done, .. } => (done, format!("judging, {:.0}%", 100.0 * done)),
        Event::Searching {
            lower_bound,
            best,
            bound,
            expanded,
            seconds,
            seconds_left,
            activity,
            proof_seconds_left,
            ..
        } => {
            let doing = match activity {
                Activity::Loading => "loading",
                Activity::Beam => "beam",
                Activity::Planning => "planning",
                _ => "proving",
            };
            let known = best.map_or(format!("at least {lower_bound}"), |best| {
                format!("{lower_bound} to {best}")
            });
            let left = match (proof_seconds_left, bound.zip(seconds_left)) {
                (Some(left), _) => format!(", proof in about {}", human::seconds(left)),
                (None, Some((bound, left))) => {
                    format!(", bound {bound} in {}", human::seconds(left))
                }
                (None, None) => String::new(),
            };
            let done = proof_seconds_left.map_or(0.0, |left| seconds / (seconds + left));
            (done, format!("{doing}: {known} moves{left}; {} nodes", human::count(expanded as f64)))
        }
        _ => return None,
    })
}
