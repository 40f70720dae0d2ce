use std::{
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
};

use crate::cli::request::{Asked, Asks};
use tilebase::{Board, GoalImage, Puzzle, RandomBoards};

use crate::cli::{
    args::{Machine, Shape},
    failure::{Failure, Outcome},
};

/// Print solvable boards, one a line: uniformly random, at a distance, from given moves, or
/// an image of the goal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase generate --size 4x4 --count 100 --seed 1")]
#[command(mut_arg("time-limit", |flag| flag.requires("aim").help("How long --distance or --about looks for one more board [default: 30]")))]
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
    #[arg(long, value_name = "N", group = "way", value_parser = clap::value_parser!(u64).range(..=100_000_000))]
    walk: Option<u64>,
    /// Boards that are proved to need exactly N moves. Those of a range take turns, ends included
    #[arg(long, value_name = "N|A..B", groups = ["way", "aim"], value_parser = distances)]
    distance: Option<RangeInclusive<u32>>,
    /// Boards whose best solution found has about N moves, with no proof. It is quick on any size
    #[arg(long, value_name = "N", groups = ["way", "aim"])]
    about: Option<u32>,
    /// The board that these moves make of the goal
    #[arg(long, value_name = "MOVES", group = "way", conflicts_with_all = ["count", "seed"])]
    scramble: Option<String>,
    /// The board that these moves solve
    #[arg(long, value_name = "MOVES", group = "way", conflicts_with_all = ["count", "seed"])]
    undo: Option<String>,
    /// The goal turned-90, turned-180, transposed or reversed. If that cannot reach the goal, its two
    /// highest tiles are swapped
    #[arg(long, value_name = "NAME", group = "way", conflicts_with_all = ["count", "seed"])]
    pattern: Option<GoalImage>,
    #[command(flatten)]
    asked: Asked<Self>,
}

impl Asks for Args {
    fn takes(option: &str) -> bool {
        matches!(option, "metric" | "colours" | "time-limit" | "moves")
    }
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let request = args.asked.request()?;
    let (goal, size) = args.shape.read_for(&request)?;
    let size = size.ok_or_else(|| Failure::usage("give a size, as in --size 4x4"))?;
    let (solved, mut out) =
        (request.apply(Puzzle::solved(size, &goal)?)?, BufWriter::new(io::stdout().lock()));
    let write = |out: &mut BufWriter<_>, header: &mut String, board: &Board| {
        writeln!(out, "{}{}", std::mem::take(header), solved.numbering().line(board, ' '))
    };
    // It waits for the first board, so that a refusal prints nothing.
    let mut header = format!("# size: {size}\n# goal: {goal}\n");
    if let Some(moves) = args.scramble.as_ref().or(args.undo.as_ref()) {
        let (moves, goal) = (request.moves.read(moves)?.of(&solved), solved.target());
        let board = if args.undo.is_some() { moves.undo(goal) } else { moves.apply(goal) };
        write(&mut out, &mut header, &board?)?;
        return Ok(out.flush()?);
    }
    if let Some(image) = args.pattern {
        let (board, is_swapped) = image.of_puzzle(&solved)?;
        if is_swapped {
            header += "# The two highest tiles are swapped, so that it can be solved.\n";
        }
        write(&mut out, &mut header, &board)?;
        return Ok(out.flush()?);
    }
    let seed = args.seed.unwrap_or_else(|| {
        let seed = std::time::UNIX_EPOCH.elapsed().map_or(0, |t| t.as_nanos() as u64);
        header += &format!("# seed: {seed}\n");
        seed
    });
    let boards = RandomBoards::new(size, &goal, seed)?;
    let boards = boards.metric(request.metric.unwrap_or_default());
    let emit = |board, _| -> Outcome {
        write(&mut out, &mut header, &board)?;
        Ok(out.flush()?)
    };
    if let Some(distances) = args.distance {
        let mut solver = machine.solver(Default::default())?;
        solver.call(&request)?.boards_at(boards, distances, args.count, emit)?;
    } else if let Some(moves) = args.about {
        let mut solver = machine.solver(Default::default())?;
        solver.call(&request)?.boards_about(boards, moves, args.count, emit)?;
    } else {
        let boards = args.walk.into_iter().fold(boards, RandomBoards::walk);
        boards.take(args.count).try_for_each(|board| write(&mut out, &mut header, &board))?;
    }
    write!(out, "{header}")?;
    Ok(out.flush()?)
}

fn distances(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let ends = first.trim().parse().ok().zip(last.trim_start_matches('=').trim().parse().ok());
    let range = ends.map(|(first, last)| first..=last);
    range.ok_or_else(|| "give a number of moves, such as 30, or a range such as 1..70".to_owned())
}
