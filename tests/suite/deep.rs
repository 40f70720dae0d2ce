//! The heuristics by axis, symmetric boards, images of the goal and the census to a depth.

use std::collections::{HashMap, VecDeque};

use rayon::prelude::*;
use tilebase::{
    Algorithm, Board, Goal, GoalImage, Metric, Move, Options, Puzzle, RandomBoards, Request, Size,
    Status, TableInfo,
};

use crate::{
    case::{Case, METRICS, named},
    oracle, solve, solve_batch, solver,
};

const BY_AXES: [&str; 3] = ["inversion-distance", "walking-distance", "walking-distance:escapes"];

/// Its lines, their length, the blank's, and a cell's line and place in it.
type Axis = (usize, u8, usize, fn(usize) -> (usize, usize));
type Mirror = fn(usize) -> usize;

fn turned(size: &str) -> Puzzle {
    let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
    Puzzle::new(GoalImage::Turned180.of(&goal).unwrap().0, Goal::Last).unwrap()
}

#[test]
fn no_value_is_too_high_and_a_move_changes_a_walking_distance_by_exactly_one() {
    let folder = tempfile::tempdir().unwrap();
    let goals = [
        ("2x4", Goal::Last),
        ("2x4", Goal::Board("7 0 2 3/4 1 6 5".parse().unwrap())),
        ("4x2", Goal::Snail),
    ];
    let more = [
        ("3x3", Goal::Last),
        ("3x3", Goal::First),
        ("3x3", Goal::Snail),
        ("2x5", Goal::Last),
        ("2x5", Goal::Board("1 2 0 3 4/9 6 7 8 5".parse().unwrap())),
        ("1x5", Goal::Last),
    ];
    goals.into_par_iter().chain(more).for_each(|(size, goal)| {
        let (case, size) =
            (Case::new(size, &goal, Metric::Single, None), size.parse::<Size>().unwrap());
        let (mut solver, boards) =
            (solver(&folder, Options::new()), Vec::from_iter(case.distances.keys()));
        let tiles = Vec::from_iter(boards.iter().flat_map(|tiles| tiles.iter().copied()));
        let [manhattan, conflicts, inversions, walking, escapes] =
            ["manhattan", "linear-conflict", BY_AXES[0], BY_AXES[1], BY_AXES[2]].map(|name| {
                solver.call(&named(name)).unwrap().evaluate_tiles(&case.solved, &tiles).unwrap()
            });
        let number: HashMap<_, _> = boards.iter().copied().zip(0..).collect();
        for (nth, tiles) in boards.iter().enumerate() {
            let distance = case.distances[*tiles].0 as u32;
            assert!(
                [manhattan[nth], walking[nth], escapes[nth], distance].is_sorted(),
                "{tiles:?}"
            );
            assert!(
                inversions[nth] <= distance && (inversions[nth] == 0) == (distance == 0),
                "{tiles:?}"
            );
            for next in oracle::neighbours(tiles, size.cols(), Metric::Single)
                .iter()
                .map(|next| number[next])
            {
                assert_eq!(
                    [&walking, &escapes].map(|own| own[nth].abs_diff(own[next])),
                    [1, 1],
                    "{tiles:?}"
                );
            }
        }
        let total = |values: &[u32]| values.iter().sum::<u32>();
        assert!(size.rows() == 1 || total(&escapes) > total(&conflicts).max(total(&walking)));
    });
}

/// The fewest moves of the bags that include so many escapes from one row, by a search on those two.
fn escape_distances(
    rows: usize,
    cols: u8,
    blank_row: usize,
    row: usize,
) -> HashMap<(Vec<Vec<u8>>, u8), u32> {
    let bag = |own: usize| {
        Vec::from_iter(
            (0..rows).map(|home| if home == own { cols - u8::from(own == blank_row) } else { 0 }),
        )
    };
    let goal = (Vec::from_iter((0..rows).map(bag)), 0);
    let (mut known, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal]));
    while let Some(state @ (bags, escapes)) = &queue.pop_front() {
        let to = bags.iter().position(|bag| bag.iter().sum::<u8>() < cols).unwrap();
        for (from, home) in (0..rows)
            .filter(|from| from.abs_diff(to) == 1)
            .flat_map(|from| (0..rows).map(move |home| (from, home)))
        {
            if bags[from][home] > 0 {
                let mut next = bags.clone();
                (next[from][home], next[to][home]) = (bags[from][home] - 1, bags[to][home] + 1);
                let next = (next, (escapes + u8::from(home == row && to == row)).min(cols));
                if !known.contains_key(&next) {
                    known.insert(next.clone(), known[state] + 1);
                    queue.push_back(next);
                }
            }
        }
    }
    known
}

