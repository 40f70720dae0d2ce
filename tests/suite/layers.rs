//! Each folder of the source imports only from those below it, as docs/architecture.md lists them.

use std::{collections::HashMap, fs, path::Path};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that follows `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let Some(list) = rest.strip_prefix('{') else {
            names.extend(words(rest).next());
            continue;
        };
        let (mut depth, mut start) = (0, 0);
        for (at, mark) in list.char_indices() {
            depth += i32::from(mark == '{') - i32::from(mark == '}');
            if depth < 0 || depth == 0 && mark == ',' {
                names.extend(words(&list[start..at]).next());
                start = at;
            }
            if depth < 0 {
                break;
            }
        }
    }
    names
}

/// Without comments and tests.
fn code_in(path: &Path) -> String {
    if path.file_stem().unwrap() == "tests" {
        return String::new();
    } else if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let lines = text.split("mod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn imports_run_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let table = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let folders: Vec<_> =
        table.split("\n| `src/").skip(1).filter_map(|row| words(row).next()).collect();
    let mut owners: HashMap<_, _> = folders.iter().map(|&folder| (folder, folder)).collect();
    let lib = fs::read_to_string(root.join("src/lib.rs")).unwrap();
    for exported in lib.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        owners.extend(words(exported).map(|name| (name, words(exported).next().unwrap())));
    }
    for path in fs::read_dir(root.join("src")).unwrap().map(|entry| entry.unwrap().path()) {
        let folder = path.file_name().unwrap().to_str().unwrap();
        let level = folders.iter().position(|&own| own == folder);
        assert_eq!(path.is_dir(), level.is_some(), "the table of folders is wrong about {folder}");
        for name in level.iter().flat_map(|_| {
            imports(&code_in(&path)).into_iter().map(String::from).collect::<Vec<_>>()
        }) {
            let is_below =
                owners.get(&*name).is_some_and(|owner| folders[level.unwrap()..].contains(owner));
            assert!(is_below, "{folder} imports {name}");
        }
    }
}
