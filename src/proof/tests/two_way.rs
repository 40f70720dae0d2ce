//! The two-way proof against plain breadth-first search.

use std::{collections::HashSet, sync::Arc};

use rayon::prelude::*;

use super::*;
use crate::{
    Board, RandomBoards, Size,
    heuristic::{Additive, Axes, AxisKind, Partition, Scheme},
    kernel::{Ties, half::WasteLimit},
    puzzle::{Position, set_of},
};

/// Every solvable board, nearest first, with its distance.
pub fn breadth_first(goal: &Board) -> Vec<(Vec<u16>, u32)> {
    let (size, goal) = (goal.size(), goal.tiles().to_vec());
    let (mut seen, mut boards, mut next) = (HashSet::from([goal.clone()]), vec![(goal, 0)], 0);
    while let Some((tiles, distance)) = boards.get(next).cloned() {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        for (_, cell) in size.neighbours(blank) {
            let mut after = tiles.clone();
            after.swap(blank, cell);
            if seen.insert(after.clone()) {
                boards.push((after, distance + 1));
            }
        }
        next += 1;
    }
    boards
}

/// Of the waste.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Partitions,
    Escapes,
    Inversions,
    Both,
}

/// Tables for every home of the blank, and an automaton.
pub struct Tools {
    tables: Vec<Arc<Additive>>,
    /// By [`Measure`].
    axes: Vec<[Option<Arc<Axes>>; 4]>,
    pub automaton: Automaton,
    pub store: Store,
    _folder: tempfile::TempDir,
}

impl Tools {
    /// The two partitions take runs of `tiles` cells, one from each end.
    pub fn new(size: Size, tiles: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(TableFolder::new(folder.path()), 1 << 30, true, Default::default());
        let around = |blank: usize| {
            let cells: Vec<_> = (0..size.cells()).filter(|&cell| cell != blank).collect();
            let group = |run: &[usize]| set_of(run.iter().copied());
            let partitions = [
                Partition::new(cells.chunks(tiles).map(group)),
                Partition::new(cells.rchunks(tiles).map(group)),
            ];
            Arc::new(
                Additive::open(Scheme::new(size, blank, partitions), &store, Default::default())
                    .unwrap(),
            )
        };
        let automaton = Automaton::new(size, 14, Ties::KeepFirst, &Stop::default()).unwrap();
        let kinds = [
            None,
            Some(AxisKind::Escapes),
            Some(AxisKind::InversionsOrSteps),
            Some(AxisKind::InversionsOrEscapes),
        ];
        let open = |kind, blank| {
            Arc::new(Axes::open(kind, size, blank, &store, Default::default()).unwrap())
        };
        let axes =
            (0..size.cells()).map(|blank| kinds.map(|kind| Some(open(kind?, blank)))).collect();
        Self {
            tables: (0..size.cells()).map(around).collect(),
            axes,
            automaton,
            store,
            _folder: folder,
        }
    }

    pub fn ends(&self, position: &Position, measure: Measure) -> [Opened; 2] {
        [position.blank_home(), position.blank].map(|blank| {
            Opened::Additive(self.tables[blank].clone())
                .with_axes(self.axes[blank][measure as usize].clone())
        })
    }

    fn two_way(&self, position: &Position, bound: u32, limit: WasteLimit, simd: Simd) -> TwoWay {
        let ends = Ends::Both(self.ends(position, Measure::Partitions), limit);
        TwoWay::new(position, ends, bound, Mirrors::LeftOut, simd).unwrap()
    }

    fn verdict(&self, cover: &dyn Cover, bound: u32) -> Verdict {
        let iteration = Iteration::new(cover, &self.automaton, bound, 0.0, u64::MAX);
        iteration.run(iteration.all_units(), &Limits::new(&Stop::default())).unwrap().0
    }

    /// It must find a solution if and only if there is one within the bound.
    pub fn check_cover(&self, cover: &dyn Cover, puzzle: &Puzzle, distance: u32, bound: u32) {
        let is_right = match self.verdict(cover, bound) {
            Verdict::Found(moves) => moves.len() as u32 <= bound && puzzle.is_solved_by(&moves),
            Verdict::Exhausted(_) => bound < distance,
            Verdict::NoneFound | Verdict::Unfinished => false,
        };
        let (limit, heuristic) =
            (cover.two_way().map(|own| own.limit), cover.searches()[0].heuristic().description());
        assert!(
            is_right,
            "{puzzle:?} of {distance} moves, at {bound} with {limit:?} and {heuristic:?}"
        );
    }

    /// Checks every split of the proof at `bound`.
    fn check(&self, puzzle: &Puzzle, distance: u32, bound: u32, measure: Measure) {
        let position = &puzzle.position();
        let ends = self.ends(position, measure);
        let whole = TwoWay::progress(position, ends.each_ref()).unwrap();
        for waste in 0..=bound.saturating_sub(whole) as u16 {
            for progress in 0..=whole as u16 {
                let ends = Ends::Both(ends.clone(), WasteLimit { waste, progress });
                let cover = TwoWay::new(position, ends, bound, Mirrors::LeftOut, Simd::IfAvailable)
                    .unwrap();
                self.check_cover(&cover, puzzle, distance, bound);
            }
        }
    }
}

