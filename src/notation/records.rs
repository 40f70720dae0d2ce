//! Boards from the records of JSON and the rows of tables.

use std::collections::VecDeque;

use serde_json::Value;

use super::{
    Entry, Fault, Read,
    fields::Schema,
    json::{self, Fields, Item, Json},
    labels::{self, Role},
    stated::Stated,
    table::{Header, Table},
    text::{Line, Text},
    words,
};

pub(super) struct Records<'a> {
    json: Json<'a>,
    /// The last record's keys, and what they mean.
    known: Option<(Vec<String>, Schema)>,
    /// The rest of a list of boards that a record holds, with that record's line and other fields.
    list: (usize, Fields, VecDeque<Value>),
}

impl<'a> Records<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { json: Json::new(text, |_, _| false), known: None, list: Default::default() }
    }

    pub fn next(&mut self, stated: &mut Stated) -> Read<Option<Entry>> {
        loop {
            let (line, outer, list) = &mut self.list;
            let (line, fields, is_listed) = match list.pop_front() {
                Some(item) => (*line, inheriting(item, outer), true),
                None => match self.json.next()? {
                    Some(Item::Record(line, fields)) => (line, flattened(fields), false),
                    Some(Item::Comment(line)) => {
                        heed(&line, stated)?;
                        continue;
                    }
                    None => return Ok(None),
                },
            };
            let values: Vec<_> = fields.iter().map(|(_, value)| json::text_of(value)).collect();
            let names = || fields.iter().map(|(name, _)| name);
            if !self.known.as_ref().is_some_and(|(known, _)| known.iter().eq(names())) {
                let lists: Vec<_> =
                    (0..fields.len()).filter(|&at| is_list(&fields[at].1, stated)).collect();
                let names: Vec<_> = names().cloned().collect();
                let schema = Schema::new(&names, &values, stated)
                    .map_err(|cause| Fault::new(line, cause))?;
                if let [at] = lists[..]
                    && !is_listed
                    && schema.as_ref().is_none_or(|schema| schema.board == [at])
                    && !labels::mentions(&names[at], &["goal", "goals"])
                {
                    let mut fields = fields;
                    let Value::Array(list) = fields.remove(at).1 else {
                        unreachable!("it is a list")
                    };
                    self.list = (line, fields, list.into());
                    continue;
                }
                let schema =
                    schema.ok_or_else(|| Fault::new(line, Schema::missing(&names, stated)))?;
                self.known = Some((names, schema));
            }
            let (_, schema) = self.known.as_ref().expect("it has just been made");
            return schema.entry(line, &values, stated).map(Some);
        }
    }
}

/// Whether a value is a list of records or of boards, and not one board.
fn is_list(value: &Value, stated: &Stated) -> bool {
    let is_board = |value| stated.now.parse_board(&json::text_of(value)).is_ok();
    match value.as_array().map_or(&[][..], Vec::as_slice) {
        [Value::Object(_), ..] => true,
        [first @ (Value::Array(_) | Value::String(_)), second, ..] => {
            !stated.now.pairs && is_board(first) && is_board(second)
        }
        _ => false,
    }
}

/// The fields of inner objects are the record's own. Those of its start and its goal say so.
fn flattened(fields: Fields) -> Fields {
    let mut flat = Vec::with_capacity(fields.len());
    for (name, value) in fields {
        let Value::Object(inner) = value else {
            flat.push((name, value));
            continue;
        };
        let is_kept = matches!(labels::hinted(&name), Some(Role::Start | Role::Goal));
        let named = |(own, value)| (if is_kept { format!("{name}.{own}") } else { own }, value);
        flat.extend(flattened(inner.into_iter().map(named).collect()));
    }
    flat
}

/// An item of a list, with what the record around it says of the goal, the size and the blank.
fn inheriting(item: Value, outer: &Fields) -> Fields {
    let name = if item.is_object() { "" } else { "board" };
    let mut fields = flattened(vec![(name.to_owned(), item)]);
    let own: Vec<_> = fields.iter().map(|(name, _)| labels::role(name)).collect();
    let is_open = |name: &str| {
        let role =
            labels::hinted(name).or(labels::mentions(name, &["goals"]).then_some(Role::Goal));
        !matches!(role, None | Some(Role::Board | Role::Start)) && !own.contains(&role)
    };
    fields.extend(outer.iter().filter(|(name, _)| is_open(name)).cloned());
    fields
}

/// Heeds a line that should be a comment.
pub(super) fn heed((number, line): &Line, stated: &mut Stated) -> Read<()> {
    let (text, comment) = words::uncommented(line);
    if !words::is_empty(text) {
        return Err(Fault::new(*number, "expected a record"));
    }
    if stated.comment(*number, comment, true)? {
        stated.pass_over(*number, comment);
    }
    Ok(())
}

