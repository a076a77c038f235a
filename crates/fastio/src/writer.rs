//! Buffered output.

use crate::fallbacks::with_decimal;
use crate::Integer;
use std::io::{self, Write};

const CAPACITY: usize = 1 << 14;

/// Collects output in one 16 KiB buffer.
///
/// Writing cannot fail: the first error is kept for `flush`. Dropping the writer flushes it too,
/// but has nowhere to report an error.
pub struct Writer<W> {
    sink: W,
    buffer: Vec<u8>,
    pub(crate) outcome: io::Result<()>,
    /// `Self::flush`, which `drop` could not name without a bound on the type.
    last_flush: fn(&mut Self) -> io::Result<()>,
}

impl<W> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = (self.last_flush)(self);
    }
}

impl<W: Write> Writer<W> {
    /// Wraps `sink`, which needs no buffer of its own.
    pub fn new(sink: W) -> Self {
        Self {
            sink,
            buffer: Vec::with_capacity(CAPACITY),
            outcome: Ok(()),
            last_flush: Self::flush,
        }
    }

    /// Appends `text`.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Appends `number` in decimal.
    pub fn number(&mut self, number: i64) {
        self.integer(number);
    }

    /// Appends an integer of any type in decimal.
    pub fn integer(&mut self, integer: impl Integer) {
        let value = integer.widen();
        if value < 0 {
            self.text("-");
        }
        with_decimal(value.unsigned_abs() as u64, |digits| self.bytes(digits));
    }

    /// Makes `write!` and `writeln!` work, with no import and no result to unwrap.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// let mut output = fastio::Writer::new(&mut text);
    /// writeln!(output, "Case {}: {:.2}", 1, 0.5);
    /// drop(output);
    /// assert_eq!(text, b"Case 1: 0.50\n");
    /// ```
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments) {
        struct Adapter<'a, W>(&'a mut Writer<W>);
        impl<W: Write> std::fmt::Write for Adapter<'_, W> {
            fn write_str(&mut self, text: &str) -> std::fmt::Result {
                self.0.text(text);
                Ok(())
            }
        }
        if std::fmt::write(&mut Adapter(self), arguments).is_err() && self.outcome.is_ok() {
            self.outcome = Err(io::Error::new(io::ErrorKind::Other, "a value cannot be formatted"));
        }
    }

    /// Writes out the buffer, and reports the first failure since the last call.
    pub fn flush(&mut self) -> io::Result<()> {
        self.drain();
        std::mem::replace(&mut self.outcome, Ok(()))?;
        self.sink.flush()
    }

    /// Appends `bytes`.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        if self.buffer.len() + bytes.len() > CAPACITY {
            self.drain();
        }
        self.buffer.extend_from_slice(bytes);
    }

    #[inline(never)]
    fn drain(&mut self) {
        if self.outcome.is_ok() {
            self.outcome = self.sink.write_all(&self.buffer);
        }
        self.buffer.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_held_until_the_buffer_is_full() {
        let mut writer = Writer::new(Vec::new());
        (0..1 << 13).for_each(|_| writer.text("1\n"));
        assert_eq!(writer.sink.len(), 0);
        writer.text("1\n");
        assert_eq!(writer.sink.len(), 1 << 14);
    }
}
