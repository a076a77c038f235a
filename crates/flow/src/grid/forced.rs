//! Dominoes that every tiling has: a cell with one neighbour must pair with it.

/// Takes forced dominoes off the `padded` rows until none is left. `false` if a cell is cut off.
///
/// A row is looked at again only when it or one beside it has changed, so this takes O(cells).
#[inline(never)]
pub fn remove_dominoes(padded: &mut [u64]) -> bool {
    let all_rows = u64::MAX >> (66 - padded.len().max(3));
    // Bit r stands for `padded[r + 1]`.
    let mut pending = all_rows;
    while pending != 0 {
        let index = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let [above, row, below] = match &mut padded[index..] {
            [above, row, below, ..] => [above, row, below],
            _ => break,
        };
        let (has_left, has_right) = (*row << 1, *row >> 1);
        if *row & !(has_left | has_right | *above | *below) != 0 {
            return false;
        }
        let (beside, upright) = (has_left | has_right, *above | *below);
        let dead_ends = *row & !((has_left & has_right) | (*above & *below) | (beside & upright));
        if dead_ends == 0 {
            continue;
        }
        let (up, down) = (dead_ends & *above, dead_ends & *below);
        let to_right = dead_ends & has_right;
        // Two dead ends that face each other are one domino.
        let to_left = dead_ends & has_left & !(to_right << 1);
        if (to_right << 1) & (to_left >> 1) != 0 {
            return false;
        }
        *above ^= up;
        *below ^= down;
        *row &= !(dead_ends | (to_right << 1) | (to_left >> 1));
        let changed = (u64::from(up != 0) << index >> 1)
            | (1 << index)
            | (u64::from(down != 0) << index << 1);
        pending |= (changed | (changed << 1) | (changed >> 1)) & all_rows;
    }
    true
}

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case::corridor([0b1111, 0b1000, 0b1000], Some([0, 0, 0]))]
    #[case::room_with_a_tail([0b1111, 0b0011, 0], Some([0b11, 0b11, 0]))]
    #[case::two_claims_on_one_cell([0b111, 0, 0], None)]
    #[case::cell_cut_off([0b1, 0b1, 0b1], None)]
    fn dead_ends_are_eaten(#[case] rows: [u64; 3], #[case] left: Option<[u64; 3]>) {
        let mut padded = [0, rows[0], rows[1], rows[2], 0];
        let is_possible = super::remove_dominoes(&mut padded);
        assert_eq!(is_possible.then(|| [padded[1], padded[2], padded[3]]), left);
    }

    #[test]
    fn no_forced_domino_is_left() {
        let (random, mut finished) = (&mut testkit::Random::new(1), 0);
        for _ in 0..3000 {
            let mut row = || (0..7).filter(|_| random.percent(80)).map(|column| 1 << column).sum();
            let mut padded: Vec<u64> =
                [0].into_iter().chain((0..7).map(|_| row())).chain([0]).collect();
            if super::remove_dominoes(&mut padded) {
                finished += 1;
                for (near, bit) in
                    padded.windows(3).flat_map(|near| (0..7).map(move |column| (near, 1 << column)))
                {
                    let sides = [near[0], near[2], near[1] << 1, near[1] >> 1];
                    assert!(
                        near[1] & bit == 0
                            || sides.iter().filter(|&side| side & bit != 0).count() > 1
                    );
                }
            }
        }
        assert!(finished > 300, "{finished}");
    }
}
