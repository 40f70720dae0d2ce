use std::{ffi::OsString, ops::ControlFlow, path::PathBuf, time::Duration};

use tilebase::{Algorithm, Cancel, Entry, Error, Heuristic, Solution, Solver, Status};

use crate::cli::{
    answers::Answers,
    args::{Guidance, Machine, Rules, seconds},
    failure::{Failure, Outcome},
    input::Inputs,
    judging::{judge, played},
    output::{
        file::{FileKind, OutputFile},
        solutions::{Answered, Extras, Format, SolutionWriter},
    },
    progress::note,
    spelling::{Mover, Spelling},
    spool::Spool,
};

/// Solve boards, and prove the solutions shortest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase solve \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    rules: Rules,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// auto, ida, astar, bfs, dfs, weighted, beam, reduce or textbook
    #[arg(long, value_name = "NAME", default_value = "auto")]
    algorithm: Algorithm,
    #[command(flatten)]
    guidance: Guidance,
    /// For each board, table builds not counted. Then: the best solution and a lower bound
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// For the whole input, table builds included
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "all")]
    total_time: Option<Duration>,
    /// Save progress there. The same command then carries on after any interruption
    #[arg(long, value_name = "DIR", conflicts_with_all = ["total_time", "all"])]
    checkpoint: Option<PathBuf>,
    /// List every shortest solution
    #[arg(long)]
    all: bool,
    /// Show the board after each move (text and json)
    #[arg(long)]
    steps: bool,
    /// Write an animation of the first solution
    #[arg(long, value_name = "FILE", value_parser = FileKind::Svg)]
    svg: Option<OutputFile>,
    /// A solution of the one board, or a file with one. The result is never longer
    #[arg(long, value_name = "MOVES")]
    known: Option<OsString>,
    /// Find every move that starts a shortest solution
    #[arg(long, conflicts_with = "total_time")]
    first_moves: bool,
    /// Show the bound, nodes and time of each iteration (text and json)
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    spelling: Spelling,
    /// For `weighted`: fix C in score = C * different + moves
    #[arg(long, value_name = "C")]
    weight: Option<f64>,
    /// For `beam`: the most boards in a layer [default: 10000]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    refuse_clashes(&args)?;
    warn_of_unused_heuristic(&args);
    let (options, cancel) = machine.options()?;
    let options = (args.guidance.apply(options))
        .algorithm(args.algorithm)
        .time_limit(args.time_limit)
        .total_time(args.total_time)
        .first_moves(args.first_moves)
        .weight(args.weight)
        .width(args.width);
    let (mut solver, spelling) = (Solver::new(options)?, args.spelling.checked()?);
    let mut boards = args.rules.apply_to_all(args.inputs.boards()?);
    let known = args.known.map(|known| with_known(&mut boards, known, spelling.mover));
    let boards = known.transpose()?.map(Ok).into_iter().chain(boards);
    let Args { steps, first_moves, trace, .. } = args;
    let metric = args.rules.counting.metric;
    let writer =
        SolutionWriter::new(args.format, spelling, Extras { metric, steps, first_moves, trace });
    let mut results = Results { writer, cancel, svg: args.svg, boards: 0, unfinished: 0 };
    if args.all {
        for entry in boards {
            let entry = entry?;
            let solution = solver.solve(&entry.puzzle)?;
            results.write(&entry, &solution, Some(&mut solver))?;
            if results.cancel.is_cancelled() {
                return Err(Error::Interrupted.into());
            }
        }
    } else if let Some(folder) = args.checkpoint {
        let spool = Spool::new(boards)?;
        let write = |entry, solution| results.write(&entry, &solution, None);
        solver.solve_all_saving(folder, || spool.entries(), write)?;
    } else {
        solver.solve_all(boards, |entry, solution| results.write(&entry, &solution, None))?;
    }
    if let Some(file) = results.svg {
        note(format_args!("warning: there is no solution to draw, so {file} was not written"));
    }
    match results {
        Results { boards: 0, .. } => note("warning: the input has no boards"),
        Results { unfinished: 1.., .. } => return Err(Failure::Unfinished(results.unfinished)),
        _ => {}
    }
    Ok(())
}

