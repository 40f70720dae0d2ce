//! Text for users, in which options are kept apart so that each front end can spell them its own way.

use std::fmt;

/// An option as a message names it, with or without a value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// As on the command line, without the dashes in front: `time-limit`.
    pub name: &'static str,
    /// Where the message is about one value of it.
    pub value: Option<String>,
}

impl Setting {
    /// The option itself.
    pub fn new(name: &'static str) -> Self {
        Self { name, value: None }
    }

    /// One value of an option.
    pub fn of(name: &'static str, value: impl ToString) -> Self {
        Self { name, value: Some(value.to_string()) }
    }
}

/// As on the command line.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name)?;
        self.value.iter().try_for_each(|value| write!(f, " {value}"))
    }
}

/// An error or a warning. It is displayed as the command line shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Setting(Setting),
}

/// Joins text, [`Setting`]s and other messages.
macro_rules! message {
    ($($piece:expr),* $(,)?) => { $crate::Message::default()$(.then($piece))* };
}
pub(crate) use message;

impl Message {
    /// This message, followed by more.
    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// The text, with each option as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Setting) -> String) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Setting(setting) => spell(setting),
        };
        self.0.iter().map(text).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Setting::to_string))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Piece::Setting(setting)])
    }
}
