//! Runs the shell commands of `docs/recipes.md`. The Python tests run the rest of it.

use crate::command::{Ran, Sandbox};

/// A line that starts with `$` is a command, and the lines below it are what it prints.
#[test]
fn every_command_prints_what_the_recipe_shows() {
    let (sandbox, page) = (Sandbox::new(), include_str!("../../docs/recipes.md"));
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert_eq!(commands.len(), page.matches("\n$ ").count());
    assert!(commands.len() >= 6);
    for command in commands {
        let (command, shown) = command.split_once('\n').unwrap_or((command, ""));
        let script = format!("tilebase() {{ \"$0\" \"$@\"; }}; {command}");
        let ran = Ran::from(sandbox.shell(&script).output().unwrap());
        assert_eq!(ran.code, 0, "{command}: {}", ran.err);
        assert_eq!(ran.out.lines().count(), shown.lines().count(), "{command}:\n{}", ran.out);
        for (line, shown) in ran.out.lines().zip(shown.lines()) {
            // Times differ from run to run, and are shown as `…`.
            let (start, is_cut) = shown.split_once('…').map_or((shown, false), |(s, _)| (s, true));
            assert!(line == shown || is_cut && line.starts_with(start), "{command}:\n{}", ran.out);
        }
    }
}
