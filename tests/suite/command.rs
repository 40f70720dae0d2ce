//! Runs the command with a table folder of its own.

use std::path::PathBuf;

use serde_json::Value;

pub struct Sandbox(pub tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (out, err) = (text(output.stdout), text(output.stderr));
        Self { code: output.status.code().expect(&err), out, err }
    }
}

impl Ran {
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilebase"));
        command
            .args(arguments.split(' '))
            .env("TILEBASE_TABLES", self.path("tables"))
            .current_dir(&self.0);
        command
    }

    /// A shell script, in which `$0` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> std::process::Command {
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", script, env!("CARGO_BIN_EXE_tilebase")])
            .env("TILEBASE_TABLES", self.path("tables"))
            .current_dir(&self.0);
        shell
    }

    pub fn run(&self, arguments: &str, input: &str) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).output().unwrap().into()
    }

    /// The names in the table folder that end so.
    pub fn files(&self, ending: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path("tables")).into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name.ends_with(ending)).collect();
        names.sort();
        names
    }
}

/// Board 40 of Korf and Felner 2002, "Disjoint pattern database heuristics": 82 moves from `first`.
pub const KORF_40: &str = "2,17,4,13,7,12,10,3,0,16,21,24,8,5,18,20,15,19,14,9,22,11,6,1,23";

/// From Rosetta Code's "15 puzzle solver": 52 moves.
pub const ROSETTA: &str = "15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2";
