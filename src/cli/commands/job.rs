//! `split`, `work` and `merge`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use tilebase::{Job, Merged, Solver};

use crate::cli::{
    args::{Guidance, Machine, ReportFormat},
    failure::{Failure, Outcome},
    input::Inputs,
    output::{
        human,
        record::{Record, Report},
        solutions::{Answered, Extras, Format, SolutionWriter},
    },
    progress::note,
    spelling::Spelling,
};

/// No more faults than this are spelled out.
const MAX_FAULTS: usize = 20;

/// Plan a search, or a batch, in shares for many machines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase split job --shares 64 boards.txt")]
pub struct Split {
    /// A folder that all the machines can see
    folder: PathBuf,
    #[command(flatten)]
    inputs: Inputs,
    /// How many pieces of about equal cost, such as one for each core of the cluster
    #[arg(long, value_name = "N", default_value_t = 64)]
    shares: usize,
    #[command(flatten)]
    guidance: Guidance,
}

/// Do one share of a job, or what is left of it
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tilebase work job --list | parallel tilebase work job --threads 1 --share"
)]
pub struct Work {
    /// The one given to `split`
    folder: PathBuf,
    /// Counted from 1
    #[arg(long, value_name = "N", env = "SLURM_ARRAY_TASK_ID", required_unless_present = "list")]
    share: Option<usize>,
    /// Only print the numbers of the shares that are still needed
    #[arg(long)]
    list: bool,
    /// Never build a table
    #[arg(long)]
    no_build: bool,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

/// Print a job's results, or say what it still needs
#[derive(clap::Args)]
#[command(after_help = "Exit code 3: some shares are missing or damaged. 4: another round is \
    prepared.\n\nExample:\n  tilebase merge job --format json")]
pub struct Merge {
    /// The one given to `split`
    folder: PathBuf,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    spelling: Spelling,
    /// Never build a table
    #[arg(long)]
    no_build: bool,
}

pub fn split(args: Split, machine: &Machine) -> Outcome {
    let entries: Vec<_> = args.inputs.boards()?.collect::<Result<_, _>>()?;
    if entries.is_empty() {
        return Err(Failure::usage("the input has no boards"));
    }
    let (job, options) = (Job::new(&args.folder), args.guidance.apply(machine.options()?.0));
    job.split(&mut Solver::new(options)?, &entries, args.shares)?;
    let shares = human::plural(job.pending()?.len(), "share");
    note(format_args!("{} needs {shares} done, and then a merge", args.folder.display()));
    Ok(())
}

pub fn work(args: Work, machine: &Machine) -> Outcome {
    let job = Job::new(args.folder);
    let Some(number) = args.share.filter(|_| !args.list) else {
        return Ok(job
            .pending()?
            .iter()
            .try_for_each(|share| writeln!(io::stdout(), "{share}"))?);
    };
    let mut solver = Solver::new(machine.options()?.0.build_tables(!args.no_build))?;
    let share = job.work(&mut solver, number)?;
    let record = Record::default()
        .with("round", share.round)
        .with("share", number)
        .with("expanded", share.expanded)
        .with("seconds", share.seconds);
    let (nodes, time) = (human::count(share.expanded as f64), human::seconds(share.seconds));
    let text = format!("Share {number} of round {}: {nodes} nodes expanded, {time}", share.round);
    Ok(Report::new(args.format).write(&record, &text)?)
}

pub fn merge(args: Merge, machine: &Machine) -> Outcome {
    let spelling = args.spelling.checked()?;
    let mut solver = Solver::new(machine.options()?.0.build_tables(!args.no_build))?;
    match Job::new(args.folder).merge(&mut solver)? {
        Merged::Finished(results) => {
            let mut writer = SolutionWriter::new(args.format, spelling, Extras::default());
            for ((entry, solution), index) in results.iter().zip(1..) {
                writer.begin(Answered { index, entry, solution }, false)?;
                writer.end(true)?;
            }
            Ok(())
        }
        Merged::Lacking(shares) => {
            shares.iter().take(MAX_FAULTS).for_each(|(_, fault)| note(fault));
            let numbers: Vec<_> = shares.iter().map(|(share, _)| share.to_string()).collect();
            Err(Failure::LackingShares(numbers.join(",")))
        }
        Merged::NextRound(round) => Err(Failure::NextRound(round)),
    }
}
