//! Every symmetric board of some sizes, against plain breadth-first search.

use rayon::prelude::*;

use super::{
    two_way::{Measure, Tools, breadth_first},
    *,
};
use crate::{
    Board,
    kernel::{Ties, half::WasteLimit},
    puzzle::Position,
    search::ida::{Granularity, until_found},
};

/// Goals with the blank in a corner, on an edge and in the middle, with their sizes.
const GOALS: [&str; 7] = [
    "1 2 3/4 5 6/7 8 0",
    "1 0 2/3 4 5/6 7 8",
    "1 2 3/4 0 5/6 7 8",
    "1 2 3 4/5 6 7 0",
    "1 0 2 3/4 5 6 7",
    "1 2 3 4 5/6 7 8 9 0",
    "1 2 0 3 4/5 6 7 8 9",
];

fn boards(goal: &Board, is_wanted: impl Fn(&Position) -> bool + Sync) -> Vec<(Puzzle, u32)> {
    let puzzle = |tiles| {
        Puzzle::new(Board::new(goal.size(), tiles).unwrap(), Goal::Board(goal.clone())).unwrap()
    };
    let all =
        breadth_first(goal).into_par_iter().map(|(tiles, distance)| (puzzle(tiles), distance));
    all.filter(|(puzzle, _)| is_wanted(&puzzle.position())).collect()
}

fn has_mirror(position: &Position) -> bool {
    position.symmetries().count() > 1
}

#[test]
fn every_symmetric_board_is_found_at_its_distance_and_not_below() {
    let (mut mirrored, mut folded) = (0, 0);
    for goal in GOALS.map(|goal| goal.parse::<Board>().unwrap()) {
        let tools = Tools::new(goal.size(), if goal.size().cells() == 10 { 3 } else { 4 });
        let all = boards(&goal, |own| has_mirror(own) || own.reversing_symmetry().is_some());
        all.par_iter().for_each(|(puzzle, distance)| {
            let position = &puzzle.position();
            for (bound, measure) in [
                (*distance, Measure::Partitions),
                (*distance, Measure::Escapes),
                (*distance, Measure::Both),
                (distance.saturating_sub(2), Measure::Both),
            ] {
                let ends = tools.ends(position, measure);
                let check = |cover: &dyn Cover| tools.check_cover(cover, puzzle, *distance, bound);
                let two_way = |ends| {
                    TwoWay::new(position, ends, bound, Mirrors::LeftOut, Simd::Never).unwrap()
                };
                if has_mirror(position) {
                    for (way, own) in Direction::BOTH.into_iter().zip(ends.clone()) {
                        check(&Search::new(&puzzle.problem(), way, own, Simd::Never).unwrap());
                    }
                    for waste in 0..4 {
                        check(&two_way(Ends::Both(
                            ends.clone(),
                            WasteLimit { waste, progress: bound as u16 / 3 },
                        )));
                    }
                }
                if position.reversing_symmetry().is_some() {
                    check(&two_way(Ends::Folded(ends[0].clone())));
                }
            }
        });
        mirrored += all.iter().filter(|(own, _)| has_mirror(&own.position())).count();
        folded +=
            all.iter().filter(|(own, _)| own.position().reversing_symmetry().is_some()).count();
    }
    assert!(mirrored > 300 && folded > 5000, "{mirrored} and {folded}");
}

/// The automaton keeps the first of two twins. So of two mirrored moves, only the later may be left out.
#[test]
fn leaving_out_the_earlier_of_two_mirrored_moves_would_lose_solutions() {
    let goal: Board = GOALS[0].parse().unwrap();
    let (automaton, stop) = (
        Automaton::new(goal.size(), 14, Ties::KeepFirst, &Stop::default()).unwrap(),
        Stop::default(),
    );
    let mut lost = [0, 0];
    for (puzzle, distance) in boards(&goal, has_mirror).into_iter().skip(1) {
        let search = manhattan(&puzzle.problem(), Direction::Forward);
        let (engine, later) = (search.engine(), search.left_out(Ties::KeepFirst));
        assert_eq!(
            (later, search.left_out(Ties::KeepAll)),
            (1 << Move::Left as u8 | 1 << Move::Down as u8, 0)
        );
        for (left_out, lost) in [later, !later].into_iter().zip(&mut lost) {
            let rules = engine.rules(&automaton, distance).leaving_out(left_out);
            let units = engine.units(rules, 0.0, Granularity::new(0.0, 1, 0));
            *lost += usize::from(
                until_found(|sink| units.search_all(&Limits::new(&stop), sink)).0.is_none(),
            );
        }
    }
    assert!(lost[0] == 0 && lost[1] > 0, "{lost:?}");
}

const TURNED: &str = "0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1";

/// The nodes of a saved iteration of the turned 4x4, which must find nothing.
fn resumed(text: &str, tools: &Tools) -> f64 {
    let (saved, bounds) = (
        serde_json::from_str::<SavedIteration>(text).unwrap(),
        Bounds::new(puzzle(TURNED).problem()),
    );
    let heuristics = saved.heuristics(&bounds).unwrap().into_iter();
    let opened = Vec::from_iter(
        heuristics
            .map(|(own, target)| own.open(&target, &tools.store, Default::default()).unwrap()),
    );
    let cover = saved.cover(bounds.problem(), &opened, saved.bound, Simd::Never).unwrap();
    let iteration = saved.resume(&*cover, &tools.automaton, Ledger::default()).unwrap();
    let (verdict, counts) =
        iteration.run(iteration.all_units(), &Limits::new(&Stop::default())).unwrap();
    assert!(matches!(verdict, Verdict::Exhausted(_)));
    (counts.expanded + iteration.top_counts().expanded) as f64
}

#[test]
fn a_symmetric_proof_searches_each_part_once_and_is_saved_as_it_is() {
    let position = &puzzle(TURNED).position();
    let tools = Tools::new(position.size, 3);
    let ends = tools.ends(position, Measure::Both);
    let nodes = |ends, mirrors| {
        let cover = TwoWay::new(position, ends, 76, mirrors, Simd::IfAvailable).unwrap();
        let saved =
            SavedIteration::new(&Iteration::new(&cover, &tools.automaton, 76, 4e4, u64::MAX));
        resumed(&serde_json::to_string(&saved).unwrap(), &tools)
    };
    let progress = TwoWay::progress(position, ends.each_ref()).unwrap() as u16;
    let both = || {
        Ends::Both(ends.clone(), WasteLimit { waste: (76 - progress) / 2, progress: progress / 2 })
    };
    let [whole, mirrored] = [Mirrors::Searched, Mirrors::LeftOut].map(|own| nodes(both(), own));
    let folded = nodes(Ends::Folded(ends[0].clone()), Mirrors::LeftOut);
    assert!(mirrored < 0.6 * whole && folded < mirrored, "{whole}, {mirrored} and {folded}");
}

/// A two-way one and a folded one, both by the axes and with mirrored moves left out.
#[test]
fn saved_iterations_of_version_3_have_the_same_units() {
    let tools = Tools::new("4x4".parse().unwrap(), 3);
    let stored = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/iterations-v3.jsonl"
    ));
    assert_eq!(stored.unwrap().lines().filter(|line| resumed(line, &tools) > 0.0).count(), 2);
}