#[test]
fn the_walking_distance_with_escapes_is_what_its_definition_says() {
    let (folder, size) = (tempfile::tempdir().unwrap(), "3x4".parse::<Size>().unwrap());
    let goal = Goal::Board("1 2 3 4/5 6 0 7/8 9 10 11".parse().unwrap());
    let home = |tile: u16| usize::from(tile) - usize::from(tile <= 6);
    let axes: [Axis; 2] = [(3, 4, 1, |c| (c / 4, c % 4)), (4, 3, 2, |c| (c % 4, c / 4))];
    let tables = axes.map(|(lines, length, blank, _)| {
        Vec::from_iter((0..lines).map(|line| escape_distances(lines, length, blank, line)))
    });
    let evaluator = solver(&folder, Options::new())
        .call(&named(BY_AXES[2]))
        .unwrap()
        .evaluator(size, &goal)
        .unwrap();
    let boards = || RandomBoards::new(size, &goal, 1).unwrap();
    for board in boards().take(500).chain(boards().walk(25).take(1500)) {
        let value = |(&(lines, length, _, place), tables): (&Axis, &Vec<HashMap<_, u32>>)| {
            let (mut bags, mut at_home) = (vec![vec![0; lines]; lines], vec![Vec::new(); lines]);
            for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
                let ((line, _), (home_line, order)) = (place(cell), place(home(tile)));
                bags[line][home_line] += 1;
                at_home[line].extend((line == home_line).then_some(order));
            }
            let needed = |(tiles, table): (&Vec<usize>, &HashMap<_, u32>)| {
                let stays = |set: &u32| {
                    tiles
                        .iter()
                        .enumerate()
                        .filter(|(nth, _)| set >> nth & 1 == 1)
                        .map(|own| own.1)
                        .is_sorted()
                };
                let fewest = tiles.len() as u32
                    - (0..1 << tiles.len()).filter(stays).map(u32::count_ones).max().unwrap();
                (fewest as u8..=length)
                    .filter_map(|escapes| table.get(&(bags.clone(), escapes)))
                    .copied()
                    .min()
                    .unwrap()
            };
            at_home.iter().zip(tables).map(needed).max().unwrap()
        };
        assert_eq!(
            evaluator.value(&board).unwrap(),
            axes.iter().zip(&tables).map(value).sum::<u32>(),
            "{board}"
        );
    }
}

#[test]
fn a_cursor_and_a_search_follow_the_values_of_each() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    for (size, name) in [
        ("4x4", BY_AXES[1]),
        ("3x5", BY_AXES[2]),
        ("4x4", "5-5-5,walking-distance:escapes"),
        ("9x11", BY_AXES[0]),
    ] {
        let size = size.parse().unwrap();
        let evaluator = solver.call(&named(name)).unwrap().evaluator(size, &Goal::Snail).unwrap();
        let mut board = RandomBoards::new(size, &Goal::Snail, 1).unwrap().next().unwrap();
        let mut cursor = evaluator.cursor(&board).unwrap();
        for direction in
            (0..3000u32).map(|nth| Move::ALL[nth.pow(2).wrapping_mul(2_654_435_761) as usize >> 30])
        {
            if cursor.slide(direction) {
                board = board.after(&[direction]).unwrap();
                assert_eq!(cursor.value(), evaluator.value(&board).unwrap(), "{name}");
            }
        }
    }
    let case = Case::new("3x3", &Goal::Snail, Metric::Single, None);
    for (name, algorithm) in BY_AXES.into_iter().flat_map(|name| {
        [Algorithm::Auto, Algorithm::AStar, Algorithm::Textbook].map(|own| (name, own))
    }) {
        solve_batch(
            &mut solver,
            &named(name).algorithm(algorithm),
            case.puzzles(4001),
            |puzzle, solution| {
                assert_eq!(
                    solution.length(),
                    case.distances.get(puzzle.board().tiles()).map(|own| own.0)
                );
            },
        );
    }
}

