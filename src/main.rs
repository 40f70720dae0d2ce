//! The `tilebase` command. Its code is in `cli/`, which the Python wheel runs too.

fn main() -> std::process::ExitCode {
    tilebase::cli::run(std::env::args_os()).into()
}
