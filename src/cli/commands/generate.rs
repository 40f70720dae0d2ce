use std::io::{self, BufWriter, Write};

use tilebase::RandomBoards;

use crate::{
    args::{Counting, Shape},
    failure::{Failure, Outcome},
};

/// Print uniformly random solvable boards, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase generate --size 4x4 --count 100 --seed 1")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same boards [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Scramble the goal by this many random moves instead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=100_000_000))]
    walk: Option<u64>,
    #[command(flatten)]
    counting: Counting,
}

pub fn run(args: Args) -> Outcome {
    let (goal, size) = args.shape.read(false)?;
    let size = size.ok_or_else(|| Failure::usage("give a size, as in --size 4x4"))?;
    let goal = goal.unwrap_or_default();
    let seed = args
        .seed
        .unwrap_or_else(|| std::time::UNIX_EPOCH.elapsed().map_or(0, |t| t.as_nanos() as u64));
    let mut boards = RandomBoards::new(size, &goal, seed)?;
    if let Some(moves) = args.walk {
        boards = boards.walk(moves).metric(args.counting.metric.unwrap_or_default());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "# size: {size}\n# goal: {goal}")?;
    if args.seed.is_none() {
        writeln!(out, "# seed: {seed}")?;
    }
    for board in boards.take(args.count) {
        writeln!(out, "{}", board.to_string().replace('/', " "))?;
    }
    Ok(out.flush()?)
}
