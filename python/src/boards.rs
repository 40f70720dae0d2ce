//! Boards from Python: strings and files through the library's reader, and numbers as they are.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{IntoPyDict, PyDict, PyInt, PyList, PyString, PyTuple},
};
use tilebase::{BoardReader, Entry, Error, Goal, Notation, Request, Size};

use crate::{
    failure::{Failure, Outcome, spelled, usage},
    runner::log,
};

type Object<'py> = Bound<'py, PyAny>;

pub type Entries = Vec<Result<Entry, Error>>;

const ONE_BOARD: &str =
    "this is one board, and several are expected: put it in a list, as in [board]";

/// The keywords that say how to read boards.
pub struct Shape {
    pub goal: Option<Goal>,
    pub size: Option<Size>,
    /// All else of how they are written.
    written: Notation,
    /// How many boards came before these, from the same iterator.
    skipped: usize,
    keeps_going: bool,
}

impl FromPyObject<'_, '_> for Shape {
    type Error = Failure;

    fn extract(keywords: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        let text = |key: &str| keywords.get_item(key)?.extract::<Option<String>>();
        let mut written = Notation::default();
        written.pairs = keywords.get_item("pairs")?.extract()?;
        written.positions = keywords.get_item("positions")?.extract()?;
        written.blank = keywords.get_item("blank")?.extract()?;
        written.column = text("column")?;
        let mut shape = Self {
            goal: None,
            size: text("size")?.map(|text| text.parse()).transpose()?,
            written,
            keeps_going: keywords.get_item("keep_going")?.extract()?,
            skipped: keywords.get_item("skipped")?.extract()?,
        };
        let goal = keywords.get_item("goal")?;
        if !goal.is_none() {
            if shape.written.pairs {
                return Err(usage("goal cannot be used with pairs"));
            }
            shape.goal = Some(shape.read_goal(&goal)?);
        }
        shape.size = shape.goal.as_ref().and_then(Goal::size).or(shape.size);
        Ok(shape)
    }
}

impl Shape {
    /// With the size of a request's colours, where boards would leave it open.
    pub fn under(self, request: &Request) -> Self {
        Self { size: self.size.or(request.oblong_size()), ..self }
    }

    fn notation(&self) -> Notation {
        let mut notation = self.written.clone();
        (notation.goal, notation.size) = (self.goal.clone(), self.size);
        notation
    }

    pub fn read_one(&self, board: &Object<'_>) -> Outcome<Entry> {
        if !self.written.pairs
            || board.is_instance_of::<PyString>()
            || board.is_instance_of::<PyDict>()
        {
            return read_board(board, self.notation());
        }
        let Some([board, goal]) = items(board)?.and_then(|pair| <[_; 2]>::try_from(pair).ok())
        else {
            return Err(usage("with pairs, give each board as (board, goal)"));
        };
        let mut notation = self.notation();
        notation.pairs = false;
        notation.goal = Some(read_goal(&goal, notation.clone())?);
        read_board(&board, notation)
    }

    /// From the path of a file, or from anything that yields boards or paths. There is an error
    /// among them only under `keep_going`.
    pub fn read_many(&self, boards: &Object<'_>) -> Outcome<Entries> {
        let py = boards.py();
        let is_one_board = || self.read_one(boards).is_ok();
        if let Ok(path) = boards.extract::<PathBuf>() {
            let is_text = !path.exists() && is_one_board();
            return if is_text { Err(usage(ONE_BOARD)) } else { self.read_file(py, path, false) };
        }
        if let Some(table) = as_table(boards)? {
            return self.read_all(py, BoardReader::new("boards", table.as_bytes()));
        }
        let (mut entries, mut inputs) = (Vec::new(), self.skipped);
        for item in self.without_labels(boards)?.try_iter()? {
            py.check_signals()?;
            let item = item?;
            match or_file(self.read_one(&item), &item) {
                Ok(entry) => entries.push(Ok(entry)),
                Err((_, Some(path))) => entries.extend(self.read_file(py, path, true)?),
                Err((failure, None)) => {
                    let hint = (inputs == 0 && is_one_board()).then_some(ONE_BOARD);
                    let failure = failure.at(py, format!("boards[{inputs}]"), hint);
                    entries.push(Err(if self.keeps_going {
                        failure.of_input(py)?
                    } else {
                        return Err(failure);
                    }));
                }
            }
            inputs += 1;
        }
        if inputs == 1 {
            entries.iter_mut().flatten().for_each(|entry| entry.file = None);
        }
        Ok(entries)
    }

    /// Iterating over a data frame would give the names of its columns.
    fn without_labels<'py>(&self, boards: &Object<'py>) -> Outcome<Object<'py>> {
        let name = self.written.column.as_deref().unwrap_or("board");
        match boards.getattr_opt("columns")? {
            None => Ok(boards.clone()),
            Some(names) if names.contains(name)? => Ok(boards.get_item(name)?),
            Some(_) if self.written.column.is_some() => {
                Err(usage(format!("no column is called `{name}`")))
            }
            Some(_) => Ok(boards.call_method0("to_numpy")?),
        }
    }

    fn read_goal(&self, goal: &Object<'_>) -> Outcome<Goal> {
        let read = match goal.extract::<String>() {
            Ok(text) => match self.notation().parse_goal(&text) {
                // Many a file's name could be letters.
                Ok(own) if own.is_labelled() && Path::new(&text).exists() => {
                    Err(usage("it is a file"))
                }
                read => read.map_err(Into::into),
            },
            Err(_) => read_goal(goal, self.notation()),
        };
        or_file(read, goal).or_else(|(failure, path)| {
            let (name, file) = open(path.ok_or(failure)?)?;
            Ok(BoardReader::new(&name, file).notation(self.notation()).into_goal()?)
        })
    }

    fn read_file(&self, py: Python<'_>, path: PathBuf, names_file: bool) -> Outcome<Entries> {
        let (name, file) = open(path)?;
        self.read_all(py, BoardReader::new(&name, file).names_file(names_file))
    }

    fn read_all(&self, py: Python<'_>, reader: BoardReader<'_>) -> Outcome<Entries> {
        let (mut reader, mut entries) =
            (reader.notation(self.notation()).keep_going(self.keeps_going), Vec::new());
        for entry in reader.by_ref() {
            py.check_signals()?;
            entries.push(if self.keeps_going { entry } else { Ok(entry?) });
        }
        warn(py, &mut reader)?;
        Ok(entries)
    }
}

