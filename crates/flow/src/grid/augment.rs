//! Augmenting paths from all lone black cells at once.

use super::{Cells, Matching, EVEN, ODD, WORDS};

/// A phase looks this much further after its first path, which is cheaper than starting again.
const EXTRA_LAYERS: usize = 3;

/// One cell: a word's index and a single bit.
type Cell = (usize, u64);

#[derive(Default)]
pub(super) struct Augmenter {
    /// The black cells at each distance from a lone one.
    layers: Vec<Cells>,
    /// Each black cell of a path, with the white cell that it will take.
    path: Vec<(Cell, Cell)>,
}

impl Augmenter {
    /// Tries to make `matching` perfect. Its cells lie in the words `1..=words`.
    pub fn complete(&mut self, matching: &mut Matching, words: usize) -> bool {
        let mut lone = matching.lone_blacks.iter().map(|word| word.count_ones()).sum();
        while lone > 0 {
            match self.run_phase(matching, words, lone) {
                0 => return false,
                paths => lone -= paths,
            }
        }
        true
    }

    /// Searches outwards a layer at a time, and returns how many paths it flipped.
    #[inline(never)]
    fn run_phase(&mut self, matching: &mut Matching, words: usize, wanted: u32) -> u32 {
        let words = 1..(words + 1).min(WORDS - 1);
        let (mut unseen, mut whites) = (matching.whites, [0; WORDS]);
        let (mut paths, mut last_depth) = (0, usize::MAX);
        self.layers.clear();
        self.layers.push(matching.lone_blacks);
        for depth in 0.. {
            let blacks = &self.layers[depth];
            let (mut any, mut any_lone) = (0, 0);
            for word in words.clone() {
                let beside = blacks[word] | (blacks[word] << 1) | (blacks[word] >> 1);
                let near = beside | (blacks[word + 1] & EVEN) | (blacks[word - 1] & ODD);
                whites[word] = near & unseen[word];
                unseen[word] &= !near;
                any |= whites[word];
                any_lone |= whites[word] & matching.lone_whites[word];
            }
            if any_lone != 0 {
                paths += self.augment_to_all(matching, &mut whites);
                last_depth = last_depth.min(depth + EXTRA_LAYERS);
            }
            if any == 0 || paths == wanted || depth == last_depth {
                break;
            }
            self.layers.push([0; WORDS]);
            let mates = &mut self.layers[depth + 1];
            for word in words.clone() {
                let facing = (whites[word - 1] & EVEN) | (whites[word + 1] & ODD);
                mates[word] = ((whites[word] << 1) & matching.left[word])
                    | ((whites[word] >> 1) & matching.right[word])
                    | (whites[word] & matching.inside[word])
                    | (facing & matching.outside[word]);
            }
        }
        paths
    }

    /// Takes the lone cells out of `whites`, and returns how many it could match.
    #[inline(never)]
    fn augment_to_all(&mut self, matching: &mut Matching, whites: &mut Cells) -> u32 {
        let mut paths = 0;
        for (word, cells) in whites.iter_mut().enumerate() {
            while *cells & matching.lone_whites[word] != 0 {
                let end = lowest(*cells & matching.lone_whites[word]);
                *cells ^= end;
                paths += u32::from(self.augment(matching, (word, end)));
            }
        }
        paths
    }

    /// Searches back through the layers from `end`, using up the cells that it tries.
    fn augment(&mut self, matching: &mut Matching, end: Cell) -> bool {
        self.path.clear();
        let mut white = end;
        while let Some(depth) = (self.layers.len() - self.path.len()).checked_sub(1) {
            let layer = &mut self.layers[depth];
            let (word, bit) = white;
            let far_word = word + 1 - 2 * usize::from(bit & ODD != 0);
            let black = match layer[word] & (bit | (bit << 1) | (bit >> 1)) {
                0 => (far_word, layer[far_word] & bit),
                beside => (word, lowest(beside)),
            };
            if black.1 != 0 {
                layer[black.0] ^= black.1;
                self.path.push((black, white));
                white = matching.mate_of(black);
            } else if let Some((_, earlier)) = self.path.pop() {
                white = earlier;
            } else {
                return false;
            }
        }
        for &(black, white) in &self.path {
            matching.pair(black, white);
        }
        matching.lone_whites[end.0] ^= end.1;
        true
    }
}

impl Matching {
    fn mate_of(&self, (word, bit): Cell) -> Cell {
        let (left, right) = (self.left[word] & bit, self.right[word] & bit);
        let outside = self.outside[word] & bit;
        (
            word + usize::from(outside & ODD != 0) - usize::from(outside & EVEN != 0),
            (bit ^ left ^ right) | (left >> 1) | (right << 1),
        )
    }

    fn pair(&mut self, (word, bit): Cell, (white_word, white_bit): Cell) {
        let same_word = u64::from(word != white_word).wrapping_sub(1);
        let set = |cells: &mut Cells, to: u64| cells[word] = (cells[word] & !bit) | (to & bit);
        set(&mut self.left, white_bit << 1);
        set(&mut self.right, white_bit >> 1);
        set(&mut self.inside, white_bit & same_word);
        set(&mut self.outside, !same_word);
        set(&mut self.lone_blacks, 0);
    }
}

/// The lowest set bit alone.
fn lowest(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_lowest_bit_is_isolated() {
        assert_eq!([1, 0b1100, 1 << 63].map(super::lowest), [1, 0b100, 1 << 63]);
    }
}
