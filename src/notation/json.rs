//! JSON and JSON Lines, one record at a time. Records may follow each other, or stand in a list.

use std::{cell::Cell, fmt, io};

use serde::{
    Deserialize, Deserializer as _,
    de::{IgnoredAny, MapAccess, Visitor},
};
use serde_json::{Deserializer, Value};

use super::{
    Fault, Read,
    text::{Line, Text},
    words,
};

/// The most brackets that may be open, in any format. serde_json allows as many.
pub(super) const MAX_DEPTH: usize = 127;

pub(super) fn too_deep(line: usize) -> Fault {
    Fault::new(line, format!("brackets are nested deeper than the limit of {MAX_DEPTH}"))
}

pub(super) type Fields = Vec<(String, Value)>;

pub(super) enum Item {
    /// With the line it starts on. A value that is no object has one field, without a name.
    Record(usize, Fields),
    Comment(Line),
}

/// Whether a text goes on with an object or a list of them, or with a list of strings of which the
/// first `is_record`. Lists of numbers are plain text, since Python and NumPy write them too.
pub(super) fn is_next(text: &mut Text<'_>, is_record: impl Fn(&str) -> bool) -> Read<bool> {
    let (mut at, mut brackets, mut string) = (0, Vec::new(), Vec::new());
    loop {
        match text.peek(at)? {
            Some(b'"') if !brackets.is_empty() => break,
            Some(byte @ (b'[' | b'{')) if brackets.len() < 2 => brackets.push(byte),
            Some(b' ' | b'\t') if at < 1 << 10 => {}
            Some(b'\r' | b'\n') if at < 1 << 10 && !brackets.is_empty() => {}
            _ => return Ok(false),
        }
        at += 1;
    }
    while let Some(byte) =
        text.peek(at + 1 + string.len())?.filter(|byte| !b"\"\r\n".contains(byte))
    {
        string.push(byte);
        if string.len() > text.max_bytes() {
            return Ok(false);
        }
    }
    let string = String::from_utf8_lossy(&string);
    // Java has `{"1", "2"}`.
    Ok(if brackets.ends_with(b"{") {
        words::number(&string).is_none()
    } else {
        brackets == b"[" && is_record(&string)
    })
}

/// The text of a field, as a table would have it.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

pub(super) struct Json<'a> {
    text: Text<'a>,
    /// The line on which the list of records opens, while it is open.
    list: Option<usize>,
    /// Says from the fields so far whether the next is neither kept nor counted towards the limit.
    is_unwanted: fn(&Fields, &str) -> bool,
}

impl<'a> Json<'a> {
    pub fn new(text: Text<'a>, is_unwanted: fn(&Fields, &str) -> bool) -> Self {
        Self { text, list: None, is_unwanted }
    }

    pub fn next(&mut self) -> Read<Option<Item>> {
        loop {
            let line = self.text.number;
            match (self.text.peek(0)?, self.list) {
                (None, None) => return Ok(None),
                (None, Some(line)) => {
                    return Err(Fault::new(line, "a list opens here and is not closed"));
                }
                (Some(b' ' | b'\t' | b'\r' | b'\n' | b','), _) => {}
                (Some(b'['), None) => self.list = Some(line),
                (Some(b']'), Some(_)) => self.list = None,
                (Some(b'#' | b'/' | b'`'), _) => return Ok(self.text.line()?.map(Item::Comment)),
                (Some(first), _) => {
                    return Ok(Some(Item::Record(line, self.record(first == b'{')?)));
                }
            }
            self.text.byte()?;
        }
    }

    fn record(&mut self, is_object: bool) -> Read<Fields> {
        let (line, room) = (self.text.number, Cell::new(self.text.max_bytes()));
        let mut json = Deserializer::from_reader(Bytes { text: &mut self.text, room: &room });
        let read = match is_object {
            true => json.deserialize_map(Object { room: &room, is_unwanted: self.is_unwanted }),
            false => Value::deserialize(&mut json).map(|value| vec![(String::new(), value)]),
        };
        read.map_err(|error| {
            let cause = error.to_string();
            // Its own place is counted from the record's start.
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let here = line + error.line().saturating_sub(1);
            match cause {
                _ if room.get() == 0 => Fault::new(
                    line,
                    format!("this record is longer than the limit of {} MiB", self.text.max_mib),
                ),
                _ if error.is_eof() => Fault::new(line, "a record opens here and is not closed"),
                "recursion limit exceeded" => too_deep(here),
                "invalid unicode code point" => {
                    Fault::new(here, "this is not valid UTF-8; save the file as UTF-8")
                }
                _ => Fault::new(here, format!("this is not valid JSON: {cause}")),
            }
        })
    }
}

/// Gives serde_json no byte beyond the record, and ends where the record has no more room.
struct Bytes<'t, 'a> {
    text: &'t mut Text<'a>,
    room: &'t Cell<usize>,
}

impl io::Read for Bytes<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(room), Some(place)) = (self.room.get().checked_sub(1), buffer.first_mut()) else {
            return Ok(0);
        };
        self.room.set(room);
        let byte = self.text.byte().map_err(|fault| io::Error::other(fault.cause.to_string()))?;
        Ok(byte.map(|byte| *place = byte).iter().count())
    }
}

/// Unlike a map, it keeps the order of the keys, and both of two that are the same.
struct Object<'t> {
    room: &'t Cell<usize>,
    is_unwanted: fn(&Fields, &str) -> bool,
}

impl<'de> Visitor<'de> for Object<'_> {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        let mut fields = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            if (self.is_unwanted)(&fields, &key) {
                let room = self.room.replace(usize::MAX);
                map.next_value::<IgnoredAny>()?;
                self.room.set(room);
            } else {
                fields.push((key, map.next_value()?));
            }
        }
        Ok(fields)
    }
}