/// The header that a line is by its names alone: the board's column, among others.
pub(super) fn named_header(line: &str, stated: &Stated) -> Option<Header> {
    let is_board = |name: &String| matches!(labels::role(name), Some(Role::Board | Role::Start));
    let is_id = |name: &String| ["id", "name"].iter().any(|own| name.eq_ignore_ascii_case(own));
    let is_known = |name: &String| is_id(name) || labels::role(name) == Some(Role::Goal);
    Header::ways(line).find(|Header { delimiter, names }| match &stated.now.column {
        Some(column) => {
            names.iter().any(|name| name.to_lowercase() == column.trim().to_lowercase())
        }
        // `The board` is a title.
        None if *delimiter == b' ' || names.iter().filter(|name| !name.is_empty()).count() < 2 => {
            false
        }
        None if names.iter().any(|name| name.eq_ignore_ascii_case("board")) => true,
        None => names.iter().any(is_board) && names.iter().any(is_known),
    })
}

/// The header that a line of words is, if the `first` row below it has a board under one of them.
pub(super) fn header_above(line: &str, first: &str, stated: &Stated) -> Option<Header> {
    Header::ways(line).find(|header @ Header { delimiter, names }| {
        let cells = header.split(first);
        let (is_even, is_spaced) = (cells.len() == names.len(), *delimiter == b' ');
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        match Schema::new(names, &cells, stated) {
            _ if is_spaced && words::has_tiles(1, line) => false,
            _ if named < 2 || cells.len() < 2 || line.contains([':', '=']) => false,
            // Tiles alone or after an id need no header, which may then be a title or name a grid's
            // columns.
            Ok(Some(schema)) if is_spaced || schema.board.len() > 1 => {
                let is_plain = (0..2).any(|ids| schema.board.iter().copied().eq(ids..named));
                (is_even || !is_spaced) && (!is_plain || schema.states_more())
            }
            schema => is_even && !matches!(schema, Ok(None)),
        }
    })
}

pub(super) struct Rows<'a> {
    table: Table<'a>,
    schema: Option<Schema>,
}

impl<'a> Rows<'a> {
    pub fn new(table: Table<'a>) -> Self {
        Self { table, schema: None }
    }

    pub fn next(&mut self, stated: &mut Stated) -> Read<Option<Entry>> {
        let Self { table, schema } = self;
        let is_comment = |header: &Header, line: &Line| {
            let mut values = header.split(&line.1);
            let own = schema
                .is_none()
                .then(|| Schema::new(&header.names, &values, stated).ok()?)
                .flatten();
            let board = schema.as_ref().or(own.as_ref()).map(|schema| {
                gather(&mut values, schema, header);
                schema.board(&values)
            });
            let is_row =
                board.is_some_and(|board| !board.contains('#') && words::has_tiles(4, &board));
            if is_row { Ok(false) } else { heed(line, stated).map(|()| true) }
        };
        let Some((line, mut values)) = table.next(is_comment)? else { return Ok(None) };
        let names = &table.header.names;
        let schema = match schema {
            Some(schema) => schema,
            None => {
                let new =
                    Schema::new(names, &values, stated).map_err(|cause| Fault::new(line, cause))?;
                let mut new =
                    new.ok_or_else(|| Fault::new(line, Schema::missing(names, stated)))?;
                // A lone column before an unnamed board's is the id.
                let has_id =
                    new.board[0] == 1 && !new.board.contains(&0) && stated.now.column.is_none();
                let is_free = labels::role(&names[0]).is_none()
                    && !names.iter().any(|name| name.eq_ignore_ascii_case("board"));
                new.id = new.id.or((has_id && is_free).then_some(0));
                schema.insert(new)
            }
        };
        if schema.board.len() > 1 && values.len() < names.len() {
            // The next column would slip into the board.
            return Err(Fault::new(
                line,
                format!("this row has {} fields, and the header {}", values.len(), names.len()),
            ));
        }
        gather(&mut values, schema, &table.header);
        schema.entry(line, &values, stated).map(Some)
    }
}

/// A board whose commas were not quoted has spread over the fields that its row has too many.
fn gather(values: &mut Vec<String>, schema: &Schema, header: &Header) {
    if let [at] = schema.board[..]
        && let surplus @ 1.. = values.len().saturating_sub(header.names.len())
        && !words::has_tiles(2, &values[at])
    {
        let board = values[at..=at + surplus].join(" ");
        values.splice(at..=at + surplus, [board]);
    }
}
