//! Sets of cells of one colour, two rows to a word.
//!
//! In any two rows, each column has one black cell and one white. So two rows of one colour fit
//! in a word, with column c at bit c:
//!
//! ```text
//! column    0 1 2 3
//! row 0     B w B w     word 1 of the blacks:  row 0 at the even bits, row 1 at the odd ones
//! row 1     w B w B     word 1 of the whites:  row 1 at the even bits, row 0 at the odd ones
//! row 2     B w B w     word 2, and so on
//! ```
//!
//! A cell's four neighbours are of the other colour. Three are in the same word: one bit lower,
//! one bit higher, and at the same bit, which is *inside*. The fourth is *outside*: at the same
//! bit of the word before if the cell is in the upper row, and of the word after if not.

/// The bits of the even columns, and of the odd ones.
pub const EVEN: u64 = 0x5555_5555_5555_5555;
pub const ODD: u64 = !EVEN;
/// A word for each two rows, and an empty one at either end.
pub const WORDS: usize = 34;

pub type Cells = [u64; WORDS];

/// One cell of a known colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub word: usize,
    /// A word with only the cell's bit set.
    pub bit: u64,
}

/// The black and the white cells of two rows, the upper of which starts with a black cell.
pub fn by_colour(upper: u64, lower: u64) -> (u64, u64) {
    ((upper & EVEN) | (lower & ODD), (upper & ODD) | (lower & EVEN))
}

/// The cells of the other colour that are beside `cells`, or inside from them.
#[inline(always)]
pub fn near_in_word(cells: u64) -> u64 {
    cells | (cells << 1) | (cells >> 1)
}

/// The white cells of a word that touch one of the `blacks`.
#[inline(always)]
pub fn whites_touching(blacks: &Cells, word: usize) -> u64 {
    near_in_word(blacks[word]) | (blacks[word + 1] & EVEN) | (blacks[word - 1] & ODD)
}

/// One of the `blacks` that touches `white`. Its bit is 0 if there is none.
#[inline(always)]
pub fn black_touching(blacks: &Cells, Cell { word, bit }: Cell) -> Cell {
    let outside = word + 1 - 2 * usize::from(bit & ODD != 0);
    match blacks[word] & near_in_word(bit) {
        0 => Cell { word: outside, bit: blacks[outside] & bit },
        near => Cell { word, bit: lowest(near) },
    }
}

/// The lowest set bit alone.
#[inline(always)]
pub fn lowest(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell([row, column]: [usize; 2]) -> Cell {
        Cell { word: 1 + row / 2, bit: 1 << column }
    }

    #[test]
    fn cells_touch_exactly_where_they_share_a_side() {
        let all = || (0..6).flat_map(|row| [0, 1, 2, 62, 63].map(|column| [row, column]));
        for black in all().filter(|[row, column]| (row + column) % 2 == 0) {
            let mut blacks = [0; WORDS];
            blacks[cell(black).word] = cell(black).bit;
            for white in all().filter(|[row, column]| (row + column) % 2 == 1) {
                let touch = black[0].abs_diff(white[0]) + black[1].abs_diff(white[1]) == 1;
                assert_eq!(
                    whites_touching(&blacks, cell(white).word) & cell(white).bit != 0,
                    touch
                );
                assert_eq!(black_touching(&blacks, cell(white)) == cell(black), touch);
            }
        }
    }

    #[test]
    fn bit_tricks() {
        assert_eq!([1, 0b1100, 1 << 63].map(lowest), [1, 0b100, 1 << 63]);
        assert_eq!(by_colour(0b0011, 0b1100), (0b1001, 0b0110));
    }
}
