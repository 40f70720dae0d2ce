//! What makes two runs the same run: their boards, and the options that change results.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{Error, Move, Puzzle, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    boards: usize,
    /// Of their sizes, tiles and goals, and of any metrics, chosen tiles and known solutions.
    digest: u64,
    options: String,
}

impl Identity {
    /// `options` are written as on the command line.
    pub fn new<T: AsRef<Puzzle>>(
        puzzles: impl IntoIterator<Item = Result<T>>,
        options: String,
    ) -> Result<Self> {
        let (mut boards, mut hash) = (0, Xxh3Default::new());
        for item in puzzles {
            let item = item?;
            let (board, goal) = (item.as_ref().board(), item.as_ref().target());
            let size = [board.size().rows() as u16, board.size().cols() as u16];
            let numbers = size.iter().chain(board.tiles()).chain(goal.tiles());
            hash.update(&numbers.flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
            if !item.as_ref().is_standard() {
                hash.update(
                    format!("{} {:?}", item.as_ref().metric(), item.as_ref().only()).as_bytes(),
                );
            }
            if let Some(moves) = item.as_ref().known() {
                hash.update(Move::letters(moves).as_bytes());
            }
            boards += 1;
        }
        Ok(Self { boards, digest: hash.digest(), options })
    }

    /// `folder` holds the work of `saved`.
    pub fn must_equal(&self, saved: &Self, folder: &std::path::Path) -> Result<()> {
        let other = if (self.boards, self.digest) != (saved.boards, saved.digest) {
            format!("other boards or goals ({} of them), or in another metric", saved.boards)
        } else if self.options != saved.options {
            format!("other options ({})", saved.options)
        } else {
            return Ok(());
        };
        Err(Error::usage(format!("{} holds work on {other}; use another folder", folder.display())))
    }
}
