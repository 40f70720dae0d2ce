//! Tests through the public API and the command. They are one program, which links once.

mod algorithms;
mod alike;
mod case;
mod deep;
mod distances;
mod evaluator;
mod exhaustive;
mod faulty_input;
mod few_tiles;
mod layers;
mod limits;
mod oracle;
mod partitions;
mod readers;
mod requests;
mod research;
mod stated;
mod storage;
mod variants;

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod clicks;
#[cfg(feature = "cli")]
mod command;
#[cfg(all(feature = "cli", unix))]
mod faults;
#[cfg(feature = "cli")]
mod forms;
#[cfg(feature = "cli")]
mod labelled;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod machines;
#[cfg(feature = "cli")]
mod manual;
#[cfg(feature = "cli")]
mod outputs;
#[cfg(feature = "cli")]
mod questions;
#[cfg(feature = "cli")]
mod reading;
#[cfg(all(feature = "cli", unix))]
mod recipes;
#[cfg(feature = "cli")]
mod recovery;
#[cfg(feature = "cli")]
mod resuming;
#[cfg(feature = "cli")]
mod round_trip;
#[cfg(feature = "cli")]
mod saved;
#[cfg(all(feature = "cli", unix))]
mod signals;
#[cfg(feature = "cli")]
mod solve;
#[cfg(feature = "cli")]
mod stored;
#[cfg(feature = "cli")]
mod study;
#[cfg(feature = "cli")]
mod variants_command;

/// Seeded, so that a failure repeats, and short.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

fn solver(folder: &tempfile::TempDir, options: tilebase::Options) -> tilebase::Solver {
    tilebase::Solver::new(options.tables(tilebase::TableFolder::new(folder.path()))).unwrap()
}

/// One puzzle, by a solver of its own.
fn solve(
    folder: &tempfile::TempDir,
    request: &tilebase::Request,
    puzzle: &tilebase::Puzzle,
) -> tilebase::Solution {
    solver(folder, tilebase::Options::new()).call(request).unwrap().solve(puzzle).unwrap()
}

/// A batch, whose results go to `check`.
fn solve_batch(
    solver: &mut tilebase::Solver,
    request: &tilebase::Request,
    puzzles: Vec<tilebase::Puzzle>,
    mut check: impl FnMut(tilebase::Puzzle, tilebase::Solution),
) {
    let mut call = solver.call(request).unwrap();
    call.solve_batch(puzzles, |own| own?.into_parts().map(|(entry, own)| check(entry.puzzle, own)))
        .unwrap();
}
