//! Presets and partition files.

use tilebase::{Goal, Heuristic, Options, Puzzle, RandomBoards, Size};

use crate::solver;

fn parse(text: &str) -> Result<Heuristic, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file.path().to_str().unwrap().parse().map_err(|error: tilebase::Error| error.to_string())
}

#[test]
fn every_file_in_pdb_is_a_preset() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/pdb")).unwrap() {
        let preset = file.unwrap().path().file_stem().unwrap().to_str().unwrap().parse();
        assert!(
            matches!(preset, Ok(tilebase::TableSet::Library(_)))
                || preset.unwrap().size().is_some()
        );
    }
}

#[test]
fn presets_and_a_version_1_file_agree_with_linear_conflict_on_every_goal() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(4, 4).unwrap());
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/partitions-v1.toml");
    for goal in [Goal::Last, Goal::First, Goal::Snail] {
        let boards = RandomBoards::new(size, &goal, 1).unwrap().walk(40).take(10);
        let puzzles: Vec<_> =
            boards.map(|board| Puzzle::new(board, goal.clone()).unwrap()).collect();
        let lengths = |heuristic: &str| -> Vec<_> {
            let mut solver = solver(&folder, Options::new().heuristic(heuristic.parse().unwrap()));
            puzzles.iter().map(|puzzle| solver.solve(puzzle).unwrap().length()).collect()
        };
        for heuristic in ["5-5-5", "6-6-3", file] {
            assert_eq!(lengths(heuristic), lengths("linear-conflict"), "{heuristic} {goal}");
        }
    }
}

#[test]
fn mistakes_are_pointed_at() {
    let cases = [
        ("tiles = [[1, 2],\n[2, 3]]", ":4: tile 2 is already in a group"),
        ("tiles = [[1, 16]]", ":3: a 4x4 board has no tile 16"),
        ("tiles = [[1, 2, 3, 4, 5, 6, 7, 8, 9]]", ":3: this group has more than 8 tiles"),
        ("grid = '''\n_AAA\nAAAA\nAABB\nBBBB'''", ":6: group A has more than 8 tiles"),
        ("grid = '''\n_AAA\nAAA\nBBBB\nBBBB'''", ":5: this row has 3 cells, not 4"),
        ("grid = 'AAAA/BBBB/CCCC/DDDD'", ":3: the grid has no blank"),
        ("gird = ''", ":3: unknown field"),
    ];
    for (partition, cause) in cases {
        let error = parse(&format!("size = '4x4'\n[[partition]]\n{partition}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(parse("version = 2").unwrap_err().contains("too new"));
}
