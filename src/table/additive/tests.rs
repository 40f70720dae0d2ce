use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::{
    Error, TableFault,
    puzzle::{Size, cells_of, set_of},
    table::*,
};

fn store(folder: &tempfile::TempDir) -> Store {
    Store::new(TableFolder::new(folder.path()), 1 << 30, true, Default::default())
}

fn key(size: &str, homes: &[usize], blank: usize) -> TableKey {
    TableKey::serving(size.parse().unwrap(), set_of(homes.iter().copied()), blank).0
}

/// The oracle: a search over the tiles' cells and the blank's, where other tiles move for free.
fn plain_bfs(key: TableKey) -> HashMap<(Vec<u8>, usize), u32> {
    let start: (Vec<u8>, usize) =
        (cells_of(key.homes).map(|c| c as u8).collect(), key.blank.into());
    let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(start, 0)]));
    while let Some(((cells, blank), distance)) = queue.pop_front() {
        if distances.contains_key(&(cells.clone(), blank)) {
            continue;
        }
        for (_, next) in key.size.neighbours(blank) {
            let mut after = cells.clone();
            match after.iter_mut().find(|cell| usize::from(**cell) == next) {
                Some(cell) => {
                    *cell = blank as u8;
                    queue.push_back(((after, next), distance + 1));
                }
                None => queue.push_front(((after, next), distance)),
            }
        }
        distances.insert((cells, blank), distance);
    }
    distances
}

#[test]
fn tables_equal_plain_bfs_entry_for_entry() {
    let folder = tempfile::tempdir().unwrap();
    let groups: [(&str, &[usize], usize); 14] = [
        ("2x2", &[1, 2, 3], 0),
        ("3x3", &[4], 0),
        ("3x3", &[1, 3], 0),
        ("3x3", &[1, 3], 8),
        ("3x3", &[1, 3, 4, 5, 7], 0),
        ("3x3", &[0, 1, 2, 3, 4, 5], 8),
        ("3x3", &[1, 2, 3, 4, 5, 6, 7], 0),
        ("3x3", &[0, 1, 2, 3, 5, 6, 7, 8], 4),
        ("2x4", &[1, 2, 3, 5, 6], 0),
        ("2x7", &[3, 4, 10], 0),
        ("3x4", &[1, 2, 5, 6, 11], 0),
        ("4x4", &[1, 4, 5, 15], 0),
        ("8x8", &[7, 63], 0),
        ("2x32", &[0, 63], 5),
    ];
    for (size, homes, blank) in groups {
        let key = key(size, homes, blank);
        let table = store(&folder)
            .open(&BTreeSet::from([key]), Deadlines::default())
            .unwrap()
            .remove(&key)
            .unwrap();
        let mut entries = HashMap::new();
        for (nth, ((cells, blank), distance)) in plain_bfs(key).into_iter().enumerate() {
            let entry = table.layout().entry(&cells, blank);
            assert_eq!(u32::from(table.bit(entry)), distance >> 1 & 1, "{key:?} {cells:?}");
            assert_eq!(*entries.entry(entry).or_insert(distance), distance, "{key:?} {cells:?}");
            if nth % 16 == 0 {
                assert_eq!(table.distance(&cells, blank).unwrap(), distance, "{key:?} {cells:?}");
            }
        }
        let mut histogram = vec![0; 1 + *entries.values().max().unwrap() as usize];
        entries.values().for_each(|&distance| histogram[distance as usize] += 1);
        let info = TableInfo::read(folder.path().join(key.file_name())).unwrap();
        assert_eq!(info.histogram(), histogram, "{key:?}");
    }
}

#[test]
fn loading_is_given_up_at_its_deadline_and_can_be_taken_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let (store, keys) = (store(&folder), [key("3x3", &[0, 1, 2], 8)].into());
    store.provide(&keys).unwrap();
    let late = store
        .open(&keys, Deadlines { load: Some(std::time::Instant::now()), ..Deadlines::default() });
    assert!(matches!(late, Err(crate::Error::Interrupted)));
    assert_eq!(store.open(&keys, Deadlines::default()).unwrap().len(), 1);
}

