//! Figures for people to read.

use bytesize::ByteSize;

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn bytes(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

pub fn count(count: f64) -> String {
    match count {
        ..1e6 => format!("{count:.0}"),
        ..1e9 => format!("{:.1}M", count / 1e6),
        ..1e12 => format!("{:.1}G", count / 1e9),
        f64::INFINITY => "over 1e30".to_owned(),
        _ => format!("{count:.1e}"),
    }
}

pub fn seconds(seconds: f64) -> String {
    const HOUR: f64 = 3600.0;
    const DAY: f64 = 24.0 * HOUR;
    const YEAR: f64 = 365.25 * DAY;
    match seconds {
        ..1.0 => format!("{seconds:.3} s"),
        ..120.0 => format!("{seconds:.1} s"),
        ..HOUR => format!("{:.1} min", seconds / 60.0),
        ..DAY => format!("{:.1} h", seconds / HOUR),
        ..YEAR => format!("{:.1} days", seconds / DAY),
        f64::INFINITY => "forever".to_owned(),
        _ => format!("{} years", count(seconds / YEAR)),
    }
}

/// To three figures.
pub fn ratio(ratio: f64) -> String {
    match ratio {
        0.01..1000.0 => format!("{ratio:.*}", (2.0 - ratio.log10().floor()) as usize),
        0.0 => "0".to_owned(),
        _ => format!("{ratio:.2e}"),
    }
}

/// The first column is set to the left, and the others to the right.
pub fn table(rows: &[impl AsRef<[String]>]) -> String {
    let rows = Vec::from_iter(rows.iter().map(AsRef::as_ref));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths = Vec::from_iter((0..rows.first().map_or(0, |row| row.len())).filter_map(width));
    let mut text = String::new();
    for row in rows {
        text += &format!("{:<1$}", row[0], widths[0]);
        text.extend(
            row.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}")),
        );
        text.push('\n');
    }
    text
}
