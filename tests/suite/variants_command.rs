//! `--metric`, `--only` and `census` from the command line, and the files that they store.

use std::{fs, path::Path};

use serde_json::json;
use tilebase::{Algorithm, Cancel, Event, Goal, Metric, Options, Puzzle, Request};

use crate::{
    command::{ROSETTA, Sandbox},
    saved::{MARK, copy_fixture, mark_a_finished_unit},
};

/// Its one shortest solution is DDRR.
const CORNER: &str = "023156478";

#[test]
fn lengths_count_slides_and_moves_stay_one_letter_a_step() {
    let solve = |options: &str| Sandbox::new().run(&format!("solve {CORNER} {options}"), "");
    let result = &solve("--metric mtm --steps --format json").json()[0];
    let keys = ["metric", "length", "lower_bound", "moves"].map(|key| &result[key]);
    assert_eq!(json!(keys), json!(["multi", 2, 2, "DDRR"]));
    assert_eq!(result["steps"].as_array().unwrap().len(), 3);
    assert_eq!(solve("--metric multi --format contest").out, "#1 2 D D R R\n");
    let result = &solve("--only row --format json").json()[0];
    assert_eq!(json!([result["only"], result["moves"]]), json!([[1, 2, 3], "D"]));
    assert!(result.get("metric").is_none());
    let [plain, multi] =
        ["", " --metric multi"].map(|more| solve(&format!("--format csv{more}")).out);
    assert_eq!(multi.lines().next().unwrap(), plain.lines().next().unwrap().to_owned() + ",metric");
}

#[test]
fn check_counts_in_the_metric_and_reads_what_solve_writes() {
    let check = |answer: &str, options: &str| {
        Sandbox::new().run(&format!("check {CORNER} - --optimal --format json {options}"), answer)
    };
    let result = &check("DUDDRR", "--metric multi").json()[0];
    assert_eq!(json!([result["length"], result["wasted"]]), json!([4, 2]));
    assert_eq!([check("D", "--only 1").code, check("D", "--metric multi").code], [0, 1]);
    for rules in ["--metric multi", "--only fringe", "--metric multi --only column"] {
        for format in ["text", "json", "csv", "contest"] {
            let solved =
                Sandbox::new().run(&format!("solve {CORNER} {rules} --format {format}"), "");
            let checked = check(&solved.out, rules);
            assert_eq!(checked.json()[0]["wasted"], 0, "{}{}", solved.out, checked.err);
        }
    }
}

#[test]
fn a_walk_of_slides_is_at_most_that_far() {
    let sandbox = Sandbox::new();
    let boards =
        sandbox.run("generate --size 4x4 --walk 6 --metric multi --seed 1 --count 20", "").out;
    let longest = |metric: &str| {
        let results =
            sandbox.run(&format!("solve --metric {metric} --format json"), &boards).json();
        results.iter().map(|result| result["length"].as_u64().unwrap()).max().unwrap()
    };
    assert!(longest("multi") == 6 && longest("single") > 6);
}

