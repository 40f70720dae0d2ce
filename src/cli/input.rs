//! Turns the command line's inputs into one stream of boards.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io::{self, Cursor, IsTerminal, Read},
    path::Path,
};

use tilebase::{BoardReader, Entry, Error};

use crate::{args::Shape, failure::Outcome, progress::note};

#[derive(clap::Args)]
pub struct Inputs {
    /// A file, a board such as "1 2 3/4 5 6/0 7 8", or - for standard input [default: -]
    #[arg(value_name = "INPUT", allow_negative_numbers = true)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    pub shape: Shape,
}

impl Inputs {
    pub fn boards(self) -> Outcome<impl Iterator<Item = Result<Entry, Error>> + Send + 'static> {
        let mut inputs = self.inputs;
        let is_tile = |input: &OsString| {
            input.len() <= 4 && is_typed(input, |_| true) && !Path::new(input).exists()
        };
        if inputs.len() >= 4 && inputs.iter().all(is_tile) {
            // A board typed without quotes.
            inputs = vec![inputs.join(OsStr::new(" "))];
        }
        if inputs.is_empty() {
            inputs.push("-".into());
        }
        boards(inputs, &self.shape)
    }
}

pub fn boards(
    inputs: Vec<OsString>,
    shape: &Shape,
) -> Outcome<impl Iterator<Item = Result<Entry, Error>> + Send + use<>> {
    let (goal, size) = (shape.goal()?, shape.known_size()?);
    let is_board = |input: &OsStr| {
        is_typed(input, |text| text.chars().filter(char::is_ascii_digit).count() > 0)
    };
    // A mistyped name should not come to light only after hours of solving.
    if let Some(missing) =
        inputs.iter().find(|input| *input != "-" && !is_board(input) && !Path::new(input).exists())
    {
        return Err(
            Error::Usage(format!("{}: no such file, and not a board", missing.display())).into()
        );
    }
    let mut inputs = inputs.into_iter();
    let mut reader: Option<BoardReader<'static>> = None;
    Ok(std::iter::from_fn(move || {
        loop {
            if let Some(reader) = &mut reader {
                match reader.next() {
                    None => reader
                        .warning()
                        .into_iter()
                        .for_each(|text| note(format_args!("warning: {text}"))),
                    entry => return entry,
                }
            }
            let input = inputs.next()?;
            reader = Some(match open(&input, is_board(&input)) {
                Ok((name, text)) => BoardReader::new(&name, text).goal(goal.clone()).size(size),
                Err(error) => return Some(Err(error)),
            });
        }
    }))
}

/// Whether an argument is made of what boards are written with, and passes a further test.
fn is_typed(input: &OsStr, test: impl Fn(&str) -> bool) -> bool {
    let is_mark = |c: char| c.is_ascii_hexdigit() || "xX_-.*,;/|[](){}".contains(c);
    input.to_str().is_some_and(|text| {
        test(text) && (text.chars().all(is_mark) || text.split_whitespace().count() >= 4)
    })
}

/// A name for messages, and the text: of a file, of standard input, or of the argument itself if
/// it `may_be_typed` and names no file.
pub fn open(input: &OsStr, may_be_typed: bool) -> Result<(String, Box<dyn Read + Send>), Error> {
    if input == "-" {
        if io::stdin().is_terminal() {
            note("reading from the keyboard; end with Ctrl-D");
        }
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin())));
    }
    if may_be_typed && !Path::new(input).exists() {
        return Ok((
            "<argument>".to_owned(),
            Box::new(Cursor::new(input.as_encoded_bytes().to_vec())),
        ));
    }
    let file =
        File::open(input).map_err(|cause| Error::Usage(format!("{}: {cause}", input.display())))?;
    Ok((input.display().to_string(), Box::new(file)))
}
