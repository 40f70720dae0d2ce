//! Help in other forms, made from the definitions of the commands.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::Command;
use clap_complete::Shell;

use crate::cli::{failure::Outcome, output::naming};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(tilebase completions bash)")]
pub struct Completions {
    shell: Shell,
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase man --output ~/.local/share/man/man1")]
pub struct Man {
    /// The folder for all pages
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn completions(args: Completions, mut command: Command) -> Outcome {
    // Through a buffer, since the crate panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tilebase", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man(args: Man, command: Command) -> Outcome {
    Ok(match args.output {
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .map_err(naming(&folder)),
        None => {
            clap_mangen::Man::new(command.disable_help_subcommand(true)).render(&mut io::stdout())
        }
    }?)
}
