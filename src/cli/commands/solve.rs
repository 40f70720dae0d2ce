use std::ffi::OsString;

use crate::cli::request::{Asked, Asks};
use tilebase::{Answered, Entry, Error, Request, Status};

use crate::cli::{
    answers::Answers,
    args::{Building, Machine},
    failure::{Failure, Outcome},
    input::Inputs,
    judging::{judge, played},
    output::{
        file::{FileKind, OutputFile},
        solutions::{Format, SolutionWriter},
    },
    progress::note,
    signals::cancel_on_signals,
};

/// Solve boards, and prove the solutions shortest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase solve \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    asked: Asked<Self>,
    #[command(flatten)]
    building: Building,
    /// A solution of the one board, or a file with one. The result is never longer
    #[arg(long, value_name = "MOVES")]
    known: Option<OsString>,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Show the board after each move (text and json)
    #[arg(long)]
    steps: bool,
    /// Write an animation of the first solution
    #[arg(long, value_name = "FILE", value_parser = FileKind::Svg)]
    svg: Option<OutputFile>,
}

impl Asks for Args {
    fn takes(_: &str) -> bool {
        true
    }
}

pub fn run(mut args: Args, machine: &Machine) -> Outcome {
    let (request, mut svg) = (args.asked.request()?, args.svg);
    let mut writer = SolutionWriter::new(args.format, request.clone(), args.steps)?;
    writer.columns = [args.inputs.names_files(), args.inputs.reading.blank.is_some()];
    args.inputs.reading.keeps_going = request.keep_going;
    let (mut solver, mut boards) = (machine.solver(args.building)?, args.inputs.boards()?);
    let known = args.known.map(|known| with_known(&mut boards, known, &request));
    let boards = known.transpose()?.map(Ok).into_iter().chain(boards);
    let (mut unfinished, mut invalid) = (0, 0);
    solver.call(&request)?.solve_all(boards, |answered| -> Outcome {
        let Answered { entry, solution, shortest, .. } = match answered {
            Err(error) if request.keep_going => {
                invalid += 1;
                return writer.write_invalid(&error);
            }
            answered => answered?,
        };
        unfinished += usize::from(solution.status == Status::Unfinished);
        writer.write(&entry, &solution, shortest)?;
        // Under a total time, the signal may leave a million boards open.
        let is_in_hand = request.total_time.is_none() && cancel_on_signals().is_cancelled();
        if let Some(bound) = solution.lower_bound.filter(|_| is_in_hand) {
            note(format_args!("board {} is proved to need at least {bound} moves", writer.boards));
        }
        if let Some(moves) = &solution.moves
            && let Some(file) = svg.take()
        {
            file.write(entry.puzzle.animation(moves)?)?;
        }
        Ok(())
    })?;
    if let Some(file) = svg {
        note(format_args!("warning: there is no solution to draw, so {file} was not written"));
    }
    if writer.boards == 0 {
        note("warning: the input has no boards");
    }
    match (invalid, unfinished) {
        (1.., _) => Err(Failure::usage(format_args!("invalid boards: {invalid}"))),
        (_, 1..) => Err(Failure::Unfinished(unfinished)),
        _ => Ok(()),
    }
}

/// The input's one board, with a solution that has been replayed.
fn with_known(
    boards: &mut impl Iterator<Item = Result<Entry, Error>>,
    known: OsString,
    request: &Request,
) -> Outcome<Entry> {
    let (Some(mut entry), None) = (boards.next().transpose()?, boards.next().transpose()?) else {
        return Err(Failure::usage("--known needs exactly one board"));
    };
    entry.puzzle = request.apply(entry.puzzle)?;
    let (mut answers, mut moves) = (Answers::new(known, request.moves)?, Vec::new());
    if let Some(answer) = answers.next(1, &entry, true)? {
        let refusal = |fault: &str| Failure::usage(format_args!("--known is no solution: {fault}"));
        judge(&entry, &answer, request.moves).map_err(|fault| refusal(&fault))?;
        moves = played(&entry.puzzle, &answer, request.moves)
            .ok_or_else(|| refusal("it has no moves"))?;
    }
    answers.finish(1)?;
    entry.puzzle = entry.puzzle.with_known(moves)?;
    Ok(entry)
}
