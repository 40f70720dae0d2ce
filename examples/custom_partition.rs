//! Builds the tables of a partition of your own, and solves with them.

use tilebase::{Error, Goal, Heuristic, Options, Puzzle, Solver, TableInfo, TableSet};

const PARTITION: &str = r#"
size = "4x4"

[[partition]]
grid = """
A A B B
A A B B
A C C B
C C C _
"""
"#;

fn main() -> Result<(), Error> {
    let heuristic = Heuristic::from_toml("mine", PARTITION)?;
    let puzzle = Puzzle::new("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?, Goal::Last)?;
    let mut solver = Solver::new(Options::new().heuristic(heuristic.clone()))?;

    // Solving would build them too.
    let set = TableSet::Heuristic(heuristic);
    for file in solver.build(puzzle.board().size(), puzzle.goal(), &set)? {
        let entries: u64 = TableInfo::read(&file)?.histogram().iter().sum();
        println!("{}: {entries} entries", file.display());
    }
    let solution = solver.solve(&puzzle)?;
    let length = solution.length().expect("the board is solvable");
    println!("{length} moves, {}, in {} nodes", solution.status, solution.expanded);
    Ok(())
}
