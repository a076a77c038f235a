//! A first matching, laid a row at a time.

use super::cells::{by_colour, EVEN, WORDS};
use super::pairing::Pairing;

/// Covers each run of a row with flat dominoes, and one hanging down if its length is odd.
///
/// `rows` holds an even number of rows and then an empty one.
#[inline(never)]
pub fn lay_dominoes(rows: &[u64]) -> Pairing {
    let mut pairing = Pairing {
        left: [0; WORDS],
        right: [0; WORDS],
        inside: [0; WORDS],
        outside: [0; WORDS],
        lone_blacks: [0; WORDS],
        lone_whites: [0; WORDS],
        blacks: [0; WORDS],
        whites: [0; WORDS],
        lone_pairs: 0,
    };
    let mut from_above = 0;
    for (word, near) in (1..WORDS).zip(rows.windows(3).step_by(2)) {
        let upper = lay_row(near[0] & !from_above, near[1]);
        let lower = lay_row(near[1] & !upper.hanging, near[2]);
        pairing.right[word] = by_colour(upper.flat, lower.flat).0;
        pairing.left[word] = by_colour(upper.flat << 1, lower.flat << 1).0;
        pairing.inside[word] = upper.hanging;
        pairing.outside[word] = by_colour(from_above, lower.hanging).0;
        (pairing.lone_blacks[word], pairing.lone_whites[word]) = by_colour(upper.lone, lower.lone);
        (pairing.blacks[word], pairing.whites[word]) = by_colour(near[0], near[1]);
        from_above = lower.hanging;
    }
    pairing.lone_pairs = pairing.lone_blacks.iter().map(|word| word.count_ones()).sum();
    pairing
}

struct Row {
    /// The left halves of flat dominoes.
    flat: u64,
    hanging: u64,
    lone: u64,
}

#[inline(always)]
fn lay_row(cells: u64, below: u64) -> Row {
    let hanging = hanging_cells(cells, below);
    let rest = cells & !hanging;
    let flat = even_offsets(rest) & (rest >> 1);
    Row { flat, hanging, lone: rest & !(flat | (flat << 1)) }
}

/// In each run of odd length, the last cell that can hang a domino down, if there is one.
///
/// Only a cell at an even offset will do, since it leaves an even number on both sides:
///
/// ```text
/// cells     . . . . .        choices   ^   ^   ^
/// below     . . . . X        hanging       ^
/// ```
#[inline(always)]
fn hanging_cells(cells: u64, below: u64) -> u64 {
    let choices = even_offsets(cells);
    let odd_run_ends = choices & !(cells >> 1);
    // Most runs can hang from their last cell. The others, unless they are one cell, look back.
    let mut hanging = odd_run_ends & below;
    let mut blocked_ends = odd_run_ends & !below & (cells << 1);
    // Looking back stops at a choice that can hang, or at the gap before the run.
    let stops = (choices & below) | !cells;
    while blocked_ends != 0 {
        let before_end = (blocked_ends - 1) & !blocked_ends;
        hanging |= highest(stops & before_end) & cells;
        blocked_ends &= blocked_ends - 1;
    }
    hanging
}

/// The first, third, fifth and so on of each run of set bits.
#[inline(always)]
fn even_offsets(bits: u64) -> u64 {
    // Adding a run's lowest bit clears the whole run.
    let even_starts = bits & !(bits << 1) & EVEN;
    let odd_runs = bits.wrapping_add(even_starts);
    bits & (odd_runs ^ EVEN)
}

/// The highest set bit alone, or 0.
#[inline(always)]
fn highest(bits: u64) -> u64 {
    bits & (1 << (63 - (bits | 1).leading_zeros()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bit_tricks() {
        assert_eq!(even_offsets(0b1111_0011_1011), 0b0101_0010_1001);
        assert_eq!(even_offsets(u64::MAX), EVEN);
        assert_eq!(even_offsets(u64::MAX << 1), !EVEN);
        assert_eq!([0, 1, 0b1101, u64::MAX].map(highest), [0, 1, 0b1000, 1 << 63]);
    }

    #[rstest::rstest]
    #[case::from_the_end(0b11111, 0b11111, 0b10000)]
    #[case::further_back(0b11111, 0b01111, 0b00100)]
    #[case::never_at_an_odd_offset(0b11111, 0b01010, 0)]
    #[case::never_from_an_even_run(0b1111, 0b1111, 0)]
    #[case::never_for_the_run_before(0b111_0011, 0b000_1111, 0)]
    fn odd_runs_hang_a_domino(#[case] cells: u64, #[case] below: u64, #[case] hanging: u64) {
        assert_eq!(hanging_cells(cells, below), hanging);
    }
}
