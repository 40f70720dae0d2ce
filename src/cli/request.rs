//! The options of a request, as flags.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};
use tilebase::{Error, Request, RequestOption};

/// The arguments of a command that makes a request.
pub trait Asks {
    /// Whether it has the option with this name.
    fn takes(option: &str) -> bool;
}

/// The options that the command `A` was given, each with its text.
pub struct Asked<A>(Vec<(&'static str, String)>, PhantomData<A>);

impl<A> Asked<A> {
    pub fn request(&self) -> Result<Request, Error> {
        let mut request = Request::new();
        self.0.iter().try_for_each(|(name, text)| request.set(name, text))?;
        request.check().map(|()| request)
    }
}

fn options<A: Asks>() -> impl Iterator<Item = &'static RequestOption> {
    Request::OPTIONS.iter().filter(|option| A::takes(option.name))
}

impl<A: Asks> clap::Args for Asked<A> {
    fn augment_args(command: Command) -> Command {
        command.args(options::<A>().map(|&RequestOption { name, placeholder, help, .. }| {
            let flag = Arg::new(name).long(name).help(help.trim());
            let flag = flag.visible_aliases((name == "colours").then_some("colors"));
            match placeholder {
                "" => flag.action(ArgAction::SetTrue),
                _ => flag.value_name(placeholder),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<A: Asks> clap::FromArgMatches for Asked<A> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text =
            |name| Some((name, matches.get_raw(name)?.next()?.to_string_lossy().into_owned()));
        Ok(Self(options::<A>().filter_map(|option| text(option.name)).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|own| *self = own)
    }
}