/// Checks one board in so many, at its distance plus each of `offsets`.
fn check_boards(size: &str, tiles: usize, one_in: usize, offsets: &[i32], measure: Measure) {
    let size = size.parse().unwrap();
    let (tools, boards) =
        (Tools::new(size, tiles), breadth_first(&Goal::Last.board(size).unwrap()));
    boards.into_par_iter().step_by(one_in).for_each(|(tiles, distance)| {
        let puzzle = Puzzle::new(Board::new(size, tiles).unwrap(), Goal::Last).unwrap();
        for bound in offsets.iter().filter_map(|&offset| distance.checked_add_signed(offset)) {
            tools.check(&puzzle, distance, bound, measure);
        }
    });
}

/// The bounds above the distance show that a proof covers the shorter lengths too.
#[test]
fn every_split_agrees_with_breadth_first_search() {
    check_boards("2x3", 3, 1, &[-2, 0, 2, 4], Measure::Partitions);
    check_boards("2x4", 4, 199, &[-2, 0, 2], Measure::Partitions);
    check_boards("3x3", 4, 499, &[-2, 0, 2], Measure::Partitions);
}

#[test]
fn every_split_by_the_axes_agrees_with_breadth_first_search() {
    for measure in [Measure::Escapes, Measure::Inversions, Measure::Both] {
        check_boards("2x3", 3, 3, &[-2, 0, 2], measure);
        check_boards("2x4", 4, 599, &[-2, 0], measure);
        check_boards("3x3", 4, 1999, &[-2, 0], measure);
    }
}

/// The halves rest on this.
#[test]
fn the_strongest_axes_are_never_too_high_and_change_by_exactly_one() {
    for goal in ["1 0 2 3/4 5 6 7", "1 2 3/4 5 6/7 8 0", "1 2 3/4 0 5/6 7 8", "1 2 3 4 5/6 7 8 9 0"]
    {
        let goal: Board = goal.parse().unwrap();
        let (size, tools) = (goal.size(), Tools::new(goal.size(), 2));
        breadth_first(&goal).into_par_iter().for_each(|(tiles, distance)| {
            let position = Puzzle::new(Board::new(size, tiles).unwrap(), Goal::Board(goal.clone()))
                .unwrap()
                .position();
            // Every move is one of these two, or the way back.
            let moves = size.neighbours(position.blank).filter(|&(_, cell)| cell > position.blank);
            let next = Vec::from_iter(moves.map(|(direction, _)| position.after(&[direction])));
            for axes in tools.axes[goal.blank()][Measure::Inversions as usize..].iter().flatten() {
                let value = axes.value(&position);
                assert!(
                    value <= distance
                        && next.iter().all(|own| axes.value(own).abs_diff(value) == 1)
                );
            }
        });
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_split_finds_every_2x4_and_3x3_board_at_its_distance() {
    check_boards("2x4", 4, 1, &[0], Measure::Partitions);
    check_boards("3x3", 4, 1, &[0], Measure::Partitions);
}

#[test]
fn the_vector_kernel_agrees_with_a_one_way_search() {
    let size = "3x4".parse().unwrap();
    let tools = Tools::new(size, 4);
    for board in RandomBoards::new(size, &Goal::Last, 1).unwrap().take(6) {
        let puzzle = Puzzle::new(board, Goal::Last).unwrap();
        let one_way = manhattan(&puzzle.problem(), Direction::Forward);
        let mut bounds = (one_way.engine().root_value()..).step_by(2);
        let is_found = |&bound: &u32| matches!(tools.verdict(&one_way, bound), Verdict::Found(_));
        let distance = bounds.find(is_found).unwrap();
        for bound in [distance - 2, distance] {
            tools.check(&puzzle, distance, bound, Measure::Partitions);
        }
        tools.check(&puzzle, distance, distance, Measure::Both);
    }
}

#[test]
fn a_saved_proof_needs_the_units_of_both_halves() {
    let bounds = Bounds::new(puzzle("11 6 5 13/14 3 9 12/8 15 10 2/4 7 0 1").problem());
    let (position, stop) = (bounds.problem().standard().unwrap(), Stop::default());
    let (tools, limit) = (Tools::new(position.size, 4), WasteLimit { waste: 5, progress: 24 });
    let cover = tools.two_way(position, 61, limit, Simd::IfAvailable);
    let first = Iteration::new(&cover, &tools.automaton, 61, 1e5, u64::MAX);
    let (forward, all) = (first.trees[0].count(), first.all_units().end);
    assert!(0 < forward && forward < all);
    assert!(matches!(first.run(0..forward, &Limits::new(&stop)).unwrap().0, Verdict::Unfinished));

    let json = serde_json::to_string(&SavedIteration::new(&first)).unwrap();
    assert!(json.contains("\"version\":3"));
    let saved: SavedIteration = serde_json::from_str(&json).unwrap();
    assert!(saved.exhausted(&bounds, [&first.ledger()]).is_none());
    assert_eq!(saved.heuristics(&bounds).unwrap().len(), 2);
    let loaded = tools.ends(position, Measure::Partitions);
    let cover = saved.cover(bounds.problem(), &loaded, 61, Simd::Never).unwrap();
    let second = saved.resume(&*cover, &tools.automaton, Ledger::default()).unwrap();
    second.run(forward..all, &Limits::new(&stop)).unwrap();
    assert_eq!(saved.exhausted(&bounds, [&first.ledger(), &second.ledger()]).unwrap().bound(), 61);

    let other = tools.two_way(position, 61, WasteLimit { waste: 0, ..limit }, Simd::Never);
    let resumed = saved.resume(&other, &tools.automaton, first.ledger());
    assert_eq!(resumed.err(), Some(SavedFault::Foreign));
}
