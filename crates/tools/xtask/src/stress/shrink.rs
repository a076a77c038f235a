//! Making a failing input smaller, against the clock.

use super::{Counterexample, Round, Trial};
use anyhow::Result;
use indicatif::ProgressBar;
use std::time::{Duration, Instant};

/// The sizes of the fresh inputs, smallest first.
const PERCENTS: [usize; 8] = [1, 2, 4, 8, 15, 30, 50, 75];
const SEEDS_FOR_EACH: u64 = 3;
/// How often progress is printed where there is no terminal to redraw.
const LOG_EVERY: Duration = Duration::from_secs(2);

struct Shrinker<'a> {
    trial: &'a Trial,
    round: &'a Round,
    smallest: Counterexample,
    deadline: Instant,
    /// The longest that an attempt has taken. None starts with less time left.
    attempt_time: Duration,
    bar: ProgressBar,
    logged: Instant,
}

/// The smallest failure found in `time`. Finding the first took `attempt_time`.
pub fn shrink(
    trial: &Trial,
    round: &Round,
    found: Counterexample,
    time: Duration,
    attempt_time: Duration,
) -> Result<Counterexample> {
    let (now, bar) = (Instant::now(), ProgressBar::new_spinner());
    let mut shrinker = Shrinker {
        trial,
        round,
        smallest: found,
        deadline: now + time,
        attempt_time,
        bar,
        logged: now,
    };
    let is_finished = shrinker.try_fresh_inputs()? && shrinker.try_edits()?;
    shrinker.bar.finish_and_clear();
    if !is_finished {
        println!(
            "Shrinking ran out of time, so a smaller input may exist. --shrink-time allows more."
        );
    }
    Ok(shrinker.smallest)
}

impl Shrinker<'_> {
    /// `false` if time runs out, here and below.
    fn try_fresh_inputs(&mut self) -> Result<bool> {
        let seeds = if self.smallest.is_slow() { 1 } else { SEEDS_FOR_EACH };
        for percent in PERCENTS.into_iter().filter(|&percent| percent < self.round.percent) {
            for seed in self.round.seed..self.round.seed + seeds {
                let input =
                    Round { percent, seed, ..*self.round }.input(self.trial.kit, self.trial.scope);
                if input.len() < self.smallest.input.len() {
                    match self.fails(&input)? {
                        Some(false) => {}
                        outcome => return Ok(outcome.is_some()),
                    }
                }
            }
        }
        Ok(true)
    }

    fn try_edits(&mut self) -> Result<bool> {
        // Each try would take the whole time limit, to show only that a little less is slow too.
        if self.smallest.is_slow() {
            return Ok(true);
        }
        let (Trial { kit, scope, .. }, mut last) = (self.trial, Ok(Some(false)));
        kit.shrink(&self.smallest.input.clone(), *scope, &mut |input| {
            last = self.fails(input);
            *last.as_ref().ok()?
        });
        Ok(last?.is_some())
    }

    /// Keeps `input` if it fails. `None` if there is no time to try it.
    fn fails(&mut self, input: &str) -> Result<Option<bool>> {
        let start = Instant::now();
        if start + self.attempt_time > self.deadline {
            return Ok(None);
        }
        let progress = format!(
            "Shrinking: {} bytes, {} s left",
            self.smallest.input.len(),
            (self.deadline - start).as_secs()
        );
        if self.bar.is_hidden() && start - self.logged >= LOG_EVERY {
            eprintln!("{progress}");
            self.logged = start;
        }
        self.bar.set_message(progress);
        // A wrong answer must not turn into a slow one, which says less.
        let found = self
            .trial
            .attempt(self.round, input)?
            .filter(|found| self.smallest.is_slow() || !found.is_slow());
        self.attempt_time = self.attempt_time.max(start.elapsed());
        Ok(Some(found.map(|found| self.smallest = found).is_some()))
    }
}
