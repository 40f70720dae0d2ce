//! Turns the command line's inputs into one stream of boards.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io::{self, Cursor, IsTerminal, Read},
    path::{Path, PathBuf},
};

use tilebase::{BoardReader, Entry, Error, Goal, Notation, Request};

use crate::cli::{
    args::Shape,
    failure::{Failure, Outcome},
    progress::note,
};

#[derive(clap::Args)]
pub struct Inputs {
    /// A file, a board such as "1 2 3/4 5 6/0 7 8", or - for standard input [default: -]
    #[arg(value_name = "INPUT", allow_negative_numbers = true)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Inputs {
    pub fn boards(self) -> Outcome<impl Iterator<Item = Result<Entry, Error>> + Send + 'static> {
        let inputs = self.given();
        self.reading.boards(inputs)
    }

    pub fn names_files(&self) -> bool {
        names_files(&self.given())
    }

    fn given(&self) -> Vec<OsString> {
        let is_tile = |input: &OsString| {
            let is_tile = |text: &str| is_marks(text) || text.chars().count() == 1;
            input.len() <= 4 && input.to_str().is_some_and(is_tile) && !Path::new(input).exists()
        };
        match &self.inputs[..] {
            [] => vec!["-".into()],
            // A board typed without quotes.
            tiles @ [_, _, _, _, ..] if tiles.iter().all(is_tile) => {
                vec![tiles.join(OsStr::new(" "))]
            }
            inputs => inputs.to_vec(),
        }
    }
}

/// How boards are written.
#[derive(clap::Args)]
pub struct Reading {
    #[command(flatten)]
    pub shape: Shape,
    /// Each board is followed by its own goal, below it or on the same line
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
    /// The i-th number is the cell of tile i, blank first, and not the tile on cell i
    #[arg(long)]
    positions: bool,
    /// The number that stands for the blank. The other numbers are the tiles, in rising order
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub blank: Option<i32>,
    /// The column or JSON key that holds the boards, where that is not plain
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Whether each line stands alone.
    #[arg(skip)]
    keeps_going: bool,
}

impl Reading {
    /// Takes in what a request says of the input.
    pub fn heed(&mut self, request: &Request) {
        self.keeps_going = request.keep_going;
        self.shape.size = self.shape.size.or(request.oblong_size());
    }

    pub fn boards(
        self,
        inputs: Vec<OsString>,
    ) -> Outcome<impl Iterator<Item = Result<Entry, Error>> + Send + 'static> {
        let mut notation = Notation::default();
        (notation.pairs, notation.positions) = (self.pairs, self.positions);
        (notation.blank, notation.column) = (self.blank, self.column);
        let notation = self.shape.added_to(notation)?;
        let (names_file, keeps_going) = (names_files(&inputs), self.keeps_going);
        let is_labelled = notation.goal.as_ref().is_some_and(Goal::is_labelled);
        let is_rows = |text: &str| text.contains('/') && text.contains('_') && !text.contains('.');
        let is_typed = |text: &str| {
            is_board(text)
                || is_labelled && (notation.parse_board(text).is_ok() || is_rows(text))
                || is_lettered(text)
        };
        let sources = inputs.into_iter().map(|input| Source::new(input, is_typed, "a board"));
        // A mistyped name should not come to light only after hours of solving.
        let sources: Vec<_> = sources.collect::<Outcome<_>>()?;
        let mut sources = sources.into_iter();
        let mut reader: Option<BoardReader<'static>> = None;
        Ok(std::iter::from_fn(move || {
            loop {
                if let Some(reader) = &mut reader {
                    let next = reader.next();
                    reader.warnings().iter().for_each(|text| note(format_args!("warning: {text}")));
                    if next.is_some() {
                        return next;
                    }
                }
                let (name, text) = match sources.next()?.open() {
                    Ok(opened) => opened,
                    Err(error) => return Some(Err(error)),
                };
                let next = BoardReader::new(&name, text).notation(notation.clone());
                reader = Some(next.names_file(names_file).keep_going(keeps_going));
            }
        }))
    }
}

/// Whether each result says which input it is from.
fn names_files(inputs: &[OsString]) -> bool {
    inputs.len() > 1 && inputs.iter().any(|input| input == "-" || Path::new(input).exists())
}

fn is_marks(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_hexdigit() || "xX_-.*,;/|[](){}".contains(c))
}

/// Whether an argument is meant as a board, even if it has a slip.
fn is_board(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    let figures = text.matches(|c: char| c.is_ascii_digit()).count();
    numbers > 0 && (text.split(' ').all(is_marks) || text.split_whitespace().count() >= 4)
        || numbers >= 3 && text.contains([' ', ','])
        || figures >= 4 && text.contains(['\n', '=', '{'])
        || figures >= 8 && text.contains(": ")
}

/// Whether it is meant as a board in letters: several of them alone, or even rows with a blank.
fn is_lettered(text: &str) -> bool {
    let lone =
        text.split([' ', ',', '/', '\n', '"', '\'']).filter(|word| word.chars().count() == 1);
    let rows = Vec::from_iter(text.split('/').map(|row| row.chars().count()));
    lone.count() >= 4
        || text.contains('_') && rows.len() > 1 && rows.iter().all(|&own| own == rows[0])
}

/// What an argument stands for.
pub enum Source {
    Stdin,
    File(PathBuf),
    Typed(String),
}

impl Source {
    /// An argument that names no file is the text itself, if it `is_typed` like `what` is wanted.
    pub fn new(input: OsString, is_typed: impl Fn(&str) -> bool, what: &str) -> Outcome<Self> {
        match input.to_str() {
            Some("-") => Ok(Self::Stdin),
            _ if Path::new(&input).exists() => Ok(Self::File(input.into())),
            Some(text) if is_typed(text) => Ok(Self::Typed(text.to_owned())),
            _ => Err(Failure::usage(format_args!(
                "{}: no such file, and not {what}",
                input.display()
            ))),
        }
    }

    /// A name for messages, and the text.
    pub fn open(self) -> Result<(String, Box<dyn Read + Send>), Error> {
        match self {
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    note("reading from the keyboard; end with Ctrl-D");
                }
                Ok(("<stdin>".to_owned(), Box::new(io::stdin())))
            }
            Self::Typed(text) => Ok(("<argument>".to_owned(), Box::new(Cursor::new(text)))),
            Self::File(path) => {
                let name = path.display().to_string();
                let file = File::open(path)
                    .map_err(|cause| Error::Usage(format!("{name}: {cause}").into()))?;
                Ok((name, Box::new(file)))
            }
        }
    }
}
