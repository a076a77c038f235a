//! Each game's rules, as legal moves and their effects. They use no theorem.

pub use crate::christmas_game::rules::{Cut, Forest};
pub use crate::game_of_tiles::rules::{Floor, Walk};
pub use crate::hanafuda::rules::{Hands, Trick};
pub use crate::wooden_chess::rules::Scores;
use std::collections::HashMap;
use std::hash::Hash;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Makes the first move.
    First,
    /// The other.
    Second,
}

impl Player {
    /// Who moves after this many moves, where the two take turns.
    pub fn after(moves: usize) -> Self {
        [Self::First, Self::Second][moves % 2]
    }

    /// What a point for this player adds to the first player's lead.
    pub fn sign(self) -> i64 {
        if self == Self::First {
            1
        } else {
            -1
        }
    }
}

/// One case of a game.
pub trait Rules {
    /// All that changes in play.
    type State: Clone + Eq + Hash;
    /// A move, legal or not.
    type Move: Copy;
    /// Whether play is for points. If not, whoever cannot move loses, which counts as 1 point.
    const IS_SCORED: bool = false;

    /// The state before the first move.
    fn start(&self) -> Self::State;
    /// Whose turn it is.
    fn mover(&self, state: &Self::State) -> Player;
    /// Every move that could ever be legal.
    fn all_moves(&self) -> impl Iterator<Item = Self::Move>;
    /// The rule that one of `all_moves` would break.
    fn objection(&self, state: &Self::State, the_move: Self::Move) -> Option<&'static str>;
    /// The state after a legal move.
    fn play(&self, state: &Self::State, the_move: Self::Move) -> Self::State;

    /// What a legal move scores for the player who makes it.
    fn points(&self, _state: &Self::State, _the_move: Self::Move) -> i64 {
        0
    }

    /// The legal moves.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move> {
        self.all_moves().filter(|&the_move| self.objection(state, the_move).is_none())
    }

    /// What the end of the game adds to the first player's lead.
    fn closing_lead(&self, state: &Self::State) -> i64 {
        if Self::IS_SCORED {
            0
        } else {
            -self.mover(state).sign()
        }
    }
}

/// A search of the whole game tree.
pub struct Search<'a, R: Rules> {
    rules: &'a R,
    known: HashMap<R::State, i64>,
}

impl<'a, R: Rules> Search<'a, R> {
    /// It remembers the states that it has seen.
    pub fn new(rules: &'a R) -> Self {
        Self { rules, known: HashMap::new() }
    }

    /// What best play from `state` adds to the first player's lead: 1 for a win, if not scored.
    pub fn lead(&mut self, state: &R::State) -> i64 {
        if let Some(&lead) = self.known.get(state) {
            return lead;
        }
        let rules = self.rules;
        let mut best = None;
        let sign = rules.mover(state).sign();
        for the_move in rules.moves(state) {
            let merit =
                rules.points(state, the_move) + sign * self.lead(&rules.play(state, the_move));
            best = best.max(Some(merit));
            if merit > 0 && !R::IS_SCORED {
                break;
            }
        }
        let lead = best.map_or(rules.closing_lead(state), |merit| sign * merit);
        self.known.insert(state.clone(), lead);
        lead
    }

    /// `lead` from the start.
    pub fn whole_game(rules: &'a R) -> i64 {
        Self::new(rules).lead(&rules.start())
    }
}
