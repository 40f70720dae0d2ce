//! Boards from Python. Lists and arrays are written out as text, so that the library's one reader
//! accepts the same blanks and gives the same messages as it does on the command line.

use std::{fmt::Write, fs::File, path::PathBuf};

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyInt, PyString},
};
use tilebase::{Board, BoardReader, Entry, Error, Goal, Puzzle, Size};

use crate::{
    failure::{Failure, Outcome, usage},
    runner::log,
};

/// The keywords `goal` and `size`.
pub struct Shape {
    pub goal: Option<Goal>,
    pub size: Option<Size>,
}

impl FromPyObject<'_, '_> for Shape {
    type Error = Failure;

    fn extract(pair: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        let (goal, size): (Option<Bound<'_, PyAny>>, Option<String>) = pair.extract()?;
        let size = size.map(|text| text.parse()).transpose()?;
        let goal = match goal.as_ref().map(Written::new).transpose()? {
            Some(goal) => Some(Goal::parse(&goal.text, size.or(goal.size))?),
            None => None,
        };
        let size = if let Some(Goal::Board(board)) = &goal { Some(board.size()) } else { size };
        Ok(Self { goal, size })
    }
}

impl Shape {
    pub fn read_one(&self, board: &Bound<'_, PyAny>) -> Outcome<Entry> {
        let Written { text, size, count } = Written::new(board)?;
        if let Some((own, wanted)) = size.zip(self.size).filter(|(own, wanted)| own != wanted) {
            return Err(usage(format!("the board is {own}, not {wanted}")));
        }
        let size = self.size.or(size);
        if let Some(count) = count {
            let board = Board::parse(&text, size)?;
            // In a file, a spare number in front would be the board's id.
            let (size, cells) = (board.size(), board.size().cells());
            if count > cells {
                return Err(usage(format!("a {size} board has {cells} numbers, not {count}")));
            }
            return Ok(Puzzle::new(board, self.goal.clone().unwrap_or_default())?.into());
        }
        // Unlike `Board::parse`, the reader heeds comments such as `# goal: first`.
        let mut reader = BoardReader::new("", text.as_bytes()).goal(self.goal.clone()).size(size);
        let mut next = || {
            reader.next().transpose().map_err(|error| match error {
                Error::Input { cause, .. } => usage(cause),
                error => error.into(),
            })
        };
        match (next()?, next()?) {
            (Some(entry), None) if reader.warning().is_none() => Ok(entry),
            (None, _) => Err(usage("the board is empty")),
            _ => Err(usage("expected one board, and there is more; use solve_many")),
        }
    }

    /// From the path of a file, or from anything that yields boards.
    pub fn read_many(&self, boards: &Bound<'_, PyAny>) -> Outcome<Vec<Entry>> {
        let py = boards.py();
        if let Ok(path) = boards.extract::<PathBuf>() {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|cause| usage(format!("{name}: {cause}")))?;
            let mut reader = BoardReader::new(&name, file).goal(self.goal.clone()).size(self.size);
            let heeding_signals =
                reader.by_ref().map(|entry| Ok(py.check_signals().and(Ok(entry?))?));
            let entries = heeding_signals.collect::<Outcome<_>>()?;
            reader.warning().map_or(Ok(()), |text| log(py, &format!("warning: {text}")))?;
            return Ok(entries);
        }
        let read = |(index, board): (usize, PyResult<Bound<'_, PyAny>>)| {
            py.check_signals()?;
            self.read_one(&board?).map_err(|failure| failure.at(py, format!("boards[{index}]")))
        };
        boards.try_iter()?.enumerate().map(read).collect()
    }
}

/// One board as text.
struct Written {
    text: String,
    /// Where nested lists show it.
    size: Option<Size>,
    /// Of the tiles, unless it was text already.
    count: Option<usize>,
}

impl Written {
    fn new(board: &Bound<'_, PyAny>) -> Outcome<Self> {
        if board.is_instance_of::<PyString>() {
            return Ok(Self { text: board.extract()?, size: None, count: None });
        }
        let no_board =
            || PyTypeError::new_err("a board is a string, a list, nested lists or an array");
        let items = items(board)?.ok_or_else(no_board)?;
        let (mut text, mut lengths) = (String::new(), Vec::new());
        for item in &items {
            match self::items(item)? {
                Some(row) => {
                    row.iter().try_for_each(|tile| write_tile(&mut text, tile))?;
                    lengths.push(row.len());
                    text.push('\n');
                }
                None => write_tile(&mut text, item)?,
            }
        }
        let size = match lengths[..] {
            [] => None,
            [cols, ..] if lengths.len() == items.len() => Some(Size::new(items.len(), cols)?),
            _ => return Err(usage("the board mixes rows and tiles")),
        };
        Ok(Self { text, size, count: Some(items.len().max(lengths.iter().sum())) })
    }
}

/// The items of a sequence or an array. `None` for a tile.
fn items<'py>(value: &Bound<'py, PyAny>) -> Outcome<Option<Vec<Bound<'py, PyAny>>>> {
    if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyString>() {
        return Ok(None);
    }
    // An array's own scalars are slow to make and to read.
    let listed = value.getattr_opt(intern!(value.py(), "tolist"))?.map(|tolist| tolist.call0());
    let listed = listed.transpose()?.unwrap_or_else(|| value.clone());
    Ok(listed.extract().ok())
}

fn write_tile(text: &mut String, tile: &Bound<'_, PyAny>) -> Outcome<()> {
    if items(tile)?.is_some() {
        return Err(usage("a board has one or two dimensions; for several boards, use solve_many"));
    }
    let _ = match tile.extract::<i64>() {
        Ok(number) => write!(text, "{number} "),
        Err(_) if tile.is_none() => write!(text, "_ "),
        Err(_) => match tile.extract::<f64>() {
            // Rust writes 3.0 as 3.
            Ok(number) => write!(text, "{number} "),
            Err(_) => write!(text, "{} ", tile.str()?),
        },
    };
    Ok(())
}