/// Commit a3ba39a proves the turned 4x4 at 78 moves without axes, and 70 is the highest walking distance of
/// its size. The turned 5x5 has 276 inversions each way, of which a move removes four. The 2x9 has 136, and
/// its moves remove one or eight.
#[test]
fn turned_boards_have_their_values_and_are_proved() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().disk(50_000_000));
    let mut value =
        |name, size| solver.call(&named(name)).unwrap().evaluate(&[turned(size)]).map(|own| own[0]);
    assert_eq!([value(BY_AXES[1], "4x4").unwrap(), value(BY_AXES[0], "5x5").unwrap()], [70, 138]);
    assert!(value(BY_AXES[1], "2x9").unwrap_err().to_string().contains("too large for 2x9"));
    for (size, length) in [("2x9", 153), ("4x4", 78)] {
        let solution = solver.solve(&turned(size)).unwrap();
        assert_eq!((solution.status, solution.length()), (Status::Optimal, Some(length)));
    }
    let table = TableInfo::read(folder.path().join("4x4-escapes-b0.wlk")).unwrap();
    assert_eq!(
        (table.walking(), table.histogram().iter().sum::<u64>()),
        (Some(BY_AXES[2]), 24_964)
    );
}

#[test]
fn random_boards_get_no_walking_tables() {
    let folder = tempfile::tempdir().unwrap();
    let boards = RandomBoards::new("4x4".parse().unwrap(), &Goal::Last, 3).unwrap().take(40);
    let puzzles = boards.map(|board| Puzzle::new(board, Goal::Last).unwrap()).collect();
    solve_batch(
        &mut solver(&folder, Options::new().disk(5_000_000)),
        &Request::new(),
        puzzles,
        |_, own| assert_eq!(own.status, Status::Optimal),
    );
    let mut names =
        std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.all(|name| !name.to_string_lossy().ends_with(".wlk")));
}

#[test]
fn a_symmetric_board_has_all_its_solutions_and_first_moves() {
    let folder = tempfile::tempdir().unwrap();
    // Each goal has the blank on the axis of a mirror, which takes one cell to another.
    let mirrors: [(&str, Mirror); 4] = [
        ("1 2 3/4 5 6/7 8 0", |cell| cell % 3 * 3 + cell / 3),
        ("1 2 3/4 0 5/6 7 8", |cell| 8 - cell),
        ("1 0 2/3 4 5/6 7 8", |cell| cell / 3 * 3 + 2 - cell % 3),
        ("1 2 0 3 4/5 6 7 8 9", |cell| cell / 5 * 5 + 4 - cell % 5),
    ];
    for (goal, mirror) in mirrors {
        let goal: Board = goal.parse().unwrap();
        let case =
            Case::new(&goal.size().to_string(), &Goal::Board(goal.clone()), Metric::Single, None);
        let image = |tile: u16| {
            goal.tiles()[mirror(goal.tiles().iter().position(|&own| own == tile).unwrap())]
        };
        let is_symmetric = |tiles: &&Vec<u16>| {
            (0..tiles.len()).all(|cell| tiles[mirror(cell)] == image(tiles[cell]))
        };
        let puzzles = Vec::from_iter(
            case.distances.keys().filter(is_symmetric).map(|tiles| case.puzzle(tiles)),
        );
        assert!(puzzles.len() > 10);
        let request = Request::new().algorithm(Algorithm::Ida).all(true).first_moves(true);
        solve_batch(&mut solver(&folder, Options::new()), &request, puzzles, |puzzle, solution| {
            let (distance, paths) = case.distances[puzzle.board().tiles()];
            let leads_nearer = |&own: &Move| {
                puzzle
                    .board()
                    .after(&[own])
                    .is_ok_and(|next| case.distances[next.tiles()].0 < distance)
            };
            assert_eq!(solution.length(), Some(distance));
            assert_eq!(
                solution.first_moves.unwrap().concat(),
                Vec::from_iter(Move::ALL.into_iter().filter(leads_nearer))
            );
            assert_eq!(
                solution.solutions.map(|(all, is_whole)| (all.len() as u64, is_whole)),
                Some((paths, true))
            );
        });
    }
}

