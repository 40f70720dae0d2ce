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
        _ => format!("{} years", count(seconds / YEAR)),
    }
}
