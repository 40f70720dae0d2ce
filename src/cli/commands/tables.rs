use std::{
    collections::BTreeMap,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::Subcommand;
use tilebase::{Size, TableFolder, TableInfo};

use crate::cli::{
    args::{Machine, ReportFormat},
    failure::{Failure, Outcome},
    output::{
        human,
        row::{Report, Row},
    },
    progress::note,
    signals::cancel_on_signals,
};

/// Look after the table folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilebase tables verify --size 5x5")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Of the results
    #[arg(long, global = true, value_enum, default_value = "text")]
    format: ReportFormat,
}

#[derive(Subcommand)]
enum Action {
    /// Print each table's file and bytes, and their sum for each board size
    #[command(after_help = "Example:\n  tilebase tables list --size 5x5")]
    List(Selection),
    /// Print a table's group or colouring, and how many entries it has at each distance
    #[command(after_help = "Example:\n  tilebase tables info 5x5-1.2.3.6.7.8-b0.tbl")]
    Info {
        /// A table file, by name or path
        file: PathBuf,
    },
    /// Check each table's checksum, and recount its bits
    #[command(after_help = "Example:\n  tilebase tables verify")]
    Verify(Selection),
    /// Write all tables into one zstd archive
    #[command(after_help = "Example:\n  tilebase tables pack tables.zst")]
    Pack {
        /// The file to write
        archive: PathBuf,
    },
    /// Add an archive's tables to the folder
    #[command(after_help = "Example:\n  tilebase tables unpack tables.zst")]
    Unpack {
        /// A file from `pack`
        archive: PathBuf,
    },
    /// Delete tables. Other files in the folder are left alone
    #[command(after_help = "Example:\n  tilebase tables remove --size 4x4")]
    Remove {
        #[command(flatten)]
        selection: Selection,
        /// Delete all tables without asking. Needed for that when there is no terminal
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(clap::Args)]
struct Selection {
    /// Table files, by name or path [default: all in the folder]
    files: Vec<PathBuf>,
    /// Only the tables for boards of this size
    #[arg(long, value_name = "RxC", conflicts_with = "files")]
    size: Option<Size>,
}

impl Selection {
    fn is_everything(&self) -> bool {
        self.files.is_empty() && self.size.is_none()
    }

