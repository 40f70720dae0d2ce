//! Help in other forms, made from the definitions of the commands.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Command;
use clap_complete::Shell;

use crate::cli::{
    failure::Outcome,
    output::file::{FileKind, OutputFile, naming},
};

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
    let mut command = command.disable_help_subcommand(true);
    let Some(folder) = args.output else {
        return Ok(clap_mangen::Man::new(command).render(&mut io::stdout())?);
    };
    std::fs::create_dir_all(&folder).map_err(naming(&folder))?;
    // This gives each subcommand its full name.
    command.build();
    Ok(write_pages(&command, &folder)?)
}

/// Of a command, and of all those under it.
fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    let path = folder.join(page.get_filename());
    OutputFile::new(path.clone(), FileKind::ManPage).map_err(naming(&path))?.write(text)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
