//! The `tilebase` command. It uses only the public API, by the name `tilebase`, and is no part of it.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod answers;
mod args;
mod commands;
mod failure;
mod input;
mod judging;
mod known;
mod output;
mod progress;
mod request;
mod signals;

use std::{
    ffi::OsString,
    io::{self, Write},
};

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    bench, build, census, check, compare, estimate, generate, job, manual, solve, tables, tune,
};
pub use output::{comparison::summary_table, plot::svg as comparison_svg};

/// Shortest solutions of sliding-tile puzzles, with proof.
#[derive(Parser)]
#[command(name = "tilebase", version, max_term_width = 100)]
#[command(after_help = "Moves are the directions of the blank. The goal is 1 2 … 0 unless --goal \
    says otherwise.\n\nExample:\n  tilebase solve \"1 2 3/5 0 6/7 8 4\"")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    machine: args::Machine,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Estimate(estimate::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    Generate(generate::Args),
    Census(census::Args),
    Build(build::Args),
    Tables(tables::Args),
    Split(job::Split),
    Work(job::Work),
    Merge(job::Merge),
    Bench(bench::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// Runs a command line, which starts with the program's name, and returns its exit code. It may end the
/// process instead, and has to be called before any other thread starts.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::limit_arenas();
    let Cli { command, machine } = Cli::parse_from(arguments);
    let outcome = match command {
        Command::Solve(args) => solve::run(args, &machine),
        Command::Check(args) => check::run(args, &machine),
        Command::Estimate(args) => estimate::run(args, &machine),
        Command::Compare(args) => compare::run(args, &machine),
        Command::Tune(args) => tune::run(args, &machine),
        Command::Generate(args) => generate::run(args, &machine),
        Command::Census(args) => census::run(args, &machine),
        Command::Build(args) => build::run(args, &machine),
        Command::Tables(args) => tables::run(args, &machine),
        Command::Split(args) => job::split(args, &machine),
        Command::Work(args) => job::work(args, &machine),
        Command::Merge(args) => job::merge(args, &machine),
        Command::Bench(args) => bench::run(args, &machine),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(args) => manual::man(args, Cli::command()),
    };
    let code = outcome.map_or_else(failure::Failure::report, |()| 0);
    // Neither a death by signal nor Python's exit would do this.
    let _ = io::stdout().flush();
    signals::die_if_interrupted();
    code
}
