use std::{ops::ControlFlow, path::PathBuf, time::Duration};

use tilebase::{Algorithm, Cancel, Entry, Error, Heuristic, Solution, Solver, Status};

use crate::{
    args::{Guidance, Machine, Mover, Rules, seconds},
    failure::{Failure, Outcome},
    input::Inputs,
    output::{
        overwrite,
        solutions::{Answered, Format, SolutionWriter},
        write_file,
    },
    progress::note,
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
    /// auto, ida, astar, bfs, dfs, weighted, beam or reduce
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
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// How to write moves
    #[arg(long, value_enum, default_value = "blank")]
    moves: Mover,
    /// For `weighted`: fix C in score = C * different + moves
    #[arg(long, value_name = "C")]
    weight: Option<f64>,
    /// For `beam`: the most boards in a layer [default: 10000]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    refuse_clashes(&args)?;
    let partitions = overwrite::partition_file(&args.guidance.heuristic);
    overwrite::refuse(args.svg.as_deref(), args.inputs.files().into_iter().chain(partitions))?;
    warn_of_unused_heuristic(&args);
    let (options, cancel) = machine.options()?;
    let options = (args.guidance.apply(options))
        .algorithm(args.algorithm)
        .time_limit(args.time_limit)
        .total_time(args.total_time)
        .weight(args.weight)
        .width(args.width);
    let (mut solver, boards) =
        (Solver::new(options)?, args.rules.apply_to_all(args.inputs.boards()?));
    let writer =
        SolutionWriter::new(args.format, args.moves, args.steps).naming(args.rules.counting.metric);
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
    if let Some(path) = results.svg {
        note(format_args!(
            "warning: there is no solution to draw, so {} was not written",
            path.display()
        ));
    }
    match results {
        Results { boards: 0, .. } => note("warning: the input has no boards"),
        Results { unfinished: 1.., .. } => return Err(Failure::Unfinished(results.unfinished)),
        _ => {}
    }
    Ok(())
}

fn refuse_clashes(args: &Args) -> Outcome {
    let proves = matches!(
        args.algorithm,
        Algorithm::Auto | Algorithm::Ida | Algorithm::AStar | Algorithm::Bfs
    );
    let clashes = [
        (args.all && !proves, "--all needs an algorithm that proves: auto, ida, astar or bfs"),
        (
            args.steps && matches!(args.format, Format::Csv | Format::Contest),
            "--steps needs --format text or json",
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
    svg: Option<PathBuf>,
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
            && let Some(path) = self.svg.take()
        {
            write_file(&path, entry.puzzle.animation(moves)?)?;
        }
        Ok(())
    }
}
