//! Whole tables against a plain breadth-first search over arrangements.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::*;
use crate::{Metric, Move, TableFolder, puzzle::Size, table::Store};

/// Each cell's colour, or `None` for the blank.
type Arrangement = Vec<Option<u8>>;

fn colouring(grid: &str) -> Colouring {
    let (rows, marks) = (grid.split('/').count(), grid.replace('/', "").into_bytes());
    let size = Size::new(rows, marks.len() / rows).unwrap();
    Colouring::new(size, |cell| (marks[cell] ^ b'0').into())
}

fn plain_distances(key: ProjectionKey) -> HashMap<Arrangement, usize> {
    let (size, colours) = (key.colouring.size, key.colouring.colours());
    let goal = |blank| (0..size.cells()).map(|c| (c != blank).then_some(colours[c])).collect();
    let mut queue: VecDeque<Arrangement> =
        (0..size.cells()).filter(|&cell| colours[cell] == 0).map(goal).collect();
    let mut known: HashMap<_, _> = queue.iter().map(|goal| (goal.clone(), 0)).collect();
    while let Some(cells) = queue.pop_front() {
        for direction in Move::ALL {
            let (mut next, distance) = (cells.clone(), known[&cells] + 1);
            let mut blank = cells.iter().position(Option::is_none).unwrap();
            while let Some(cell) = size.step(blank, direction) {
                next.swap(std::mem::replace(&mut blank, cell), cell);
                known.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next.clone());
                    distance
                });
                if key.metric == Metric::Single {
                    break;
                }
            }
        }
    }
    known
}

#[test]
fn every_entry_has_the_code_of_its_distance() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(TableFolder::new(folder.path()), 1 << 30, true, Default::default());
    for grid in [
        "ab/c0",
        "abc/de0",
        "aab/c0b/ccd",
        "ab0/c00/000",
        "aa/bb/cc/c0",
        "aabb/a00b/0000",
        "a00000b/0000000",
    ] {
        for metric in [Metric::Single, Metric::Multi] {
            let key = ProjectionKey::serving(&colouring(grid), metric).0;
            let (table, distances) = (
                &store.open(&[key].into(), Default::default()).unwrap()[&key],
                plain_distances(key),
            );
            for (cells, distance) in &distances {
                let line = table.line(cells.iter().flatten().map(|&colour| table.digit(colour)));
                let blank = cells.iter().position(Option::is_none).unwrap();
                assert_eq!(
                    usize::from(table.code(line, blank)),
                    1 + distance % 3,
                    "{grid} {metric}"
                );
            }
            let info = crate::TableInfo::read(store.source.path().join(key.file_name())).unwrap();
            let mut histogram = vec![0; info.histogram().len()];
            distances.values().for_each(|&distance| histogram[distance] += 1);
            assert_eq!(info.histogram(), histogram);
        }
    }
}

#[test]
fn turned_colourings_share_a_table_whose_name_reads_back() {
    let keys = ["aab/cc0", "baa/0cc", "cc0/aab", "ac/ac/b0", "xxy/zz0"]
        .map(|grid| ProjectionKey::serving(&colouring(grid), Metric::Multi).0);
    assert_eq!(BTreeSet::from(keys).len(), 1);
    assert_eq!(keys[0].file_name(), "2x3-multi-0aa.bcc.prj");
    assert_eq!(ProjectionKey::from_file_name(&keys[0].file_name()), Some(keys[0]));
    for foreign in [
        "2x3-multi-aab.cc0.prj",
        "2x3-mtm-0aa.bcc.prj",
        "2x3-multi-aaa.bcc.prj",
        "2x3-multi-0a.prj",
    ] {
        assert_eq!(ProjectionKey::from_file_name(foreign), None, "{foreign}");
    }
}
