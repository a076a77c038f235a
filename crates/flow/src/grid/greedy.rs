//! A first matching, laid a row at a time.

use super::{by_colour, Matching, EVEN, WORDS};

/// Covers each run of a row with flat dominoes, and one hanging down if its length is odd.
///
/// `rows` holds an even number of rows and then an empty one.
#[inline(never)]
pub(super) fn lay_dominoes(rows: &[u64]) -> Matching {
    let mut matching = Matching {
        left: [0; WORDS],
        right: [0; WORDS],
        inside: [0; WORDS],
        outside: [0; WORDS],
        lone_blacks: [0; WORDS],
        lone_whites: [0; WORDS],
        whites: [0; WORDS],
    };
    let mut from_above = 0;
    for (word, near) in (1..WORDS).zip(rows.windows(3).step_by(2)) {
        let upper = lay_row(near[0] & !from_above, near[1]);
        let lower = lay_row(near[1] & !upper.hanging, near[2]);
        matching.right[word] = by_colour(upper.flat, lower.flat).0;
        matching.left[word] = by_colour(upper.flat << 1, lower.flat << 1).0;
        matching.inside[word] = upper.hanging;
        matching.outside[word] = by_colour(from_above, lower.hanging).0;
        (matching.lone_blacks[word], matching.lone_whites[word]) =
            by_colour(upper.lone, lower.lone);
        matching.whites[word] = by_colour(near[0], near[1]).1;
        from_above = lower.hanging;
    }
    matching
}

struct Row {
    /// The left halves of flat dominoes.
    flat: u64,
    hanging: u64,
    lone: u64,
}

#[inline(always)]
fn lay_row(cells: u64, below: u64) -> Row {
    // Only a cell at an even offset leaves an even number on both sides.
    let choices = even_offsets(cells);
    let odd_run_ends = choices & !(cells >> 1);
    let mut hanging = odd_run_ends & below;
    let mut stuck = odd_run_ends & !below & (cells << 1);
    while stuck != 0 {
        let before = (stuck - 1) & !stuck;
        let nearest = highest(((choices & below) | !cells) & before);
        hanging |= nearest & cells;
        stuck &= stuck - 1;
    }
    let rest = cells & !hanging;
    let flat = even_offsets(rest) & (rest >> 1);
    Row { flat, hanging, lone: rest & !(flat | (flat << 1)) }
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
        assert_eq!(by_colour(0b0011, 0b1100), (0b1001, 0b0110));
    }
}