#[test]
fn what_cannot_be_honoured_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        (
            "solve - --metric multi --heuristic linear-conflict",
            "cannot be used with --metric multi",
        ),
        ("solve - --metric multi --heuristic 5-5-5", "cannot be used with --metric multi"),
        ("solve - --only row --heuristic hamming", "cannot be used with --only"),
        ("solve - --metric multi --algorithm bfs", "cannot be used with --metric multi"),
        ("solve - --metric quarter", "single"),
        ("solve - --only 16", "no tile 16"),
        ("solve - --only 0", "no tile 0"),
        ("solve - --only 1,2,2", "twice"),
        ("solve - --only rows", "fringe"),
        ("estimate - --metric multi", "--metric"),
        ("split job - --metric multi", "--metric"),
        ("compare - --heuristic 4x4-multi", "colourings"),
        ("build --size 5x5 --preset library --metric multi", "cannot be used with --metric multi"),
        ("census --size 4x4", "needs 5.2 TB"),
        ("census --size 64x64", "needs"),
        ("census --size 3x4 --memory 50MB", "needs 119.8 MB"),
    ] {
        let ran = sandbox.run(arguments, ROSETTA);
        assert!(ran.code == 2 && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
}

/// OEIS A089473 and A151944.
#[test]
fn a_census_prints_the_published_counts() {
    let census = &Sandbox::new().run("census --size 3x3 --format json", "").json()[0];
    assert_eq!(
        census["counts"].as_array().unwrap()[24..],
        [24047, 15578, 14560, 6274, 3910, 760, 221, 2]
    );
    let mut deepest: Vec<_> =
        census["deepest"].as_array().unwrap().iter().flat_map(|b| b.as_str()).collect();
    deepest.sort_unstable();
    assert_eq!(deepest, ["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"]);
    let csv = Sandbox::new().run("census --size 2x2 --format csv", "").out;
    assert!(csv.starts_with("distance,boards\n0,1\n1,2\n") && csv.ends_with("\n6,1\n"), "{csv}");
}

#[test]
fn projection_tables_are_kept_like_the_others() {
    let sandbox = Sandbox::new();
    let built = sandbox.run("build --size 3x3 --metric multi", "").out;
    let (file, name) = (built.trim(), sandbox.files(".prj").remove(0));
    let info = &sandbox.run(&format!("tables info {name} --format json"), "").json()[0];
    assert_eq!(json!([info["metric"], info["entries"]]), json!(["multi", 181_440]));
    assert!(sandbox.run("tables list --size 3x3", "").out.contains(&name));
    assert_eq!(sandbox.run("tables pack all.zst", "").code, 0);

    let sound = fs::read(file).unwrap();
    for mend in ["tables unpack all.zst", "build --size 3x3 --metric multi"] {
        let mut damaged = sound.clone();
        damaged[5000] ^= 1;
        fs::write(file, damaged).unwrap();
        assert_eq!(sandbox.run("tables verify", "").code, 3);
        assert_eq!(sandbox.run(mend, "").code, 0);
        assert!(fs::read(file).unwrap() == sound && sandbox.run("tables verify", "").code == 0);
    }
    assert_eq!(sandbox.run("tables remove --yes", "").code, 0);
    assert!(sandbox.files(".prj").is_empty());
}

#[test]
fn a_version_1_projection_table_and_a_version_2_archive_open() {
    let (sandbox, fixtures) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    fs::copy(fixtures.join("archive-v2.zst"), sandbox.path("old.zst")).unwrap();
    assert_eq!(sandbox.run("tables unpack old.zst", "").code, 0);
    let name = sandbox.files(".prj").remove(0);
    let fresh = Sandbox::new();
    let built = fs::read(fresh.run("build --size 2x3 --metric multi", "").out.trim()).unwrap();
    for old in [sandbox.path("tables").join(&name), fixtures.join(&name)] {
        assert!(fs::read(old).unwrap() == built);
    }
}

const SLOW: &str = "solve 11,6,5,15/3,10,12,8/4,2,0,9/1,13,14,7 --heuristic weak.toml \
    --algorithm ida --threads 1 --format json";
const WEAK: &str = "size = '4x4'\n[[colouring]]\ngrid = 'AABB/AABB/CCCC/CCC_'\n";

#[test]
fn a_stopped_search_resumes_in_its_own_metric_only() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("weak.toml"), WEAK).unwrap();
    let solve = |rules: &str| format!("{SLOW} --checkpoint saved {rules}");
    let (cancel, mut request) = (Cancel::new(), Request::new().metric(Metric::Multi));
    request.set("heuristic", sandbox.path("weak.toml").to_str().unwrap()).unwrap();
    let request = request.algorithm(Algorithm::Ida).checkpoint(sandbox.path("saved"));
    let options = Options::new().threads(1).cancel(cancel.clone()).on_event(move |event| {
        matches!(event, Event::Searching { bound: Some(_), .. }).then(|| cancel.cancel());
    });
    let puzzle = Puzzle::new(SLOW.split(' ').nth(1).unwrap().parse().unwrap(), Goal::Last).unwrap();
    crate::solver(&sandbox.0, options).call(&request).unwrap().solve(&puzzle).unwrap();
    assert!(
        fs::read_to_string(sandbox.path("saved/tilebase.current"))
            .unwrap()
            .contains("\"colourings\"")
    );
    for (other, option) in
        [("--metric single", "--metric"), ("--metric multi --only row", "--only")]
    {
        let ran = sandbox.run(&solve(other), "");
        assert!(ran.code == 2 && ran.err.contains(&format!("another {option}")), "{}", ran.err);
    }
    let result = &sandbox.run(&solve("--metric multi"), "").json()[0];
    // As slidy 0.7.0 proves it.
    assert_eq!(json!([result["status"], result["length"]]), json!(["optimal", 30]));
}

/// It was stopped part of the way.
#[test]
fn a_saved_search_of_slides_keeps_its_finished_units() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("weak.toml"), WEAK).unwrap();
    copy_fixture("checkpoint-v1-multi", &sandbox);
    assert!(mark_a_finished_unit(&sandbox.path("checkpoint-v1-multi/tilebase.current")));
    let ran = sandbox.run(&format!("{SLOW} --metric multi --checkpoint checkpoint-v1-multi"), "");
    assert!(ran.json()[0]["length"] == 30 && ran.json()[0]["expanded"].as_u64().unwrap() > MARK);
}
