use std::io::{self, Write};

use crate::cli::request::{Asked, Asks};
use tilebase::{Size, TableSet};

use crate::cli::{
    args::{Machine, Shape},
    failure::{Failure, Outcome},
};

/// Build tables ahead of time, and print their files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase build --size 5x5 --preset library")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    asked: Asked<Self>,
    /// A preset, `library` for the tables that the planner chooses from, `library-7` for those and
    /// the seven-tile tables of 5x5, `walking-distance:escapes` for the deepest boards, or a file of partitions, colourings or a library
    /// [default: the default set of the size]
    #[arg(long, value_name = "NAME")]
    preset: Option<TableSet>,
    /// One group of up to eight tiles, such as 1,5,6,10,11,12 [default size: 5x5]
    #[arg(long, value_delimiter = ',', conflicts_with = "preset")]
    tiles: Option<Vec<u16>>,
}

impl Asks for Args {
    fn takes(option: &str) -> bool {
        matches!(option, "metric" | "only" | "colours")
    }
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let set = args
        .tiles
        .map(TableSet::Group)
        .or(args.preset)
        .unwrap_or(TableSet::Heuristic(Default::default()));
    let five = Size::new(5, 5).ok().filter(|_| !matches!(set, TableSet::Heuristic(_)));
    let request = args.asked.request()?;
    let (goal, size) = args.shape.read_for(&request)?;
    let size = size
        .or(set.size())
        .or(five)
        .ok_or_else(|| Failure::usage("say what to build, as in --size 5x5"))?;
    let mut solver = machine.solver(Default::default())?;
    let files = solver.call(&request)?.build(size, &goal, &set)?;
    Ok(files.iter().try_for_each(|file| writeln!(io::stdout(), "{}", file.display()))?)
}
