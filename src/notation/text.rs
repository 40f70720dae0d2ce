//! An input as bytes of UTF-8 or as numbered lines, however those end.

use std::io::{self, ErrorKind};

use encoding_rs_io::DecodeReaderBytes;

use super::{Fault, Read};

const CHUNK: usize = 1 << 14;
/// In bytes. It holds the first window of a plain text.
const MAX_RECORDED: usize = 1 << 21;

/// A line's number and its text.
pub(super) type Line = (usize, String);

pub(super) struct Text<'a> {
    /// `None` once it has ended or failed.
    input: Option<Box<dyn io::Read + Send + 'a>>,
    buffer: Vec<u8>,
    /// Where the unread part of the buffer starts.
    at: usize,
    /// Whether the last read got less than it asked for.
    is_short: bool,
    /// The line of the next byte.
    pub number: usize,
    /// The most in a line or a record.
    pub max_mib: usize,
    after_carriage_return: bool,
    in_long_line: bool,
    put_back: Vec<Line>,
    /// The lines that may have to be read again, and their bytes.
    recorded: Option<(Vec<Line>, usize)>,
}

impl<'a> Text<'a> {
    pub fn new(input: impl io::Read + Send + 'a, max_mib: usize) -> Self {
        let input = Box::new(DecodeReaderBytes::new(input));
        Self { input: Some(input), max_mib, ..Self::of((1, String::new())) }
    }

    /// A text that is at hand, and starts on this line.
    pub fn of((number, text): Line) -> Self {
        Self {
            input: None,
            buffer: text.into(),
            at: 0,
            is_short: false,
            number,
            max_mib: 1,
            after_carriage_return: false,
            in_long_line: false,
            put_back: Vec::new(),
            recorded: None,
        }
    }

    pub fn max_bytes(&self) -> usize {
        self.max_mib << 20
    }

    /// Whether all that has arrived has been read, so that the next line may take a while.
    pub fn is_paused(&self) -> bool {
        let is_read = || self.buffer[self.at..].iter().all(u8::is_ascii_whitespace);
        self.input.is_some() && self.is_short && self.put_back.is_empty() && is_read()
    }

    /// Says whether there was more.
    fn fill(&mut self) -> Read<bool> {
        let Some(mut input) = self.input.take() else { return Ok(false) };
        self.buffer.drain(..std::mem::take(&mut self.at));
        let mut chunk = [0; CHUNK];
        let length = loop {
            match input.read(&mut chunk) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                read => break read.map_err(|cause| Fault::new(self.number, cause.to_string()))?,
            }
        };
        self.buffer.extend(&chunk[..length]);
        (self.input, self.is_short) = ((length > 0).then_some(input), length < CHUNK);
        Ok(length > 0)
    }

    /// The byte so far ahead. Lines that were put back are not seen.
    pub fn peek(&mut self, ahead: usize) -> Read<Option<u8>> {
        while self.at + ahead >= self.buffer.len() && self.fill()? {}
        Ok(self.buffer.get(self.at + ahead).copied())
    }

    pub fn byte(&mut self) -> Read<Option<u8>> {
        let Some(byte) = self.peek(0)? else { return Ok(None) };
        self.at += 1;
        self.number += usize::from(byte == b'\r' || byte == b'\n' && !self.after_carriage_return);
        self.after_carriage_return = byte == b'\r';
        Ok(Some(byte))
    }

    /// Has [`line`](Self::line) return this one next.
    pub fn put_back(&mut self, line: Line) {
        self.put_back.push(line);
    }

    /// Starts to keep the lines that are read. None may be put back meanwhile.
    pub fn record(&mut self) {
        self.recorded = Some(Default::default());
    }

    /// Stops that, and gives them unless they were too many to keep.
    pub fn recorded(&mut self) -> Option<Vec<Line>> {
        self.recorded.take().map(|(lines, _)| lines)
    }

    /// After a line that is too long, the one below it can still be read.
    pub fn line(&mut self) -> Read<Option<Line>> {
        let line = self.next_line().inspect_err(|_| self.recorded = None)?;
        if let (Some((lines, bytes)), Some(line)) = (&mut self.recorded, &line) {
            lines.push(line.clone());
            *bytes += size_of::<Line>() + line.1.len();
        }
        self.recorded.take_if(|(_, bytes)| *bytes > MAX_RECORDED);
        Ok(line)
    }

    fn next_line(&mut self) -> Read<Option<Line>> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        let goes_on = |byte: Option<u8>| byte.is_some_and(|byte| byte != b'\r' && byte != b'\n');
        while self.in_long_line {
            self.in_long_line = goes_on(self.byte()?);
        }
        if self.after_carriage_return && self.peek(0)? == Some(b'\n') {
            self.byte()?;
        }
        let (number, mut length) = (self.number, 0);
        while goes_on(self.peek(length)?) {
            let rest = &self.buffer[self.at + length..];
            length += rest.iter().position(|&byte| !goes_on(Some(byte))).unwrap_or(rest.len());
            if length > self.max_bytes() {
                self.in_long_line = true;
                let cause = format!("this line is longer than the limit of {} MiB", self.max_mib);
                return Err(Fault::new(number, cause));
            }
        }
        let line = String::from_utf8_lossy(&self.buffer[self.at..][..length]);
        // Files that were joined keep their byte-order marks.
        let line = line.trim_start_matches('\u{feff}').to_owned();
        self.at += length;
        self.after_carriage_return = false;
        Ok((self.byte()?.is_some() || length > 0).then_some((number, line)))
    }
}
