//! Makes the request, its builder and its reader from one list of options.

use std::{fmt::Display, fs::File, path::Path, str::FromStr, time::Duration};

use crate::Colours;

/// One of [`Request::OPTIONS`](super::Request::OPTIONS).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RequestOption {
    /// As on the command line, without the dashes in front.
    pub name: &'static str,
    /// What stands for its value in help. Empty for a switch, which is set by the text `true`.
    pub placeholder: &'static str,
    /// One line, with a space in front.
    pub help: &'static str,
}

macro_rules! options {
    ($($(#[doc = $help:literal])* $field:ident: $type:ty, $name:literal $placeholder:literal, $read:ident;)*) => {
        /// One call's question and limits. [`Solver::call`](crate::Solver::call) checks it.
        ///
        /// Each option is a field, and a method of that name which sets it.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        #[must_use]
        pub struct Request {
            $($(#[doc = $help])* pub $field: $type,)*
        }

        impl Request {
            /// All its options, for a front end to offer.
            pub const OPTIONS: &[RequestOption] =
                &[$(RequestOption { name: $name, placeholder: $placeholder, help: concat!($($help),*) }),*];

            $($(#[doc = $help])*
            pub fn $field(self, $field: impl Into<$type>) -> Self {
                Self { $field: $field.into(), ..self }
            })*

            /// Sets the option with this [name](RequestOption::name) from its text.
            pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
                let fault = |name| move |cause: String| Error::Value(Setting::new(name), cause.into());
                match name {
                    $($name => self.$field = $read(text).map_err(fault($name))?,)*
                    _ => return Err(Error::usage(format!("there is no option `{name}`"))),
                }
                Ok(())
            }

            /// The names of the options that are not at their defaults.
            fn given(&self) -> impl Iterator<Item = &'static str> {
                [$((self.$field != <$type>::default()).then_some($name)),*].into_iter().flatten()
            }
        }
    };
}
pub(super) use options;

pub(super) fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|cause: T::Err| cause.to_string())
}

pub(super) fn some<T: FromStr<Err: Display>>(text: &str) -> Result<Option<T>, String> {
    parsed(text).map(Some)
}

/// A file called `rows` does not hide the colours of that name.
pub(super) fn colours(text: &str) -> Result<Option<Colours>, String> {
    let typed = some::<Colours>(text);
    if matches!(&typed, Ok(Some(own)) if own.size().is_none()) || !Path::new(text).exists() {
        return typed;
    }
    let file = File::open(text).map_err(|cause| format!("{text}: {cause}"))?;
    Colours::read(text, file).map(Some).map_err(|cause| cause.to_string())
}

/// Infinity is no limit.
pub(super) fn seconds(text: &str) -> Result<Option<Duration>, String> {
    match text.trim_end_matches('s').parse() {
        Ok(f64::INFINITY) => Ok(None),
        Ok(seconds) if let Ok(time) = Duration::try_from_secs_f64(seconds) => Ok(Some(time)),
        _ => Err("give a number of seconds, such as 10 or 0.5".to_owned()),
    }
}

/// A whole number, which may be written as 1e6.
pub(super) fn count(text: &str) -> Result<Option<u64>, String> {
    let is_count = |count: &f64| *count >= 0.0 && count.fract() == 0.0;
    let count = text.parse().ok().filter(is_count).map(|count| Some(count as u64));
    count.ok_or_else(|| "give a whole number, such as 50000 or 1e6".to_owned())
}

pub(super) fn percent(text: &str) -> Result<Option<f64>, String> {
    some(text.trim_end_matches('%')).map_err(|_| "give a percentage, such as 5".to_owned())
}
