//! Augmenting paths, followed one cell at a time.

use super::cells::{black_touching, lowest, Cell, Cells, WORDS};
use super::pairing::Pairing;

#[derive(Default)]
pub struct Walker {
    /// Each black cell of a path, with the white cell that it will take.
    path: Vec<(Cell, Cell)>,
}

impl Walker {
    /// Tries to match each lone white cell, visiting no cell twice. `false` if no tiling exists.
    #[inline(never)]
    pub fn run_round(&mut self, pairing: &mut Pairing) -> bool {
        let (mut unseen, mut is_first) = ([pairing.blacks], true);
        for word in 0..WORDS {
            let mut ends = pairing.lone_whites[word];
            while ends != 0 {
                let end = Cell { word, bit: lowest(ends) };
                ends ^= end.bit;
                // A later search may only have found its way taken.
                if !self.augment(pairing, &mut unseen, end) && is_first {
                    return false;
                }
                is_first = false;
            }
        }
        true
    }

    /// Searches from the lone white cell `end` to a lone black one, and flips the path.
    ///
    /// It steps down through the `layers` of black cells from the last, stays in the first, and
    /// uses up the cells that it tries.
    #[inline(never)]
    pub fn augment(&mut self, pairing: &mut Pairing, layers: &mut [Cells], end: Cell) -> bool {
        self.path.clear();
        let mut white = end;
        loop {
            let layer = &mut layers[layers.len().saturating_sub(self.path.len() + 1)];
            let black = black_touching(layer, white);
            if black.bit != 0 {
                layer[black.word] ^= black.bit;
                self.path.push((black, white));
                if pairing.lone_blacks[black.word] & black.bit != 0 {
                    pairing.lone_blacks[black.word] ^= black.bit;
                    break;
                }
                white = pairing.mate_of(black);
            } else if let Some((_, earlier)) = self.path.pop() {
                white = earlier;
            } else {
                return false;
            }
        }
        for &(black, white) in &self.path {
            pairing.pair(black, white);
        }
        pairing.lone_whites[end.word] ^= end.bit;
        pairing.lone_pairs -= 1;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::super::{colours_balance, greedy::lay_dominoes};
    use super::*;

    /// The layered search seldom leaves it any work, so here it gets all of it.
    #[test]
    fn rounds_alone_decide_a_board() {
        let (random, mut walker) = (&mut testkit::Random::new(1), Walker::default());
        for _ in 0..3000 {
            let mut row = || (0..8).filter(|_| random.percent(85)).map(|column| 1 << column).sum();
            let rows: Vec<u64> = (0..8).map(|_| row()).chain([0]).collect();
            if colours_balance(&rows) {
                let mut pairing = lay_dominoes(&rows);
                while !pairing.is_perfect() && walker.run_round(&mut pairing) {}
                let cells: u32 = rows.iter().map(|row| row.count_ones()).sum();
                let most = crate::DominoTiler::default().most_dominoes(&rows).len();
                assert_eq!(pairing.is_perfect(), 2 * most == cells as usize, "{rows:x?}");
            }
        }
    }
}
