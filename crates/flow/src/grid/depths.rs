//! Whether a board can be tiled, by giving each corner of the grid a depth.
//!
//! Depths are Thurston's heights ("Conway's tiling groups", 1990), upside down. Miller and Naor
//! ("Flow in planar graphs with multiple sources and sinks", 1995) show how to allow for holes.
//!
//! # Why it is right
//!
//! Colour the board like a chessboard. Take a corner on the line between two rows, and the upright
//! dominoes that cross the line to its left. Its *depth* is 128, plus the number of those with a
//! white top, less the number with a black top. The *surplus* of some cells is black less white.
//!
//! 1. On the left rim a depth is 128. On the right rim it is that less the surplus above.
//! 2. A step right adds 0. If it passes between two free cells, it may instead add -1 when the
//!    upper one is black, or 1 when that is white.
//! 3. A step down takes away the surplus of the row's cells to its left. If it passes between two
//!    free cells, it may also add 1 when the left one is black, or -1 when that is white.
//!
//! For rule 3, share those cells out among the dominoes that cover them:
//!
//! ```text
//!     w                   Those from above have a surplus of p - 128: a white top is a black cell here.
//!   - | - - - - - - p     Those that go below have 128 - q: here the cell is the top.
//!     B   w   B - w | B   One that lies flat has 0, or c = 1 or -1 if it crosses the step.
//!   - - - | - - - - q
//!         B               So the surplus is p - q + c, and q = p - surplus + c.
//! ```
//!
//! Conversely, take any depths that obey the rules, and lay a domino wherever a step takes its other
//! choice. The four steps round a cell sum to 0, which leaves exactly one domino on a free cell.
//! Each rule bounds a difference, so Bellman-Ford finds the least depths: start too shallow, and
//! sink any corner that breaks a rule. If a rim would sink, there is no tiling.
//!
//! # Why it may stop early
//!
//! Sweeps go down and up in turn, and after one, only a corner that sank in it can pull another
//! down. Suppose that a tiling exists, and follow a shortest path from the rim to a corner that is
//! still too shallow. The last corner on it that has its final depth is pulling the next, so it sank
//! in this sweep, and it never sinks again. So if every corner that sank in some sweep does sink
//! again, there is no tiling.
//!
//! # Why a byte is enough
//!
//! A row has at most 32 cells of a colour. So by rules 1 and 2 a line whose left end holds has
//! depths in 96..=160. Rule 3 moves those by at most 32, and `settled` by at most 32 more, which
//! leaves them in 32..=224.

use super::line::Line;
use super::watches::{Watched, Watches};

const LINES: usize = 65;
/// The depth of the left rim.
const LEVEL: u8 = 128;
const MOST_OF_A_COLOUR: i32 = 32;
const SINK: usize = 0;
const RISE: usize = 1;
const UP: usize = 0;
const DOWN: usize = 1;
const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// The first 64 corners on the line above a row. The 65th is on the rim, and bounds the 64th.
#[derive(Clone, Copy)]
struct Corners {
    depths: Line,
    /// Rule 2, summed from the left rim: the most that a corner can `SINK` below it, and `RISE` above it.
    slopes: [Line; 2],
    /// Rule 3, for the row below: going `UP` or `DOWN` across it adds at least this to a depth.
    steps: [Line; 2],
    /// Rule 1: the depth of the 65th corner.
    right_rim: u8,
    /// Any deeper, and the 64th corner would pull the right rim down.
    deepest_last: u8,
    watched: Watched,
}

struct NoTiling;

/// The lines of one board. Their memory is kept for the next.
#[derive(Default)]
pub struct Depths {
    lines: Vec<Corners>,
}

impl Depths {
    pub fn exist(&mut self, rows: &[u64]) -> bool {
        assert!(rows.len() < LINES);
        if self.lines.is_empty() {
            self.lines.resize(LINES, Corners::unset());
        }
        let lines = &mut self.lines[..rows.len() + 1];
        set_right_rim(lines, rows).is_ok()
            && first_sweep(lines, rows).is_ok()
            && later_sweeps(lines).is_ok()
    }
}

/// This alone settles most boards: the colours must balance, and no cell may be on its own.
#[inline(never)]
fn set_right_rim(lines: &mut [Corners], rows: &[u64]) -> Result<(), NoTiling> {
    let mut surplus_above = 0;
    let mut above = 0;
    lines[0].right_rim = LEVEL;
    for (index, (&row, line_below)) in rows.iter().zip(&mut lines[1..]).enumerate() {
        let below = *rows.get(index + 1).unwrap_or(&0);
        let isolated = row & !(above | below | row << 1 | row >> 1);
        surplus_above += surplus(index, row);
        if isolated != 0 || surplus_above.abs() > MOST_OF_A_COLOUR {
            return Err(NoTiling);
        }
        line_below.right_rim = LEVEL.wrapping_sub(surplus_above as u8);
        above = row;
    }
    (surplus_above == 0).then_some(()).ok_or(NoTiling)
}

