//! Counting the colours of each connected region.

use super::cells::EVEN;
use super::Padded;

/// Whether every region has as many black cells as white ones, as a tiling needs. O(cells).
#[inline(never)]
pub fn are_balanced(padded: &[u64]) -> bool {
    let mut unseen: Padded = [0; 66];
    unseen[..padded.len()].copy_from_slice(padded);
    // Cells that the region being filled has reached, but not spread from.
    let mut reached: Padded = [0; 66];
    for first in 1..padded.len() - 1 {
        while unseen[first] != 0 {
            reached[first] = unseen[first] & unseen[first].wrapping_neg();
            // Bit r stands for row r + 1.
            let (mut pending, mut surplus) = (1_u64 << (first - 1), 0);
            while pending != 0 {
                let row = pending.trailing_zeros() as usize + 1;
                pending &= pending - 1;
                let runs = whole_runs(std::mem::take(&mut reached[row]) & unseen[row], unseen[row]);
                unseen[row] ^= runs;
                surplus +=
                    2 * (runs & (EVEN << (row % 2))).count_ones() as i32 - runs.count_ones() as i32;
                for next in [row - 1, row + 1] {
                    if runs & unseen[next] != 0 {
                        reached[next] |= runs;
                        pending |= 1 << (next - 1);
                    }
                }
            }
            if surplus != 0 {
                return false;
            }
        }
    }
    true
}

/// The runs of set bits in `row` that hold one of the `seeds`.
#[inline(always)]
fn whole_runs(seeds: u64, row: u64) -> u64 {
    // Spread down by doubling steps, then up by a carry.
    let (mut low, mut open) = (seeds, row);
    for shift in [1, 2, 4, 8, 16, 32] {
        low |= open & (low >> shift);
        open &= open >> shift;
    }
    low | (row & !row.wrapping_add(low))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_filled_both_ways() {
        assert_eq!(whole_runs(0b0100_0000_1010, 0b1110_1101_1111), 0b1110_0001_1111);
        assert_eq!(whole_runs(1 << 40, u64::MAX), u64::MAX);
    }

    #[test]
    fn regions_are_counted_apart() {
        assert!(are_balanced(&[0, 0b1101, 0b0001, 0]));
        assert!(are_balanced(&[0, 0b1001, 0b1111, 0]));
        assert!(!are_balanced(&[0, 0b111, 0, 0b1110, 0]));
    }
}
