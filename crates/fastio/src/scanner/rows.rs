//! Rows of a grid as bit sets.

use super::{is_ascii_blank, Scanner};
use crate::error::excerpt;
use crate::lanes::bytes_between;
use crate::Result;
use std::io::Read;

impl<R: Read> Scanner<R> {
    /// The next token as a row of `width` cells: bit i is set where cell i is `one`.
    ///
    /// Every other cell must be `zero`. Letters match in either case.
    ///
    /// ```
    /// let mut input = fastio::Scanner::new(&b"..Xx."[..]);
    /// assert_eq!(input.bit_row(5, b'.', b'X')?, 0b10011);
    /// # Ok::<(), fastio::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `width` is in `1..=64` and both symbols are printable ASCII.
    #[inline(always)]
    pub fn bit_row(&mut self, width: usize, one: u8, zero: u8) -> Result<u64> {
        assert!((1..=64).contains(&width) && one.is_ascii_graphic() && zero.is_ascii_graphic());
        let window = self.window();
        // Rows are usually parted by LF or by CR LF.
        let start = 1 + usize::from(window[1] == b'\n');
        let cells = &window[start..][..65];
        let row = u64::MAX >> (64 - width);
        let ones = bytes_between(cells, one, one) & row;
        let zeros = bytes_between(cells, zero, zero) & row;
        if ones | zeros == row && is_ascii_blank(window[0]) && is_ascii_blank(cells[width]) {
            self.position += start + width;
            return Ok(ones);
        }
        self.unusual_row(width, one, zero)
    }

    #[inline(never)]
    fn unusual_row(&mut self, width: usize, one: u8, zero: u8) -> Result<u64> {
        let span = self.token_span("row")?;
        let cells = &self.buffer[span];
        let mut ones = 0;
        for (column, cell) in cells.iter().enumerate() {
            if cell.eq_ignore_ascii_case(&one) {
                ones |= 1 << (column % 64);
            } else if !cell.eq_ignore_ascii_case(&zero) {
                let [found, one, zero] = [*cell, one, zero].map(|byte| excerpt(&[byte]));
                return Err(self.error(&["cell \"", &found, "\" is not ", &one, " or ", &zero]));
            }
        }
        if cells.len() != width {
            let [found, width] = [cells.len(), width].map(|length| (length as i64).to_string());
            return Err(self.error(&["row has length ", &found, ": expected ", &width]));
        }
        Ok(ones)
    }
}
