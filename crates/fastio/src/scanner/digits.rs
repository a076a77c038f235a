//! The quick ways to read a number. Each gives its value and its end, or leaves it to the slow way.

use super::is_space;
#[cfg(not(c_route))]
use crate::lanes::{bytes_between, decimal_value, word_at, ONES};

/// The usual case: one whitespace byte, up to seven digits, and whitespace.
#[inline(always)]
pub fn plain_number(bytes: &[u8], may_be_negative: bool) -> Option<(i64, usize)> {
    let start = 1 + usize::from(may_be_negative && bytes[1] == b'-');
    let (size, length) = leading_digits(&bytes[start..])?;
    let is_plain = is_space(bytes[0]) && is_space(bytes[start + length]);
    is_plain.then(|| (signed(size.into(), start > 1), start + length))
}

#[inline(always)]
fn signed(size: i64, is_negative: bool) -> i64 {
    size * (1 - 2 * i64::from(is_negative))
}

/// One to seven digits, and how many.
#[cfg(not(c_route))]
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> Option<(u32, usize)> {
    /// Set in every digit, and clear in the space, LF and CR.
    const DIGIT_BIT: u64 = ONES * 0x10;
    // The next number waits for this length, so it goes by one bit, and is checked afterwards.
    let length = (!word_at(bytes, 0) & DIGIT_BIT).trailing_zeros() as usize / 8;
    let digits = (1..8).contains(&length).then(|| digits_at(bytes, 0, length))?;
    let over_nine = (digits.wrapping_add(ONES * (0x80 - 10)) | digits) & (ONES * 0x80);
    (over_nine == 0).then(|| (decimal_value(digits), length))
}

/// Up to eight bytes, less `'0'` each, at the top of a word.
#[cfg(not(c_route))]
#[inline(always)]
fn digits_at(bytes: &[u8], start: usize, length: usize) -> u64 {
    (word_at(bytes, start) ^ (ONES * u64::from(b'0'))) << (32 - 4 * length) << (32 - 4 * length)
}

/// Also allows CR LF before it, and up to 19 digits.
#[cfg(not(c_route))]
#[inline(always)]
pub fn long_number(bytes: &[u8]) -> Option<(i64, usize)> {
    let digits = bytes_between(bytes, b'0', b'9') as u32;
    let start = digits.trailing_zeros() as usize;
    let end = digits.wrapping_add(digits & digits.wrapping_neg()).trailing_zeros() as usize;
    if !(1..4).contains(&start) || end - start > 19 {
        return None;
    }
    let is_negative = bytes[start - 1] == b'-';
    let gap = start - usize::from(is_negative);
    let head = (end - start) % 8;
    let mut size = u64::from(decimal_value(digits_at(bytes, start, head)));
    for eight in [start + head, start + head + 8].into_iter().filter(|&eight| eight < end) {
        size = size * 100_000_000 + u64::from(decimal_value(digits_at(bytes, eight, 8)));
    }
    let is_apart = [0, gap.max(1) - 1, end].iter().all(|&place| is_space(bytes[place]));
    (is_apart && gap < 3).then_some((signed(size.try_into().ok()?, is_negative), end))
}

/// A C file may be built at 32 bits, where a `u64` is slow.
#[cfg(c_route)]
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> Option<(u32, usize)> {
    let mut value = 0;
    let mut length = 0;
    while length < 7 && bytes[length].is_ascii_digit() {
        value = 10 * value + u32::from(bytes[length] - b'0');
        length += 1;
    }
    (length > 0).then_some((value, length))
}

#[cfg(c_route)]
#[inline(always)]
pub fn long_number(bytes: &[u8]) -> Option<(i64, usize)> {
    let (value, end) = plain_number(&bytes[1..], false)?;
    is_space(bytes[0]).then_some((value, end + 1))
}

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case(b" 0 999999", Some((0, 2)))]
    #[case(b"\n407\r\n123", Some((407, 4)))]
    #[case(b"\t9876543 ", Some((9_876_543, 8)))]
    #[case(b" 12345678", None)]
    #[case(b" 12: 4567", None)]
    #[case(b" 1\xb1 45678", None)]
    #[case(b"x12 45678", None)]
    fn only_plain_numbers_take_one_step(#[case] text: &[u8], #[case] read: Option<(i64, usize)>) {
        assert_eq!(super::plain_number(text, false), read);
    }
}
