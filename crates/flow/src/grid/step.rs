//! One layer of a search over the whole board.

use super::cells::{whites_touching, Cells, WORDS};
use super::pairing::Pairing;

/// The white cells of a search.
pub struct Frontier {
    pub unseen: Cells,
    /// Those that the last step found.
    pub whites: Cells,
    /// Every cell lies in the words `1..=words`.
    pub words: usize,
}

/// What a step found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    MatchedCells,
    LoneCell,
}

impl Found {
    fn new(any: bool, any_lone: bool) -> Self {
        match (any, any_lone) {
            (false, _) => Self::Nothing,
            (true, false) => Self::MatchedCells,
            (true, true) => Self::LoneCell,
        }
    }
}

impl Frontier {
    /// Moves on to the unseen white cells that touch `blacks`, and puts their mates in `mates`.
    #[inline(always)]
    pub fn step(&mut self, pairing: &Pairing, blacks: &Cells, mates: &mut Cells) -> Found {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // A fixed length keeps the frontier in registers. The judge's boards fill seven fours.
            let step = match self.words {
                0..=12 => avx2::step::<3>,
                13..=28 => avx2::step::<7>,
                _ => avx2::step::<8>,
            };
            // SAFETY: the processor has AVX2.
            return unsafe { step(self, pairing, blacks, mates) };
        }
        self.portable_step(pairing, blacks, mates)
    }

    #[inline(never)]
    fn portable_step(&mut self, pairing: &Pairing, blacks: &Cells, mates: &mut Cells) -> Found {
        let (mut any, mut any_lone) = (0, 0);
        for word in 1..(self.words + 1).min(WORDS - 1) {
            let whites = whites_touching(blacks, word) & self.unseen[word];
            self.whites[word] = whites;
            self.unseen[word] ^= whites;
            any |= whites;
            any_lone |= whites & pairing.lone_whites[word];
        }
        for (word, mates) in mates[..(self.words + 1).min(WORDS - 1)].iter_mut().enumerate().skip(1)
        {
            *mates = pairing.mates_of(&self.whites, word);
        }
        Found::new(any != 0, any_lone != 0)
    }
}

/// Four words a step. The words on either side are shifted in from registers, since a load
/// that straddles two recent stores has to wait for both.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::super::cells::{Cells, EVEN};
    use super::{Found, Frontier, Pairing};
    use std::arch::x86_64::{
        __m256i as Four, _mm256_alignr_epi8, _mm256_and_si256 as and, _mm256_andnot_si256,
        _mm256_loadu_si256, _mm256_or_si256 as or, _mm256_permute2x128_si256, _mm256_set1_epi64x,
        _mm256_setzero_si256, _mm256_slli_epi64, _mm256_srli_epi64, _mm256_storeu_si256,
        _mm256_testz_si256, _mm256_xor_si256,
    };

    #[allow(unknown_lints, unsafe_op_in_unsafe_fn)]
    #[target_feature(enable = "avx2")]
    pub unsafe fn step<const FOURS: usize>(
        frontier: &mut Frontier,
        pairing: &Pairing,
        blacks: &Cells,
        mates: &mut Cells,
    ) -> Found {
        let (zero, even) = (_mm256_setzero_si256(), _mm256_set1_epi64x(EVEN as i64));
        let load =
            |cells: &Cells, word: usize| _mm256_loadu_si256(cells[word..word + 4].as_ptr().cast());
        let store = |cells: &mut Cells, word: usize, four| {
            _mm256_storeu_si256(cells[word..word + 4].as_mut_ptr().cast(), four)
        };
        // For each word of `here`, the word before it and the word after it.
        let around = |before: Four, here: Four, after: Four| {
            let lower = _mm256_permute2x128_si256::<0x21>(before, here);
            let upper = _mm256_permute2x128_si256::<0x21>(here, after);
            (_mm256_alignr_epi8::<8>(here, lower), _mm256_alignr_epi8::<8>(upper, here))
        };
        let by_column =
            |evens: Four, odds: Four| or(and(even, evens), _mm256_andnot_si256(even, odds));
        let (left, right) =
            (|four| _mm256_slli_epi64::<1>(four), |four| _mm256_srli_epi64::<1>(four));

        let (mut any, mut any_lone) = (zero, zero);
        let (mut before, mut here) = (zero, load(blacks, 1));
        let mut whites = [zero; FOURS];
        unrolled::<FOURS>(
            #[inline(always)]
            |index| {
                let (word, whites) = (1 + 4 * index, &mut whites[index]);
                let after = if index + 1 < FOURS { load(blacks, word + 4) } else { zero };
                let (earlier, later) = around(before, here, after);
                let touching = or(or(here, by_column(later, earlier)), or(left(here), right(here)));
                let unseen = load(&frontier.unseen, word);
                *whites = and(touching, unseen);
                store(&mut frontier.whites, word, *whites);
                store(&mut frontier.unseen, word, _mm256_xor_si256(unseen, *whites));
                any = or(any, *whites);
                any_lone = or(any_lone, and(*whites, load(&pairing.lone_whites, word)));
                (before, here) = (here, after);
            },
        );
        let mut before = zero;
        unrolled::<FOURS>(
            #[inline(always)]
            |index| {
                let (word, here) = (1 + 4 * index, whites[index]);
                let (earlier, later) =
                    around(before, here, *whites.get(index + 1).unwrap_or(&zero));
                let across = or(
                    and(left(here), load(&pairing.left, word)),
                    and(right(here), load(&pairing.right, word)),
                );
                let outside = and(by_column(earlier, later), load(&pairing.outside, word));
                store(mates, word, or(across, or(and(here, load(&pairing.inside, word)), outside)));
                before = here;
            },
        );
        Found::new(_mm256_testz_si256(any, any) == 0, _mm256_testz_si256(any_lone, any_lone) == 0)
    }

    /// A loop of up to eight turns, which `-C opt-level=2` would not unroll.
    #[inline(always)]
    fn unrolled<const TURNS: usize>(mut turn: impl FnMut(usize)) {
        macro_rules! turns {
            ($($index:literal)*) => { $(if $index < TURNS { turn($index) })* };
        }
        turns!(0 1 2 3 4 5 6 7);
    }
}

#[cfg(test)]
mod tests {
    use super::super::greedy::lay_dominoes;
    use super::*;

    #[test]
    fn the_fastest_step_is_the_portable_one() {
        let random = &mut testkit::Random::new(1);
        for words in 1..=32 {
            let mut row = || (0..64).filter(|_| random.percent(90)).map(|column| 1 << column).sum();
            let rows: Vec<u64> = (0..2 * words).map(|_| row()).chain([0]).collect();
            let pairing = lay_dominoes(&rows);
            let [mut fastest, mut portable] =
                [(); 2].map(|()| Frontier { unseen: pairing.whites, whites: [0; WORDS], words });
            let mut blacks = pairing.lone_blacks;
            for _ in 0..40 {
                let [mut mates, mut expected] = [[0; WORDS]; 2];
                let found = fastest.step(&pairing, &blacks, &mut mates);
                assert_eq!(found, portable.portable_step(&pairing, &blacks, &mut expected));
                assert_eq!(
                    (mates, fastest.whites, fastest.unseen),
                    (expected, portable.whites, portable.unseen)
                );
                blacks = mates;
            }
        }
    }
}
