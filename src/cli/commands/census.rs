use crate::cli::request::{Asked, Asks};

use crate::cli::{
    args::{Machine, ReportFormat, Shape},
    failure::{Failure, Outcome},
    output::{
        human,
        row::{Report, Row},
    },
};

/// Count the boards at every distance from the goal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase census --size 3x3 --metric multi")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    /// Only up to this distance, which any size allows
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    #[command(flatten)]
    asked: Asked<Self>,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Asks for Args {
    fn takes(option: &str) -> bool {
        matches!(option, "metric" | "colours")
    }
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let request = args.asked.request()?;
    let (goal, size) = args.shape.read_for(&request)?;
    let size = size.ok_or_else(|| Failure::usage("give a size, as in --size 3x3"))?;
    let metric = request.metric.unwrap_or_default();
    let mut solver = machine.solver(Default::default())?;
    let census = match args.depth {
        Some(depth) => solver.call(&request)?.census_to(size, &goal, depth)?,
        None => solver.call(&request)?.census(size, &goal)?,
    };
    let mut report = Report::new(args.format);
    if args.format == ReportFormat::Csv {
        let row = |(distance, &boards): (usize, &u64)| {
            report.write(&Row::default().with("distance", distance).with("boards", boards), "")
        };
        return Ok(census.counts.iter().enumerate().try_for_each(row)?);
    }
    let deepest = Vec::from_iter(
        census.deepest.iter().map(|board| goal.numbering().board(board).to_string()),
    );
    let record = Row::default()
        .with("size", size.to_string())
        .with("goal", goal.to_string())
        .with("metric", metric.to_string())
        .with("counts", &census.counts[..])
        .with("deepest", &deepest[..])
        .with_optional("depth", args.depth)
        .with_optional("colours", request.colours.as_ref().map(ToString::to_string));
    Ok(report.write(&record, &text(&census.counts, &deepest, args.depth))?)
}

fn text(counts: &[u64], deepest: &[String], depth: Option<u32>) -> String {
    let rows = counts.iter().enumerate().map(|(at, boards)| [at.to_string(), boards.to_string()]);
    let rows: Vec<_> = [["distance", "boards"].map(String::from)].into_iter().chain(rows).collect();
    let total: u64 = counts.iter().sum();
    let moves: f64 = counts.iter().enumerate().map(|(at, &boards)| at as f64 * boards as f64).sum();
    let is_all = counts.last() == Some(&(deepest.len() as u64));
    format!(
        "{}\n{total} boards{}, at a mean distance of {:.3}. {} farthest:\n{}",
        human::table(&rows),
        depth.map_or(String::new(), |depth| format!(
            " within {}",
            human::plural(depth as usize, "move")
        )),
        moves / total as f64,
        if is_all { "The".to_owned() } else { format!("{} of the", deepest.len()) },
        deepest.join("\n")
    )
}
