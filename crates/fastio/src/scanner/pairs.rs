//! Pairs of numbers below 100, 64 bytes at a time.

use super::{Scanner, WINDOW};
use crate::lanes::bytes_between;
use crate::Result;
use std::io::Read;

/// This many pairs nearly always fit in a window, and a loop of fixed length is predictable.
const BATCH: usize = 10;

impl<R: Read> Scanner<R> {
    /// Fills `pairs` with numbers in `1..=limit`. Below 100, it is much faster than `number`.
    ///
    /// ```
    /// let mut input = fastio::Scanner::new(&b"1 2\n2 30\n"[..]);
    /// let mut edges = [[0; 2]; 2];
    /// input.pairs("node", 30, &mut edges)?;
    /// assert_eq!(edges, [[1, 2], [2, 30]]);
    /// # Ok::<(), fastio::Error>(())
    /// ```
    #[inline(never)]
    pub fn pairs(&mut self, name: &str, limit: u32, pairs: &mut [[u32; 2]]) -> Result<()> {
        let mut filled = 0;
        while filled < pairs.len() {
            if limit < 100 {
                filled += self.plain_pairs(limit, &mut pairs[filled..]);
            }
            for number in pairs.get_mut(filled).into_iter().flatten() {
                *number = self.number(name, 1..=limit)?;
            }
            filled += 1;
        }
        Ok(())
    }

    /// Reads pairs until anything unusual, and counts them.
    #[inline(never)]
    fn plain_pairs(&mut self, limit: u32, pairs: &mut [[u32; 2]]) -> usize {
        let (mut filled, mut unread) = (0, &self.buffer[self.position..]);
        while filled < pairs.len() {
            let (window, rest) = (&unread[..WINDOW], &mut pairs[filled..]);
            let marks = mark_numbers(window);
            let mut copy = marks;
            let next = |_, pair| next_pair(window, &mut copy, limit, pair);
            let mut length = 0;
            if let Some(end) =
                rest.get_mut(..BATCH).and_then(|batch| batch.iter_mut().try_fold(0, next))
            {
                (length, filled) = (end, filled + BATCH);
            } else {
                let mut marks = marks;
                for end in
                    rest.iter_mut().map_while(|pair| next_pair(window, &mut marks, limit, pair))
                {
                    (length, filled) = (end, filled + 1);
                }
                if length == 0 {
                    break;
                }
            }
            unread = &unread[length..];
        }
        self.position = self.buffer.len() - unread.len();
        filled
    }
}

/// Marks the byte before each number's last digit, up to the first thing that is unusual.
///
/// With all of them found at once, no number has to wait for the one before it.
#[inline(always)]
fn mark_numbers(window: &[u8]) -> u64 {
    let digits = bytes_between(window, b'0', b'9');
    let blanks = bytes_between(window, b'\t', b' ');
    let third_digits = digits & (digits << 1) & (digits << 2);
    let unusual = !(digits | blanks) | (digits & 1) | third_digits;
    let before_unusual = !unusual & unusual.wrapping_sub(1);
    ((digits & before_unusual) >> 1) & (blanks >> 2)
}

/// If the next two marks are numbers in range, stores them and tells where they end.
#[inline(always)]
fn next_pair(window: &[u8], marks: &mut u64, limit: u32, pair: &mut [u32; 2]) -> Option<usize> {
    let mut place = 0;
    for number in pair {
        place = (*marks != 0).then(|| marks.trailing_zeros() as usize)?;
        *marks &= *marks - 1;
        let two_bytes = u16::from_le_bytes([window[place], window[place + 1]]);
        *number = VALUES[usize::from(two_bytes) & 0xf3f].into();
        if *number > limit {
            return None;
        }
    }
    Some(place + 2)
}

/// The value of a digit (bits 8 to 11) after a digit or a blank (bits 0 to 5). Zero reads as 255.
const VALUES: &[u8; 0xf40] = &{
    let mut table = [0; 0xf40];
    let mut index = 0;
    while index < 0xa00 {
        // The entries that are never looked up stay 0, which takes no room in a C file.
        if index % 256 < 64 {
            let value = 10 * (index as u8).saturating_sub(b'0') + (index >> 8) as u8;
            table[index] = if value == 0 { 255 } else { value };
        }
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case(" 7 12\n\n3 ", 0b100_1001)]
    #[case(" 7 123 4 ", 0b1)]
    #[case(" 7 1x 4 ", 0b1)]
    #[case("7 8 ", 0)]
    fn numbers_are_marked_until_something_unusual(#[case] text: &str, #[case] marks: u64) {
        assert_eq!(super::mark_numbers(format!("{text:64}").as_bytes()), marks);
    }
}
