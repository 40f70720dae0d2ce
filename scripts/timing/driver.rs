//! Does one job of `timings.py` through the Rust API.

use std::{error::Error, fs, hint::black_box, path::PathBuf, str::FromStr};

use serde::Deserialize;
use serde_json::{Map, Value};
use tilebase::{
    Board, BoardReader, Entry, Goal, Move, Options, Puzzle, RandomBoards, Record, Request, Size,
    Solver, Study, TableFolder, TableSet,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Job {
    work: String,
    size: String,
    count: usize,
    seed: u64,
    options: Map<String, Value>,
    boards: PathBuf,
    answers: PathBuf,
}

#[derive(Deserialize)]
struct Answer {
    moves: String,
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Job {
    /// An option that is not a request's.
    fn take<T: FromStr<Err: Error + 'static>>(&mut self, name: &str) -> Result<Option<T>> {
        Ok(self.options.remove(name).map(|value| text(&value).parse()).transpose()?)
    }

    fn reader(&self) -> Result<BoardReader<'static>> {
        Ok(BoardReader::new("boards", fs::File::open(&self.boards)?))
    }

    fn puzzles(&self) -> Result<Vec<Puzzle>> {
        self.reader()?.map(|entry| Ok(entry?.puzzle)).collect()
    }
}

fn work(mut job: Job) -> Result<()> {
    let (size, goal): (Size, _) = (job.size.parse()?, Goal::Last);
    let mut options = Options::new().threads(job.take::<usize>("threads")?);
    if let Some(folder) = job.take::<PathBuf>("tables")? {
        options = options.tables(TableFolder::new(folder));
    }
    let random = RandomBoards::new(size, &goal, job.seed)?;
    let random = job.take("walk")?.into_iter().fold(random, RandomBoards::walk);
    let (distance, about, depth) = (job.take("distance")?, job.take("about")?, job.take("depth")?);
    let tiles = job.take::<String>("tiles")?.unwrap_or_default();
    let mut request = Request::new();
    for (name, value) in &job.options {
        request.set(name, &text(value))?;
    }
    let mut solver = Solver::new(options.clone())?;
    let keep = |board: Board, _: u32| -> Result<()> {
        black_box(board);
        Ok(())
    };
    let record =
        |entry: &Entry, solution| drop(black_box(Record::new(1, entry, &solution, &request)));
    match (job.work.as_str(), distance, about, depth) {
        ("solve", ..) => solver.call(&request)?.solve_all(job.reader()?, |answered| {
            answered?.into_parts().map(|(entry, solution)| record(&entry, solution))
        })?,
        ("solve-each", ..) => {
            for entry in job.reader()? {
                let entry = entry?;
                record(&entry, solver.call(&request)?.solve(&entry.puzzle)?);
            }
        }
        ("review", ..) => {
            for (puzzle, line) in
                job.puzzles()?.iter().zip(fs::read_to_string(&job.answers)?.lines())
            {
                let answer: Answer = serde_json::from_str(line)?;
                let moves = Vec::from_iter(answer.moves.chars().filter_map(Move::from_letter));
                black_box(solver.call(&request)?.review(puzzle, &moves)?.record(&request));
            }
        }
        ("generate", Some(distance), ..) => {
            solver.call(&request)?.boards_at(random, distance..=distance, job.count, keep)?;
        }
        ("generate", _, Some(moves), _) => {
            solver.call(&request)?.boards_about(random, moves, job.count, keep)?;
        }
        ("generate", ..) => random.take(job.count).try_for_each(|board| keep(board, 0))?,
        ("evaluate", ..) => {
            let like = Puzzle::new(random.clone().next().expect("they never end"), goal)?;
            let mut tiles = Vec::new();
            random.take(job.count).for_each(|board| tiles.extend(board.tiles()));
            black_box(solver.call(&request)?.evaluate_tiles(&like, &tiles)?);
        }
        ("census", .., Some(depth)) => drop(solver.call(&request)?.census_to(size, &goal, depth)?),
        ("census", ..) => drop(solver.call(&request)?.census(size, &goal)?),
        ("estimate", ..) => {
            let mut call = solver.call(&request)?;
            job.puzzles()?.iter().try_for_each(|puzzle| call.estimate(puzzle).map(drop))?;
        }
        ("compare", ..) => {
            Study::new(options)?
                .compare(&job.puzzles()?, std::slice::from_ref(&request.heuristic))?;
        }
        ("build", ..) => {
            let tiles = tiles.split(',').map(|tile| Ok(tile.parse()?)).collect::<Result<_>>()?;
            solver.build(size, &goal, &TableSet::Group(tiles))?;
        }
        (other, ..) => return Err(format!("there is no work `{other}`").into()),
    }
    Ok(())
}

fn main() {
    let job = std::env::args().nth(1).expect("`timings.py` gives the job");
    if let Err(error) = serde_json::from_str(&job).map_err(Into::into).and_then(work) {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
