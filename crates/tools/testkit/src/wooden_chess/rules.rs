//! The rules of wooden chess.

use crate::rules::{Player, Rules};

/// Rows of cells, each with the first and the second player's score. A move is a `[row, column]`.
pub struct Scores(pub Vec<Vec<[usize; 2]>>);

impl Rules for Scores {
    /// Which cells are taken.
    type State = Vec<Vec<bool>>;
    type Move = [usize; 2];
    const IS_SCORED: bool = true;

    fn start(&self) -> Self::State {
        vec![vec![false; self.0[0].len()]; self.0.len()]
    }

    fn mover(&self, taken: &Self::State) -> Player {
        Player::after(taken.iter().flatten().filter(|&&is_taken| is_taken).count())
    }

    fn all_moves(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.0.len()).flat_map(|row| (0..self.0[0].len()).map(move |column| [row, column]))
    }

    fn objection(&self, taken: &Self::State, [row, column]: [usize; 2]) -> Option<&'static str> {
        if taken[row][column] {
            Some("that cell is taken")
        } else if taken[..row].iter().any(|above| !above[column]) {
            Some("a cell above it is still empty")
        } else if taken[row][..column].contains(&false) {
            Some("a cell to its left is still empty")
        } else {
            None
        }
    }

    fn play(&self, taken: &Self::State, [row, column]: [usize; 2]) -> Self::State {
        let mut taken = taken.clone();
        taken[row][column] = true;
        taken
    }

    fn points(&self, taken: &Self::State, [row, column]: [usize; 2]) -> i64 {
        self.0[row][column][self.mover(taken) as usize] as i64
    }
}
