//! Perfect matching on a grid, 64 cells a step.
//!
//! Coloured like a chessboard, the grid is bipartite and a domino is a matched edge. Counting
//! rejects most boards. On the others, forced dominoes are taken off, a greedy sweep lays nearly
//! all the rest, and Hopcroft-Karp phases over bit sets mend what it got wrong. Those sweep the
//! whole board for each step of a path, which is slow in corridors, so on a board that keeps
//! them busy they take turns with searches that follow one path at a time.

mod cells;
mod forced;
mod greedy;
mod layers;
mod pairing;
mod paths;
mod regions;
mod step;

use crate::maximum_matching;
use cells::by_colour;
use layers::LayeredSearch;
use paths::Walker;

/// Extra layers for the first turn, which let it finish nearly every ordinary board.
const HEAD_START: usize = 48;

/// The rows of a board, with an empty one before them and at least one after.
type Padded = [u64; 66];

/// The `[row, column]` of two cells that share a side, the upper or left one first.
pub type Domino = [[usize; 2]; 2];

/// Lays dominoes on boards. It keeps its memory between them.
#[derive(Default)]
pub struct DominoTiler {
    search: LayeredSearch,
    walker: Walker,
}

impl DominoTiler {
    /// Whether the cells can be split into pairs that share a side. Bit c of `rows[r]` is a cell.
    ///
    /// For N cells in R rows this takes at worst O(N² R) time, and usually a few dozen passes over the rows.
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
        let mut padded: Padded = [0; 66];
        padded[1..65][..rows.len()].copy_from_slice(rows);
        let words = (rows.len() + 1) / 2;
        let rows = &mut padded[..2 * words + 2];
        if !colours_balance(&rows[1..]) || !forced::remove_dominoes(rows) {
            return false;
        }
        let mut pairing = greedy::lay_dominoes(&rows[1..]);
        if pairing.is_perfect() {
            return true;
        }
        let turn = layer_budget(rows);
        let first_turn = HEAD_START + turn / 2;
        if let Some(verdict) =
            self.search.complete(&mut pairing, words, first_turn, &mut self.walker)
        {
            return verdict;
        }
        // Searches are slow to find that a large region is one cell short.
        if !regions::are_balanced(rows) {
            return false;
        }
        loop {
            if let Some(verdict) = self.search.complete(&mut pairing, words, turn, &mut self.walker)
            {
                return verdict;
            }
            if !self.walker.run_round(&mut pairing) {
                return false;
            }
        }
    }

    /// As many dominoes as fit on the cells, in reading order. O(N √N) for N cells.
    ///
    /// ```
    /// let dominoes = flow::DominoTiler::default().most_dominoes(&[0b011, 0b1110]);
    /// assert_eq!((dominoes.len(), dominoes[0]), (2, [[0, 0], [0, 1]]));
    /// ```
    pub fn most_dominoes(&mut self, rows: &[u64]) -> Vec<Domino> {
        let is_cell = |&[row, column]: &[usize; 2]| {
            column < 64 && row < rows.len() && rows[row] >> column & 1 == 1
        };
        // Two cells in turn have different colours, so they can share a number.
        let number = |[row, column]: [usize; 2]| (32 * row + column / 2) as u32;
        let edge = |&[a, b]: &Domino| {
            if (a[0] + a[1]) % 2 == 0 {
                [number(a), number(b)]
            } else {
                [number(b), number(a)]
            }
        };
        let mut dominoes = Vec::new();
        for [row, column] in
            (0..64 * rows.len()).map(|place| [place / 64, place % 64]).filter(is_cell)
        {
            let others = [[row, column + 1], [row + 1, column]].into_iter().filter(is_cell);
            dominoes.extend(others.map(|other| [[row, column], other]));
        }
        let edges: Vec<_> = dominoes.iter().map(edge).collect();
        let pairing = maximum_matching(32 * rows.len(), 32 * rows.len(), &edges);
        dominoes.retain(|domino| pairing.mate_of_left(edge(domino)[0]) == Some(edge(domino)[1]));
        dominoes
    }
}

fn colours_balance(rows: &[u64]) -> bool {
    let surplus = rows.chunks_exact(2).map(|pair| {
        let (blacks, whites) = by_colour(pair[0], pair[1]);
        blacks.count_ones() as i32 - whites.count_ones() as i32
    });
    surplus.sum::<i32>() == 0
}

/// How many layers make a turn. They are the quicker way across open floor, so that earns more.
fn layer_budget(padded: &[u64]) -> usize {
    const LEAST: usize = 32;
    const SQUARES_PER_LAYER: usize = 3;
    let squares = padded.chunks_exact(2).map(|pair| {
        let upright = pair[0] & pair[1];
        (upright & (upright >> 1)).count_ones() as usize
    });
    LEAST + squares.sum::<usize>() / SQUARES_PER_LAYER
}
