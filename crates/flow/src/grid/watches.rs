//! Noticing that every corner which sank in some sweep has sunk again.
//!
//! Sweeps 4, 8, 16 and so on are watched, and a new watch replaces the oldest. So a board is caught
//! soon after it starts to repeat itself, whether that is late or it repeats slowly.

use super::line::Columns;

const WATCHES: usize = 4;
const FIRST_WATCHED: u32 = 4;

/// For each watch, the corners of one line that sank in its sweep, and not since.
pub type Watched = [Columns; WATCHES];

#[derive(Clone, Copy, Default)]
pub struct Watches {
    begun: usize,
    /// The watch that is on the present sweep, if any.
    newest: Option<usize>,
}

impl Watches {
    #[inline(always)]
    pub fn start_sweep<'a>(&mut self, number: u32, lines: impl Iterator<Item = &'a mut Watched>) {
        self.newest =
            (number >= FIRST_WATCHED && number.is_power_of_two()).then_some(self.begun % WATCHES);
        if let Some(watch) = self.newest {
            self.begun += 1;
            lines.for_each(|line| line[watch] = 0);
        }
    }

    #[inline(always)]
    pub fn note(self, line: &mut Watched, sunk: Columns) {
        line.iter_mut().for_each(|corners| *corners &= !sunk);
        if let Some(watch) = self.newest {
            line[watch] = sunk;
        }
    }

    /// Whether some watch has no corner left.
    #[inline(always)]
    pub fn is_any_over<'a>(self, lines: impl Iterator<Item = &'a Watched> + Clone) -> bool {
        (0..self.begun.min(WATCHES)).any(|watch| lines.clone().all(|line| line[watch] == 0))
    }
}
