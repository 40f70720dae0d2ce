//! Colourings of one target's tiles, and the ones that `auto` chooses.

use std::collections::BTreeSet;

use super::preset;
use crate::{
    puzzle::{CellSet, MAX_SET_CELLS, Metric, Puzzle, Symmetry, Target, set_of},
    table::projection::{Colouring, ProjectionKey},
};

/// The most that one search takes the maximum of, mirror images included.
pub(crate) const MAX_COLOURINGS: usize = 8;

/// The entries of a table that builds in a moment, and of the largest that `auto` builds.
const SMALL: f64 = 1.3e7;
const LARGE: f64 = 6e8;

/// The heuristic is the largest of their projection tables' values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Colourings {
    target: Target,
    list: Vec<Colouring>,
}

impl Colourings {
    /// Each colouring is given by the homes of its colours. Whatever those are, every goal board of
    /// the target is a goal of its table, since the tiles that do not matter get the blank's colour, and
    /// those that look alike get that of their first.
    ///
    /// `None` if the size has no tables, or if they are too many or too large.
    pub fn new(target: &Target, all: impl IntoIterator<Item = Vec<CellSet>>) -> Option<Self> {
        if target.size.cells() > MAX_SET_CELLS {
            return None;
        }
        let mut list = Vec::new();
        for colouring in all.into_iter().map(|colours| fitted(target, &colours)) {
            if !list.contains(&colouring) {
                list.push(colouring);
            }
        }
        let fits = list.iter().all(|one| one.entries() <= Colouring::MAX_ENTRIES);
        (fits && (1..=MAX_COLOURINGS).contains(&list.len()))
            .then(|| Self { target: target.clone(), list })
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn list(&self) -> &[Colouring] {
        &self.list
    }

    pub fn keys(&self) -> BTreeSet<ProjectionKey> {
        self.list.iter().map(|one| ProjectionKey::serving(one, self.target.metric).0).collect()
    }

    /// The same tables, for each other home of the blank that they serve when turned.
    pub fn turned(&self) -> impl Iterator<Item = Self> {
        let &Target { size, blank_home, metric, .. } = &self.target;
        let moves_blank =
            move |s: &Symmetry| self.target.is_whole() && s.cell(blank_home) != blank_home;
        Symmetry::between(size, size).filter(moves_blank).map(move |symmetry| Self {
            target: Target::whole(size, symmetry.cell(blank_home), metric),
            list: self.list.iter().map(|one| one.turned(symmetry)).collect(),
        })
    }

    /// Whether the target's own colours make a table that builds in a moment.
    pub fn is_exact_table_small(target: &Target) -> bool {
        let apart = || Vec::from_iter(target.required().map(|home| 1 << home));
        target.size.cells() <= MAX_SET_CELLS && fitted(target, &apart()).entries() <= SMALL
    }

    /// The sets that `auto` starts with for a puzzle, from the cheapest to build to the strongest.
    pub fn defaults(puzzle: &Puzzle) -> Vec<Self> {
        let target = puzzle.goal_set();
        if target.size.cells() > MAX_SET_CELLS || target.size.is_line() {
            return Vec::new();
        }
        let strongest = of_preset("4x4-multi", puzzle).or_else(|| generated(target, LARGE));
        let mut sets: Vec<_> = generated(target, SMALL).into_iter().chain(strongest).collect();
        sets.dedup();
        sets
    }

    /// A set beyond those, which only much work repays.
    pub fn large(puzzle: &Puzzle) -> Option<Self> {
        of_preset("4x4-multi-large", puzzle)
    }
}

/// If the puzzle counts slides to one goal board, and the preset fits it.
fn of_preset(name: &str, puzzle: &Puzzle) -> Option<Colourings> {
    let target =
        Some(puzzle.goal_set()).filter(|own| own.is_whole() && own.metric == Metric::Multi)?;
    preset::named(name)?.describe(puzzle).ok()?.colourings(target)
}

fn fitted(target: &Target, colours: &[CellSet]) -> Colouring {
    // Where the blank can end anywhere, it may as well end among the tiles that have no colour.
    let rest = if target.has_free_tiles() { 0 } else { usize::MAX };
    let own = |home: usize| colours.iter().position(|colour| colour >> home & 1 == 1);
    Colouring::new(target.size, |home| match target.requires(home) {
        true => own(target.colour(home)).map_or(rest, |nth| nth + 1),
        false => 0,
    })
}

/// The finest colourings of up to so many entries each, unless none would be any use.
fn generated(target: &Target, entries: f64) -> Option<Colourings> {
    let orders = orders(target);
    let (tiles, first) = (orders[0].len(), &orders[0]);
    let fits = |colours: Vec<CellSet>| fitted(target, &colours).entries() <= entries;
    // Either some tiles are told apart from all others, or all are told apart in runs.
    let apart =
        |order: &[usize], count: usize| order[..count].iter().map(|home| 1 << home).collect();
    let runs = |order: &[usize], count: usize| {
        let start = |nth: usize| nth * tiles / count;
        (0..count).map(|nth| set_of(order[start(nth)..start(nth + 1)].iter().copied())).collect()
    };
    let most_apart = (1..=tiles).take_while(|&count| fits(apart(first, count))).count();
    let most_runs = (1..=tiles).take_while(|&count| fits(runs(first, count))).count();
    // On a larger board, so few colours would say less than the tiles' steps do.
    if target.size.cells() > 16 && target.has_alike_tiles() && most_runs < tiles {
        return None;
    }
    if most_runs == 2 && tiles > 2 && target.is_whole() && target.metric == Metric::Multi {
        // One slide takes one tile across a straight border, and only every other slide can.
        let lines =
            [(target.size.rows(), target.size.cols()), (target.size.cols(), target.size.rows())];
        let halves = orders.iter().zip(lines).flat_map(|(order, (count, length))| {
            [count / 2, count.div_ceil(2)]
                .map(|before| vec![set_of(order[..before * length].iter().copied())])
        });
        return Colourings::new(target, halves);
    }
    if most_runs == tiles || most_runs > 1 && (!target.has_free_tiles() || 2 * most_apart < tiles) {
        // Two tiles of one colour are as good as apart, since only one of their orders is solvable.
        let is_exact = target.is_whole() && most_runs + 1 >= tiles;
        let (count, ways) = if is_exact { (tiles - 1, 1) } else { (most_runs, 2) };
        return Colourings::new(target, orders[..ways].iter().map(|order| runs(order, count)));
    }
    let backward = orders.iter().map(|order| order.iter().rev().copied().collect());
    let all = orders.iter().cloned().chain(backward.filter(|_| 2 * most_apart < tiles));
    let is_useful = 4 * most_apart >= tiles;
    Colourings::new(
        target,
        all.filter(|_| is_useful).map(|order: Vec<_>| apart(&order, most_apart)),
    )
}

/// The homes of the tiles that matter, by rows and by columns, from the sides that are farthest from
/// the blank's home. Where those are the same, the second is the first backwards. Of tiles that look
/// alike, it has only the first.
fn orders(target: &Target) -> [Vec<usize>; 2] {
    let (size, (blank_row, blank_col)) = (target.size, target.size.row_col(target.blank_home));
    let from_far =
        |at: usize, blank: usize, side: usize| if 2 * blank + 1 >= side { at } else { side - at };
    let place = |home: usize| {
        let (row, col) = size.row_col(home);
        (from_far(row, blank_row, size.rows()), from_far(col, blank_col, size.cols()))
    };
    let [mut by_rows, mut by_cols] = [(); 2]
        .map(|()| Vec::from_iter(target.required().filter(|&home| target.colour(home) == home)));
    by_rows.sort_unstable_by_key(|&home| place(home));
    by_cols.sort_unstable_by_key(|&home| (place(home).1, place(home).0));
    if by_rows == by_cols {
        by_cols.reverse();
    }
    [by_rows, by_cols]
}
