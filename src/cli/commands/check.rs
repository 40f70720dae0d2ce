use std::{ffi::OsString, io};

use crate::cli::{
    request::{Asked, Asks},
    signals::cancel_on_signals,
};
use tilebase::{Answer, Call, Claim, Entry, Error, Move, Puzzle, Review, Solution, Status};

use crate::cli::{
    answers::Answers,
    args::{Building, Machine, ReportFormat},
    failure::{Failure, Outcome},
    input::Reading,
    judging::{judge, judge_length, played},
    output::{
        file::{FileKind, OutputFile},
        human::plural,
        row::{Report, Row, invalid, title},
        steps::Steps,
    },
    progress::note,
};

/// Replay answers, and say what is wrong with them or how many moves they waste
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase check --per-move \"1 2 3/4 5 6/0 7 8\" RUDR")]
#[command(group(clap::ArgGroup::new("solving").multiple(true)))]
#[command(mut_arg("time-limit", |flag| flag.requires("solving").help("For each search under --optimal. Then the waste is only a lower bound")))]
pub struct Args {
    /// A file, a board, or - for standard input
    boards: OsString,
    /// A file with one answer a line (contest, JSON or plain moves), the moves themselves, or -
    #[arg(allow_negative_numbers = true)]
    answers: OsString,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    asked: Asked<Self>,
    /// Also solve each board, and report the moves that its answer wastes and a shortest solution
    #[arg(long, group = "solving")]
    optimal: bool,
    /// Also find the distance after every move, and name the mistakes. Implies --optimal
    #[arg(long, group = "solving")]
    per_move: bool,
    /// Show the board after each move (text and json). Implies --per-move
    #[arg(long, group = "solving")]
    steps: bool,
    /// Write an animation of the first answer, with its mistakes marked. Implies --per-move
    #[arg(long, value_name = "FILE", value_parser = FileKind::Svg, group = "solving")]
    svg: Option<OutputFile>,
    #[command(flatten)]
    building: Building,
    /// Of the results
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Asks for Args {
    fn takes(option: &str) -> bool {
        matches!(
            option,
            "metric"
                | "only"
                | "colours"
                | "heuristic"
                | "time-limit"
                | "moves"
                | "counts"
                | "keep-going"
        )
    }
}

/// What is found out about one answer.
#[derive(Default)]
struct Findings {
    right: Option<bool>,
    fault: Option<String>,
    length: Option<usize>,
    wasted: Option<usize>,
    proved: Option<bool>,
    shortest: Option<String>,
    distances: Option<Vec<Option<u32>>>,
}

#[derive(Default)]
struct Totals {
    boards: usize,
    wrong: usize,
    invalid: usize,
    moves: usize,
    wasted: usize,
    unproved: usize,
    /// Claimed lengths that lie between the bounds that were reached.
    undecided: usize,
}

pub fn run(mut args: Args, machine: &Machine) -> Outcome {
    refuse_clashes(&args)?;
    let per_move = args.per_move || args.steps || args.svg.is_some();
    let (optimal, mut request) = (args.optimal || per_move, args.asked.request()?);
    let spelling = request.spelling();
    args.reading.heed(&request);
    // The solver is given one board at a time, and never a faulty one.
    let keeps_going = std::mem::take(&mut request.keep_going);
    let row = |board: Row, own: Findings| {
        board
            .with("right", own.right)
            .with("fault", own.fault)
            .with("length", own.length)
            .with("wasted", own.wasted)
            .with("proved", own.proved)
            .with_optional("metric", request.metric.map(|metric| metric.to_string()))
            .with_optional("shortest", optimal.then_some(own.shortest))
            .with_optional("distances", per_move.then_some(own.distances))
            .with_optional("colours", request.colours.as_ref().map(ToString::to_string))
    };
    let mut answers = Answers::new(args.answers, spelling.mover)?;
    let mut solver = optimal.then(|| machine.solver(args.building)).transpose()?;
    let mut call = solver.as_mut().map(|solver| solver.call(&request)).transpose()?;
    let (mut report, mut totals) = (Report::new(args.format), Totals::default());
    let mut entries = args.reading.boards(vec![args.boards])?.peekable();
    while let Some(entry) = entries.next() {
        totals.boards += 1;
        let index = totals.boards;
        let applied = |mut entry: Entry| {
            entry.puzzle = request.apply(entry.puzzle)?;
            Ok(entry)
        };
        let entry = match entry.and_then(applied) {
            Err(error) if keeps_going => {
                totals.invalid += 1;
                answers.skip(index)?;
                let findings = Findings { fault: Some(error.to_string()), ..Findings::default() };
                report.write(
                    &row(Row::of_invalid(index, &request), findings),
                    &invalid(index, &error),
                )?;
                continue;
            }
            entry => entry?,
        };
        let (puzzle, answer) =
            (&entry.puzzle, answers.next(index, &entry, entries.peek().is_none())?);
        let spelling = &spelling.of(puzzle);
        let mut verdict = match &answer {
            Some(Answer { claim: Claim::Length(_), line, .. }) if !optimal => {
                let cause = "this is a length without moves; give --optimal to check it, or \
                    --moves numbers if it is a tile";
                return Err(answers.error(*line, cause));
            }
            Some(answer) => judge(&entry, answer, spelling.mover),
            None if puzzle.is_solved_by(&[]) => Ok(Some(0)),
            None => Err("there is no answer".to_owned()),
        };
        let moves = answer.as_ref().and_then(|answer| played(puzzle, answer, spelling.mover));
        let (mut shortest, mut review) = (None, None);
        if let Some(call) = &mut call {
            let is_right = matches!(verdict, Ok(Some(_)));
            (shortest, review) = solve(call, puzzle, moves.as_deref(), is_right, per_move)?;
        }
        let mut is_undecided = false;
        if let (Some(Answer { claim: Claim::Length(length), .. }), Some(found)) =
            (&answer, &shortest)
        {
            verdict = judge_length(*length, found, puzzle);
            is_undecided = verdict.is_ok() && found.length() != Some(*length);
        }
        let length = verdict.clone().ok().flatten();
        let mut text = title(index, &entry) + ": ";
        text += &match &verdict {
            Ok(Some(length)) if is_undecided => {
                format!("undecided: {length} is within the bounds reached")
            }
            Ok(Some(length)) => format!("right, {}", plural(*length, "move")),
            Ok(None) => "right, unsolvable".to_owned(),
            Err(fault) => format!("wrong: {fault}"),
        };
        let found = shortest.as_ref().and_then(|solution| solution.moves.as_ref());
        let found = found.map(|moves| spelling.write(puzzle.board(), moves, false));
        let is_shortest = shortest.as_ref().is_some_and(|own| own.status == Status::Optimal);
        let (mut wasted, mut is_proved) = (None, None);
        if let Some((solution, length)) = shortest.zip(length).filter(|_| !is_undecided) {
            let waste = length.saturating_sub(solution.length().unwrap_or(length));
            let proved = is_shortest || solution.lower_bound == Some(length as u32);
            text += &format!(", {}{waste} wasted", if proved { "" } else { "at least " });
            if let Some(found) = found.as_ref().filter(|found| waste > 0 && !found.is_empty()) {
                text += &format!("\n  {}: {found}", if proved { "shortest" } else { "shorter" });
            }
            totals.wasted += waste;
            totals.unproved += usize::from(!proved);
            (wasted, is_proved) = (Some(waste), Some(proved));
        }
        totals.wrong += usize::from(verdict.is_err());
        totals.undecided += usize::from(is_undecided);
        totals.moves += length.filter(|_| !is_undecided).unwrap_or(0);
        let findings = Findings {
            right: (!is_undecided).then_some(verdict.is_ok()),
            fault: verdict.err(),
            length,
            wasted,
            proved: is_proved,
            shortest: found.filter(|_| is_shortest),
            distances: review.as_ref().map(|own| own.distances.clone()),
        };
        let mut record = row(Row::of_board(index, &entry), findings);
        let steps = moves.as_deref().map(|moves| Steps { puzzle, moves, spelling });
        let reviewed = steps.zip(review.as_ref());
        if args.format == ReportFormat::Json {
            let mistakes = per_move.then(|| {
                reviewed.map(|(steps, review)| {
                    serde_json::json!(review.written_mistakes(steps.spelling, true))
                })
            });
            let boards = |steps: Steps<'_>| serde_json::json!(Vec::from_iter(steps.labels()));
            record = record.with_optional("mistakes", mistakes);
            record = record.with_optional("steps", args.steps.then(|| steps.map(boards)));
        }
        report.write(&record, &text)?;
        let Some((steps, review)) = reviewed else { continue };
        match args.format {
            ReportFormat::Text if args.steps => {
                steps.draw(&mut io::stdout().lock(), Some(review))?
            }
            ReportFormat::Text => steps.list_mistakes(&mut io::stdout().lock(), review)?,
            _ => {}
        }
        if let Some(file) = args.svg.take() {
            file.write(review.animation()?)?;
        }
    }
    answers.finish(totals.boards)?;
    if let Some(file) = args.svg {
        note(format_args!("warning: there are no moves to draw, so {file} was not written"));
    }
    let summary = totals.summary(optimal);
    if args.format == ReportFormat::Text {
        report.write(&Row::default(), &summary)?
    } else {
        note(summary)
    }
    match totals {
        Totals { invalid: 1.., .. } => {
            Err(Failure::usage(format_args!("invalid boards: {}", totals.invalid)))
        }
        Totals { wrong: 1.., .. } => Err(Failure::WrongAnswers(totals.wrong)),
        Totals { undecided: 1.., .. } => Err(Failure::Unfinished(totals.undecided)),
        _ => Ok(()),
    }
}

fn refuse_clashes(args: &Args) -> Outcome {
    if args.boards == "-" && args.answers == "-" {
        return Err(Failure::usage(
            "the boards and the answers cannot both come from standard input",
        ));
    }
    if args.steps && args.format == ReportFormat::Csv {
        return Err(Failure::usage("--steps needs --format text or json"));
    }
    Ok(())
}

/// The solver's own solution if the answer `is_right`, and a review of any moves if that is asked for.
fn solve(
    call: &mut Call<'_>,
    puzzle: &Puzzle,
    moves: Option<&[Move]>,
    is_right: bool,
    per_move: bool,
) -> Outcome<(Option<Solution>, Option<Review>)> {
    let review = moves.filter(|_| per_move).map(|moves| call.review(puzzle, moves)).transpose()?;
    let solution = match (&review, moves) {
        _ if !is_right => None,
        (Some(review), _) => Some(review.solution.clone()),
        (None, Some(moves)) => Some(call.solve(&puzzle.clone().with_known(moves.to_vec())?)?),
        (None, None) => Some(call.solve(puzzle)?),
    };
    if cancel_on_signals().is_cancelled() {
        Err(Error::Interrupted.into())
    } else {
        Ok((solution, review))
    }
}

impl Totals {
    fn summary(&self, with_waste: bool) -> String {
        let Self { boards, wrong, invalid, moves, wasted, unproved, undecided } = *self;
        let right = format!(
            "{} of {} right, {} in all",
            boards - wrong - invalid - undecided,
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
