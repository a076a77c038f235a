//! Input errors, worded without `format!`, which would add 6 KB to a C submission.

use crate::twins::with_decimal;
use std::fmt;

/// The result of reading input.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong with the input, and on which line.
#[derive(Debug)]
pub struct Error {
    pub(crate) message: Vec<u8>,
}

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn on_line(line: usize) -> Self {
        let message = Vec::new();
        Self { message }.text("line ").number(line as i64).text(": ")
    }

    #[inline(never)]
    fn push(&mut self, bytes: &[u8]) {
        self.message.extend_from_slice(bytes);
    }

    #[inline(never)]
    pub(crate) fn text(mut self, text: &str) -> Self {
        self.push(text.as_bytes());
        self
    }

    #[inline(never)]
    pub(crate) fn number(mut self, number: i64) -> Self {
        with_decimal(number, |digits| self.push(digits));
        self
    }

    /// Shows the start of a token, escaped so that the message stays one printable line.
    #[inline(never)]
    pub(crate) fn excerpt(mut self, token: &[u8]) -> Self {
        const SHOWN: usize = 24;
        let hex = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
        for &byte in token.iter().take(SHOWN) {
            if byte.is_ascii_graphic() {
                self.push(&[byte]);
            } else {
                self.push(&[b'\\', b'x', hex(byte >> 4), hex(byte & 15)]);
            }
        }
        self.text(if token.len() > SHOWN { "..." } else { "" })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.message))
    }
}

impl std::error::Error for Error {}
