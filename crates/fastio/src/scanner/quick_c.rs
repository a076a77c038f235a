//! `quick.rs` for a C file, which may be built at 32 bits and without vectors: a digit at a time.

use super::{is_space, Scanner};

/// Nothing is looked at ahead.
#[derive(Default)]
pub(super) struct Marks {}

impl<R> Scanner<R> {
    #[inline(always)]
    pub(super) fn quick_number(
        &mut self,
        _most_digits: usize,
        may_be_negative: bool,
    ) -> Option<(u64, bool, usize)> {
        const DIGITS_IN_32_BITS: usize = 9;
        let window = self.window();
        // Numbers are usually parted by one byte, or by CR LF.
        let sign = 1 + usize::from(window[1] == b'\n');
        let is_negative = may_be_negative && window[sign] == b'-';
        let digits = &window[sign + usize::from(is_negative)..];
        let mut size = 0;
        let mut length = 0;
        while length < DIGITS_IN_32_BITS && digits[length].is_ascii_digit() {
            size = 10 * size + u32::from(digits[length] - b'0');
            length += 1;
        }
        let end = self.position + sign + usize::from(is_negative) + length;
        (length > 0 && is_space(window[0]) && is_space(digits[length])).then_some((
            size.into(),
            is_negative,
            end,
        ))
    }
}