fn warn(py: Python<'_>, reader: &mut BoardReader<'_>) -> PyResult<()> {
    reader.warnings().iter().try_for_each(|text| log(py, &format!("warning: {}", spelled(text))))
}

/// A data frame as CSV, if a column may say what puzzle a board belongs to.
fn as_table(boards: &Object<'_>) -> Outcome<Option<String>> {
    let Some(columns) = boards.getattr_opt("columns")? else { return Ok(None) };
    let mut names = String::new();
    for name in columns.try_iter()? {
        names += &name?.to_string().to_lowercase();
    }
    if !["goal", "target", "final", "size", "blank"].iter().any(|word| names.contains(word)) {
        return Ok(None);
    }
    // The first is polars', and the second pandas'.
    let text = match boards.getattr_opt("write_csv")? {
        Some(write) => write.call0()?,
        None => boards.call_method(
            "to_csv",
            (),
            Some(&[("index", false)].into_py_dict(boards.py())?),
        )?,
    };
    Ok(Some(text.extract()?))
}

/// Exactly one board, in any form that a file can have.
fn read_text(py: Python<'_>, text: &str, mut notation: Notation) -> Outcome<Entry> {
    notation.column.take_if(|name| !text.contains(name.as_str()));
    let mut reader = BoardReader::new("board", text.as_bytes()).notation(notation);
    let mut next = || {
        reader.next().transpose().map_err(|error| match error {
            Error::Input { cause, .. } => usage(cause),
            error => error.into(),
        })
    };
    match (next()?, next()?) {
        (Some(entry), None) => Ok(warn(py, &mut reader).map(|()| entry)?),
        (None, _) => Err(usage("the board is empty")),
        _ => Err(usage("expected one board, and there is more; use solve_many")),
    }
}

fn read_board(board: &Object<'_>, mut notation: Notation) -> Outcome<Entry> {
    let py = board.py();
    if board.is_instance_of::<PyString>() {
        return read_text(py, &board.extract::<String>()?, notation);
    }
    if board.is_instance_of::<PyDict>() {
        let to_list = py.import("operator")?.call_method1("methodcaller", ("tolist",))?;
        let keywords = [("default", to_list)].into_py_dict(py)?;
        let text = py.import("json")?.call_method("dumps", (board,), Some(&keywords))?;
        return read_text(py, &text.extract::<String>()?, notation);
    }
    let cells = sized_cells(board, &mut notation)?;
    if !cells.iter().any(|cell| cell.is_instance_of::<PyString>()) {
        return Ok(notation.entry(&cells.iter().map(number).collect::<Outcome<Vec<_>>>()?)?);
    }
    // Only the reader knows the marks of the blank. It is tried bare first, since a spare word in
    // front would be the board's id.
    let text = joined(&cells);
    notation.parse_board(&text)?;
    read_text(py, &text, notation)
}

/// A board that is a goal, and so may have letters and repeats.
fn read_goal(goal: &Object<'_>, mut notation: Notation) -> Outcome<Goal> {
    let text = match read_board(goal, notation.clone()) {
        Ok(entry) => return Ok(Goal::Board(entry.puzzle.board().clone())),
        Err(failure) if goal.is_instance_of::<PyDict>() => return Err(failure),
        Err(_) if goal.is_instance_of::<PyString>() => goal.extract()?,
        Err(_) => joined(&sized_cells(goal, &mut notation)?),
    };
    Ok(notation.parse_goal(&text)?)
}

/// What stands on each cell. The notation gets their size, if there are rows.
fn sized_cells<'py>(board: &Object<'py>, notation: &mut Notation) -> Outcome<Vec<Object<'py>>> {
    let (cells, own_size) = cells(board)?;
    if let Some((own, wanted)) = own_size.zip(notation.size).filter(|(own, wanted)| own != wanted) {
        return Err(usage(format!("the board is {own}, not {wanted}")));
    }
    notation.size = notation.size.or(own_size);
    Ok(cells)
}

fn joined(cells: &[Object<'_>]) -> String {
    cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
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

/// `None` is the blank.
fn number(cell: &Object<'_>) -> Outcome<Option<i32>> {
    let is_tile = |x: &f64| x.fract() == 0.0 && x.abs() <= i32::MAX.into();
    match cell.extract::<Option<f64>>() {
        Ok(number) if number.as_ref().is_none_or(is_tile) => Ok(number.map(|x| x as i32)),
        _ if items(cell)?.is_some() => {
            Err(usage("a board has one or two dimensions; for several boards, use solve_many"))
        }
        _ => Err(usage(format!("`{cell}` is not a tile; write numbers, with 0 for the blank"))),
    }
}
