//! Buffered output.

use crate::integer::sealed::Wide;
#[cfg(not(c_route))]
use crate::unwritten::Held;
use crate::Integer;
use std::io::{self, Write};

const CAPACITY: usize = 1 << 16;

/// Collects output in one 64 KiB buffer.
///
/// Writing cannot fail: the first error is kept for `flush`. Dropping the writer flushes it too,
/// but has nowhere to report an error.
pub struct Writer<W: Write> {
    sink: W,
    /// It never grows.
    buffer: Vec<u8>,
    #[cfg(not(c_route))]
    pub(crate) held: Held,
    pub(crate) outcome: io::Result<()>,
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

impl<W: Write> Writer<W> {
    /// Wraps `sink`, which needs no buffer of its own.
    pub fn new(sink: W) -> Self {
        Self {
            sink,
            buffer: Vec::with_capacity(CAPACITY),
            #[cfg(not(c_route))]
            held: Held::default(),
            outcome: Ok(()),
        }
    }

    /// Appends `text`.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Appends an integer of any type in decimal.
    #[inline(always)]
    pub fn number(&mut self, number: impl Integer) {
        let number = number.widen();
        // This way is long, and slow in a C file that is built at 32 bits.
        #[cfg(not(any(c_route, scalar)))]
        if let Some(size) = number.size() {
            return self.quick_number(size, number.is_negative());
        }
        self.text(if number.is_negative() { "-" } else { "" });
        number.with_digits(|digits| self.bytes(digits));
    }

    /// Appends `values` with spaces between them, and ends the line.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// fastio::Writer::new(&mut text).list(&[3, -1, 4]);
    /// assert_eq!(text, b"3 -1 4\n");
    /// ```
    pub fn list(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.text(" ");
            }
            value.write_to(self);
        }
        self.text("\n");
    }

    /// Writes eight digits at a time, and then takes back the bytes that were not wanted.
    #[cfg(not(any(c_route, scalar)))]
    #[inline(always)]
    fn quick_number(&mut self, size: u64, is_negative: bool) {
        use crate::lanes::{digit_count, eight_digits};
        const EIGHT_DIGITS: u64 = 100_000_000;
        const LONGEST: usize = 1 + 3 * 8;
        while self.room() < LONGEST {
            self.drain(&[]);
        }
        // All that comes next waits for the length, so it is not taken from the digits.
        let digits = digit_count(size);
        let (start, sign) = (self.buffer.len(), usize::from(is_negative));
        self.buffer.extend_from_slice(&[b'-'; LONGEST]);
        let text = &mut self.buffer[start + sign..][..LONGEST - 1];
        let mut put =
            |place: usize, word: u64| text[place..place + 8].copy_from_slice(&word.to_le_bytes());
        let group = |value: u64| eight_digits((value % EIGHT_DIGITS) as u32);
        let first = (digits - 1) % 8 + 1;
        let zeros = 8 * (8 - first);
        if digits <= 8 {
            put(0, eight_digits(size as u32) >> zeros);
        } else if digits <= 16 {
            put(0, eight_digits((size / EIGHT_DIGITS) as u32) >> zeros);
            put(first, group(size));
        } else {
            put(0, eight_digits((size / EIGHT_DIGITS.pow(2)) as u32) >> zeros);
            put(first, group(size / EIGHT_DIGITS));
            put(first + 8, group(size));
        }
        self.buffer.truncate(start + sign + digits);
        self.held.set(&self.buffer);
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
        struct Adapter<'a, W: Write>(&'a mut Writer<W>);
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
        self.drain(&[]);
        std::mem::replace(&mut self.outcome, Ok(()))?;
        self.sink.flush()
    }

    /// Appends `bytes`.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        if self.room() < bytes.len() {
            return self.drain(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        #[cfg(not(c_route))]
        self.held.set(&self.buffer);
    }

    /// The vector asks the same, so one check serves for both.
    #[inline(always)]
    fn room(&self) -> usize {
        self.buffer.capacity() - self.buffer.len()
    }

    /// Writes out the buffer, and then appends `next`.
    #[inline(never)]
    fn drain(&mut self, next: &[u8]) {
        #[cfg(not(c_route))]
        self.held.set(&[]);
        let (now, later) = next.split_at(if next.len() > CAPACITY { next.len() } else { 0 });
        for bytes in [&self.buffer, now] {
            if self.outcome.is_ok() {
                self.outcome = self.sink.write_all(bytes);
            }
        }
        self.buffer.clear();
        self.bytes(later);
    }
}

/// What [`Writer::list`] takes: integers, `f64`, `char`, text, and references to those.
pub trait Writable {
    /// Appends it as `write!` would.
    fn write_to(&self, output: &mut Writer<impl Write>);
}

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write_to(&self, output: &mut Writer<impl Write>) {
        T::write_to(self, output);
    }
}

macro_rules! writable {
    ($($type:ty)*, |$value:ident, $output:ident| $write:expr) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn write_to(&self, $output: &mut Writer<impl Write>) {
                let $value = self;
                $write;
            }
        }
    )*};
}

writable!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize, |it, output| output.number(*it));
writable!(str String, |it, output| output.text(it));
writable!(char f64, |it, output| write!(output, "{it}"));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_held_until_the_buffer_is_full() {
        let mut writer = Writer::new(Vec::new());
        (0..1 << 15).for_each(|_| writer.text("1\n"));
        assert_eq!(writer.sink.len(), 0);
        writer.text("1\n");
        assert_eq!(writer.sink.len(), 1 << 16);
    }
}
