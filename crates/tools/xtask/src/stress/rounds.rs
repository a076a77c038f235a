//! Which input each round gets.

use std::fmt;
use testkit::{Kit, Random, Scope};

/// Small inputs come first, since their failures are the easiest to read.
const SMALL_AT_FIRST: usize = 8;
/// After those, one round in this many is small.
const SMALL_EVERY: usize = 4;

#[derive(Clone, Copy)]
pub struct Round {
    /// `None` for an input that game-tree search can answer.
    pub family: Option<&'static str>,
    pub percent: usize,
    pub seed: u64,
}

impl Round {
    pub fn input(&self, kit: &dyn Kit, scope: Scope) -> String {
        match self.family {
            None => kit.small(self.seed, scope),
            Some(family) => {
                kit.generate(family, self.seed, self.percent).expect("the kit lists it")
            }
        }
    }

    pub fn answer(&self, kit: &dyn Kit, input: &str) -> String {
        if self.family.is_none() {
            kit.search(input)
        } else {
            kit.textbook(input)
        }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.family {
            None => formatter.write_str("small"),
            Some(family) => write!(formatter, "{family} at {}%", self.percent),
        }
    }
}

/// Rounds without end. A longer run starts with the rounds of a shorter one.
///
/// The families take turns. Every other lap is at full size, the first among them. The test
/// families, which are built to flip an answer, are in each lap twice.
pub fn plan(kit: &dyn Kit, scope: Scope, seed: u64) -> impl Iterator<Item = Round> {
    let families = [kit.test_families(), kit.families(), kit.test_families()].concat();
    let (mut random, mut turn) = (Random::new(seed), 0);
    (0..).map(move |index| {
        let seed = random.below(u32::MAX as usize) as u64;
        if index < SMALL_AT_FIRST || index % SMALL_EVERY == SMALL_EVERY - 1 || families.is_empty() {
            return Round { family: None, percent: 0, seed };
        }
        let (lap, (family, _)) = (turn / families.len(), families[turn % families.len()]);
        turn += 1;
        let percent = match lap % 4 {
            1 | 3 => random.within(1..=99),
            2 if scope == Scope::Wide => 115,
            _ => 100,
        };
        Round { family: Some(family), percent, seed }
    })
}