#[test]
fn an_image_of_the_goal_is_solvable_or_refused() {
    let image = |name: &str, goal: &str| {
        let made = name.parse::<GoalImage>().unwrap().of(&goal.parse().unwrap());
        made.map(|(board, is_swapped)| {
            format!("{board}{}", if is_swapped { " swapped" } else { "" })
        })
        .map_err(|own| own.to_string())
    };
    assert_eq!(image("turned-90", "1 2 3/4 5 6/7 8 0").unwrap(), "7 4 1/8 5 2/0 6 3");
    assert_eq!(image("transposed", "1 2 3/4 5 6/7 8 0").unwrap(), "1 4 8/2 5 7/3 6 0 swapped");
    assert_eq!(image("reversed", "1 2 3/4 5 6/7 8 0").unwrap(), "8 7 6/5 4 3/2 1 0");
    assert_eq!(image("reversed", "0 1 2/3 4 5").unwrap(), "0 5 4/3 2 1");
    assert_eq!(
        image("transposed", "1 2 3/4 5 0").unwrap_err(),
        "no solvable 2x3 board is its goal transposed"
    );
    assert!(GoalImage::Turned180.of(&Goal::Last.board("1x5".parse().unwrap()).unwrap()).is_err());
}

#[test]
fn a_census_to_a_depth_agrees_with_breadth_first_search_in_any_memory() {
    let folder = tempfile::tempdir().unwrap();
    for (size, goal, depths) in [
        ("3x3", Goal::Snail, [0, 17, 25, 99]),
        ("2x4", Goal::Last, [1, 9, 24, 999]),
        ("1x6", Goal::First, [0, 2, 5, 9]),
    ] {
        for (metric, memory) in METRICS.into_iter().zip([14_100_000, 1 << 30]) {
            let case = Case::new(size, &goal, metric, None);
            let mut solver = solver(&folder, Options::new().memory(memory));
            for depth in depths {
                let census = solver
                    .call(&Request::new().metric(metric))
                    .unwrap()
                    .census_to(size.parse().unwrap(), &goal, depth)
                    .unwrap();
                let at = |distance| {
                    case.distances.values().filter(|own| own.0 == distance).count() as u64
                };
                assert_eq!(
                    census.counts,
                    Vec::from_iter((0..=depth as usize).map(at).take_while(|&count| count > 0)),
                    "{size} {metric} {depth}"
                );
                assert_eq!(census.deepest.len() as u64, 100.min(*census.counts.last().unwrap()));
                assert!(
                    census
                        .deepest
                        .iter()
                        .all(|board| case.distances[board.tiles()].0 + 1 == census.counts.len())
                );
            }
        }
    }
}

/// OEIS A089484 and A090031.
#[test]
fn a_census_of_a_large_size_has_the_published_counts_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().memory(20_000_000));
    let mut last = |size: &str, depth| {
        let census = solver.call(&Request::new()).unwrap().census_to(
            size.parse().unwrap(),
            &Goal::Last,
            depth,
        );
        census.map(|own| own.counts[depth as usize]).map_err(|own| own.to_string())
    };
    assert_eq!([last("4x4", 20), last("5x5", 18)], [Ok(1_637_383), Ok(3_021_126)]);
    assert!(last("5x5", 60).unwrap_err().contains("would take too long"));
}

#[test]
fn a_stored_walking_table_is_what_a_build_gives() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "2x3-escapes-b0.wlk");
    let stored = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(solve(&folder, &named(BY_AXES[2]), &turned("2x3")).status, Status::Optimal);
    assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), std::fs::read(&stored).unwrap());
    assert_eq!(TableInfo::read(stored).unwrap().size().to_string(), "2x3");
}
