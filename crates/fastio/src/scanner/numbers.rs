//! One number at a time.

use super::digits::{long_number, plain_number};
use super::Scanner;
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
        let [low, high] = [widen(low), widen(high)];
        if low > i64::MAX.into() || high < i64::MIN.into() {
            self.integer_span(name)?;
            return Err(self.error(&[name, " is out of range: its range holds no i64"]));
        }
        let low = low.max(i64::MIN.into()) as i64;
        let high = high.min(i64::MAX.into()) as i64;
        let value = match self.plain_between(low, high) {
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
        // A range that holds no `i64` is left to the slow way.
        let [least, most] =
            if low > i64::MAX.into() { [1, 0] } else { [capped(low), capped(high)] };
        let quick = self.plain_between(least, most);
        let value =
            match quick.or_else(|| self.take_between(long_number(self.window()), least, most)) {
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
    fn plain_between(&mut self, low: i64, high: i64) -> Option<i64> {
        self.take_between(plain_number(self.window(), low < 0), low, high)
    }

    #[inline(always)]
    fn take_between(&mut self, found: Option<(i64, usize)>, low: i64, high: i64) -> Option<i64> {
        let (value, length) = found.filter(|(value, _)| (low..=high).contains(value))?;
        self.position += length;
        Some(value)
    }

    #[inline(never)]
    fn unusual_number(&mut self, name: &str, low: i64, high: i64) -> Result<i64> {
        if let Some(value) = self.take_between(long_number(self.window()), low, high) {
            return Ok(value);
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

/// A bound that does not fit an `i64` becomes the least or the greatest `i128`.
#[inline(always)]
fn widen<T: TryInto<i64>>(bound: T) -> i128 {
    // Only an `i128` can be too low, and `T` has no way to be compared.
    // SAFETY: no other type has that name.
    let is_low =
        std::any::type_name::<T>() == "i128" && unsafe { *<*const T>::cast::<i128>(&bound) < 0 };
    bound.try_into().map_or(if is_low { i128::MIN } else { i128::MAX }, i128::from)
}
