//! Dominoes on a board, as sets of cells.

use super::cells::{Cell, Cells, EVEN, ODD};

/// The black cells that are matched, by where their white mate is, and the cells that are not.
pub struct Pairing {
    pub left: Cells,
    pub right: Cells,
    pub inside: Cells,
    pub outside: Cells,
    pub lone_blacks: Cells,
    pub lone_whites: Cells,
    pub blacks: Cells,
    pub whites: Cells,
    /// How many cells of each colour are lone.
    pub lone_pairs: u32,
}

impl Pairing {
    pub fn is_perfect(&self) -> bool {
        self.lone_pairs == 0
    }

    /// The black cells of a word whose mates are among the `whites`.
    #[inline(always)]
    pub fn mates_of(&self, whites: &Cells, word: usize) -> u64 {
        let facing = (whites[word - 1] & EVEN) | (whites[word + 1] & ODD);
        ((whites[word] << 1) & self.left[word])
            | ((whites[word] >> 1) & self.right[word])
            | (whites[word] & self.inside[word])
            | (facing & self.outside[word])
    }

    /// The white mate of a black cell.
    #[inline(always)]
    pub fn mate_of(&self, Cell { word, bit }: Cell) -> Cell {
        let (left, right) = (self.left[word] & bit, self.right[word] & bit);
        let outside = self.outside[word] & bit;
        Cell {
            word: word + usize::from(outside & ODD != 0) - usize::from(outside & EVEN != 0),
            bit: (bit ^ left ^ right) | (left >> 1) | (right << 1),
        }
    }

    /// Makes `white` the mate of the black cell beside it.
    #[inline(always)]
    pub fn pair(&mut self, Cell { word, bit }: Cell, white: Cell) {
        let same_word = u64::from(word != white.word).wrapping_sub(1);
        let set = |cells: &mut Cells, to: u64| cells[word] = (cells[word] & !bit) | (to & bit);
        set(&mut self.left, white.bit << 1);
        set(&mut self.right, white.bit >> 1);
        set(&mut self.inside, white.bit & same_word);
        set(&mut self.outside, !same_word);
    }
}
