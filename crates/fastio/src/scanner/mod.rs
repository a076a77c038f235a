//! The scanner: its buffer, whitespace and tokens.

mod digits;
mod numbers;
mod pairs;
mod rows;
mod small;
mod text;

use crate::error::{append, decimal};
use crate::fallbacks::count_byte;
use crate::{os, Error, Result};
use std::io::{ErrorKind, Read};
use std::ops::Range;

const CAPACITY: usize = 1 << 15;
const LONGEST_TOKEN: usize = CAPACITY / 2;
/// How many bytes a fast path may load at once. Those past the input's end are zero.
const WINDOW: usize = 64 + 8;

/// Reads whitespace-separated values through one 32 KiB buffer.
///
/// It reads no further than the whitespace after a value, so it never waits on a terminal for more
/// than it needs. Every method takes time in proportion to the bytes that it consumes.
pub struct Scanner<R> {
    source: R,
    buffer: Vec<u8>,
    position: usize,
    end: usize,
    exhausted: bool,
    /// The breaks in what has been dropped from the buffer.
    dropped_breaks: LineBreaks,
    /// Holds a result that is not a stretch of the buffer.
    scratch: Vec<u8>,
    has_read_line: bool,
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

impl<R: Read> Scanner<R> {
    /// Wraps `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: vec![0; CAPACITY + WINDOW],
            position: 0,
            end: 0,
            exhausted: false,
            dropped_breaks: LineBreaks::default(),
            scratch: Vec::new(),
            has_read_line: false,
        }
    }

    /// Whether only whitespace remains. Waits for input until it can tell.
    #[inline(never)]
    pub fn at_end(&mut self) -> Result<bool> {
        loop {
            self.skip_buffered_spaces();
            let decided = match *self.unread() {
                [] | [0x80..=0xff] | [0x80..=0xff, _] => self.exhausted,
                _ => true,
            };
            if decided {
                return Ok(self.position == self.end);
            }
            self.refill()?;
        }
    }

    /// An error on the current line, for a rule that the caller checks. `cause` is joined up.
    #[cold]
    #[inline(never)]
    pub fn error(&self, cause: &[&str]) -> Error {
        let line = self.dropped_breaks.after(&self.buffer[..self.position]).line_number() as i64;
        let mut message = String::new();
        append(&mut message, &["line ", &decimal(line), ": "]);
        append(&mut message, cause);
        Error(message)
    }

    /// Skips whitespace without reading, and tells whether anything else is buffered.
    #[inline(never)]
    pub(crate) fn skip_buffered_spaces(&mut self) -> bool {
        loop {
            match space_length(self.unread()) {
                0 => return self.position < self.end,
                length => self.position += length,
            }
        }
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.position..self.end]
    }

    #[inline(always)]
    fn window(&self) -> &[u8] {
        &self.buffer[self.position..][..WINDOW]
    }

    #[inline(never)]
    fn token_span(&mut self, name: &str) -> Result<Range<usize>> {
        if self.at_end()? {
            return Err(self.error(&["the input ends early: expected ", name]));
        }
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
        if self.end > CAPACITY / 2 {
            self.dropped_breaks = self.dropped_breaks.after(&self.buffer[..self.position]);
            self.buffer.copy_within(self.position..self.end, 0);
            self.end -= self.position;
            self.position = 0;
        }
        match self.source.read(&mut self.buffer[self.end..CAPACITY]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(self.error(&["cannot read: ", &os::describe(&error)])),
        }
        self.buffer[self.end..][..WINDOW].fill(0);
        Ok(())
    }
}

/// Tab to space, which takes in CR, LF and Ctrl-Z.
#[inline(always)]
fn is_space(byte: u8) -> bool {
    (b'\t'..=b' ').contains(&byte)
}

/// The length of the whitespace character that `bytes` starts with, or 0.
#[inline]
fn space_length(bytes: &[u8]) -> usize {
    match *bytes {
        [byte @ 0..=0x7f, ..] => usize::from(is_space(byte)),
        // The no-break space.
        [0xc2, 0xa0, ..] => 2,
        [a, b, c, ..] => match u32::from_be_bytes([0, a, b, c]) {
            // Typographic spaces, the full-width space and the byte order mark.
            0xe28080..=0xe2808b | 0xe280af | 0xe38080 | 0xefbbbf => 3,
            _ => 0,
        },
        _ => 0,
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
            assert_eq!(scanner.skip_buffered_spaces(), has_more);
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
