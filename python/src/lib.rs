//! `tilebase._native`. The Python beside it has the signatures, the docs and the arrays.

mod boards;
mod command;
mod comparing;
mod failure;
mod function;
mod making;
mod moves;
mod pattern;
mod runner;
mod settings;
mod solving;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        command::run_command,
        comparing::{Compared, compare},
        making::{boards_at, census, generate, goal_image, scrambled},
        moves::{animation, blank_steps},
        pattern::{Lent, Pattern},
        runner::Keeper,
        solving::{Results, heuristic, review, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
