//! The quick ways to read a number. Each gives its value and its end, or leaves it to the slow way.

use super::is_ascii_blank;
#[cfg(not(c_route))]
use crate::lanes::{decimal_value, word_at, ONES};

/// The usual case: one whitespace byte, up to seven digits, and whitespace.
#[inline(always)]
pub fn plain_number(bytes: &[u8]) -> Option<(i64, usize)> {
    let (value, length) = eight_digits(&bytes[1..])?;
    let is_plain =
        (1..8).contains(&length) && is_ascii_blank(bytes[0]) && is_ascii_blank(bytes[1 + length]);
    is_plain.then(|| (value.into(), 1 + length))
}

/// Also allows CR LF before it, a minus sign, and up to 19 digits.
#[inline(always)]
pub fn long_number(bytes: &[u8]) -> Option<(i64, usize)> {
    const POWERS: [u32; 9] =
        [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let sign = 1 + usize::from(is_ascii_blank(bytes[1]));
    let start = sign + usize::from(bytes[sign] == b'-');
    let mut end = start;
    let mut size = 0_u64;
    while end < start + 20 {
        let (value, length) = eight_digits(&bytes[end..])?;
        size = size.wrapping_mul(POWERS[length].into()).wrapping_add(value.into());
        end += length;
        if length < 8 {
            break;
        }
    }
    let is_whole =
        (1..20).contains(&(end - start)) && is_ascii_blank(bytes[0]) && is_ascii_blank(bytes[end]);
    let size = i64::try_from(size).ok().filter(|_| is_whole)?;
    Some((if start > sign { -size } else { size }, end))
}

/// The value and the number of the digits among the first eight bytes, up to any whitespace.
#[cfg(not(c_route))]
#[inline(always)]
fn eight_digits(bytes: &[u8]) -> Option<(u32, usize)> {
    /// Set in every digit, and clear in the space, LF and CR.
    const DIGIT_BIT: u64 = ONES * 0x10;
    let word = word_at(bytes, 0);
    // The next number waits for this length, so it goes by one bit, and is checked afterwards.
    let length = (!word & DIGIT_BIT).trailing_zeros() / 8;
    let digits = (word ^ (ONES * u64::from(b'0'))).checked_shl(64 - 8 * length).unwrap_or(0);
    let over_nine = (digits.wrapping_add(ONES * (0x80 - 10)) | digits) & (ONES * 0x80);
    (over_nine == 0).then(|| (decimal_value(digits), length as usize))
}

/// A C file may be built at 32 bits, where a `u64` is slow.
#[cfg(c_route)]
#[inline(always)]
fn eight_digits(bytes: &[u8]) -> Option<(u32, usize)> {
    let digits = bytes[..8].iter().take_while(|byte| byte.is_ascii_digit());
    Some(
        digits.fold((0, 0), |(value, length), digit| {
            (10 * value + u32::from(digit - b'0'), length + 1)
        }),
    )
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
        assert_eq!(super::plain_number(text), read);
    }
}
