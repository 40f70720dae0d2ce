//! Whole solves by one algorithm, each on one thread and with the same settings for every heuristic.

use super::Trial;
use crate::{
    Algorithm, Evaluator, Puzzle, Result,
    classic::{self, AStar, Budget},
    engine::Engine,
    heuristic::Opened,
    kernel::{Automaton, Counts, Weight},
    search::ida::{Granularity, Limits, until_found},
    system::Instant,
};

pub(super) struct Solve<'a> {
    pub puzzle: &'a Puzzle,
    pub heuristic: &'a Opened,
    pub engine: &'a dyn Engine,
    pub automaton: &'a Automaton,
    pub budget: Budget<'a>,
}

impl Solve<'_> {
    pub const ALGORITHMS: [Algorithm; 3] = [Algorithm::Textbook, Algorithm::AStar, Algorithm::Ida];

    pub fn trial(&self, algorithm: Algorithm) -> Result<Trial> {
        let started = Instant::now();
        let run = match algorithm {
            Algorithm::Textbook => {
                let evaluator = Evaluator::new(self.puzzle.target().clone(), self.heuristic);
                Some(classic::textbook(evaluator.cursor(self.puzzle.board())?, self.budget.stop))
            }
            Algorithm::AStar => {
                Some(self.engine.astar(AStar { weight: Weight::ONE, batch: 1 }, &self.budget))
            }
            _ => None,
        };
        let (length, counts) = match run {
            Some(run) => (run.moves.map(|moves| moves.len()), run.counts),
            None => self.deepen(),
        };
        Ok(Trial {
            generated: Some(counts.generated),
            length: length.map(|length| length as u32),
            ..Trial::new(
                self.engine.root_value(),
                counts.expanded as f64,
                started.elapsed().as_secs_f64(),
            )
        })
    }

    /// IDA* with the automaton. The length, unless it was stopped.
    fn deepen(&self) -> (Option<usize>, Counts) {
        let (engine, Budget { stop, memory }) = (self.engine, self.budget);
        let first = engine.root_value()
            + (engine.root_value() + self.puzzle.position().length_parity()) % 2;
        let (mut counts, mut expected) = (Counts::default(), 0.0);
        for bound in (first..).step_by(2) {
            let whole = Granularity::new(0.0, engine.node_bytes(), memory);
            let units = engine.units(engine.rules(self.automaton, bound), expected, whole);
            let limits = Limits { memory, ..Limits::new(stop) };
            let (found, outcome) = until_found(|sink| units.search_all(&limits, sink));
            counts += outcome.counts;
            expected = counts.expanded as f64;
            if found.is_some() || !outcome.is_complete || self.heuristic.has_failed() {
                return (found.map(|moves| moves.len()), counts);
            }
        }
        unreachable!("a solvable board has a solution")
    }
}
