use std::io::{self, Write};

use tilebase::{Heuristic, Puzzle, Size, Solver, TableSet};

use crate::cli::{
    args::{Machine, Rules, Shape},
    failure::{Failure, Outcome},
};

/// Build tables ahead of time, and print their files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase build --size 5x5 --preset library")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    rules: Rules,
    /// A preset, a file of partitions or colourings, `library` for the tables that the planner
    /// chooses from, or `library-7` for those and the seven-tile tables of 5x5
    /// [default: the default set of the size]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// One group of up to eight tiles, such as 1,5,6,10,11,12 [default size: 5x5]
    #[arg(long, value_delimiter = ',', conflicts_with = "preset")]
    tiles: Option<Vec<u16>>,
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let five = Size::new(5, 5)?;
    let (set, usual_size) = match (args.tiles, args.preset.as_deref()) {
        (Some(tiles), _) => (TableSet::Group(tiles), Some(five)),
        (None, Some("library")) => (TableSet::Library, Some(five)),
        (None, Some("library-7")) => (TableSet::Library7, Some(five)),
        (None, name) => {
            let heuristic: Heuristic = name.unwrap_or("auto").parse()?;
            (TableSet::Heuristic(heuristic.clone()), heuristic.size())
        }
    };
    let (goal, size) = args.shape.read(false)?;
    let size =
        size.or(usual_size).ok_or_else(|| Failure::usage("say what to build, as in --size 5x5"))?;
    let goal = goal.unwrap_or_default();
    let solved = args.rules.apply(Puzzle::new(goal.board(size)?, goal)?)?;
    let files = Solver::new(machine.options()?.0)?.build_for(&solved, &set)?;
    Ok(files.iter().try_for_each(|file| writeln!(io::stdout(), "{}", file.display()))?)
}
