use std::io::{self, Write};

use tilebase::{Study, Tuning};

use crate::cli::{
    args::{Machine, Shape},
    failure::{Failure, Outcome},
    output::{
        file::{FileKind, OutputFile},
        grids, human,
    },
    progress::note,
};

/// Search for the best partitions whose tables fit in --memory, and print them as a partition file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase tune --size 4x4 --memory 10MB --output mine.toml")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    /// The most partitions, mirror images included: the lookups a node
    #[arg(long, value_name = "N", default_value_t = 8)]
    partitions: usize,
    /// For the boards to tune on
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write the file here instead
    #[arg(long, short, value_name = "FILE", value_parser = FileKind::Partitions)]
    output: Option<OutputFile>,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let (goal, size) = args.shape.read()?;
    let (Some(size), Some(budget)) = (size, machine.memory) else {
        return Err(Failure::usage("give a size and a budget, as in --size 5x5 --memory 200MB"));
    };
    let tuning = Tuning::new(size, budget.as_u64())
        .goal(goal.unwrap_or_default())
        .partitions(args.partitions)
        .seed(args.seed);
    // The budget is for the result. The search has many more tables open.
    let tuned = Study::new(machine.options()?.memory(None).disk(u64::MAX))?.tune(&tuning)?;
    let (count, bytes) = (human::plural(tuned.partitions.len(), "partition"), tuned.table_bytes);
    note(format_args!("chose {count}, with {} of tables", human::bytes(bytes)));
    let _ = write!(anstream::stderr(), "{}", grids::draw(&tuned.partitions));
    let written = args.output.map(|file| file.write(&tuned.file));
    // Minutes of work are not lost to a mistyped folder.
    if !matches!(written, Some(Ok(()))) {
        write!(io::stdout(), "{}", tuned.file)?;
    }
    Ok(written.unwrap_or(Ok(()))?)
}
