//! Checkpoints, and jobs in shares.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::command::Sandbox;

/// Under Manhattan distance, such boards take from thousands of nodes to tens of millions.
fn sandbox_with(boards: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let generated = sandbox.run(&format!("generate --size 4x4 --seed 2 --count {boards}"), "");
    fs::write(sandbox.path("boards"), generated.out).unwrap();
    sandbox
}

fn optimal_lengths(results: &[Value]) -> Vec<u64> {
    assert!(results.iter().all(|result| result["status"] == "optimal"), "{results:?}");
    results.iter().map(|result| result["length"].as_u64().unwrap()).collect()
}

/// By another heuristic, in one process.
fn true_lengths(sandbox: &Sandbox) -> Vec<u64> {
    optimal_lengths(&sandbox.run("solve boards --heuristic 5-5-5 --format json", "").json())
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.is_dir() {
            true => files.extend(contents(&path)),
            false => files.extend([(path.clone(), fs::read(path).unwrap())]),
        }
    }
    files
}

pub fn copy_fixture(name: &str, sandbox: &Sandbox) {
    let fixtures = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"));
    for (path, bytes) in contents(&fixtures.join(name)) {
        let copy = sandbox.0.path().join(path.strip_prefix(fixtures).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, bytes).unwrap();
    }
}

/// More nodes than any test expands.
pub const MARK: u64 = 1 << 40;

/// Edits the text after a saved file's checksum, and mends the checksum. Says whether it changed.
pub fn edit_sealed(path: &Path, edit: impl Fn(&str) -> Option<String>) -> bool {
    let line = fs::read_to_string(path).unwrap_or_default();
    let Some(text) = line.trim_end().splitn(3, ' ').nth(2).and_then(edit) else { return false };
    let checksum = xxhash_rust::xxh3::xxh3_64(text.as_bytes());
    fs::write(path, format!("tilebase {checksum:016x} {text}\n")).unwrap();
    true
}

const FINISHED_UNIT: &str = "\"is_done\":true,\"expanded\":";

/// Adds [`MARK`] to the nodes of a finished unit, if the file has one. A search that ignored the
/// ledger would count the same nodes as one that used it, but would lose the mark.
pub fn mark_a_finished_unit(path: &Path) -> bool {
    edit_sealed(path, |text| {
        let (before, after) = text.split_once(FINISHED_UNIT)?;
        let (nodes, rest) = after.split_once(',')?;
        Some(format!("{before}{FINISHED_UNIT}{},{rest}", nodes.parse::<u64>().ok()? + MARK))
    })
}

/// Does the shares that are needed, and returns the nodes of each.
fn work(sandbox: &Sandbox, job: &str) -> Vec<u64> {
    let nodes = |share: &str| {
        let done = sandbox.run(&format!("work {job} --share {share} --format json"), "");
        assert_eq!(done.code, 0, "{}", done.err);
        done.json()[0]["expanded"].as_u64().unwrap()
    };
    sandbox.run(&format!("work {job} --list"), "").out.lines().map(nodes).collect()
}

/// The results, and the rounds it took.
fn finish(sandbox: &Sandbox, job: &str) -> (Vec<Value>, usize) {
    for round in 1..10 {
        work(sandbox, job);
        let merged = sandbox.run(&format!("merge {job} --format json"), "");
        if merged.code == 0 {
            return (merged.json(), round);
        }
        assert_eq!((merged.code, &*merged.out), (4, ""), "{}", merged.err);
    }
    panic!("too many rounds")
}

