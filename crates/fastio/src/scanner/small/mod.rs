//! Numbers below 100, as bytes.

use super::{is_space, Scanner, TRUSTED_BYTES};
#[cfg(target_arch = "x86_64")]
use crate::lanes::avx2::Avx2;
use crate::Result;
use std::io::Read;

#[cfg(target_arch = "x86_64")]
mod wide;

/// Values may be stored and checked in blocks, which reach up to this far past the last.
const BLOCK: usize = 64;

/// How far a fast path got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Progress {
    numbers: usize,
    bytes: usize,
}

impl<R: Read> Scanner<R> {
    /// The next `count` numbers, each in `1..=limit`. Below 100, nothing reads them faster.
    ///
    /// ```
    /// let mut input = fastio::Scanner::new(&b"1 2\n2 30\n"[..]);
    /// assert_eq!(input.small_numbers("node", 30, 4)?, [1, 2, 2, 30]);
    /// # Ok::<(), fastio::Error>(())
    /// ```
    #[inline(always)]
    pub fn small_numbers(&mut self, name: &str, limit: u8, count: usize) -> Result<&[u8]> {
        let mut filled = 0;
        let mut all_in_range = limit > 0;
        while filled < count {
            let end = count.min(filled + TRUSTED_BYTES) + BLOCK;
            if self.scratch.len() < end {
                self.scratch.resize(end, 0);
            }
            if all_in_range {
                let text = &self.buffer[self.position..];
                let values = &mut self.scratch;
                // After a number out of range, going one by one finds its line.
                match read_plain(text, limit.min(99), &mut values[filled..end]) {
                    Some(Progress { numbers, bytes }) => {
                        (filled, self.position) = (filled + numbers, self.position + bytes);
                    }
                    None => all_in_range = false,
                }
            }
            if filled < count {
                self.scratch[filled] = self.number(name, 1..=limit)?;
                filled += 1;
            }
        }
        Ok(&self.scratch[..count])
    }
}

/// Fills all but the last `BLOCK` of `values`, or stops at anything unusual.
///
/// `text` ends in a window of zeros. `None` means that some number is not in `1..=limit`.
#[inline(always)]
fn read_plain(text: &[u8], limit: u8, values: &mut [u8]) -> Option<Progress> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        // SAFETY: `avx2` proves the instructions.
        return unsafe { wide::read_windows(avx2, text, limit, values) };
    }
    let wanted = values.len() - BLOCK;
    Some(read_one_by_one(text, limit, &mut values[..wanted]))
}

/// It suits a 32-bit processor, and does not branch on a number's length.
#[inline(never)]
fn read_one_by_one(text: &[u8], limit: u8, values: &mut [u8]) -> Progress {
    // It always starts at the whitespace before a number.
    let mut rest = text;
    let mut numbers = 0;
    if is_space(text[0]) {
        for value in values {
            // More whitespace, as in CR LF, is the only unusual thing allowed.
            match short_number(rest, limit).or_else(|| after_more_spaces(rest, limit)) {
                Some((number, after)) => (*value, rest) = (number, after),
                None => break,
            }
            numbers += 1;
        }
    }
    Progress { numbers, bytes: text.len() - rest.len() }
}

#[inline(always)]
fn after_more_spaces(mut text: &[u8], limit: u8) -> Option<(u8, &[u8])> {
    while is_space(*text.get(1)?) {
        text = &text[1..];
    }
    short_number(text, limit)
}

/// The number of one or two digits that follows the first byte, and the text from its end on.
#[inline(always)]
fn short_number(text: &[u8], limit: u8) -> Option<(u8, &[u8])> {
    /// What a byte is worth as tens and as units. Any sum with a wrong byte is over 99.
    static WORTH: [[u8; 256]; 2] = {
        let mut worth = [[100; 256]; 2];
        let mut byte = 0;
        while byte < 256 {
            match byte as u8 {
                b'\t'..=b' ' => worth[0][byte] = 0,
                digit @ b'0'..=b'9' => {
                    worth[0][byte] = 10 * (digit - b'0');
                    worth[1][byte] = digit - b'0';
                }
                _ => {}
            }
            byte += 1;
        }
        worth
    };
    // Every digit has this bit, and no space, LF or CR does.
    let second_digits = usize::from(text.get(..4)?[2] >> 4 & 1);
    let [tens, units, after] = [0, 1, 2].map(|place| text[second_digits + place]);
    let number = WORTH[0][usize::from(tens)] + WORTH[1][usize::from(units)];
    (number.wrapping_sub(1) < limit && is_space(after))
        .then(|| (number, &text[second_digits + 2..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_paths_stop_at_the_same_place() {
        let numbers: Vec<u8> = (0..200_u32).map(|i| (i * i % 99 + 1) as u8).collect();
        for (gap, last) in
            [(" ", " 100"), ("\r\n", "\n1x"), (" \r\n", "\n1x"), (" ", " :1 "), (" ", " 7")]
        {
            let text =
                |count| numbers[..count].iter().map(|n| format!("{gap}{n}")).collect::<String>();
            let padded = (text(200) + last + &"\0".repeat(super::super::WINDOW)).into_bytes();
            for wanted in 1..=210 {
                let count = wanted.min(200);
                let expected = Progress { numbers: count, bytes: text(count).len() };
                let [mut fastest, mut fallback] = [(); 2].map(|()| vec![0; wanted + BLOCK]);
                assert_eq!(read_plain(&padded, 99, &mut fastest), Some(expected));
                assert_eq!(read_one_by_one(&padded, 99, &mut fallback[..wanted]), expected);
                assert_eq!([&fastest[..count], &fallback[..count]], [&numbers[..count]; 2]);
            }
        }
    }

    #[test]
    fn the_fallback_stops_before_a_number_out_of_range() {
        for text in [" 5 0 1   ", " 5 31 1   ", " 5 00 1   "] {
            let progress = read_one_by_one(text.as_bytes(), 30, &mut [0; 3]);
            assert_eq!(progress, Progress { numbers: 1, bytes: 2 });
        }
    }
}
