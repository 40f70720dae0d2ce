use std::{ffi::OsString, iter::Peekable, time::Duration};

use tilebase::{Answer, AnswerReader, Claim, Error, Puzzle, Solver, Status};

use crate::{
    args::{Guidance, Machine, Mover, ReportFormat, Shape, seconds},
    failure::{Failure, Outcome},
    input,
    output::{
        human::plural,
        record::{Record, Report, title},
    },
    progress::note,
};

/// Replay answers, and say what is wrong with them or how many moves they waste
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase check --optimal \"1 2 3/4 5 6/0 7 8\" RUDR")]
pub struct Args {
    /// A file, a board, or - for standard input
    boards: OsString,
    /// A file with one answer a line (contest, JSON or plain moves), the moves themselves, or -
    #[arg(allow_negative_numbers = true)]
    answers: OsString,
    #[command(flatten)]
    shape: Shape,
    /// Whose directions the letters L, R, U and D are
    #[arg(long, value_enum, default_value = "blank")]
    moves: Mover,
    /// Also solve each board, and report the moves that its answer wastes
    #[arg(long)]
    optimal: bool,
    /// For each board under --optimal. Then the waste is only a lower bound
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "optimal")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    guidance: Guidance,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

#[derive(Default)]
struct Totals {
    boards: usize,
    wrong: usize,
    moves: usize,
    wasted: usize,
    unproved: usize,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    if args.boards == "-" && args.answers == "-" {
        return Err(Failure::usage(
            "the boards and the answers cannot both come from standard input",
        ));
    }
    let is_typed = |text: &str| text.chars().all(|c| "LRUDlrud0123456789#-, ".contains(c));
    let (name, text) = input::open(&args.answers, args.answers.to_str().is_some_and(is_typed))?;
    let mut answers = AnswerReader::new(&name, text).peekable();
    let mut solver = None;
    if args.optimal {
        let (options, cancel) = machine.options()?;
        solver =
            Some((Solver::new(args.guidance.apply(options).time_limit(args.time_limit))?, cancel));
    }
    let (mut report, mut totals) = (Report::new(args.format), Totals::default());
    for entry in input::boards(vec![args.boards], &args.shape)? {
        let entry = entry?;
        totals.boards += 1;
        let verdict = match answer_for(totals.boards, &mut answers, &name)? {
            Some(answer) => judge(&entry.puzzle, &answer, args.moves),
            None if entry.puzzle.is_solved_by(&[]) => Ok(Some(0)),
            None => Err("there is no answer".to_owned()),
        };
        let length = verdict.clone().ok().flatten();
        let mut text = match &verdict {
            Ok(Some(length)) => format!("right, {}", plural(*length, "move")),
            Ok(None) => "right, unsolvable".to_owned(),
            Err(fault) => format!("wrong: {fault}"),
        };
        let (mut wasted, mut is_proved) = (None, None);
        if let Some(((solver, cancel), length)) = solver.as_mut().zip(length) {
            let solution = solver.solve(&entry.puzzle)?;
            if cancel.is_cancelled() {
                return Err(Error::Interrupted.into());
            }
            let waste = length.saturating_sub(solution.length().unwrap_or(length));
            let proved =
                solution.status == Status::Optimal || solution.lower_bound == Some(length as u32);
            text += &format!(", {}{waste} wasted", if proved { "" } else { "at least " });
            totals.wasted += waste;
            totals.unproved += usize::from(!proved);
            (wasted, is_proved) = (Some(waste), Some(proved));
        }
        totals.wrong += usize::from(verdict.is_err());
        totals.moves += length.unwrap_or(0);
        let record = Record::of_board(totals.boards, &entry)
            .with("right", verdict.is_ok())
            .with("fault", verdict.err())
            .with("length", length)
            .with("wasted", wasted)
            .with("proved", is_proved);
        report.write(&record, &format!("{}: {text}", title(totals.boards, &entry)))?;
    }
    if let Some(extra) = answers.next().transpose()? {
        let boards = plural(totals.boards, "board");
        return Err(Failure::usage(format_args!(
            "{name}:{}: this answer has no board; there are {boards}",
            extra.line
        )));
    }
    let summary = totals.summary(args.optimal);
    if args.format == ReportFormat::Text {
        report.write(&Record::default(), &summary)?
    } else {
        note(summary)
    }
    if totals.wrong > 0 { Err(Failure::WrongAnswers(totals.wrong)) } else { Ok(()) }
}

impl Totals {
    fn summary(&self, with_waste: bool) -> String {
        let Self { boards, wrong, moves, wasted, unproved } = *self;
        let right = format!(
            "{} of {} right, {} in all",
            boards - wrong,
            plural(boards, "answer"),
            plural(moves, "move")
        );
        let bound = if unproved > 0 { "at least " } else { "" };
        if with_waste {
            format!("{right}, {bound}{}", plural(wasted, "wasted move"))
        } else {
            right
        }
    }
}

/// The next answer, unless its number shows that this board was skipped.
fn answer_for(
    board: usize,
    answers: &mut Peekable<AnswerReader<'_>>,
    name: &str,
) -> Outcome<Option<Answer>> {
    let is_later = |answer: &Result<Answer, Error>| {
        answer.as_ref().is_ok_and(|answer| answer.index > Some(board))
    };
    match answers.next_if(|answer| !is_later(answer)).transpose()? {
        Some(Answer { index: Some(index), line, .. }) if index < board => {
            Err(Failure::usage(format_args!(
                "{name}:{line}: answer {index} is out of order; number them from 1 upwards, once each"
            )))
        }
        answer => Ok(answer),
    }
}

/// The length of a right answer (`None` for unsolvable), or what is wrong.
fn judge(puzzle: &Puzzle, answer: &Answer, mover: Mover) -> Result<Option<usize>, String> {
    let written = match &answer.claim {
        Claim::Moves(moves) => moves,
        Claim::Unsolvable if puzzle.is_solvable() => {
            return Err("it says unsolvable, but the board can be solved".to_owned());
        }
        Claim::Unsolvable => return Ok(None),
        _ => return Err("it is unfinished".to_owned()),
    };
    let fault = match puzzle.board().after(&mover.translate(written)) {
        Ok(end) if end == *puzzle.target() => {
            return match answer.length.filter(|&length| length != written.len()) {
                Some(length) => {
                    Err(format!("it says {}, but has {}", plural(length, "move"), written.len()))
                }
                None => Ok(Some(written.len())),
            };
        }
        Err(nth) => format!("move {} ({}) leaves the board", nth + 1, written[nth]),
        Ok(_) if !puzzle.is_solvable() => "the board is unsolvable".to_owned(),
        Ok(end) if end.size().cells() > 64 => "the moves do not end at the goal".to_owned(),
        Ok(end) => format!("the moves end at {end}, not at the goal"),
    };
    let (other, hint) = match mover {
        Mover::Blank => (Mover::Tile, "the tiles' directions: use --moves tile"),
        Mover::Tile => (Mover::Blank, "the blank's directions: use --moves blank"),
    };
    let works_otherwise = puzzle.is_solved_by(&other.translate(written));
    Err(if works_otherwise { format!("{fault}; the moves do work as {hint}") } else { fault })
}
