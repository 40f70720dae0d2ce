//! `split`, `work` and `merge`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::cli::request::{Asked, Asks};
use tilebase::{Job, Merged};

use crate::cli::{
    args::{Building, Machine, ReportFormat},
    failure::{Failure, Outcome},
    input::Inputs,
    known::Known,
    output::{
        human,
        row::{Report, Row},
        solutions::{Format, SolutionWriter},
    },
    progress::note,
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
    known: Known,
    #[command(flatten)]
    asked: Asked<Self>,
    #[command(flatten)]
    building: Building,
}

impl Asks for Split {
    fn takes(option: &str) -> bool {
        option == "heuristic"
    }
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
    #[command(flatten)]
    building: Building,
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
    asked: Asked<Self>,
    #[command(flatten)]
    building: Building,
}

impl Asks for Merge {
    fn takes(option: &str) -> bool {
        matches!(option, "moves" | "counts")
    }
}

pub fn split(args: Split, machine: &Machine) -> Outcome {
    let request = args.asked.request()?;
    let entries: Vec<_> =
        args.known.give_to(args.inputs.boards()?, &request)?.collect::<Result<_, _>>()?;
    if entries.is_empty() {
        return Err(Failure::usage("the input has no boards"));
    }
    let (job, mut solver) = (Job::new(&args.folder), machine.solver(args.building)?);
    job.split(solver.call(&request)?, &entries, args.shares)?;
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
    let mut solver = machine.solver(args.building)?;
    let share = job.work(&mut solver, number)?;
    let record = Row::default()
        .with("round", share.round)
        .with("share", number)
        .with("expanded", share.expanded)
        .with("seconds", share.seconds);
    let (nodes, time) = (human::count(share.expanded as f64), human::seconds(share.seconds));
    let text = format!("Share {number} of round {}: {nodes} nodes expanded, {time}", share.round);
    Ok(Report::new(args.format).write(&record, &text)?)
}

pub fn merge(args: Merge, machine: &Machine) -> Outcome {
    let mut writer = SolutionWriter::new(args.format, args.asked.request()?, false)?;
    let mut solver = machine.solver(args.building)?;
    match Job::new(args.folder).merge(&mut solver)? {
        Merged::Finished(results) => {
            for (entry, solution) in &results {
                writer.write(entry, solution, None)?;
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
