//! What makes two runs the same run: their boards, and the options that change results.
//! docs/long-searches.md states the form.

use std::{collections::BTreeMap, io::Write, path::Path};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{Error, Move, Puzzle, Request, Result, Setting, error::message};

/// What a puzzle is made of. All but the first are named as their options are.
const PARTS: [&str; 6] = ["tiles", "goal", "metric", "only", "known", "colours"];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Identity {
    Version2 {
        boards: usize,
        digests: BTreeMap<String, u64>,
        options: BTreeMap<String, String>,
    },
    /// One digest of all parts, and the options as on the command line.
    Version1 {
        boards: usize,
        digest: u64,
        options: String,
    },
}

/// The identity of a run, as its puzzles are read.
pub(crate) struct Identifier {
    boards: usize,
    parts: [Xxh3Default; PARTS.len()],
    has_colours: bool,
    version_1: Xxh3Default,
    options: BTreeMap<String, String>,
}

impl Identifier {
    pub fn new(request: &Request) -> Self {
        let (boards, parts, has_colours, version_1) = Default::default();
        Self { boards, parts, has_colours, version_1, options: request.identity() }
    }

    pub fn add(&mut self, puzzle: &Puzzle) {
        let only = |comma| {
            puzzle.only().map(|own| Vec::from_iter(own.iter().map(u16::to_string)).join(comma))
        };
        let (board, goal, metric) = (puzzle.board(), puzzle.target(), puzzle.metric());
        let known = puzzle.known().map(Move::letters).unwrap_or_default();
        let colours = puzzle.goal_set().has_alike_tiles().then(|| puzzle.tile_colours());
        let colours = Vec::from_iter(colours.iter().flatten().map(u16::to_string)).join(",");
        self.has_colours |= !colours.is_empty();
        let lines = [
            board.to_string(),
            goal.to_string(),
            metric.to_string(),
            only(",").unwrap_or_default(),
            known,
            colours,
        ];
        for (hash, line) in self.parts.iter_mut().zip(&lines) {
            hash.update(line.as_bytes());
            hash.update(b"\n");
        }
        self.boards += 1;

        let size = [board.size().rows() as u16, board.size().cols() as u16];
        let numbers = size.iter().chain(board.tiles()).chain(goal.tiles());
        let mut bytes: Vec<_> = numbers.flat_map(|number| number.to_le_bytes()).collect();
        if !puzzle.is_standard() {
            let only = only(", ").map_or("None".to_owned(), |tiles| format!("Some([{tiles}])"));
            _ = write!(bytes, "{metric} {only}");
        }
        self.version_1.update(&[&bytes, lines[4].as_bytes(), lines[5].as_bytes()].concat());
    }

    fn digests(&self) -> BTreeMap<String, u64> {
        PARTS
            .map(String::from)
            .into_iter()
            .zip(self.parts.iter().map(Xxh3Default::digest))
            .filter(|(part, _)| part != "colours" || self.has_colours)
            .collect()
    }

    pub fn identity(&self) -> Identity {
        Identity::Version2 {
            boards: self.boards,
            digests: self.digests(),
            options: self.options.clone(),
        }
    }

    /// Refuses another run than `saved`, whose work `folder` holds, and names what differs.
    pub fn must_be(&self, saved: &Identity, folder: &Path) -> Result<()> {
        let (boards, other_part, options) = match saved {
            Identity::Version2 { boards, digests, options } => {
                let own = self.digests();
                (
                    boards,
                    PARTS.into_iter().find(|&part| digests.get(part) != own.get(part)),
                    options.clone(),
                )
            }
            Identity::Version1 { boards, digest, options } => {
                let pairs = options.trim_start_matches("--").split(" --");
                let pairs = pairs.map(|pair| pair.split_once(' ').unwrap_or((pair, "")));
                let options =
                    pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
                (boards, (*digest != self.version_1.digest()).then_some(""), options)
            }
        };
        let mut names = Request::OPTIONS.iter().map(|option| option.name);
        let other_option = names.find(|&name| options.get(name) != self.options.get(name));
        let difference = match (other_part, other_option.map(|name| (name, options.get(name)))) {
            (Some(""), _) => message![format!(
                "on other boards or goals ({boards} of them), or in another metric"
            )],
            (Some("tiles"), _) => message![format!("on other boards ({boards} of them)")],
            (Some(part), _) => message!["with another ", Setting::new(part)],
            (_, Some((name, None))) => message!["without ", Setting::new(name)],
            (_, Some((name, Some(value)))) if value.is_empty() => {
                message!["with ", Setting::new(name)]
            }
            (_, Some((name, Some(value)))) => message!["with ", Setting::of(name, value)],
            (None, None) => return Ok(()),
        };
        Err(Error::Usage(message![
            format!("{} holds work ", folder.display()),
            difference,
            "; use another folder"
        ]))
    }
}
