//! `tilebase._native`. The Python beside it has the signatures, the docs and the arrays.

mod boards;
mod command;
mod failure;
mod making;
mod moves;
mod runner;
mod settings;
mod solving;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        command::run_command,
        making::{boards_at, census, generate, scrambled},
        moves::{animation, blank_steps},
        runner::Keeper,
        solving::{Results, heuristic, review, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