    fn files(&self, folder: &TableFolder) -> Outcome<Vec<PathBuf>> {
        if self.files.is_empty() {
            return Ok(folder.files(self.size)?);
        }
        Ok(self.files.iter().map(|file| locate(folder, file)).collect())
    }
}

/// A file as the folder names it, if it is the folder's.
fn locate(folder: &TableFolder, file: &Path) -> PathBuf {
    let inside = folder.path().join(file.file_name().unwrap_or_default());
    let is_inside = match file.canonicalize() {
        Ok(real) => inside.canonicalize().is_ok_and(|inside| inside == real),
        Err(_) => file.parent() == Some(Path::new("")),
    };
    if is_inside { inside } else { file.to_owned() }
}

pub fn run(args: Args, machine: &Machine) -> Outcome {
    let (folder, mut report) = (machine.folder()?, Report::new(args.format));
    let summary = match args.action {
        Action::Info { file } => {
            return Ok(info(&TableInfo::read(locate(&folder, &file))?, &mut report)?);
        }
        Action::List(selection) => list(&selection.files(&folder)?, &mut report)?,
        Action::Verify(selection) => {
            let (files, mut damaged) = (selection.files(&folder)?, 0);
            for file in &files {
                let fault = TableInfo::read(file).err().map(|error| error.to_string());
                damaged += usize::from(fault.is_some());
                let text = fault.clone().unwrap_or_else(|| format!("{}: ok", file.display()));
                report
                    .write(&record(file).with("ok", fault.is_none()).with("fault", fault), &text)?;
            }
            if damaged > 0 {
                return Err(Failure::DamagedTables(damaged));
            }
            format!("verified {}", human::plural(files.len(), "table"))
        }
        Action::Pack { archive } => {
            let tables = folder.pack(archive, &cancel_on_signals())?;
            format!("packed {}", human::plural(tables, "table"))
        }
        Action::Unpack { archive } => {
            let tables = folder.unpack(archive, &cancel_on_signals())?;
            format!("unpacked {}", human::plural(tables, "table"))
        }
        Action::Remove { selection, yes } => {
            let mut files = selection.files(&folder)?;
            let asks = selection.is_everything() && !yes && !files.is_empty();
            if asks && !confirm_removal(&folder, files.len())? {
                files.clear();
            }
            folder.remove(&files)?;
            format!("removed {}", human::plural(files.len(), "table"))
        }
    };
    note(format_args!("{summary} in {}", folder.path().display()));
    Ok(())
}

fn record(file: &Path) -> Row {
    Row::default().with("file", file.display().to_string())
}

/// Returns the total. The sums go to stderr, so that stdout has a line for each table and no other.
fn list(files: &[PathBuf], report: &mut Report) -> Outcome<String> {
    let (mut all, mut by_size) = (Vec::new(), BTreeMap::<_, Vec<u64>>::new());
    for file in files {
        let unreadable = |cause| Failure::usage(format_args!("{}: {cause}", file.display()));
        let bytes = file.metadata().map_err(unreadable)?.len();
        let text = format!("{:>9}  {}", human::bytes(bytes), file.display());
        report.write(&record(file).with("bytes", bytes), &text)?;
        all.push(bytes);
        if let Some(sides) = board_sides(file) {
            by_size.entry(sides).or_default().push(bytes);
        }
    }
    let sum = |lengths: &[u64]| {
        format!("{}, {}", human::plural(lengths.len(), "table"), human::bytes(lengths.iter().sum()))
    };
    for ((long, short), lengths) in by_size {
        note(format_args!("{long}x{short}: {}", sum(&lengths)));
    }
    Ok(sum(&all))
}

/// From a table's name, with the longer side first: a table also serves its board's transpose.
fn board_sides(file: &Path) -> Option<(usize, usize)> {
    let size: Size = file.file_name()?.to_str()?.split_once('-')?.0.parse().ok()?;
    Some((size.rows().max(size.cols()), size.rows().min(size.cols())))
}

fn confirm_removal(folder: &TableFolder, tables: usize) -> Outcome<bool> {
    let (tables, folder) = (human::plural(tables, "table"), folder.path().display());
    if !io::stdin().is_terminal() {
        return Err(Failure::usage(format_args!(
            "there is no terminal to ask on; give --yes to delete every table in {folder} ({tables})"
        )));
    }
    write!(io::stderr(), "tilebase: delete every table in {folder} ({tables})? [y/N] ")?;
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

fn info(table: &TableInfo, report: &mut Report) -> io::Result<()> {
    let (size, cells) = (table.size(), table.cells());
    let entries: f64 = table.histogram().iter().map(|&count| count as f64).sum();
    let mean = table
        .histogram()
        .iter()
        .zip(0..)
        .map(|(&count, d)| count as f64 * f64::from(d))
        .sum::<f64>()
        / entries;
    let mut text = Vec::new();
    let kind = match (table.colouring(), table.walking()) {
        (Some(_), _) => format!("a projection in the {} metric", table.metric()),
        (_, Some(name)) => format!("the vertical moves of {name}"),
        _ => format!("{} tiles", cells.len()),
    };
    writeln!(text, "{}: {size}, {kind}, {}", table.path().display(), human::bytes(table.bytes()))?;
    let colours: Vec<_> = table.colouring().unwrap_or_default().replace('/', "").chars().collect();
    for cell in 0..size.cells() {
        let mark = match colours.get(cell) {
            Some(colour) => colour.to_ascii_uppercase(),
            None if cells.contains(&cell) && table.walking().is_some() => {
                char::from(b'A' + (cell / size.cols()) as u8)
            }
            None if cells.contains(&cell) => 'A',
            None if cell == table.blank() => '_',
            None => '.',
        };
        write!(text, " {mark}{}", if (cell + 1) % size.cols() == 0 { "\n" } else { "" })?;
    }
    write!(text, "{entries} entries, mean distance {mean:.3}\ndistance      entries")?;
    for (distance, count) in table.histogram().iter().enumerate() {
        write!(text, "\n{distance:>8} {count:>12}")?;
    }
    let record = Row::default()
        .with("file", table.path().display().to_string())
        .with("size", size.to_string())
        .with("cells", cells)
        .with("blank", table.blank())
        .with("bytes", table.bytes())
        .with("entries", entries as u64)
        .with("histogram", table.histogram())
        .with_optional("metric", table.colouring().map(|_| table.metric().to_string()))
        .with_optional("colouring", table.colouring())
        .with_optional("heuristic", table.walking());
    report.write(&record, &String::from_utf8_lossy(&text))
}
