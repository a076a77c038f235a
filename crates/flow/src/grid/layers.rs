//! Augmenting paths from all lone black cells at once, a layer of the whole board at a time.

use super::cells::{lowest, Cell, Cells, WORDS};
use super::pairing::Pairing;
use super::paths::Walker;
use super::step::{Found, Frontier};

/// A phase looks this much further after its first path, which is cheaper than starting again.
const EXTRA_LAYERS: usize = 3;

#[derive(Default)]
pub struct LayeredSearch {
    /// The black cells at each distance from a lone one. Later layers are left over.
    layers: Vec<Cells>,
    layers_left: usize,
}

impl LayeredSearch {
    /// Whether `pairing`, whose cells lie in the words `1..=words`, can be made perfect.
    ///
    /// `None` if that takes over `most_layers` to tell.
    #[inline(never)]
    pub fn complete(
        &mut self,
        pairing: &mut Pairing,
        words: usize,
        most_layers: usize,
        walker: &mut Walker,
    ) -> Option<bool> {
        self.layers_left = most_layers;
        while !pairing.is_perfect() {
            if !self.run_phase(pairing, words, walker)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Searches outwards a layer at a time, and tells whether it flipped any path.
    fn run_phase(
        &mut self,
        pairing: &mut Pairing,
        words: usize,
        walker: &mut Walker,
    ) -> Option<bool> {
        let mut frontier = Frontier { unseen: pairing.whites, whites: [0; WORDS], words };
        let mut last_depth = None;
        for depth in 0.. {
            self.layers_left = self.layers_left.checked_sub(1)?;
            if self.layers.len() < depth + 2 {
                self.layers.resize(depth + 2, [0; WORDS]);
            }
            if depth == 0 {
                self.layers[0] = pairing.lone_blacks;
            }
            let (layers, later) = self.layers.split_at_mut(depth + 1);
            // A step reads one word past the board, where a larger one may have been.
            later[0][words + 1] = 0;
            match frontier.step(pairing, &layers[depth], &mut later[0]) {
                Found::Nothing => break,
                Found::MatchedCells => {}
                Found::LoneCell => {
                    augment_to_all(pairing, &frontier.whites, layers, walker);
                    if pairing.is_perfect() {
                        return Some(true);
                    }
                    last_depth.get_or_insert(depth + EXTRA_LAYERS);
                }
            }
            if last_depth == Some(depth) {
                break;
            }
        }
        Some(last_depth.is_some())
    }
}

/// Matches as many of the lone cells among `whites` as it can.
#[inline(never)]
fn augment_to_all(
    pairing: &mut Pairing,
    whites: &Cells,
    layers: &mut [Cells],
    walker: &mut Walker,
) {
    for (word, cells) in whites.iter().enumerate() {
        let mut ends = cells & pairing.lone_whites[word];
        while ends != 0 {
            walker.augment(pairing, layers, Cell { word, bit: lowest(ends) });
            ends &= ends - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{colours_balance, greedy::lay_dominoes};
    use super::*;

    /// The walker would cover for a search that gets nowhere, so here it gets no turn.
    #[test]
    fn layers_alone_decide_a_board() {
        let random = &mut testkit::Random::new(1);
        let (mut search, mut walker) = (LayeredSearch::default(), Walker::default());
        for _ in 0..6000 {
            let words = random.within(1..=6);
            let mut row = || (0..10).filter(|_| random.percent(88)).map(|column| 1 << column).sum();
            let rows: Vec<u64> = (0..2 * words).map(|_| row()).chain([0]).collect();
            if colours_balance(&rows) {
                let cells: u32 = rows.iter().map(|row| row.count_ones()).sum();
                let most = crate::DominoTiler::default().most_dominoes(&rows).len();
                let verdict = search.complete(&mut lay_dominoes(&rows), words, 1000, &mut walker);
                assert_eq!(verdict, Some(2 * most == cells as usize), "{rows:x?}");
            }
        }
    }
}
