//! Colours as text.

use std::{io, str::FromStr};

use super::{Fault, Read, plain::Splitter, text::Text, words};
use crate::{ColourGrid, Colours, Error, Result, Size};

/// What else may stand for the blank, in a grid that has no `_`.
const BLANKS: [&str; 7] = ["0", "None", "null", "-", "*", "x", "X"];

/// Its line, and its marks.
type Row = (usize, Vec<String>);

impl Colours {
    /// Reads a grid from a file. `name` is what errors call it.
    pub fn read(name: &str, input: impl io::Read + Send) -> Result<Self> {
        grid(&mut Text::new(input, 1)).map_err(|fault| fault.of(name))
    }
}

impl FromStr for Colours {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        match [Self::Rows, Self::Columns, Self::Fringes]
            .into_iter()
            .find(|own| own.to_string() == name)
        {
            Some(named) => Ok(named),
            None if !text.contains('_') && words::split(text).count() < 2 || is_path(&name) => {
                let text = words::quoted(text);
                Err(Error::usage(format!(
                    "{text} is none of rows, columns and fringes, no file, and no grid such as `A A A/B B B/C C _`"
                )))
            }
            None => {
                grid(&mut Text::of((1, text.to_owned()))).map_err(|fault| Error::usage(fault.cause))
            }
        }
    }
}

fn is_path(text: &str) -> bool {
    [".txt", ".csv", ".tsv", ".json"].iter().any(|extension| text.ends_with(extension))
}

fn grid(text: &mut Text<'_>) -> Read<Colours> {
    let rows =
        Vec::from_iter(Splitter::rows_of(text)?.into_iter().map(|row| (row.line, row.words)));
    let rows = unpacked(untitled(rows));
    let Some((line, first)) = rows.first() else {
        return Err(Fault::new(1, "there is no grid of colours"));
    };
    if let Some(((line, row), number)) =
        rows.iter().zip(1..).find(|((_, row), _)| row.len() != first.len())
    {
        let cause = format!("row {number} has {} cells, and row 1 has {}", row.len(), first.len());
        return Err(Fault::new(*line, cause + "; mark every cell, with _ for the blank"));
    }
    let mut marks = Vec::from_iter(rows.iter().flat_map(|(_, row)| row).cloned());
    if marks
        .iter()
        .any(|mark| mark.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER))
    {
        return Err(Fault::new(*line, "this is not a text in UTF-8; save the file as UTF-8"));
    }
    let count = |marks: &[String], mark: &str| marks.iter().filter(|own| *own == mark).count();
    match count(&marks, ColourGrid::BLANK) {
        1 => {}
        0 if let Some(blank) = BLANKS.into_iter().find(|blank| count(&marks, blank) == 1) => {
            marks
                .iter_mut()
                .filter(|mark| *mark == blank)
                .for_each(|mark| *mark = ColourGrid::BLANK.into());
        }
        found => {
            return Err(Fault::new(
                *line,
                format!("a grid needs one _ for the blank, and this has {found}"),
            ));
        }
    }
    let size = Size::new(rows.len(), first.len()).map_err(Fault::on(*line))?;
    ColourGrid::new(size, marks).map(Colours::Grid).map_err(Fault::on(*line))
}

/// Without a label such as `colours:`, and the words above the grid. Colours may be words too, so a
/// title is told only above rows that have none.
fn untitled(mut rows: Vec<Row>) -> Vec<Row> {
    let Some((last, bottom)) = rows.last().cloned() else { return rows };
    let is_word =
        |word: &String| words::is_real(word) && (bottom.len() > 1 || words::is_title(word));
    let has_words = rows.iter().skip(rows.len() / 2).any(|(_, row)| row.iter().any(is_word));
    let is_title = |(line, row): &&Row| {
        let is_label = row.last().is_some_and(|word| word.ends_with(':'));
        let is_prose = row.iter().any(is_word) && !row.iter().any(|mark| mark == ColourGrid::BLANK);
        *line < last
            && (is_label
                || is_prose
                    && !has_words
                    && (row.len() != bottom.len() || words::is_title(&row[0])))
    };
    rows.drain(..rows.iter().take_while(is_title).count());
    if let [label, _, ..] = &rows[0].1[..]
        && label.ends_with(':')
    {
        rows[0].1.remove(0);
    }
    rows
}

/// `AAA/BBB/CC_` and `AAA BBB CC_` have a mark in each character.
fn unpacked(rows: Vec<Row>) -> Vec<Row> {
    let all = || rows.iter().flat_map(|(line, row)| row.iter().map(move |word| (*line, word)));
    let has_blank = all().any(|(_, word)| word == ColourGrid::BLANK);
    let is_packed = match &rows[..] {
        [(_, row)] => row.len() == 1 || row.iter().any(|word| word.contains(ColourGrid::BLANK)),
        _ => rows.iter().all(|(_, row)| row.len() == 1),
    };
    match is_packed && !has_blank {
        true => {
            all().map(|(line, word)| (line, word.chars().map(String::from).collect())).collect()
        }
        false => rows,
    }
}
