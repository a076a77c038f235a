//! One number at a time.

use super::{is_ascii_blank, Scanner};
use crate::lanes::{decimal_value, flag_between, word_at, ONES};
use crate::Result;
use std::io::Read;
use std::ops::RangeInclusive;

impl<R: Read> Scanner<R> {
    /// The next decimal integer, which must lie in `range` and fit an `i64`.
    ///
    /// A sign and leading zeros are allowed. Errors call the number `name`.
    #[inline]
    pub fn number<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + TryInto<i64>,
    {
        let (low, high) = range.into_inner();
        let low = low.try_into().unwrap_or(i64::MIN);
        let high = high.try_into().unwrap_or(i64::MAX);
        let value = self.number_between(name, low, high)?;
        T::try_from(value).map_err(|_| self.error(name).text(" is out of range"))
    }

    /// The usual case, one blank and up to seven digits, takes a single step.
    #[inline(never)]
    fn number_between(&mut self, name: &str, low: i64, high: i64) -> Result<i64> {
        let window = self.window();
        let word = word_at(window, 1);
        let not_digits = !flag_between(word, b'0', b'9') & (ONES * 0x80);
        let length = not_digits.trailing_zeros() as usize / 8 % 8;
        if length > 0 && is_ascii_blank(window[0]) && is_ascii_blank(window[1 + length]) {
            let value = i64::from(decimal_value(word, length));
            if low <= value && value <= high {
                self.position += 1 + length;
                return Ok(value);
            }
        }
        self.unusual_number(name, low, high)
    }

    #[inline(never)]
    fn unusual_number(&mut self, name: &str, low: i64, high: i64) -> Result<i64> {
        let span = self.token_span(name)?;
        let token = &self.buffer[span];
        let (sign, digits) = match token {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] => (1, digits),
            digits => (1, digits),
        };
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(self.bad_token(name, token, "is not an integer"));
        }
        // A range check stands in for `checked_mul`, which is bulky in C.
        let value = digits.iter().try_fold(0_i64, |value, digit| {
            let tens = (i64::MIN / 10..=i64::MAX / 10).contains(&value).then(|| value * 10)?;
            tens.checked_add(sign * i64::from(digit - b'0'))
        });
        match value {
            Some(value) if low <= value && value <= high => Ok(value),
            _ => {
                let error = self.error(name).text(" ").excerpt(token);
                Err(error.text(" is outside ").number(low).text("..=").number(high))
            }
        }
    }
}
