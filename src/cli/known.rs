//! `--known`: a solution to start from.

use std::ffi::OsString;

use tilebase::{Entry, Error, Request};

use crate::cli::{
    answers::Answers,
    failure::{Failure, Outcome},
    judging::{judge, played},
};

#[derive(clap::Args)]
pub struct Known {
    /// A solution of the one board, or a file with one. The result is never longer
    #[arg(long, value_name = "MOVES")]
    known: Option<OsString>,
}

impl Known {
    /// If a solution is given, there must be one board, and it gets that once it has been replayed.
    pub fn give_to<I: Iterator<Item = Result<Entry, Error>>>(
        self,
        mut boards: I,
        request: &Request,
    ) -> Outcome<impl Iterator<Item = Result<Entry, Error>> + use<I>> {
        let only = self.known.map(|known| with_known(&mut boards, known, request));
        Ok(only.transpose()?.map(Ok).into_iter().chain(boards))
    }
}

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
