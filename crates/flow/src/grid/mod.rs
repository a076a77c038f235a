//! Perfect matching on a grid, 64 cells a step.
//!
//! Coloured like a chessboard, the grid is bipartite and a domino is a matched edge. Counting
//! rejects most boards, a greedy sweep lays nearly all dominoes, and Hopcroft-Karp phases over
//! bit sets find the rest.

mod augment;
mod greedy;

use augment::Augmenter;

const EVEN: u64 = 0x5555_5555_5555_5555;
const ODD: u64 = !EVEN;
/// A word for each two rows, and an empty one at either end.
const WORDS: usize = 34;

/// Cells of one colour. Each column has one in any two rows, so two rows share a word.
type Cells = [u64; WORDS];

/// The black and the white cells of two rows, the upper of which starts with a black cell.
fn by_colour(upper: u64, lower: u64) -> (u64, u64) {
    ((upper & EVEN) | (lower & ODD), (upper & ODD) | (lower & EVEN))
}

/// The black cells that are matched, by where their white mate is.
struct Matching {
    left: Cells,
    right: Cells,
    /// In the same column and the same word.
    inside: Cells,
    /// In the same column: a word up from an even column, a word down from an odd one.
    outside: Cells,
    lone_blacks: Cells,
    lone_whites: Cells,
    whites: Cells,
}

/// Decides whether dominoes can cover a board exactly. It keeps its memory between boards.
#[derive(Default)]
pub struct DominoTiler {
    augmenter: Augmenter,
}

impl DominoTiler {
    /// Whether the cells can be split into pairs that share a side. Bit c of `rows[r]` is a cell.
    ///
    /// For N cells in R rows this takes at worst O(N √N R) time, and usually a few dozen passes
    /// over the rows.
    ///
    /// ```
    /// let mut tiler = flow::DominoTiler::default();
    /// assert!(tiler.can_tile(&[0b011, 0b110]));
    /// assert!(!tiler.can_tile(&[0b111, 0b010]));
    /// ```
    ///
    /// # Panics
    ///
    /// If there are more than 64 rows.
    pub fn can_tile(&mut self, rows: &[u64]) -> bool {
        let mut padded = [0; 66];
        padded[1..65][..rows.len()].copy_from_slice(rows);
        let words = (rows.len() + 1) / 2;
        let rows = &padded[..2 * words + 2];
        colours_balance(&rows[1..])
            && !has_isolated_cell(rows)
            && self.augmenter.complete(&mut greedy::lay_dominoes(&rows[1..]), words)
    }
}

fn colours_balance(rows: &[u64]) -> bool {
    let surplus = rows.chunks_exact(2).map(|pair| {
        let (blacks, whites) = by_colour(pair[0], pair[1]);
        blacks.count_ones() as i32 - whites.count_ones() as i32
    });
    surplus.sum::<i32>() == 0
}

fn has_isolated_cell(padded: &[u64]) -> bool {
    let isolated = |near: &[u64]| near[1] & !(near[0] | near[2] | (near[1] << 1) | (near[1] >> 1));
    padded.windows(3).fold(0, |all, near| all | isolated(near)) != 0
}
