use crate::cli::request::{Asked, Asks};
use tilebase::{Answered, Status};

use crate::cli::{
    args::{Building, Machine},
    failure::{Failure, Outcome},
    input::Inputs,
    known::Known,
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
    #[command(flatten)]
    known: Known,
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
    args.inputs.reading.heed(&request);
    let mut solver = machine.solver(args.building)?;
    let boards = args.known.give_to(args.inputs.boards()?, &request)?;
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
