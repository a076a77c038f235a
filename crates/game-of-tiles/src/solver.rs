//! Player 2 wins exactly when dominoes can cover the free cells.
//!
//! Given such a tiling, player 2 answers every move with the other half of its domino. Without
//! one, player 1 lays as many dominoes as fit, starts on a cell left over, and then answers in
//! the same way. Player 2 never reaches a second bare cell, since shifting the dominoes along
//! that path would make room for one more. This is vertex geography (Fraenkel, Scheinerman and
//! Ullman, "Undirected edge geography", 1993).

use flow::DominoTiler;

/// A grid of at most 64 by 64 cells.
#[derive(Default)]
pub struct Board {
    /// A word for each row, with a bit set for each free cell.
    pub free: Vec<u64>,
    /// How many columns there are, blocked ones included.
    pub columns: usize,
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Chooses where to start.
    First,
    /// Replies.
    Second,
}

/// Decides boards, and keeps its memory between them.
#[derive(Default)]
pub struct Solver {
    tiler: DominoTiler,
}

impl Solver {
    /// Who wins with best play.
    pub fn winner(&mut self, board: &Board) -> Player {
        if self.tiler.can_tile(&board.free) {
            Player::Second
        } else {
            Player::First
        }
    }
}