/// The input's one board, with a solution that has been replayed.
fn with_known(
    boards: &mut impl Iterator<Item = Result<Entry, Error>>,
    known: OsString,
    mover: Mover,
) -> Outcome<Entry> {
    let (Some(mut entry), None) = (boards.next().transpose()?, boards.next().transpose()?) else {
        return Err(Failure::usage("--known needs exactly one board"));
    };
    let (mut answers, mut moves) = (Answers::new(known, mover)?, Vec::new());
    if let Some(answer) = answers.next(1, &entry.puzzle)? {
        let refusal = |fault: &str| Failure::usage(format_args!("--known is no solution: {fault}"));
        judge(&entry.puzzle, &answer, mover).map_err(|fault| refusal(&fault))?;
        moves = played(&entry.puzzle, &answer, mover).ok_or_else(|| refusal("it has no moves"))?;
    }
    answers.finish(1)?;
    entry.puzzle = entry.puzzle.with_known(moves)?;
    Ok(entry)
}

fn refuse_clashes(args: &Args) -> Outcome {
    let is_flat = matches!(args.format, Format::Csv | Format::Contest);
    let clashes = [
        (
            args.all && !args.algorithm.proves(),
            "--all needs an algorithm that proves: auto, ida, astar, bfs or textbook",
        ),
        (args.steps && is_flat, "--steps needs --format text or json"),
        (args.trace && is_flat, "--trace needs --format text or json"),
        (
            args.first_moves && args.format == Format::Contest,
            "--first-moves needs --format text, json or csv",
        ),
    ];
    clashes
        .iter()
        .find(|(clashes, _)| *clashes)
        .map_or(Ok(()), |(_, cause)| Err(Failure::usage(cause)))
}

fn warn_of_unused_heuristic(args: &Args) {
    use Algorithm::{Bfs, Dfs, Reduce, Weighted};
    // The search that lists all solutions is guided by it.
    let is_unused = matches!(args.algorithm, Bfs | Dfs | Weighted | Reduce) && !args.all;
    if is_unused && args.guidance.heuristic != Heuristic::default() {
        note(format_args!("warning: --algorithm {} ignores --heuristic", args.algorithm));
    }
}

struct Results {
    writer: SolutionWriter,
    cancel: Cancel,
    /// Until it has been written.
    svg: Option<OutputFile>,
    boards: usize,
    unfinished: usize,
}

impl Results {
    /// With a `lister`, every shortest solution is listed.
    fn write(
        &mut self,
        entry: &Entry,
        solution: &Solution,
        lister: Option<&mut Solver>,
    ) -> Outcome {
        self.boards += 1;
        self.unfinished += usize::from(solution.status == Status::Unfinished);
        let board = Answered { index: self.boards, entry, solution };
        self.writer.begin(board, lister.is_some())?;
        let mut is_complete = lister.is_none() || solution.status == Status::Unsolvable;
        if let Some(solver) = lister.filter(|_| solution.status == Status::Optimal) {
            let mut written = Ok(());
            is_complete = solver.all_shortest(&entry.puzzle, solution, |moves| {
                written = self.writer.another(board, moves);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            written?;
        }
        self.writer.end(is_complete)?;
        if !is_complete {
            note(format_args!(
                "warning: board {}: stopped before all shortest solutions were listed",
                self.boards
            ));
        }
        if let Some(bound) = solution.lower_bound.filter(|_| self.cancel.is_cancelled()) {
            note(format_args!("board {} is proved to need at least {bound} moves", self.boards));
        }
        if let Some(moves) = &solution.moves
            && let Some(file) = self.svg.take()
        {
            file.write(entry.puzzle.animation(moves)?)?;
        }
        Ok(())
    }
}
