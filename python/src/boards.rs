//! Boards from Python: strings and files through the library's reader, and numbers as they are.

use std::{fs::File, io::Read, path::PathBuf};

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyInt, PyList, PyString, PyTuple},
};
use tilebase::{Board, BoardReader, Entry, Error, Goal, Puzzle, Size};

use crate::{
    failure::{Failure, Outcome, usage},
    runner::log,
};

type Object<'py> = Bound<'py, PyAny>;

const ONE_BOARD: &str =
    "this is one board, and several are expected: put it in a list, as in [board]";

/// The keywords that say how to read boards.
pub struct Shape {
    pub goal: Option<Goal>,
    pub size: Option<Size>,
    pairs: bool,
    positions: bool,
    column: Option<String>,
    /// How many boards came before these, from the same iterator.
    skipped: usize,
}

impl FromPyObject<'_, '_> for Shape {
    type Error = Failure;

    fn extract(keywords: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        let text = |key: &str| keywords.get_item(key)?.extract::<Option<String>>();
        let mut shape = Self {
            goal: None,
            size: text("size")?.map(|text| text.parse()).transpose()?,
            pairs: keywords.get_item("pairs")?.extract()?,
            positions: keywords.get_item("positions")?.extract()?,
            column: keywords.get_item("column")?.extract()?,
            skipped: keywords.get_item("skipped")?.extract()?,
        };
        let goal = keywords.get_item("goal")?;
        if !goal.is_none() {
            if shape.pairs {
                return Err(usage("goal cannot be used with pairs"));
            }
            shape.goal = Some(shape.read_goal(&goal)?);
        }
        if let Some(Goal::Board(board)) = &shape.goal {
            shape.size = Some(board.size());
        }
        Ok(shape)
    }
}

impl Shape {
    pub fn read_one(&self, board: &Object<'_>) -> Outcome<Entry> {
        if board.is_instance_of::<PyString>() {
            return self.read_text(&board.extract::<String>()?, self.size, self.pairs);
        }
        let (board, goal) = match self.pairs.then(|| items(board)).transpose()?.as_ref() {
            None => (self.read_board(board)?, self.goal.clone().unwrap_or_default()),
            Some(Some(pair)) if pair.len() == 2 => {
                (self.read_board(&pair[0])?, Goal::Board(self.read_board(&pair[1])?))
            }
            Some(_) => return Err(usage("with pairs, give each board as (board, goal)")),
        };
        Ok(Puzzle::new(board, goal)?.into())
    }

    /// From the path of a file, or from anything that yields boards or paths.
    pub fn read_many(&self, boards: &Object<'_>) -> Outcome<Vec<Entry>> {
        let py = boards.py();
        let is_one_board = || self.read_one(boards).is_ok();
        if let Ok(path) = boards.extract::<PathBuf>() {
            let is_text = !path.exists() && is_one_board();
            return if is_text { Err(usage(ONE_BOARD)) } else { self.read_file(py, path, false) };
        }
        let (mut entries, mut inputs) = (Vec::new(), self.skipped);
        for item in self.without_labels(boards)?.try_iter()? {
            py.check_signals()?;
            let item = item?;
            match or_file(self.read_one(&item), &item) {
                Ok(entry) => entries.push(entry),
                Err((_, Some(path))) => entries.extend(self.read_file(py, path, true)?),
                Err((failure, None)) => {
                    let hint = (inputs == 0 && is_one_board()).then_some(ONE_BOARD);
                    return Err(failure.at(py, format!("boards[{inputs}]"), hint));
                }
            }
            inputs += 1;
        }
        if inputs == 1 {
            entries.iter_mut().for_each(|entry| entry.file = None);
        }
        Ok(entries)
    }

