//! Keeps an output from replacing an input.

use std::path::{Path, PathBuf};

use same_file::Handle;
use tilebase::Heuristic;

use crate::cli::failure::{Failure, Outcome};

/// Fails if `output` is one of the `inputs` under any name. `-` is standard input.
pub fn refuse(output: Option<&Path>, inputs: impl IntoIterator<Item = PathBuf>) -> Outcome {
    // Opening a pipe could block, and writing to one loses nothing.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some((output, written)) = output.and_then(|path| Some((path, handle(path)?))) else {
        return Ok(());
    };
    let read = |input: PathBuf| {
        if input == Path::new("-") { Handle::stdin().ok() } else { handle(&input) }
    };
    if inputs.into_iter().filter_map(read).any(|read| read == written) {
        let output = output.display();
        return Err(Failure::usage(format_args!(
            "{output} is also an input; write to another file"
        )));
    }
    Ok(())
}

/// The path that a heuristic was read from, if it is a partition file.
pub fn partition_file(heuristic: &Heuristic) -> Option<PathBuf> {
    let name = heuristic.size().map(|_| heuristic.to_string())?;
    Some(name.trim_end_matches(":mirror").trim_end_matches(":no-mirror").into())
}
