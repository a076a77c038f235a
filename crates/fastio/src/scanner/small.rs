//! Numbers below 100 as bytes, 64 bytes of text at a time.

use super::{Scanner, WINDOW};
#[cfg(target_arch = "x86_64")]
use crate::lanes::avx2::Avx2;
use crate::lanes::{below_lowest, bytes_between, portable};
use crate::Result;
use std::io::Read;

/// Windows overlap by two bytes, so one of them holds a number's digits and the blank after.
const STRIDE: usize = 62;
/// Values are stored and checked in blocks, which may reach this far past the last.
const BLOCK: usize = 64;

/// The operations that a processor may have a faster way to do.
trait Lanes: Copy {
    fn bytes_between(self, bytes: &[u8], low: u8, high: u8) -> u64;
    fn pack(self, window: &[u8; WINDOW], marks: u64, values: &mut [u8; BLOCK]) -> usize;
    fn lowest_bits(self, bits: u64, count: usize) -> u64;
}

#[derive(Clone, Copy)]
struct Baseline;

impl Lanes for Baseline {
    #[inline(always)]
    fn bytes_between(self, bytes: &[u8], low: u8, high: u8) -> u64 {
        bytes_between(bytes, low, high)
    }

    #[inline(always)]
    fn pack(self, window: &[u8; WINDOW], marks: u64, values: &mut [u8; BLOCK]) -> usize {
        portable::pack_small_numbers(window, marks, values)
    }

    #[inline(always)]
    fn lowest_bits(self, bits: u64, count: usize) -> u64 {
        portable::lowest_bits(bits, count)
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for Avx2 {
    #[inline(always)]
    fn bytes_between(self, bytes: &[u8], low: u8, high: u8) -> u64 {
        self.bytes_between(bytes, low, high)
    }

    #[inline(always)]
    fn pack(self, window: &[u8; WINDOW], marks: u64, values: &mut [u8; BLOCK]) -> usize {
        self.pack_small_numbers(window, marks, values)
    }

    #[inline(always)]
    fn lowest_bits(self, bits: u64, count: usize) -> u64 {
        self.lowest_bits(bits, count)
    }
}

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
        if self.small_numbers.len() < count + BLOCK {
            self.small_numbers.resize(count + BLOCK, 0);
        }
        let (mut filled, mut all_in_range) = (0, limit > 0);
        while filled < count {
            if all_in_range {
                let (text, values) = (&self.buffer[self.position..], &mut self.small_numbers);
                // After a number out of range, going one by one finds its line.
                match read_plain(text, limit.min(99), &mut values[filled..count + BLOCK]) {
                    Some(Progress { numbers, bytes }) => {
                        (filled, self.position) = (filled + numbers, self.position + bytes);
                    }
                    None => all_in_range = false,
                }
            }
            if filled < count {
                self.small_numbers[filled] = self.number(name, 1..=limit)?;
                filled += 1;
            }
        }
        Ok(&self.small_numbers[..count])
    }
}

#[inline(never)]
fn read_plain(text: &[u8], limit: u8, values: &mut [u8]) -> Option<Progress> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn wide(avx2: Avx2, text: &[u8], limit: u8, values: &mut [u8]) -> Option<Progress> {
            read_with(avx2, text, limit, values)
        }
        // SAFETY: `avx2` proves the instructions.
        return unsafe { wide(avx2, text, limit, values) };
    }
    read_with(Baseline, text, limit, values)
}

/// Fills all but the last `BLOCK` of `values`, or stops at anything unusual.
///
/// `text` ends in a window of zeros. `None` means that a number is not in `1..=limit`.
#[inline(always)]
fn read_with(lanes: impl Lanes, text: &[u8], limit: u8, values: &mut [u8]) -> Option<Progress> {
    if text[0].is_ascii_digit() {
        return Some(Progress::default());
    }
    let (wanted, mut numbers, mut unread) = (values.len() - BLOCK, 0, text);
    // The last marks that were taken, and the length of the text from their window on.
    let mut last_taken = (0, 0);
    loop {
        let window: &[u8; WINDOW] = unread[..WINDOW].try_into().ok()?;
        let (marks, is_plain) = mark_numbers(lanes, window);
        let (left, block) = (wanted - numbers, &mut values[numbers..numbers + BLOCK]);
        let count = lanes.pack(window, marks, block.try_into().ok()?);
        if count >= left {
            (last_taken, numbers) = ((lanes.lowest_bits(marks, left), unread.len()), wanted);
            break;
        } else if count > 0 {
            (last_taken, numbers) = ((marks, unread.len()), numbers + count);
        }
        if !is_plain {
            break;
        }
        unread = &unread[STRIDE..];
    }
    for checked in (0..numbers).step_by(BLOCK) {
        let in_range = lanes.bytes_between(&values[checked..], 1, limit).trailing_ones() as usize;
        if in_range < BLOCK.min(numbers - checked) {
            return None;
        }
    }
    // A mark is two bytes before its number's end.
    let (marks, rest) = last_taken;
    let last_mark = 63_u32.checked_sub(marks.leading_zeros());
    Some(Progress {
        numbers,
        bytes: last_mark.map_or(0, |mark| text.len() - rest + mark as usize + 2),
    })
}

/// Marks the byte before each number's last digit, up to the first unusual thing.
///
/// Also tells whether there was none.
#[inline(always)]
fn mark_numbers(lanes: impl Lanes, window: &[u8]) -> (u64, bool) {
    let digits = lanes.bytes_between(window, b'0', b'9');
    let blanks = lanes.bytes_between(window, b'\t', b' ');
    let third_digits = digits & (digits << 1) & (digits << 2);
    let unusual = !(digits | blanks) | third_digits;
    (((digits & below_lowest(unusual)) >> 1) & (blanks >> 2), unusual == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case(" 7 12\n\n3 ", (0b100_1001, true))]
    #[case(" 7 123 4 ", (0b1, false))]
    #[case(" 7 1x 4 ", (0b1, false))]
    fn numbers_are_marked_until_something_unusual(#[case] text: &str, #[case] marks: (u64, bool)) {
        assert_eq!(mark_numbers(Baseline, format!("{text:64}").as_bytes()), marks);
    }

    #[test]
    fn both_paths_stop_at_the_same_place() {
        let numbers: Vec<u8> = (0..200_u32).map(|i| (i * i % 99 + 1) as u8).collect();
        let text = |count| numbers[..count].iter().map(|n| format!(" {n}")).collect::<String>();
        let padded = (text(200) + " 100" + &"\0".repeat(WINDOW)).into_bytes();
        for wanted in 1..=210 {
            let count = wanted.min(200);
            let expected = Some(Progress { numbers: count, bytes: text(count).len() });
            let [mut fastest, mut baseline] = [(); 2].map(|()| vec![0; wanted + BLOCK]);
            assert_eq!(read_plain(&padded, 99, &mut fastest), expected);
            assert_eq!(read_with(Baseline, &padded, 99, &mut baseline), expected);
            assert_eq!([&fastest[..count], &baseline[..count]], [&numbers[..count]; 2]);
        }
    }
}