#[test]
fn twenty_kills_change_no_length() {
    let (sandbox, mut rng) = (sandbox_with(8), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    // A ledger is first saved after a second, which this board's last iterations outlast.
    let boards = fs::read_to_string(sandbox.path("boards")).unwrap();
    fs::write(sandbox.path("boards"), boards + "10 12 15 8 11 5 6 1 7 13 4 2 3 14 9 0\n").unwrap();
    let solve = "solve boards --heuristic manhattan --checkpoint saved --format json";
    let (current, mut marks) = (sandbox.path("saved/tilebase.current"), 0);
    let has_ledger = || fs::read_to_string(&current).is_ok_and(|text| text.contains(FINISHED_UNIT));
    for kill in 0..20 {
        let threads = if kill == 0 { 1 } else { rng.random_range(1..4) };
        let mut command = sandbox.command(&format!("{solve} --threads {threads}"));
        let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // The first kill is sure to fall in the middle of an iteration.
        while kill == 0 && !has_ledger() && run.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        let moment = if kill == 0 { 0.0 } else { rng.random_range(0.0..1.2f64).powi(3) };
        std::thread::sleep(Duration::from_secs_f64(moment));
        run.kill().unwrap();
        // On Windows, a killed process has the exit code 1.
        assert!(run.wait().unwrap().code().is_none_or(|code| code <= cfg!(windows).into()));
        // That file outlasts its board, and is then ignored.
        let finished = fs::read_to_string(sandbox.path("saved/tilebase.finished")).unwrap();
        let index = format!("\"index\":{},", finished.lines().count());
        let is_in_hand = fs::read_to_string(&current).is_ok_and(|text| text.contains(&index));
        marks += u64::from(is_in_hand && mark_a_finished_unit(&current));
    }
    let last = sandbox.run(solve, "");
    let kept = last.json().into_iter().map(|result| result["expanded"].as_u64().unwrap() / MARK);
    assert!(marks > 0, "no kill fell in an iteration");
    assert_eq!(kept.sum::<u64>(), marks, "finished units were searched again");
    assert_eq!(optimal_lengths(&last.json()), true_lengths(&sandbox));
    assert_eq!(sandbox.run(solve, "").out, last.out, "finished boards are not solved again");
}

#[test]
fn a_checkpoint_of_other_work_is_refused_and_left_alone() {
    let (sandbox, boards) = (Sandbox::new(), "123456708\n213456780\n867254301\n");
    assert_eq!(sandbox.run("solve --checkpoint saved", boards).code, 0);
    let before = contents(&sandbox.path("saved"));
    for (options, input, cause) in [
        ("", "123456708\n213456780\n", "other boards"),
        ("", "123456708\n213456780\n867254310\n", "other boards"),
        (" --goal snail", boards, "with another --goal"),
        (" --metric multi", boards, "with another --metric"),
        (" --heuristic hamming", boards, "with --heuristic auto"),
        (" --time-limit 5", boards, "without --time-limit"),
    ] {
        let ran = sandbox.run(&format!("solve --checkpoint saved{options}"), input);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
        assert!(contents(&sandbox.path("saved")) == before);
    }
}

#[test]
fn a_torn_journal_is_mended_and_a_damaged_one_is_reported() {
    let (sandbox, boards) = (Sandbox::new(), "123456708\n213456780\n867254301\n");
    let solve = || sandbox.run("solve --checkpoint saved --format contest --threads 1", boards);
    let (whole, path) = (solve().out, sandbox.path("saved/tilebase.finished"));
    let journal = fs::read_to_string(&path).unwrap();
    for length in (0..journal.len()).step_by(37) {
        fs::write(&path, &journal[..length]).unwrap();
        assert_eq!([solve().out, solve().out], [whole.clone(), whole.clone()], "cut at {length}");
    }
    let lines: Vec<_> = journal.split_inclusive('\n').collect();
    for damaged in
        [journal.replace("\"lower_bound\":1,", "\"lower_bound\":0,"), lines[1..].concat()]
    {
        fs::write(&path, &damaged).unwrap();
        assert_eq!((solve().code, fs::read_to_string(&path).unwrap()), (3, damaged));
    }
}

#[test]
fn a_batch_is_proved_in_rounds() {
    let sandbox = sandbox_with(5);
    assert_eq!(sandbox.run("split job boards --heuristic manhattan --shares 6", "").code, 0);
    let before = contents(&sandbox.path("job"));
    for (options, code) in
        [("manhattan --shares 6", 0), ("manhattan --shares 7", 2), ("hamming", 2)]
    {
        assert_eq!(sandbox.run(&format!("split job boards --heuristic {options}"), "").code, code);
        assert!(contents(&sandbox.path("job")) == before);
    }
    assert_eq!(sandbox.run("work job --share 7", "").code, 2);
    let (results, rounds) = finish(&sandbox, "job");
    assert_eq!(optimal_lengths(&results), true_lengths(&sandbox));
    assert!(rounds > 1, "these boards no longer test a second round");
}

/// 31 moves, the most on 3x3 (Reinefeld 1993, "Complete solution of the eight-puzzle").
const HARDEST_3X3: &str = "867254301";

#[test]
fn shares_add_up_and_no_bad_file_yields_optimal() {
    let sandbox = sandbox_with(1);
    let split = |job: &str, shares: usize| {
        sandbox.run(&format!("split {job} boards --heuristic manhattan --shares {shares}"), "");
        work(&sandbox, job)
    };
    let (alone, shared) = (split("alone", 1), split("job", 5));
    assert_eq!((shared.len(), shared.iter().sum::<u64>()), (5, alone[0]));

    let file = |job: &str, share| sandbox.path(&format!("{job}/round-1/share-{share}.done"));
    let sound = fs::read(file("job", 1)).unwrap();
    let changed = String::from_utf8_lossy(&sound).replacen("\"expanded\":", "\"expanded\":1", 1);
    for bad in [
        None,
        Some(sound[..sound.len() / 2].to_vec()),
        Some(Vec::new()),
        Some(changed.into_bytes()),
        Some(fs::read(file("job", 2)).unwrap()),
        Some(fs::read(file("alone", 1)).unwrap()),
        Some(fs::read(sandbox.path("job/tilebase.job")).unwrap()),
    ] {
        bad.map_or_else(|| fs::remove_file(file("job", 1)), |bad| fs::write(file("job", 1), bad))
            .unwrap();
        let merged = sandbox.run("merge job", "");
        assert!(merged.code == 3 && merged.out.is_empty(), "{}", merged.out);
        assert!(merged.err.contains("missing or damaged: 1;"), "{}", merged.err);
    }
    assert_eq!(work(&sandbox, "job"), [shared[0]]);
    let again = sandbox.command("work job --format json").env("SLURM_ARRAY_TASK_ID", "3").output();
    let again: Value = serde_json::from_slice(&again.unwrap().stdout).unwrap();
    assert_eq!(again["expanded"], shared[2]);
    let [job, alone] = ["job", "alone"].map(|job| finish(&sandbox, job).0);
    assert_eq!(optimal_lengths(&job), true_lengths(&sandbox));
    assert_eq!(job[0]["expanded"], alone[0]["expanded"]);
}

#[test]
fn easy_and_unsolvable_boards_need_no_shares() {
    let sandbox = Sandbox::new();
    sandbox.run("split job", &format!("id,board\n=a,{HARDEST_3X3}\nb,213456780\n"));
    assert_eq!(sandbox.run("work job --list", "").out, "");
    let results = sandbox.run("merge job --format json", "").json();
    assert_eq!((optimal_lengths(&results[..1]), &results[0]["id"]), (vec![31], &"=a".into()));
    assert_eq!(results[1]["status"], "unsolvable");
    assert_eq!(sandbox.run("merge elsewhere", "").code, 3);
    assert!(!sandbox.path("elsewhere").exists());
}

#[test]
fn a_checkpoint_and_a_job_of_each_version_carry_on() {
    let sandbox = sandbox_with(1);
    let lengths = true_lengths(&sandbox);
    for [checkpoint, job] in [["checkpoint-v1", "job-v1"], ["checkpoint-v2", "job-v2"]] {
        copy_fixture(checkpoint, &sandbox);
        let solve = format!("solve {HARDEST_3X3} boards --heuristic manhattan --format json");
        let results = sandbox.run(&format!("{solve} --checkpoint {checkpoint}"), "").json();
        assert_eq!(optimal_lengths(&results), [31, lengths[0]]);

        copy_fixture(job, &sandbox);
        assert!(
            !sandbox.run(&format!("work {job} --list"), "").out.lines().any(|share| share == "1")
        );
        assert_eq!(optimal_lengths(&finish(&sandbox, job).0), lengths);
    }
}

/// Commit 083914a, which searches one way, proves this board at 82 moves.
const TWO_WAY_BOARD: &str = "18,16,10,11,15/9,13,6,1,3/8,2,19,7,12/14,4,17,5,0";

fn holds_a_two_way_proof(file: &Path) -> bool {
    fs::read_to_string(file).is_ok_and(|text| text.contains("\"two-way\""))
}

#[test]
fn a_two_way_proof_is_shared_out_and_resumed() {
    let sandbox = Sandbox::new();
    sandbox.run("split job --shares 3 --memory 40MB", TWO_WAY_BOARD);
    assert!(holds_a_two_way_proof(&sandbox.path("job/tilebase.job")));
    assert_eq!(optimal_lengths(&finish(&sandbox, "job").0), [82]);

    let solve = format!("solve {TWO_WAY_BOARD} --memory 40MB --checkpoint saved --format json");
    let mut command = sandbox.command(&format!("{solve} --threads 1"));
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !holds_a_two_way_proof(&sandbox.path("saved/tilebase.current")) {
        assert!(run.try_wait().unwrap().is_none(), "no two-way proof was saved");
        std::thread::sleep(Duration::from_millis(5));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(optimal_lengths(&sandbox.run(&solve, "").json()), [82]);
}

/// The share was stopped part of the way.
#[test]
fn a_saved_search_of_version_2_keeps_its_finished_units() {
    let sandbox = Sandbox::new();
    copy_fixture("job-v1-two-way", &sandbox);
    assert!(holds_a_two_way_proof(&sandbox.path("job-v1-two-way/tilebase.job")));
    assert!(mark_a_finished_unit(&sandbox.path("job-v1-two-way/round-1/share-1.partial")));
    assert!(work(&sandbox, "job-v1-two-way")[0] > MARK);
}
