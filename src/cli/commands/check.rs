use std::{ffi::OsString, time::Duration};

use tilebase::{Answer, Claim, Error, Metric, Puzzle, Solution, Solver, Status};

use crate::{
    answers::Answers,
    args::{Guidance, Machine, Mover, ReportFormat, Rules, seconds},
    failure::{Failure, Outcome},
    input::Reading,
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
    reading: Reading,
    #[command(flatten)]
    rules: Rules,
    /// How the moves are written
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
    /// Claimed lengths that lie between the bounds that were reached.
    undecided: usize,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    if args.boards == "-" && args.answers == "-" {
        return Err(Failure::usage(
            "the boards and the answers cannot both come from standard input",
        ));
    }
    let mut answers = Answers::new(args.answers, args.moves)?;
    let mut solver = None;
    if args.optimal {
        let (options, cancel) = machine.options()?;
        solver =
            Some((Solver::new(args.guidance.apply(options).time_limit(args.time_limit))?, cancel));
    }
    let (mut report, mut totals) = (Report::new(args.format), Totals::default());
    for entry in args.rules.apply_to_all(args.reading.boards(vec![args.boards])?) {
        let entry = entry?;
        totals.boards += 1;
        let answer = answers.next(totals.boards, &entry.puzzle)?;
        let mut verdict = match &answer {
            Some(Answer { claim: Claim::Length(_), line, .. }) if !args.optimal => {
                let cause = "this is a length without moves; give --optimal to check it, or \
                    --moves numbers if it is a tile";
                return Err(answers.error(*line, cause));
            }
            Some(answer) => judge(&entry.puzzle, answer, args.moves),
            None if entry.puzzle.is_solved_by(&[]) => Ok(Some(0)),
            None => Err("there is no answer".to_owned()),
        };
        let mut shortest = None;
        if let (Some((solver, cancel)), Ok(Some(_))) = (&mut solver, &verdict) {
            shortest = Some(solver.solve(&entry.puzzle)?);
            if cancel.is_cancelled() {
                return Err(Error::Interrupted.into());
            }
        }
        let mut is_undecided = false;
        if let (Some(Answer { claim: Claim::Length(length), .. }), Some(found)) =
            (&answer, &shortest)
        {
            verdict = judge_length(*length, found, &entry.puzzle);
            is_undecided = verdict.is_ok() && found.length() != Some(*length);
        }
        let length = verdict.clone().ok().flatten();
        let mut text = match &verdict {
            Ok(Some(length)) if is_undecided => {
                format!("undecided: {length} is within the bounds reached")
            }
            Ok(Some(length)) => format!("right, {}", plural(*length, "move")),
            Ok(None) => "right, unsolvable".to_owned(),
            Err(fault) => format!("wrong: {fault}"),
        };
        let (mut wasted, mut is_proved) = (None, None);
        if let Some((solution, length)) = shortest.zip(length).filter(|_| !is_undecided) {
            let waste = length.saturating_sub(solution.length().unwrap_or(length));
            let proved =
                solution.status == Status::Optimal || solution.lower_bound == Some(length as u32);
            text += &format!(", {}{waste} wasted", if proved { "" } else { "at least " });
            totals.wasted += waste;
            totals.unproved += usize::from(!proved);
            (wasted, is_proved) = (Some(waste), Some(proved));
        }
        totals.wrong += usize::from(verdict.is_err());
        totals.undecided += usize::from(is_undecided);
        totals.moves += length.filter(|_| !is_undecided).unwrap_or(0);
        let record = Record::of_board(totals.boards, &entry)
            .with("right", (!is_undecided).then_some(verdict.is_ok()))
            .with("fault", verdict.err())
            .with("length", length)
            .with("wasted", wasted)
            .with("proved", is_proved)
            .with_optional("metric", args.rules.counting.metric.map(|metric| metric.to_string()));
        report.write(&record, &format!("{}: {text}", title(totals.boards, &entry)))?;
    }
    answers.finish(totals.boards)?;
    let summary = totals.summary(args.optimal);
    if args.format == ReportFormat::Text {
        report.write(&Record::default(), &summary)?
    } else {
        note(summary)
    }
    match totals {
        Totals { wrong: 1.., .. } => Err(Failure::WrongAnswers(totals.wrong)),
        Totals { undecided: 1.., .. } => Err(Failure::Unfinished(totals.undecided)),
        _ => Ok(()),
    }
}

impl Totals {
    fn summary(&self, with_waste: bool) -> String {
        let Self { boards, wrong, moves, wasted, unproved, undecided } = *self;
        let right = format!(
            "{} of {} right, {} in all",
            boards - wrong - undecided,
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

/// A claimed distance is wrong if it is outside the bounds that the solver has reached.
fn judge_length(
    claimed: usize,
    found: &Solution,
    puzzle: &Puzzle,
) -> Result<Option<usize>, String> {
    let has_parity = puzzle.metric() == Metric::Single && puzzle.only().is_none();
    let (says, least) = (plural(claimed, "move"), found.lower_bound.unwrap_or(0) as usize);
    match found.length() {
        Some(length) if length < claimed => Err(format!("it says {says}, but {length} are enough")),
        _ if claimed < least => Err(format!("it says {says}, but at least {least} are needed")),
        Some(length) if has_parity && length % 2 != claimed % 2 => Err(format!(
            "it says {says}, but every solution has an {} number",
            ["even", "odd"][length % 2]
        )),
        _ => Ok(Some(claimed)),
    }
}

/// The length of a right answer (`None` for unsolvable), or what is wrong.
fn judge(puzzle: &Puzzle, answer: &Answer, mover: Mover) -> Result<Option<usize>, String> {
    let written = &match &answer.claim {
        Claim::Moves(moves) => moves.clone(),
        Claim::Tiles(tiles) => puzzle.board().moves_of_tiles(tiles).map_err(|nth| {
            format!("move {} (tile {}) is not next to the blank", nth + 1, tiles[nth])
        })?,
        Claim::Length(length) if puzzle.is_solvable() => return Ok(Some(*length)),
        Claim::Length(_) => return Err("the board is unsolvable".to_owned()),
        Claim::Unsolvable if puzzle.is_solvable() => {
            return Err("it says unsolvable, but the board can be solved".to_owned());
        }
        Claim::Unsolvable => return Ok(None),
        _ => return Err("it is unfinished".to_owned()),
    };
    let (moves, counted) = (mover.translate(written), puzzle.metric().length(written));
    let fault = match puzzle.board().after(&moves) {
        Ok(_) if puzzle.is_solved_by(&moves) => {
            // A count in front of the steps may be of those.
            return match answer.length.filter(|length| ![counted, moves.len()].contains(length)) {
                Some(length) => {
                    Err(format!("it says {}, but has {counted}", plural(length, "move")))
                }
                None => Ok(Some(counted)),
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
        Mover::Numbers => return Err(fault),
    };
    let works_otherwise = puzzle.is_solved_by(&other.translate(written));
    Err(if works_otherwise { format!("{fault}; the moves do work as {hint}") } else { fault })
}
