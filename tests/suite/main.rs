//! Tests through the public API and the command. They are one program, which links once.

mod algorithms;
mod case;
mod distances;
mod evaluator;
mod exhaustive;
mod faulty_input;
mod limits;
mod oracle;
mod partitions;
mod readers;
mod storage;
mod variants;

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod command;
#[cfg(all(feature = "cli", unix))]
mod faults;
#[cfg(feature = "cli")]
mod first_release;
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
mod saved;
#[cfg(all(feature = "cli", unix))]
mod signals;
#[cfg(feature = "cli")]
mod solve;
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
