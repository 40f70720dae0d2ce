use crate::cli::request::{Asked, Asks};
use tilebase::Estimate;

use crate::cli::{
    args::{Building, Machine, ReportFormat},
    failure::Outcome,
    input::Inputs,
    known::Known,
    output::{
        human,
        row::{Report, Row, title},
    },
};

/// Predict the nodes and the time that a proof takes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase generate --size 5x5 --count 3 | tilebase estimate")]
#[command(mut_arg("time-limit", |flag| flag.help("Look this long for a short solution of each board, \
    which sharpens the estimate of a hard one [default: a few seconds]")))]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    asked: Asked<Self>,
    #[command(flatten)]
    known: Known,
    #[command(flatten)]
    building: Building,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Asks for Args {
    fn takes(option: &str) -> bool {
        matches!(option, "heuristic" | "time-limit")
    }
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let mut solver = machine.solver(args.building)?;
    let request = args.asked.request()?;
    let mut call = solver.call(&request)?;
    let mut report = Report::new(args.format);
    for (entry, index) in args.known.give_to(args.inputs.boards()?, &request)?.zip(1..) {
        let entry = entry?;
        let estimate = call.estimate(&entry.puzzle)?;
        let known = estimate.as_ref();
        let record = Row::of_board(index, &entry)
            .with("solvable", known.is_some())
            .with("lower_bound", known.map(|known| known.lower_bound))
            .with("upper_bound", known.map(|known| known.upper_bound))
            .with("nodes", known.map(|known| known.nodes.round()))
            .with("seconds", known.map(|known| known.seconds));
        let text = known.map_or("unsolvable".to_owned(), describe);
        report.write(&record, &format!("{}: {text}", title(index, &entry)))?;
    }
    Ok(())
}

fn describe(&Estimate { lower_bound, upper_bound, nodes, seconds, .. }: &Estimate) -> String {
    let cost = format!("{} nodes and {}", human::count(nodes), human::seconds(seconds));
    if lower_bound == upper_bound {
        format!("{}, proved already in {cost}", human::plural(upper_bound as usize, "move"))
    } else if nodes.is_finite() {
        format!(
            "{lower_bound} to {upper_bound} moves; proving {upper_bound} takes about {cost}, and less if it is shorter"
        )
    } else {
        format!("{lower_bound} to {upper_bound} moves; a proof is beyond all reach")
    }
}
