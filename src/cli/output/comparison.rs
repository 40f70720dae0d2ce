//! A comparison as tables of text, or as records.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use tilebase::{Comparison, Entry, Measured, Ratio, Trial};

use super::{
    grids, human,
    row::{Report, Row},
};
use crate::cli::args::ReportFormat;

/// The number of boards at each value of the heuristic.
pub fn distribution(measured: &Measured) -> BTreeMap<u32, usize> {
    let mut boards = BTreeMap::new();
    measured.trials.iter().for_each(|trial| *boards.entry(trial.h).or_default() += 1);
    boards
}

fn estimated(measured: &Measured) -> usize {
    measured.trials.iter().filter(|trial| trial.is_estimated).count()
}

fn seconds(measured: &Measured) -> f64 {
    measured.trials.iter().map(|trial| trial.seconds).sum()
}

fn interval(ratio: Option<Ratio>) -> Option<(f64, f64)> {
    ratio?.interval
}

/// A whole number where it can be one, and null for infinity.
fn nodes(count: f64) -> serde_json::Value {
    if count < u64::MAX as f64 { (count as u64).into() } else { count.into() }
}

pub fn write_summary(comparison: &Comparison, format: ReportFormat) -> io::Result<()> {
    if format == ReportFormat::Text {
        return write!(anstream::stdout(), "{}", summary(comparison));
    }
    let mut report = Report::new(format);
    for measured in &comparison.heuristics {
        let boards = distribution(measured);
        let record = Row::default()
            .with("heuristic", &*measured.name)
            .with("boards", measured.trials.len())
            .with("mean_h", measured.mean_h())
            .with("table_bytes", measured.table_bytes)
            .with("build_seconds", measured.build_seconds)
            .with("build_estimated", measured.is_build_estimated)
            .with("expanded", nodes(measured.expanded()))
            .with("seconds", seconds(measured))
            .with("estimated", estimated(measured) > 0)
            .with("estimated_boards", estimated(measured))
            .with("ratio", measured.ratio.map(|ratio| ratio.value))
            .with("ratio_low", interval(measured.ratio).map(|(low, _)| low))
            .with("ratio_high", interval(measured.ratio).map(|(_, high)| high))
            .with("typical_ratio", measured.typical_ratio.map(|ratio| ratio.value))
            .with("typical_low", interval(measured.typical_ratio).map(|(low, _)| low))
            .with("typical_high", interval(measured.typical_ratio).map(|(_, high)| high))
            .with("h_values", Vec::from_iter(boards.keys().copied()))
            .with("h_boards", Vec::from_iter(boards.values().copied()))
            .with("partitions", measured.partitions.clone());
        report.write(&record, "")?;
    }
    Ok(())
}

/// `entries` are the boards, each with its place in the input.
pub fn write_boards(
    comparison: &Comparison,
    entries: &[(usize, Entry)],
    format: ReportFormat,
) -> io::Result<()> {
    let mut report = Report::new(format);
    let mut rows =
        vec![["board", "length", "heuristic", "h", "expanded", "time"].map(String::from)];
    for (nth, ((index, entry), board)) in entries.iter().zip(&comparison.boards).enumerate() {
        for Measured { name, trials, .. } in &comparison.heuristics {
            let Trial { h, expanded, seconds, is_estimated, .. } = trials[nth];
            if format == ReportFormat::Text {
                rows.push([
                    entry.id.as_ref().map_or(index.to_string(), |id| id.escape_debug().to_string()),
                    format!("{}{}", if board.is_optimal { "" } else { "≤" }, board.length),
                    name.clone(),
                    h.to_string(),
                    marked(is_estimated, human::count(expanded)),
                    marked(is_estimated, human::seconds(seconds)),
                ]);
                continue;
            }
            let record = Row::of_board(*index, entry)
                .with("length", board.length)
                .with("optimal", board.is_optimal)
                .with("bound", board.bound)
                .with("heuristic", &**name)
                .with("h", h)
                .with("expanded", nodes(expanded))
                .with("seconds", seconds)
                .with("estimated", is_estimated);
            report.write(&record, "")?;
        }
    }
    if format == ReportFormat::Text {
        write!(anstream::stdout(), "{}\n{}", human::table(&rows), summary(comparison))?;
    }
    Ok(())
}

fn marked(is_estimated: bool, figure: String) -> String {
    if is_estimated { format!("~{figure}") } else { figure }
}

fn summary(Comparison { boards, heuristics, .. }: &Comparison) -> String {
    let titles = [
        "heuristic",
        "mean h",
        "tables",
        "build",
        "expanded",
        "time",
        "ratio (95%)",
        "typical (95%)",
    ];
    let mut rows = vec![titles.map(String::from)];
    for (nth, measured) in heuristics.iter().enumerate() {
        let if_tables = |text| if measured.table_bytes > 0 { text } else { "-".to_owned() };
        let ratio = |ratio: Option<Ratio>| {
            let value = ratio.map_or("-".to_owned(), |ratio| human::ratio(ratio.value));
            match interval(ratio).filter(|_| nth > 0) {
                Some((low, high)) => {
                    format!("{value} ({}–{})", human::ratio(low), human::ratio(high))
                }
                None => value,
            }
        };
        rows.push([
            measured.name.clone(),
            format!("{:.2}", measured.mean_h()),
            if_tables(human::bytes(measured.table_bytes)),
            if_tables(marked(measured.is_build_estimated, human::seconds(measured.build_seconds))),
            marked(estimated(measured) > 0, human::count(measured.expanded())),
            marked(estimated(measured) > 0, human::seconds(seconds(measured))),
            ratio(measured.ratio),
            ratio(measured.typical_ratio),
        ]);
    }
    let proved = boards.iter().filter(|board| board.is_optimal).count();
    let mean =
        boards.iter().map(|board| f64::from(board.length)).sum::<f64>() / boards.len() as f64;
    let mut text = format!(
        "{}\n{}, with solutions of {mean:.2} moves on average; {proved} proved shortest.\n\
         Nodes are the total of one whole iteration on each, two moves below its solution.\n\
         The ratio is of those totals, and the typical one is the geometric mean over boards.\n\
         Time is for one thread. ~ marks a figure that is estimated, in whole or in part.\n\n",
        human::table(&rows),
        human::plural(boards.len(), "board"),
    );
    text += &histograms(heuristics);
    for measured in heuristics.iter().filter(|measured| !measured.partitions.is_empty()) {
        text += &format!("{}\n{}", measured.name, grids::draw(&measured.partitions));
    }
    text
}

/// A line of bars for each heuristic, on one scale.
fn histograms(heuristics: &[Measured]) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const MOST_BINS: u32 = 50;
    let values = || heuristics.iter().flat_map(|measured| &measured.trials).map(|trial| trial.h);
    let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let step = (high - low) / MOST_BINS + 1;
    let line = |measured: &Measured| {
        let mut bins = vec![0; ((high - low) / step + 1) as usize];
        distribution(measured)
            .iter()
            .for_each(|(h, boards)| bins[((h - low) / step) as usize] += boards);
        let tallest = bins.iter().copied().max().unwrap_or(1);
        let bars: String = bins.iter().map(|boards| BARS[(8 * boards).div_ceil(tallest)]).collect();
        [measured.name.clone(), format!("{low} |{bars}| {high}")]
    };
    format!("Boards by h\n{}\n", human::table(&heuristics.iter().map(line).collect::<Vec<_>>()))
}