/// Works out each line's rules, on the way down.
#[inline(never)]
fn first_sweep(lines: &mut [Corners], rows: &[u64]) -> Result<(), NoTiling> {
    let mut row_above = 0;
    let mut pull = Line::splat(LEVEL);
    // 1 in the columns that are black, and white, in an even row.
    let evens = Line::alternating(1, 0);
    let odds = Line::alternating(0, 1);
    for (index, corners) in lines.iter_mut().enumerate() {
        let row = *rows.get(index).unwrap_or(&0);
        // In an odd row the colours trade places, and so do the two halves of each rule.
        let parity = index % 2;
        let upright = Line::from_bits(row & row_above);
        corners.slopes[SINK ^ parity] = upright.and(evens).sums_before();
        corners.slopes[RISE ^ parity] = upright.and(odds).sums_before();

        let free = Line::from_bits(row);
        let flat = free.and(free.moved_right());
        let surplus_to_left = free.and(evens.sub(odds)).sums_before();
        corners.steps[UP ^ parity] = surplus_to_left.sub(flat.and(odds));
        corners.steps[DOWN ^ parity] = Line::splat(0).sub(surplus_to_left).sub(flat.and(evens));

        let is_last_upright = ((row & row_above) >> 63) as u8;
        let shallowest_last = corners.right_rim - (is_last_upright & parity as u8);
        corners.deepest_last = shallowest_last + is_last_upright;
        corners.depths = corners.settled(pull.with_last_at_least(shallowest_last))?;
        pull = corners.depths.add(corners.steps[DOWN]);
        row_above = row;
    }
    Ok(())
}

#[inline(never)]
fn later_sweeps(lines: &mut [Corners]) -> Result<(), NoTiling> {
    let all_rows = u64::MAX.checked_shr((LINES - lines.len()) as u32).unwrap_or(0);
    let mut rows_to_cross = all_rows;
    let mut watches = Watches::default();
    for number in 2_u32.. {
        watches.start_sweep(number, lines.iter_mut().map(|corners| &mut corners.watched));
        rows_to_cross = sweep(lines, number, watches, rows_to_cross, all_rows)?;
        if rows_to_cross == 0 {
            break;
        }
        // Looking after every sweep would cost as much as a sweep in which little moves.
        if number % 4 == 2 && watches.is_any_over(lines.iter().map(|corners| &corners.watched)) {
            return Err(NoTiling);
        }
    }
    Ok(())
}

/// Goes up if `number` is even, and otherwise down. Only a line that has sunk can pull, so it
/// crosses just the rows in `ahead`, and any that come after such a line. Returns the rows by which
/// it came to those lines, which the next sweep must cross the other way.
#[inline(always)]
fn sweep(
    lines: &mut [Corners],
    number: u32,
    watches: Watches,
    mut ahead: u64,
    all_rows: u64,
) -> Result<u64, NoTiling> {
    let direction = if number % 2 == 0 { UP } else { DOWN };
    let mut behind = 0;
    while ahead != 0 {
        let row = if direction == UP { 63 - ahead.leading_zeros() } else { ahead.trailing_zeros() };
        let bit = 1 << row;
        ahead ^= bit;
        let row = row as usize;
        let (from, to, next_bit) =
            if direction == UP { (row + 1, row, bit >> 1) } else { (row, row + 1, bit << 1) };
        let pull = lines[from].depths.add(lines[row].steps[direction]);
        let corners = &mut lines[to];
        let pulled = corners.depths.max(pull);
        if !pulled.equals(corners.depths) {
            let depths = corners.settled(pulled)?;
            watches.note(&mut corners.watched, depths.differences(corners.depths));
            corners.depths = depths;
            ahead |= next_bit & all_rows;
            behind |= bit;
        }
    }
    Ok(behind)
}

impl Corners {
    fn unset() -> Self {
        let zeros = Line::splat(0);
        Self {
            depths: zeros,
            slopes: [zeros; 2],
            steps: [zeros; 2],
            right_rim: 0,
            deepest_last: 0,
            watched: Watched::default(),
        }
    }

    /// Applies rule 2: to the right, depth plus `rise` never lessens, and depth less `sink` never grows.
    #[inline(always)]
    fn settled(&self, depths: Line) -> Result<Line, NoTiling> {
        let [sink, rise] = self.slopes;
        let from_left = depths.add(rise).maxima_from_left().sub(rise);
        let from_right = depths.sub(sink).maxima_from_right().add(sink);
        let settled = from_left.max(from_right);
        if settled.first() > LEVEL || settled.last() > self.deepest_last {
            return Err(NoTiling);
        }
        Ok(settled)
    }
}

/// A row's black cells less its white ones. The first cell of row 0 is black.
#[inline(always)]
fn surplus(index: usize, row: u64) -> i32 {
    // Flipping the white columns counts their missing cells in place of their cells.
    (row ^ (!EVEN_COLUMNS >> (index % 2))).count_ones() as i32 - MOST_OF_A_COLOUR
}
