use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::{Error, Result};

/// The numbered lines of a text, however they end.
pub(super) struct Lines<'a> {
    pub name: String,
    /// Of the last line returned.
    pub number: usize,
    input: BufReader<Box<dyn Read + Send + 'a>>,
    max_mib: usize,
    after_carriage_return: bool,
    put_back: Option<String>,
}

impl<'a> Lines<'a> {
    pub fn new(name: &str, input: impl Read + Send + 'a, max_mib: usize) -> Self {
        let input: Box<dyn Read + Send> = Box::new(DecodeReaderBytes::new(input));
        let input = BufReader::with_capacity(1 << 16, input);
        Self {
            name: name.to_owned(),
            number: 0,
            input,
            max_mib,
            after_carriage_return: false,
            put_back: None,
        }
    }

    pub fn error(&self, line: usize, cause: impl ToString) -> Error {
        Error::input(&self.name, line, cause.to_string())
    }

    /// Whether all that has arrived so far has been read, so that the next line may take a while.
    pub fn is_drained(&self) -> bool {
        self.put_back.is_none() && self.input.buffer().iter().all(u8::is_ascii_whitespace)
    }

    pub fn max_bytes(&self) -> usize {
        self.max_mib << 20
    }

    /// Has `next` return the last line once more.
    pub fn put_back(&mut self, line: String) {
        self.put_back = Some(line);
    }

    pub fn next(&mut self) -> Result<Option<String>> {
        if self.put_back.is_some() {
            return Ok(self.put_back.take());
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf();
            let buffer = buffer
                .map_err(|cause| Error::input(&self.name, self.number + 1, cause.to_string()))?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let is_whole = end.is_some() || buffer.is_empty();
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if line.len() > self.max_bytes() {
                let cause = format!("this line is longer than the limit of {} MiB", self.max_mib);
                return Err(self.error(self.number + 1, cause));
            }
            if is_whole {
                self.number += 1;
                return Ok(Some(String::from_utf8_lossy(&line).into_owned()));
            }
        }
    }
}
