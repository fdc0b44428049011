//! Lines of text from a stream, whatever its encoding and line endings.

use std::borrow::Cow;
use std::io::{self, Read};

use anstream::adapter::strip_str;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;
use crate::limits;

const CHUNK: usize = 64 << 10;

/// UTF-8 where it is valid, and otherwise Latin-1 as Windows extends it.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Any use of `encoding_rs` brings all of its tables, which would add a third to the viewer.
    str::from_utf8(bytes).map_or_else(|_| yore::code_pages::CP1252.decode(bytes), Cow::Borrowed)
}

/// The output of a decompressor, held to the limit, with errors that name the format.
pub(super) struct Unpacked<R> {
    inner: R,
    format: &'static str,
    bytes: u64,
}

impl<R> Unpacked<R> {
    pub(super) fn new(inner: R, format: &'static str) -> Self {
        Self { inner, format, bytes: 0 }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                io::Error::other(format!("the {} data ends early; the file is truncated", self.format))
            }
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => {
                io::Error::other(format!("the {} data is damaged: {error}", self.format))
            }
            _ => error,
        })?;
        self.bytes += count as u64;
        if self.bytes > limits::UNPACKED_BYTES {
            return Err(io::Error::other(format!(
                "the {} data unpacks to more than the limit of 4 GiB",
                self.format
            )));
        }
        Ok(count)
    }
}

pub(super) struct Lines<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The current line, without its ending.
    line: std::ops::Range<usize>,
    /// Where the next starts.
    next: usize,
    number: usize,
    ended: bool,
}

impl<'a> Lines<'a> {
    /// `start` is a copy of the first bytes of `input`.
    pub(super) fn new(start: &[u8], input: impl Read + 'a) -> Self {
        let without_mark = match start {
            [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
            [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
            _ => None,
        };
        let input: Box<dyn Read> = match Encoding::for_bom(start).map(|found| found.0).or(without_mark) {
            Some(encoding) => Box::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(Some(encoding))
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(input),
            ),
            None => Box::new(input),
        };
        Self { input, ..Self::starting_at(1, "") }
    }

    /// The lines of some text, the first of which has this number.
    pub(super) fn starting_at(first: usize, text: &'a str) -> Self {
        let input = Box::new(text.as_bytes());
        Self { input, buffer: Vec::new(), line: 0..0, next: 0, number: first - 1, ended: false }
    }

    /// The number of the current line, counting from 1.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[self.line.clone()]
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        decode(self.bytes())
    }

    /// A fault at byte `at` of the current line.
    pub(super) fn fault(&self, at: usize, cause: impl Into<String>) -> ReadError {
        ReadError::at(self.number, self.bytes(), at, cause)
    }

    /// Moves to the next line, if there is one.
    pub(super) fn advance(&mut self) -> Result<bool, ReadError> {
        let mut searched = 0;
        loop {
            let rest = &self.buffer[self.next..];
            let end = memchr::memchr3(b'\n', b'\r', 0, &rest[searched..]).map(|at| searched + at);
            // CR CR LF is what a second conversion to Windows endings leaves.
            let ending = match end.map(|end| &rest[end..]) {
                Some([0, ..]) => {
                    return Err(ReadError::on_line(
                        self.number + 1,
                        "the file is binary here, where text is wanted",
                    ));
                }
                Some([b'\r', b'\r', b'\n', ..]) => Some(3),
                Some([b'\r', b'\n', ..]) => Some(2),
                Some([b'\r'] | [b'\r', b'\r']) | None if !self.ended => None,
                Some(_) => Some(1),
                None if rest.is_empty() => return Ok(false),
                None => Some(0),
            };
            searched = end.unwrap_or(rest.len());
            if let Some(ending) = ending {
                self.line = self.next..self.next + searched;
                self.next += searched + ending;
                self.number += 1;
                return Ok(true);
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> Result<(), ReadError> {
        self.buffer.drain(..self.next);
        (self.line, self.next) = (0..0, 0);
        if self.buffer.len() > limits::HELD_BYTES {
            return Err(ReadError::on_line(self.number + 1, "the line is longer than the limit of 1 GiB"));
        }
        self.buffer.reserve(CHUNK);
        self.ended = (&mut self.input).take(CHUNK as u64).read_to_end(&mut self.buffer)? == 0;
        Ok(())
    }

    pub(super) fn hold_rest(mut self) -> Result<Held, ReadError> {
        let mut held = Held::starting_at(self.number + 1);
        while self.advance()? {
            held.push(&self.text())?;
            held.lacks_last_ending = self.next == self.line.end;
        }
        Ok(held)
    }
}

/// Consecutive lines kept in memory.
pub(super) struct Held {
    text: String,
    first: usize,
    count: usize,
    /// Whether [`Lines::hold_rest`] found the input to stop within a line.
    pub(super) lacks_last_ending: bool,
}

impl Held {
    pub(super) fn starting_at(first: usize) -> Self {
        Self { text: String::new(), first, count: 0, lacks_last_ending: false }
    }

    pub(super) fn push(&mut self, line: &str) -> Result<(), ReadError> {
        if self.text.len() + line.len() > limits::HELD_BYTES || self.count == limits::HELD_LINES {
            let cause = format!(
                "the text is past the limit of 1 GiB or {} lines for a grid and for comments",
                limits::HELD_LINES
            );
            return Err(ReadError::on_line(self.first + self.count, cause));
        }
        self.text.extend([line, "\n"]);
        self.count += 1;
        Ok(())
    }

    /// Leaves out the codes that colour or clear a terminal, and says whether there were any.
    pub(super) fn strip_escapes(&mut self) -> bool {
        let has_escapes = self.text.contains('\x1b');
        if has_escapes {
            // Line by line, so that a code that is never closed cannot swallow the rest.
            self.text = self.text.lines().flat_map(|line| strip_str(line).chain(["\n"])).collect();
        }
        has_escapes
    }

    /// Each line with its number.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (self.first..).zip(self.text.lines())
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }
}

#[test]
fn what_is_not_utf_8_is_read_as_windows_1252() {
    let bytes: Vec<u8> = (0..=u8::MAX).collect();
    assert_eq!(decode(&bytes), encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0);
}
