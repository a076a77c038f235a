//! Lists of pairs, 64 bytes at a time.

use super::{Scanner, WINDOW};
use crate::lanes::{bytes_between, decimal_value, word_at};
use crate::Result;
use std::io::Read;

impl<R: Read> Scanner<R> {
    /// Fills `pairs` with numbers from 1 to their `limits`, several times faster than `number`.
    ///
    /// ```
    /// let mut input = fastio::Scanner::new(&b"1 2\n2 30\n"[..]);
    /// let mut cards = [[0; 2]; 2];
    /// input.pairs(["rank", "colour"], [2, 30], &mut cards)?;
    /// assert_eq!(cards, [[1, 2], [2, 30]]);
    /// # Ok::<(), fastio::Error>(())
    /// ```
    #[inline(never)]
    pub fn pairs(
        &mut self,
        names: [&str; 2],
        limits: [u32; 2],
        pairs: &mut [[u32; 2]],
    ) -> Result<()> {
        let mut filled = 0;
        loop {
            let rest = &mut pairs[filled..];
            filled += if limits[0].max(limits[1]) < 100 {
                self.plain_pairs::<2, 10>(limits, rest)
            } else {
                self.plain_pairs::<8, 6>(limits, rest)
            };
            match pairs.get_mut(filled) {
                Some(pair) => {
                    for side in 0..2 {
                        pair[side] = self.number(names[side], 1..=limits[side])?;
                    }
                }
                None => return Ok(()),
            }
            filled += 1;
        }
    }

    /// Reads pairs of numbers of up to `DIGITS` digits until anything unusual, and counts them.
    ///
    /// `BATCH` pairs nearly always fit in a window, which makes the inner loop predictable.
    #[inline(never)]
    fn plain_pairs<const DIGITS: usize, const BATCH: usize>(
        &mut self,
        limits: [u32; 2],
        pairs: &mut [[u32; 2]],
    ) -> usize {
        let mut filled = 0;
        let mut unread = &self.buffer[self.position..];
        while filled < pairs.len() {
            let window = &unread[..WINDOW];
            let mut numbers = Numbers::<DIGITS>::find(window);
            let rest = &mut pairs[filled..];
            let mut copy = numbers;
            let whole = rest.get_mut(..BATCH).and_then(|batch| {
                batch.iter_mut().try_fold(0, |_, pair| copy.next_pair(limits, pair))
            });
            if let Some(length) = whole {
                unread = &unread[length..];
                filled += BATCH;
                continue;
            }
            let mut length = 0;
            for pair in rest {
                match numbers.next_pair(limits, pair) {
                    Some(end) => length = end,
                    None => break,
                }
                filled += 1;
            }
            if length == 0 {
                break;
            }
            unread = &unread[length..];
        }
        self.position = self.buffer.len() - unread.len();
        filled
    }
}

/// The plain numbers of a window, found all at once so that none waits for the one before it.
#[derive(Clone, Copy)]
struct Numbers<'a, const DIGITS: usize> {
    window: &'a [u8],
    /// Each number's first digit.
    starts: u64,
    /// The byte before each number's last digit.
    ends: u64,
}

impl<'a, const DIGITS: usize> Numbers<'a, DIGITS> {
    #[inline(always)]
    fn find(window: &'a [u8]) -> Self {
        let digits = bytes_between(window, b'0', b'9');
        let blanks = bytes_between(window, b'\t', b' ');
        let unusual = !(digits | blanks) | (digits & 1) | runs_longer_than(DIGITS, digits);
        Self {
            window,
            starts: digits & !(digits << 1),
            ends: ((digits & below_lowest(unusual)) >> 1) & (blanks >> 2),
        }
    }

    /// If a pair in range is next, stores it and tells where it ends.
    #[inline(always)]
    fn next_pair(&mut self, limits: [u32; 2], pair: &mut [u32; 2]) -> Option<usize> {
        self.next_number(limits[0], &mut pair[0])?;
        self.next_number(limits[1], &mut pair[1])
    }

    #[inline(always)]
    fn next_number(&mut self, limit: u32, number: &mut u32) -> Option<usize> {
        let end = take_lowest(&mut self.ends)?;
        *number = if DIGITS == 2 {
            let last_two = u16::from_le_bytes([self.window[end], self.window[end + 1]]);
            TWO_DIGITS[usize::from(last_two) & 0xf3f].into()
        } else {
            let start = take_lowest(&mut self.starts)?;
            decimal_value(word_at(self.window, start), end + 2 - start)
        };
        (*number <= limit && (DIGITS == 2 || *number > 0)).then_some(end + 2)
    }
}

/// The value of a digit (bits 8 to 11) after a digit or a blank (bits 0 to 5). Zero reads as 255.
const TWO_DIGITS: &[u8; 0xf40] = &{
    let mut table = [0; 0xf40];
    let mut index = 0;
    while index < 0xa00 {
        let value = 10 * (index as u8 % 64).saturating_sub(b'0') + (index >> 8) as u8;
        table[index] = if value == 0 { 255 } else { value };
        index += 1;
    }
    table
};

/// The bits that end a run of more than `length` set bits.
#[inline(always)]
fn runs_longer_than(length: usize, bits: u64) -> u64 {
    (0..length).fold(bits, |runs, _| runs & (runs << 1))
}

/// The bits below the lowest set bit: all of them if none is set.
#[inline(always)]
fn below_lowest(bits: u64) -> u64 {
    !bits & bits.wrapping_sub(1)
}

/// Clears the lowest set bit and returns its place.
#[inline(always)]
fn take_lowest(bits: &mut u64) -> Option<usize> {
    let place = (*bits != 0).then(|| bits.trailing_zeros() as usize)?;
    *bits &= *bits - 1;
    Some(place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bit_tricks() {
        assert_eq!(runs_longer_than(2, 0b1111_0110_0111), 0b1100_0000_0100);
        assert_eq!(below_lowest(0b10_1000), 0b111);
        assert_eq!(below_lowest(0), u64::MAX);
        let mut bits = 0b10_1000;
        assert_eq!((take_lowest(&mut bits), bits), (Some(3), 0b10_0000));
    }
}
