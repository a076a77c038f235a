//! One number at a time.

use super::{is_ascii_blank, Scanner};
use crate::error::{decimal, excerpt};
use crate::{Error, Integer, Result};
use std::io::Read;
use std::ops::{Range, RangeInclusive};

impl<R: Read> Scanner<R> {
    /// The next decimal integer, which must lie in `range` and fit an `i64`.
    ///
    /// A sign and leading zeros are allowed. Errors call the number `name`.
    #[inline(always)]
    pub fn number<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + TryInto<i64>,
    {
        let (low, high) = range.into_inner();
        let low = low.try_into().unwrap_or(i64::MIN);
        let high = high.try_into().unwrap_or(i64::MAX);
        let value = match self.plain_between(0, low, high) {
            Some(value) => value,
            None => self.unusual_number(name, low, high)?,
        };
        T::try_from(value).map_err(|_| self.error(&[name, " is out of range"]))
    }

    /// [`number`](Self::number) for the whole range of any integer type, `u64` included.
    ///
    /// ```
    /// let mut input = fastio::Scanner::new(&b"18446744073709551615"[..]);
    /// assert_eq!(input.integer("mask", 0..=u64::MAX)?, u64::MAX);
    /// # Ok::<(), fastio::Error>(())
    /// ```
    #[inline]
    pub fn integer<T: Integer>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        let (low, high) = (range.start().widen(), range.end().widen());
        let capped = |bound: i128| i64::try_from(bound).unwrap_or(i64::MAX);
        let value = match self.plain_between(0, capped(low), capped(high)) {
            Some(value) => value.into(),
            None => {
                let span = self.integer_span(name)?;
                let token = &self.buffer[span];
                let value = std::str::from_utf8(token).ok().and_then(|text| text.parse().ok());
                let outside = || self.outside(name, token, &low.to_string(), &high.to_string());
                value.filter(|value| (low..=high).contains(value)).ok_or_else(outside)?
            }
        };
        T::try_from(value).map_err(|_| self.error(&[name, " is out of range"]))
    }

    #[inline(always)]
    fn plain_between(&mut self, skip: usize, low: i64, high: i64) -> Option<i64> {
        let (value, length) = plain_number(&self.window()[skip..])?;
        (low <= value && value <= high).then(|| {
            self.position += skip + length;
            value
        })
    }

    #[inline(never)]
    fn unusual_number(&mut self, name: &str, low: i64, high: i64) -> Result<i64> {
        // A second blank, as in CR LF, is common enough to deserve the quick way.
        if is_ascii_blank(self.window()[0]) {
            if let Some(value) = self.plain_between(1, low, high) {
                return Ok(value);
            }
        }
        let span = self.integer_span(name)?;
        let token = &self.buffer[span];
        let sign = if token[0] == b'-' { -1 } else { 1 };
        let mut value = Some(0_i64);
        for digit in without_sign(token) {
            // A range check stands in for `checked_mul`, which is bulky in C.
            value = value.filter(|value| value.unsigned_abs() <= u64::MAX / 20);
            value =
                value.and_then(|value| (10 * value).checked_add(sign * i64::from(digit - b'0')));
        }
        let outside = || self.outside(name, token, &decimal(low), &decimal(high));
        value.filter(|value| (low..=high).contains(value)).ok_or_else(outside)
    }

    /// The next token, which must be digits after an optional sign.
    fn integer_span(&mut self, name: &str) -> Result<Range<usize>> {
        let span = self.token_span(name)?;
        let token = &self.buffer[span.clone()];
        let digits = without_sign(token);
        if token.iter().any(|&byte| byte == 0 || byte == 0xfe) {
            return Err(self.error(&["the input is UTF-16 or binary: save it as UTF-8"]));
        }
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(self.error(&[name, " \"", &excerpt(token), "\" is not an integer"]));
        }
        Ok(span)
    }

    fn outside(&self, name: &str, token: &[u8], low: &str, high: &str) -> Error {
        self.error(&[name, " ", &excerpt(token), " is outside ", low, "..=", high])
    }
}

fn without_sign(token: &[u8]) -> &[u8] {
    &token[usize::from(matches!(token[0], b'-' | b'+'))..]
}

/// The usual case in one step: a blank, up to seven digits, a blank. Gives the value and its end.
#[cfg(target_pointer_width = "64")]
#[inline(always)]
fn plain_number(bytes: &[u8]) -> Option<(i64, usize)> {
    use crate::lanes::{decimal_value, word_at, ONES};
    /// Set in every digit, and clear in the space, LF and CR.
    const DIGIT_BIT: u64 = ONES * 0x10;
    let word = word_at(bytes, 1);
    // The next number waits for this length, so it goes by one bit, and is checked afterwards.
    let length = (!word & DIGIT_BIT).trailing_zeros() as usize / 8;
    if !(1..8).contains(&length) || !is_ascii_blank(bytes[0]) || !is_ascii_blank(bytes[1 + length])
    {
        return None;
    }
    let digits = (word ^ (ONES * u64::from(b'0'))) << (64 - 8 * length);
    let over_nine = (digits.wrapping_add(ONES * (0x80 - 10)) | digits) & (ONES * 0x80);
    (over_nine == 0).then(|| (decimal_value(digits).into(), 1 + length))
}

/// The same, for a processor that is slow with a `u64`.
#[cfg(not(target_pointer_width = "64"))]
#[inline(always)]
fn plain_number(bytes: &[u8]) -> Option<(i64, usize)> {
    let mut value = 0_u32;
    let mut end = 1;
    while end < 8 && bytes[end].is_ascii_digit() {
        value = 10 * value + u32::from(bytes[end] - b'0');
        end += 1;
    }
    (end > 1 && is_ascii_blank(bytes[0]) && is_ascii_blank(bytes[end])).then(|| (value.into(), end))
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
