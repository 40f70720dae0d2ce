//! A comparison as tables of text, or as records.

use std::io::{self, Write};

use tilebase::{Comparison, Entry, Measured, Ratio, Trial};

use super::{
    grids, human, markup,
    row::{Report, Row},
};
use crate::cli::args::ReportFormat;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    /// One object a line
    Json,
    Csv,
    /// The table alone
    Markdown,
    /// The table alone
    Latex,
}

impl Format {
    fn report(self) -> Option<Report> {
        match self {
            Self::Json => Some(Report::new(ReportFormat::Json)),
            Self::Csv => Some(Report::new(ReportFormat::Csv)),
            _ => None,
        }
    }

    fn table(self, rows: &[Vec<String>]) -> String {
        match self {
            Self::Markdown => markup::markdown(rows),
            Self::Latex => markup::latex(rows),
            _ => human::table(rows),
        }
    }
}

pub fn write_summary(comparison: &Comparison, format: Format) -> io::Result<()> {
    if let Some(mut report) = format.report() {
        return comparison
            .heuristics
            .iter()
            .try_for_each(|own| report.write(&Row::of(&own.record()), ""));
    }
    let notes = if format == Format::Text { notes(comparison) } else { String::new() };
    write!(anstream::stdout(), "{}{notes}", format.table(&summary(comparison)))
}

/// The summary in the format of `compare` with this name, if that is a table.
pub fn summary_table(comparison: &Comparison, format: &str) -> Option<String> {
    let format = <Format as clap::ValueEnum>::from_str(format, true).ok()?;
    format.report().is_none().then(|| format.table(&summary(comparison)))
}

/// `entries` are the boards, each with its place in the input.
pub fn write_boards(
    comparison: &Comparison,
    entries: &[(usize, Entry)],
    format: Format,
) -> io::Result<()> {
    if let Some(mut report) = format.report() {
        for (nth, (index, entry)) in entries.iter().enumerate() {
            let mut records = comparison.records(nth);
            records.try_for_each(|own| {
                report.write(&Row::of_board(*index, entry).with_all(&own), "")
            })?;
        }
        return Ok(());
    }
    let mut rows = vec![titles(
        comparison,
        &["board", "length", "heuristic", "h", "expanded", "generated", "time"],
    )];
    for (nth, ((index, entry), board)) in entries.iter().zip(&comparison.boards).enumerate() {
        for Measured { name, trials, .. } in &comparison.heuristics {
            let Trial { h, expanded, seconds, is_estimated, generated, length, .. } = trials[nth];
            let mark =
                Mark { is_estimated, is_unfinished: generated.is_some() && length.is_none() };
            let first = [
                entry.id.as_ref().map_or(index.to_string(), |id| id.replace(char::is_control, " ")),
                format!("{}{}", if board.is_optimal { "" } else { "≤" }, board.length),
                name.clone(),
                h.to_string(),
            ];
            rows.push(first.into_iter().chain(mark.work(expanded, generated, seconds)).collect());
        }
    }
    write!(anstream::stdout(), "{}", format.table(&rows))?;
    if format == Format::Text {
        writeln!(io::stdout())?;
        write_summary(comparison, format)?;
    }
    Ok(())
}

fn has_whole_solves(comparison: &Comparison) -> bool {
    comparison.heuristics[0].generated().is_some()
}

fn titles(comparison: &Comparison, all: &[&str]) -> Vec<String> {
    let shown = all.iter().filter(|&&title| title != "generated" || has_whole_solves(comparison));
    shown.map(ToString::to_string).collect()
}

/// Why figures may not be exact.
#[derive(Clone, Copy)]
struct Mark {
    is_estimated: bool,
    is_unfinished: bool,
}

impl Mark {
    fn on(self, figure: String) -> String {
        format!(
            "{}{figure}",
            if self.is_estimated {
                "~"
            } else if self.is_unfinished {
                "≥"
            } else {
                ""
            }
        )
    }

    /// Papers give the counts of whole solves to the last digit.
    fn work(
        self,
        expanded: f64,
        generated: Option<u64>,
        seconds: f64,
    ) -> impl Iterator<Item = String> {
        let expanded =
            if generated.is_some() { expanded.to_string() } else { human::count(expanded) };
        let figures =
            [Some(expanded), generated.map(|own| own.to_string()), Some(human::seconds(seconds))];
        figures.into_iter().flatten().map(move |figure| self.on(figure))
    }
}

fn summary(comparison: &Comparison) -> Vec<Vec<String>> {
    let all = [
        "heuristic",
        "mean h",
        "tables",
        "build",
        "expanded",
        "generated",
        "time",
        "ratio (95%)",
        "typical (95%)",
    ];
    let mut rows = vec![titles(comparison, &all)];
    for (nth, measured) in comparison.heuristics.iter().enumerate() {
        let if_tables = |text| if measured.table_bytes > 0 { text } else { "-".to_owned() };
        let ratio = |ratio: Option<Ratio>| {
            let value = ratio.map_or("-".to_owned(), |ratio| human::ratio(ratio.value));
            match ratio.and_then(|own| own.interval).filter(|_| nth > 0) {
                Some((low, high)) => {
                    format!("{value} ({}–{})", human::ratio(low), human::ratio(high))
                }
                None => value,
            }
        };
        let build = Mark { is_estimated: measured.is_build_estimated, is_unfinished: false };
        let mark = Mark {
            is_estimated: measured.estimated() > 0,
            is_unfinished: measured.unfinished() > 0,
        };
        let mut row = vec![
            measured.name.clone(),
            format!("{:.2}", measured.mean_h()),
            if_tables(human::bytes(measured.table_bytes)),
            if_tables(build.on(human::seconds(measured.build_seconds))),
        ];
        row.extend(mark.work(measured.expanded(), measured.generated(), measured.seconds()));
        row.extend([measured.ratio, measured.typical_ratio].map(ratio));
        rows.push(row);
    }
    rows
}

/// What follows the summary's table.
fn notes(comparison @ Comparison { boards, heuristics, .. }: &Comparison) -> String {
    let proved = boards.iter().filter(|board| board.is_optimal).count();
    let mean =
        boards.iter().map(|board| f64::from(board.length)).sum::<f64>() / boards.len() as f64;
    let nodes = match has_whole_solves(comparison) {
        true => {
            "Nodes are the totals of whole solves. ≥ marks one that ran out of nodes or memory.\n\
                 The ratio is of the nodes generated"
        }
        false => {
            "Nodes are the total of one whole iteration on each, two moves below its solution.\n\
                  The ratio is of those totals"
        }
    };
    let mut text = format!(
        "\n{}, with solutions of {mean:.2} moves on average; {proved} proved shortest.\n\
         {nodes}, and the typical one is the geometric mean over boards.\n\
         Time is for one thread. ~ marks a figure that is estimated, in whole or in part.\n\n",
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
        measured
            .distribution()
            .iter()
            .for_each(|(h, boards)| bins[((h - low) / step) as usize] += boards);
        let tallest = bins.iter().copied().max().unwrap_or(1);
        let bars: String = bins.iter().map(|boards| BARS[(8 * boards).div_ceil(tallest)]).collect();
        [measured.name.clone(), format!("{low} |{bars}| {high}")]
    };
    format!("Boards by h\n{}\n", human::table(&heuristics.iter().map(line).collect::<Vec<_>>()))
}
