//! A record as a row of CSV. It is serialized straight into its cells, since a tree of values for each
//! row would take a good part of the time that an easy board does.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{
    Serializer,
    ser::{CharEscape, Formatter},
};

/// Follows each key and each value. No text in UTF-8 has this byte.
const END: u8 = 0xff;

/// Writes the rows of one table, and above them the keys of the first.
#[derive(Default)]
pub struct CsvTable {
    /// Through a buffer, since the csv crate's errors would hide a closed pipe.
    line: Vec<u8>,
    cells: Vec<u8>,
    pub has_header: bool,
}

impl CsvTable {
    /// The record's fields are values or lists of them.
    pub fn write(&mut self, out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
        self.cells.clear();
        self.line.clear();
        record.serialize(&mut Serializer::with_formatter(&mut self.cells, Cells::default()))?;
        let cells = || self.cells[..self.cells.len().saturating_sub(1)].split(|&byte| byte == END);
        let mut rows = csv::WriterBuilder::new().buffer_capacity(256).from_writer(&mut self.line);
        if !std::mem::replace(&mut self.has_header, true) {
            rows.write_record(cells().step_by(2))?;
        }
        rows.write_record(cells().skip(1).step_by(2))?;
        rows.flush()?;
        out.write_all(rows.get_ref())
    }
}

/// JSON without its punctuation: null is empty, and the items of a list have spaces between them.
#[derive(Default)]
struct Cells {
    starts_text: bool,
}

macro_rules! write_nothing_for {
    ($($event:ident),*) => {
        $(fn $event<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
            Ok(())
        })*
    };
}

impl Formatter for Cells {
    write_nothing_for!(write_null, end_string, begin_array, end_array, begin_object, end_object);

    fn begin_object_key<W: Write + ?Sized>(&mut self, _: &mut W, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(&[END])
    }

    fn end_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(&[END])
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b" " })
    }

    fn begin_string<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.starts_text = true;
        Ok(())
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // A spreadsheet would run such text as a formula.
        if std::mem::take(&mut self.starts_text)
            && text.starts_with(['=', '+', '-', '@', '\t', '\r'])
        {
            out.write_all(b"'")?;
        }
        out.write_all(text.as_bytes())
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        let byte = match escape {
            CharEscape::Quote => b'"',
            CharEscape::ReverseSolidus => b'\\',
            CharEscape::Solidus => b'/',
            CharEscape::Backspace => 0x08,
            CharEscape::FormFeed => 0x0c,
            CharEscape::LineFeed => b'\n',
            CharEscape::CarriageReturn => b'\r',
            CharEscape::Tab => b'\t',
            CharEscape::AsciiControl(byte) => byte,
        };
        self.write_string_fragment(out, char::from(byte).encode_utf8(&mut [0]))
    }
}