#[test]
fn mirrored_and_transposed_groups_share_a_table() {
    assert_eq!(key("5x5", &[1, 5, 6], 0), key("5x5", &[23, 19, 18], 24));
    assert_eq!(key("5x5", &[2, 3, 4], 0), key("5x5", &[10, 15, 20], 12));
    assert_eq!(key("2x3", &[1, 2], 0), key("3x2", &[2, 4], 0));
    assert_ne!(key("5x5", &[1, 5, 6], 0), key("5x5", &[1, 5, 6], 24));
}

#[test]
fn block_counts_are_the_published_ones() {
    // Clausecker and Reinefeld 2019 give 181,008,000 and 4,066,655,040 entries.
    let size = Size::new(5, 5).unwrap();
    assert_eq!(Layout::new(size, 6).blocks * 720, 181_008_000);
    assert_eq!(Layout::new(size, 7).blocks * 5040, 4_066_655_040);
}

#[test]
fn in_tight_memory_a_build_spills_to_disk_and_gives_the_same_file() {
    let key = key("3x4", &[1, 2, 4, 5, 6, 8, 9, 10], 0);
    let (keys, needs) = (BTreeSet::from([key]), key.footprint());
    let build = |memory: u64| {
        let folder = tempfile::tempdir().unwrap();
        Store::new(TableFolder::new(folder.path()), memory, true, Default::default())
            .provide(&keys)?;
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2, "the table and the lock");
        Ok(std::fs::read(folder.path().join(key.file_name())).unwrap())
    };
    assert!(needs.least_build_memory < needs.build_memory / 10 * 6);
    assert!(build(needs.least_build_memory).unwrap() == build(needs.build_memory).unwrap());
    assert!(matches!(build(needs.least_build_memory - 1), Err(Error::NoRoom { .. })));
}

/// Changes a file and gives it a checksum to match.
fn forge(path: &std::path::Path, change: impl Fn(&mut Vec<u8>)) {
    let mut image = std::fs::read(path).unwrap();
    change(&mut image);
    let checksum = xxhash_rust::xxh3::xxh3_64(&image[16..]);
    image[8..16].copy_from_slice(&checksum.to_le_bytes());
    std::fs::write(path, image).unwrap();
}

#[test]
fn a_newer_format_is_neither_used_nor_overwritten() {
    let (folder, key) = (tempfile::tempdir().unwrap(), key("3x3", &[1, 2, 3], 0));
    let (keys, path) = (BTreeSet::from([key]), folder.path().join(key.file_name()));
    store(&folder).provide(&keys).unwrap();
    forge(&path, |image| image[16] = 2);
    let newer = std::fs::read(&path).unwrap();
    let error = store(&folder).open(&keys, Deadlines::default()).err().unwrap();
    assert!(matches!(error, Error::Table { fault: TableFault::NewerFormat(2), .. }), "{error}");
    assert_eq!(std::fs::read(&path).unwrap(), newer);
}

#[test]
fn wrong_bits_under_a_right_checksum_fail_the_recount_and_the_walk() {
    let (folder, key) = (tempfile::tempdir().unwrap(), key("3x3", &[1, 2, 3], 0));
    let (keys, path) = (BTreeSet::from([key]), folder.path().join(key.file_name()));
    store(&folder).provide(&keys).unwrap();
    forge(&path, |image| image[file::DATA_FROM..].fill(0));
    assert!(TableInfo::read(&path).is_err());
    assert!(
        store(&folder).open(&keys, Deadlines::default()).unwrap()[&key]
            .distance(&[8, 7, 6], 0)
            .is_err()
    );
}

#[test]
fn every_flipped_bit_and_every_cut_is_noticed() {
    let (folder, key) = (tempfile::tempdir().unwrap(), key("2x3", &[1, 2], 0));
    let path = folder.path().join(key.file_name());
    store(&folder).provide(&BTreeSet::from([key])).unwrap();
    let image = std::fs::read(&path).unwrap();
    let is_damaged = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        matches!(TableInfo::read(&path), Err(Error::Table { fault: TableFault::Damaged(_), .. }))
    };
    for at in (0..64).chain(file::DATA_FROM - 2..image.len()) {
        let mut flipped = image.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(is_damaged(&flipped), "byte {at}");
        assert!(is_damaged(&image[..at]), "cut at {at}");
    }
    assert!(!is_damaged(&image));
}
