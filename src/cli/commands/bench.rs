use tilebase::Solver;

use crate::cli::{
    args::{Machine, ReportFormat},
    failure::Outcome,
    output::row::{Report, Row},
};

/// Run a fixed workload; print its node signature and nodes per second
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase bench --threads 1")]
pub struct Args {
    /// Keep off the vector code. The signature stays the same
    #[arg(long)]
    portable: bool,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let bench = Solver::new(machine.options()?.portable(args.portable))?.bench()?;
    let (nodes, lookups) =
        (bench.expanded as f64 / bench.seconds, bench.lookups as f64 / bench.seconds);
    let (signature, seconds, limit) =
        (bench.expanded, bench.seconds, bench.random_reads_per_second);
    let text = format!(
        "signature           {signature}\n\
         seconds             {seconds:.3}\n\
         nodes per second    {nodes:.0}\n\
         lookups per second  {lookups:.0}, {:.0}% of the {limit:.0} random reads that memory allows",
        100.0 * lookups / limit
    );
    let record = Row::default()
        .with("signature", signature)
        .with("seconds", seconds)
        .with("nodes_per_second", nodes.round())
        .with("lookups_per_second", lookups.round())
        .with("random_reads_per_second", limit.round());
    Ok(Report::new(args.format).write(&record, &text)?)
}