    /// Iterating over a data frame would give the names of its columns.
    fn without_labels<'py>(&self, boards: &Object<'py>) -> Outcome<Object<'py>> {
        let name = self.column.as_deref().unwrap_or("board");
        match boards.getattr_opt("columns")? {
            None => Ok(boards.clone()),
            Some(names) if names.contains(name)? => Ok(boards.get_item(name)?),
            Some(_) if self.column.is_some() => Err(usage(format!("no column is called `{name}`"))),
            Some(_) => Ok(boards.call_method0("to_numpy")?),
        }
    }

    fn read_goal(&self, goal: &Object<'_>) -> Outcome<Goal> {
        let read = match goal.extract::<String>() {
            Ok(text) if self.positions => {
                Goal::parse_positions(&text, self.size).map_err(Into::into)
            }
            Ok(text) => Goal::parse(&text, self.size).map_err(Into::into),
            Err(_) => self.read_board(goal).map(Goal::Board),
        };
        or_file(read, goal).or_else(|(failure, path)| {
            let (name, file) = open(path.ok_or(failure)?)?;
            Ok(self.reader(&name, file).into_goal()?)
        })
    }

    fn reader<'a>(&self, name: &str, input: impl Read + Send + 'a) -> BoardReader<'a> {
        BoardReader::new(name, input)
            .goal(self.goal.clone())
            .size(self.size)
            .positions(self.positions)
    }

    fn read_file(&self, py: Python<'_>, path: PathBuf, names_file: bool) -> Outcome<Vec<Entry>> {
        let (name, file) = open(path)?;
        let reader = self.reader(&name, file).pairs(self.pairs).column(self.column.as_deref());
        let mut reader = reader.names_file(names_file);
        let heeding_signals =
            reader.by_ref().map(|entry| Ok(py.check_signals().and(Ok(entry?))?));
        let entries = heeding_signals.collect::<Outcome<_>>()?;
        reader.warning().map_or(Ok(()), |text| log(py, &format!("warning: {text}")))?;
        Ok(entries)
    }

    /// Unlike `Board::parse`, the reader heeds comments such as `# goal: first`.
    fn read_text(&self, text: &str, size: Option<Size>, pairs: bool) -> Outcome<Entry> {
        let column = self.column.as_deref().filter(|name| text.contains(name));
        let mut reader = self.reader("", text.as_bytes()).size(size).pairs(pairs).column(column);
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

    fn read_board(&self, board: &Object<'_>) -> Outcome<Board> {
        let of_text =
            |text: &str, size| Ok(self.read_text(text, size, false)?.puzzle.board().clone());
        if board.is_instance_of::<PyString>() {
            return of_text(&board.extract::<String>()?, self.size);
        }
        let (cells, own_size) = cells(board)?;
        if let Some((own, wanted)) = own_size.zip(self.size).filter(|(own, wanted)| own != wanted) {
            return Err(usage(format!("the board is {own}, not {wanted}")));
        }
        let size = self.size.or(own_size);
        if cells.iter().any(|cell| cell.is_instance_of::<PyString>()) {
            // Only the reader knows the marks of the blank.
            let word =
                |cell: &Object<'_>| if cell.is_none() { "_".to_owned() } else { cell.to_string() };
            let text = cells.iter().map(word).collect::<Vec<_>>().join(" ");
            let board =
                if self.positions { of_text(&text, size)? } else { Board::parse(&text, size)? };
            // In a text, a spare word in front would be the board's id.
            return match (board.size(), cells.len()) {
                (size, found) if found > size.cells() => {
                    Err(usage(format!("a {size} board has {} numbers, not {found}", size.cells())))
                }
                _ => Ok(board),
            };
        }
        let build = if self.positions { Board::from_positions } else { Board::from_tiles };
        Ok(build(cells.iter().map(number).collect::<Outcome<_>>()?, size)?)
    }
}

/// Adds to a failure the file that the value names, if it is a path or the name of one that exists.
fn or_file<T>(read: Outcome<T>, value: &Object<'_>) -> Result<T, (Failure, Option<PathBuf>)> {
    let is_meant = |path: &PathBuf| !value.is_instance_of::<PyString>() || path.exists();
    read.map_err(|failure| (failure, value.extract().ok().filter(is_meant)))
}

fn open(path: PathBuf) -> Outcome<(String, File)> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| usage(format!("{name}: {cause}")))?;
    Ok((name, file))
}

/// What stands on each cell, row by row, and the size if there are rows.
fn cells<'py>(board: &Object<'py>) -> Outcome<(Vec<Object<'py>>, Option<Size>)> {
    let no_board = || PyTypeError::new_err("a board is a string, a list, nested lists or an array");
    let outer = items(board)?.ok_or_else(no_board)?;
    let rows: Vec<_> =
        outer.iter().filter_map(|item| items(item).transpose()).collect::<Outcome<_>>()?;
    let Some(cols) = rows.first().map(Vec::len) else {
        return if outer.is_empty() { Err(usage("the board is empty")) } else { Ok((outer, None)) };
    };
    if rows.len() != outer.len() {
        return Err(usage("the board mixes rows and tiles"));
    }
    if let Some(nth) = rows.iter().position(|row| row.len() != cols) {
        let (row, found) = (nth + 1, rows[nth].len());
        return Err(usage(format!("row {row} has {found} numbers, and row 1 has {cols}")));
    }
    Ok((rows.concat(), Some(Size::new(outer.len(), cols)?)))
}

/// The items of a sequence, an array or a data frame. `None` for a tile.
fn items<'py>(value: &Object<'py>) -> Outcome<Option<Vec<Object<'py>>>> {
    if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyString>() {
        return Ok(None);
    }
    let mut value = value.clone();
    if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
        // A frame's own items are its labels, and an array's are slow to make and to read.
        for conversion in [intern!(value.py(), "to_numpy"), intern!(value.py(), "tolist")] {
            if let Some(convert) = value.getattr_opt(conversion)? {
                value = convert.call0()?;
            }
        }
    }
    Ok(value.extract().ok())
}

/// With 0 for `None` and -1.
fn number(cell: &Object<'_>) -> Outcome<u16> {
    let is_tile = |x: &f64| x.fract() == 0.0 && (-1.0..=u16::MAX.into()).contains(x);
    match cell.extract::<Option<f64>>() {
        Ok(number) if number.as_ref().is_none_or(is_tile) => Ok(number.unwrap_or(0.0) as u16),
        _ if items(cell)?.is_some() => {
            Err(usage("a board has one or two dimensions; for several boards, use solve_many"))
        }
        _ => Err(usage(format!("`{cell}` is not a tile; write numbers, with 0 for the blank"))),
    }
}
