//! A comparison as the command and Python give it. The fields are the keys of `compare --format json`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Comparison, Measured, Ratio};

/// One heuristic on all boards.
#[derive(Clone, Debug, Serialize)]
pub struct SummaryRecord<'a> {
    heuristic: &'a str,
    boards: usize,
    mean_h: f64,
    table_bytes: u64,
    build_seconds: f64,
    build_estimated: bool,
    #[serde(serialize_with = "nodes")]
    expanded: f64,
    seconds: f64,
    estimated: bool,
    estimated_boards: usize,
    ratio: Option<f64>,
    ratio_low: Option<f64>,
    ratio_high: Option<f64>,
    typical_ratio: Option<f64>,
    typical_low: Option<f64>,
    typical_high: Option<f64>,
    h_values: Vec<u32>,
    h_boards: Vec<usize>,
    partitions: &'a [String],
    #[serde(flatten)]
    solves: Option<Solves>,
}

#[derive(Clone, Debug, Serialize)]
struct Solves {
    generated: u64,
    mean_length: Option<f64>,
    unfinished_boards: usize,
}

/// One heuristic on one board.
#[derive(Clone, Debug, Serialize)]
pub struct TrialRecord<'a> {
    length: u32,
    optimal: bool,
    bound: u32,
    heuristic: &'a str,
    h: u32,
    #[serde(serialize_with = "nodes")]
    expanded: f64,
    seconds: f64,
    estimated: bool,
    #[serde(flatten)]
    solve: Option<Solve>,
}

#[derive(Clone, Debug, Serialize)]
struct Solve {
    generated: u64,
    found_length: Option<u32>,
}

/// A whole number where it can be one.
fn nodes<S: Serializer>(&count: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if count < u64::MAX as f64 {
        serializer.serialize_u64(count as u64)
    } else {
        serializer.serialize_f64(count)
    }
}

impl Measured {
    /// The number of boards at each value of the heuristic.
    pub fn distribution(&self) -> BTreeMap<u32, usize> {
        let mut boards = BTreeMap::new();
        self.trials.iter().for_each(|trial| *boards.entry(trial.h).or_default() += 1);
        boards
    }

    /// Its totals, to be serialised.
    pub fn record(&self) -> SummaryRecord<'_> {
        let parts = |ratio: Option<Ratio>| {
            let (low, high) = ratio.and_then(|own| own.interval).unzip();
            (ratio.map(|own| own.value), low, high)
        };
        let ((ratio, ratio_low, ratio_high), (typical_ratio, typical_low, typical_high)) =
            (parts(self.ratio), parts(self.typical_ratio));
        let (h_values, h_boards) = self.distribution().into_iter().unzip();
        let solves = |generated| Solves {
            generated,
            mean_length: self.mean_length(),
            unfinished_boards: self.unfinished(),
        };
        SummaryRecord {
            heuristic: &self.name,
            boards: self.trials.len(),
            mean_h: self.mean_h(),
            table_bytes: self.table_bytes,
            build_seconds: self.build_seconds,
            build_estimated: self.is_build_estimated,
            expanded: self.expanded(),
            seconds: self.seconds(),
            estimated: self.estimated() > 0,
            estimated_boards: self.estimated(),
            ratio,
            ratio_low,
            ratio_high,
            typical_ratio,
            typical_low,
            typical_high,
            h_values,
            h_boards,
            partitions: &self.partitions,
            solves: self.generated().map(solves),
        }
    }
}

impl Comparison {
    /// Each heuristic on the board with this index, to be serialised.
    pub fn records(&self, board: usize) -> impl Iterator<Item = TrialRecord<'_>> {
        let reference = self.boards[board];
        self.heuristics.iter().map(move |Measured { name, trials, .. }| {
            let trial = &trials[board];
            TrialRecord {
                length: reference.length,
                optimal: reference.is_optimal,
                bound: reference.bound,
                heuristic: name,
                h: trial.h,
                expanded: trial.expanded,
                seconds: trial.seconds,
                estimated: trial.is_estimated,
                solve: trial
                    .generated
                    .map(|generated| Solve { generated, found_length: trial.length }),
            }
        })
    }
}
