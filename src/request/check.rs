//! Which options go together. Nothing else checks that.

use std::collections::BTreeMap;

use super::{Algorithm, Request};
use crate::{
    Error, Puzzle, Result, Setting,
    error::{check_standard, message},
};

/// Options that cannot be used with each other.
const CLASHES: [[&str; 2]; 8] = [
    ["all", "within"],
    ["first-moves", "within"],
    ["node-limit", "total-time"],
    ["all", "total-time"],
    ["all", "checkpoint"],
    ["first-moves", "total-time"],
    ["checkpoint", "total-time"],
    ["checkpoint", "keep-going"],
];

impl Request {
    /// Refuses values that are out of range, and options that clash or would have no effect.
    pub fn check(&self) -> Result<()> {
        let (option, algorithm) = (Setting::new, |own: Algorithm| Setting::of("algorithm", own));
        let is_given = |name: &&str| self.given().any(|given| given == *name);
        if let Some([one, other]) = CLASHES.into_iter().find(|pair| pair.iter().all(is_given)) {
            return Err(Error::Clash(option(one), option(other)));
        }
        let own = self.algorithm;
        let at_least_one = |name| Error::Value(option(name), "it must be at least 1".into());
        let unfit = [
            ("all", own.proves()),
            ("first-moves", own.proves()),
            ("trace", own.iterates()),
            ("node-limit", own != Algorithm::Reduce),
            (
                "weight",
                matches!(
                    own,
                    Algorithm::Auto | Algorithm::AStar | Algorithm::Ida | Algorithm::Weighted
                ),
            ),
        ];
        let needs_proof = ["all", "first-moves"].into_iter().find(is_given);
        let is_custom = self.heuristic.is_custom();
        Err(match self {
            _ if let Some((name, _)) =
                unfit.iter().find(|(name, fits)| !fits && is_given(name)) =>
            {
                Error::Clash(option(name), algorithm(own))
            }
            Self { weight: Some(_), .. } if own == Algorithm::Auto => Error::Usage(message![
                option("weight"),
                " needs ",
                algorithm(Algorithm::AStar),
                ", ida or weighted"
            ]),
            Self { weight: Some(_), .. } if let Some(name) = needs_proof => {
                Error::Clash(option(name), option("weight"))
            }
            Self { within: Some(_), .. } if own != Algorithm::Auto => {
                Error::Clash(option("within"), algorithm(own))
            }
            Self { batch: Some(_), .. } if own != Algorithm::AStar => {
                Error::Needs(option("batch"), algorithm(Algorithm::AStar))
            }
            _ if is_custom && (own == Algorithm::Auto || !own.is_guided()) => {
                Error::Usage(message![
                    "a heuristic of your own needs ",
                    algorithm(Algorithm::AStar),
                    ", ida, beam or textbook"
                ])
            }
            _ if is_custom
                && let Some(name) = needs_proof.or(Some("checkpoint").filter(is_given)) =>
            {
                Error::Usage(message![option(name), " cannot be used with a heuristic of your own"])
            }
            Self { weight: Some(weight), .. }
                if own != Algorithm::Weighted && !(1.0..=1e9).contains(weight) =>
            {
                Error::Value(option("weight"), "it must be from 1 to 1e9".into())
            }
            Self { within: Some(percent), .. } if !(0.0..=1e9).contains(percent) => {
                Error::Value(option("within"), "it must be from 0 to 1e9".into())
            }
            Self { width: Some(_), .. } if own != Algorithm::Beam => {
                Error::Needs(option("width"), algorithm(Algorithm::Beam))
            }
            Self { counts: true, moves, .. } if moves.names_tiles() => {
                Error::Clash(option("counts"), Setting::of("moves", moves))
            }
            Self { weight: Some(weight), .. } if !(0.0..=1e9).contains(weight) => {
                Error::Value(option("weight"), "it must be from 0 to 1e9".into())
            }
            Self { width: Some(0), .. } => at_least_one("width"),
            Self { batch: Some(0), .. } => at_least_one("batch"),
            Self { node_limit: Some(0), .. } => at_least_one("node-limit"),
            _ => return Ok(()),
        })
    }

    /// Refuses every option but those that some work `takes`.
    pub(crate) fn check_for(&self, work: &str, takes: &[&str]) -> Result<()> {
        let refusal =
            |name| Error::Usage(message![Setting::new(name), " cannot be used with ", work]);
        if self.heuristic.is_custom() {
            return Err(Error::usage(format!(
                "a heuristic of your own cannot be used with {work}"
            )));
        }
        self.given().find(|name| !takes.contains(name)).map(refusal).map_or(Ok(()), Err)
    }

    /// The puzzle with this request's metric, colours and tiles, where it gives any. Fails if the algorithm cannot
    /// solve that. A call does this to each of its puzzles.
    pub fn apply(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        if let Some(metric) = self.metric {
            puzzle = puzzle.with_metric(metric);
        }
        if let Some(colours) = &self.colours {
            puzzle = puzzle.with_colours(colours)?;
        }
        if let Some(only) = &self.only {
            puzzle = puzzle.with_only(only)?;
        }
        if !self.algorithm.is_scheduled() && !puzzle.is_standard() {
            check_standard(&puzzle, Setting::of("algorithm", self.algorithm))?;
        }
        if self.weight.is_some() {
            check_standard(&puzzle, Setting::new("weight"))?;
        }
        Ok(puzzle)
    }

    /// The options that change results, besides those that the puzzles carry. Checkpoints and jobs
    /// record them in this form.
    pub(crate) fn identity(&self) -> BTreeMap<String, String> {
        let values = [
            ("algorithm", Some(self.algorithm.to_string())),
            ("heuristic", Some(self.heuristic.identity())),
            ("time-limit", self.time_limit.map(|limit| limit.as_secs_f64().to_string())),
            ("weight", self.weight.map(|weight| weight.to_string())),
            ("node-limit", self.node_limit.map(|limit| limit.to_string())),
            ("within", self.within.map(|percent| percent.to_string())),
            ("batch", self.batch.map(|batch| batch.to_string())),
            ("width", self.width.map(|width| width.to_string())),
            ("first-moves", self.first_moves.then(String::new)),
        ];
        values.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }
}
