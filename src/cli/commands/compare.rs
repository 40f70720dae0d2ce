use tilebase::{Algorithm, Entry, Heuristic, Puzzle, RandomBoards, Study};

use crate::cli::{
    args::{Machine, count},
    failure::{Failure, Outcome},
    input::Inputs,
    output::{
        comparison,
        file::{FileKind, OutputFile},
        plot,
    },
    progress::note,
};

/// Compare heuristics on the same boards
///
/// It first finds each board a solution, and may build the default tables of the size for that.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    tilebase compare --size 4x4 --boards 100 --heuristic manhattan --heuristic 6-6-3 --plot h.svg")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Once for each: hamming, manhattan, linear-conflict, inversion-distance, walking-distance,
    /// walking-distance:escapes, auto (the default tables), a preset or a partition file. Add :no-mirror to leave out mirror images. Ratios are to the first
    #[arg(long = "heuristic", value_name = "NAME", required = true)]
    heuristics: Vec<Heuristic>,
    /// Use so many random boards, those of `generate`, instead of an input
    #[arg(long, value_name = "N", conflicts_with_all = ["inputs", "pairs", "positions", "column"],
          value_parser = clap::value_parser!(u32).range(1..=Study::MAX_BOARDS as i64))]
    boards: Option<u32>,
    /// For the random boards [default: 1]
    #[arg(long, value_name = "S", requires = "boards")]
    seed: Option<u64>,
    /// About the most nodes to count for each heuristic; larger trees are estimated
    #[arg(long, value_name = "N", default_value = "1e8", value_parser = count)]
    nodes: u64,
    /// Count whole solves by textbook, astar or ida, in place of one iteration
    #[arg(long, value_name = "NAME")]
    algorithm: Option<Algorithm>,
    /// Leave such a solve unfinished after expanding so many nodes
    #[arg(long, value_name = "N", requires = "algorithm", value_parser = count)]
    node_limit: Option<u64>,
    /// A row for each board and heuristic
    #[arg(long)]
    per_board: bool,
    /// Draw the distributions, the nodes by length and the partitions as SVG
    #[arg(long, value_name = "FILE", value_parser = FileKind::Svg)]
    plot: Option<OutputFile>,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: comparison::Format,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let entries: Vec<Entry> = match args.boards {
        None => args.inputs.boards()?.take(Study::MAX_BOARDS + 1).collect::<Result<_, _>>()?,
        Some(count) => random_boards(&args, count as usize)?,
    };
    if entries.len() > Study::MAX_BOARDS {
        return Err(Failure::usage(format_args!(
            "compare takes at most {} boards",
            Study::MAX_BOARDS
        )));
    }
    let (entries, unsolvable): (Vec<_>, Vec<_>) =
        (1..).zip(entries).partition(|(_, entry)| entry.puzzle.is_solvable());
    if let Some((first, _)) = unsolvable.first() {
        let count = unsolvable.len();
        note(format_args!(
            "warning: unsolvable boards are left out: {count}, from board {first} on"
        ));
    }
    if entries.is_empty() {
        return Err(Failure::usage("the input has no solvable board; is --goal right?"));
    }
    let puzzles: Vec<_> = entries.iter().map(|(_, entry)| entry.puzzle.clone()).collect();
    let mut study = Study::new(machine.options()?)?.nodes(args.nodes);
    if let Some(algorithm) = args.algorithm {
        study = study.algorithm(algorithm, args.node_limit)?;
    }
    let found = study.compare(&puzzles, &args.heuristics)?;
    // Each of the two is written even if the other cannot be.
    let plotted = args.plot.map_or(Ok(()), |file| file.write(plot::svg(&found)?));
    let printed = match args.per_board {
        true => comparison::write_boards(&found, &entries, args.format),
        false => comparison::write_summary(&found, args.format),
    };
    Ok(plotted.and(printed)?)
}

fn random_boards(args: &Args, count: usize) -> Outcome<Vec<Entry>> {
    let (goal, size) = args.inputs.reading.shape.read()?;
    let size = size.or(args.heuristics.iter().find_map(Heuristic::size));
    let size = size.ok_or_else(|| Failure::usage("give a size, as in --size 4x4"))?;
    let goal = goal.unwrap_or_default();
    let boards = RandomBoards::new(size, &goal, args.seed.unwrap_or(1))?.take(count);
    boards.map(|board| Ok(Puzzle::new(board, goal.clone())?.into())).collect()
}
