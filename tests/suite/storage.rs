//! Tables that the caller keeps, as the web page does.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Mutex},
};

use tilebase::{Error, Goal, Options, Puzzle, Solver, TableStorage};

use crate::solver;

#[derive(Clone, Default)]
struct Kept(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl TableStorage for Kept {
    fn length(&self, name: &str) -> Option<usize> {
        self.0.lock().unwrap().get(name).map(Vec::len)
    }

    fn read(&self, name: &str, bytes: &mut [u8]) -> io::Result<()> {
        bytes.copy_from_slice(&self.0.lock().unwrap()[name]);
        Ok(())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.lock().unwrap().remove(name);
        Ok(())
    }
}

#[test]
fn a_storage_holds_what_a_folder_would_and_damage_is_mended() {
    // Rosetta Code's board, which takes 52 moves.
    let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse().unwrap();
    let (puzzle, kept) = (Puzzle::new(board, Goal::Last).unwrap(), Kept::default());
    let options = || Options::new().heuristic("5-5-5".parse().unwrap());
    let length = |options: Options| {
        let solution = Solver::new(options.table_storage(kept.clone()))?.solve(&puzzle)?;
        Ok::<_, Error>(solution.moves.unwrap().len())
    };
    assert!(length(options().build_tables(false)).is_err());
    assert_eq!(length(options()).unwrap(), 52);
    assert_eq!(length(options().build_tables(false)).unwrap(), 52);

    let (folder, sound) = (tempfile::tempdir().unwrap(), kept.0.lock().unwrap().clone());
    solver(&folder, options()).solve(&puzzle).unwrap();
    assert!(!sound.is_empty());
    for (name, bytes) in &sound {
        assert!(std::fs::read(folder.path().join(name)).unwrap() == *bytes, "{name}");
    }

    *kept.0.lock().unwrap().values_mut().next().unwrap().last_mut().unwrap() ^= 1;
    assert!(matches!(length(options().build_tables(false)), Err(Error::Table { .. })));
    assert_eq!(length(options()).unwrap(), 52);
    assert!(*kept.0.lock().unwrap() == sound);
}
