//! Manhattan distance where tiles look alike: the cheapest way to give them the cells of their colour.

use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};

use crate::puzzle::{Metric, Problem};

/// The time grows with the cube of a colour's tiles, and this is the most for all colours together.
const MAX_WORK: usize = 3_000_000;

/// A lower bound. It is 0 where it would say nothing new, or take too long.
pub(crate) fn bound(problem: &Problem) -> u32 {
    let target = problem.target();
    let mut classes = Vec::from_iter(problem.cells_by_class().into_iter().zip(target.classes()));
    classes.retain(|(_, homes)| target.requires(homes[0]));
    let work: usize = classes
        .iter()
        .map(|(cells, _)| cells.len().saturating_pow(3))
        .fold(0, usize::saturating_add);
    if target.metric != Metric::Single || !(1..=MAX_WORK).contains(&work) {
        return 0;
    }
    let saving = |(cells, homes): &(Vec<usize>, Vec<usize>)| {
        let steps =
            |(tile, home): (usize, usize)| target.size.distance(cells[tile], homes[home]) as i32;
        let to_own_homes: i32 = (0..cells.len()).map(|nth| steps((nth, nth))).sum();
        (to_own_homes - kuhn_munkres_min(&Matrix::from_fn(cells.len(), cells.len(), steps)).0)
            as u32
    };
    problem.manhattan() - classes.iter().map(saving).sum::<u32>()
}

#[cfg(test)]
mod tests {
    use crate::{Colours, Goal, Puzzle, RandomBoards, Size};

    /// By trying every way.
    fn least(size: Size, cells: &[usize], homes: &[usize]) -> usize {
        let with = |nth: usize| {
            let rest = [&homes[..nth], &homes[nth + 1..]].concat();
            size.distance(cells[0], homes[nth]) + least(size, &cells[1..], &rest)
        };
        (0..homes.len()).map(with).min().unwrap_or(0)
    }

    #[test]
    fn it_is_the_least_manhattan_distance_to_any_goal_board() {
        let size = "4x4".parse().unwrap();
        for board in RandomBoards::new(size, &Goal::Last, 1).unwrap().take(20) {
            let puzzle = Puzzle::new(board, Goal::Last).unwrap();
            let problem = puzzle.with_colours(&Colours::Fringes).unwrap().problem();
            let classes = problem.cells_by_class().into_iter().zip(problem.target().classes());
            let steps: usize = classes.map(|(cells, homes)| least(size, &cells, &homes)).sum();
            assert_eq!(super::bound(&problem) as usize, steps);
        }
    }
}
