//! The scanner: its buffer, and which line it is on.

mod numbers;
mod pairs;
#[cfg_attr(any(c_route, scalar), path = "quick_scalar.rs")]
mod quick;
mod read;
mod rows;
mod small;
mod spaces;
mod text;

use crate::error::{append, decimal};
use crate::fallbacks::count_byte;
use crate::lanes::DIGITS_BLOCK;
use crate::{os, Error, Result};
pub use read::Readable;
use spaces::{is_space, space_length};
use std::io::{ErrorKind, Read};
use std::ops::Range;

const CAPACITY: usize = 1 << 15;
const LONGEST_TOKEN: usize = 1 << 14;
const LONGEST_TEXT: usize = 64 << 20;
/// A count may be wrong, so room beyond this is taken only as values come.
const TRUSTED_BYTES: usize = 1 << 22;
/// The input starts here, since a number is loaded as the bytes that it ends.
const START: usize = DIGITS_BLOCK;
/// How many bytes a fast path may load at once. Those past the input's end are zero.
const WINDOW: usize = 64 + 8;

/// Reads whitespace-separated values through one 32 KiB buffer.
///
/// It reads no further than the whitespace after a value, so it never waits on a terminal for more
/// than it needs. Every method takes time in proportion to the bytes that it consumes.
pub struct Scanner<R> {
    source: R,
    buffer: Vec<u8>,
    /// What is unread lies between these. It never starts within a word.
    position: usize,
    end: usize,
    /// If this is past `position`, all between them is whitespace.
    next_word: usize,
    marks: quick::Marks,
    exhausted: bool,
    /// The breaks in what has been dropped from the buffer.
    dropped_breaks: LineBreaks,
    /// Holds a result that is not a stretch of the buffer.
    scratch: Vec<u8>,
    has_read_line: bool,
    /// Whether anything has been dropped from the buffer.
    has_moved: bool,
    /// The place just after a run of whitespace that was too long to keep, or 0.
    spaces_lost_at: usize,
}

/// Lines end in LF, or in CR for as long as no LF has been seen.
#[derive(Clone, Copy, Default)]
struct LineBreaks {
    feeds: u64,
    returns: u64,
}

impl LineBreaks {
    #[inline(never)]
    fn after(self, bytes: &[u8]) -> Self {
        let count = |byte| count_byte(byte, bytes) as u64;
        match self.feeds + count(b'\n') {
            0 => Self { feeds: 0, returns: self.returns + count(b'\r') },
            feeds => Self { feeds, returns: 0 },
        }
    }

    fn line_number(self) -> u64 {
        1 + self.feeds + self.returns
    }
}

impl<R> Scanner<R> {
    #[inline(always)]
    fn window(&self) -> &[u8] {
        &self.buffer[self.position..self.position + WINDOW]
    }
}

impl<R: Read> Scanner<R> {
    /// Wraps `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: vec![0; CAPACITY + WINDOW],
            position: START,
            end: START,
            next_word: START,
            marks: quick::Marks::default(),
            exhausted: false,
            dropped_breaks: LineBreaks::default(),
            scratch: Vec::new(),
            has_read_line: false,
            has_moved: false,
            spaces_lost_at: 0,
        }
    }

    /// An error on the current line, for a rule that the caller checks. `cause` is joined up.
    #[cold]
    #[inline(never)]
    pub fn error(&self, cause: &[&str]) -> Error {
        let passed = &self.buffer[START..self.position.max(self.next_word)];
        let line = self.dropped_breaks.after(passed).line_number() as i64;
        let mut message = String::new();
        append(&mut message, &["line ", &decimal(line), ": "]);
        append(&mut message, cause);
        Error(message)
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.position..self.end]
    }

    fn skip_to_word(&mut self, name: &str) -> Result<()> {
        if self.find_word(false)? {
            Ok(())
        } else {
            Err(self.error(&["the input ends early: expected ", name]))
        }
    }

    #[inline(never)]
    fn token_span(&mut self, name: &str) -> Result<Range<usize>> {
        self.skip_to_word(name)?;
        let mut length = 0;
        loop {
            let unread = self.unread();
            while length < unread.len() && space_length(&unread[length..]) == 0 {
                length += 1;
            }
            let complete = length < unread.len() || self.exhausted;
            if !complete {
                // The last two bytes may be the start of a wide space.
                length = length.saturating_sub(2);
            }
            if length > LONGEST_TOKEN {
                return Err(self.error(&[name, " is longer than 16384 bytes"]));
            }
            if complete {
                break;
            }
            self.refill()?;
        }
        self.position += length;
        Ok(self.position - length..self.position)
    }

    #[inline(never)]
    fn refill(&mut self) -> Result<()> {
        let room = self.buffer.len() - WINDOW;
        if self.end > room / 2 && self.position > START {
            self.dropped_breaks = self.dropped_breaks.after(&self.buffer[START..self.position]);
            self.buffer.copy_within(self.position..self.end, START);
            self.end -= self.position - START;
            self.next_word = START + self.next_word.saturating_sub(self.position);
            self.position = START;
            (self.marks, self.has_moved, self.spaces_lost_at) = (quick::Marks::default(), true, 0);
        }
        match self.source.read(&mut self.buffer[self.end..room]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(self.error(&["cannot read: ", &os::describe(&error)])),
        }
        self.buffer[self.end..][..WINDOW].fill(0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_spaces_tells_whether_more_is_buffered() {
        let mut scanner = Scanner::new(&b"a \n b \n"[..]);
        for has_more in [true, false] {
            scanner.token("word").unwrap();
            assert_eq!(scanner.has_buffered_word(), has_more);
        }
    }

    #[test]
    fn a_failed_read_is_reported() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
                Err(std::io::Error::new(ErrorKind::Other, "worn out"))
            }
        }
        let error = Scanner::new(b"\n".chain(Broken)).at_end().unwrap_err();
        assert_eq!(error.to_string(), "line 2: cannot read: worn out");
    }
}
