//! Trains the learned beam's guess. `src/beam/learned/training/` has the method.

use std::{io, path::Path, process::ExitCode};

const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/beam/learned/weights");

fn main() -> io::Result<ExitCode> {
    if std::env::args_os().len() > 1 {
        eprintln!("This takes no arguments. In up to an hour, it rewrites the files in {WEIGHTS}.");
        return Ok(ExitCode::from(2));
    }
    tilebase::train_guess(Path::new(WEIGHTS), &|line| println!("{line}"))?;
    Ok(ExitCode::SUCCESS)
}
