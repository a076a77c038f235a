//! The one way to judge a run.

use crate::cli::{arguments, option};
use crate::compare::{first_blemish, first_difference, plain_text, quoted};
use crate::program::OUTPUT_LIMIT;
use crate::solution::program_in;
use crate::{Limits, Outcome, Problem, Program, Purpose, Workspace};
use anyhow::{anyhow, bail, Context, Result};
use std::fmt;
use std::time::Duration;

/// Changes to a judge's rules.
#[derive(Default)]
pub struct Rules {
    pub time_limit: Option<Duration>,
    pub checker: Option<String>,
}

arguments!(
    Rules,
    |command| {
        let time = "Allow this much CPU time [default: the judge's]";
        let checker =
            "Judge with a testlib checker, called as CMD INPUT OUTPUT ANSWER, or its source";
        command
            .arg(option("time-limit", "SECONDS", time).value_parser(seconds))
            .arg(option("checker", "CMD", checker))
    },
    |matches| {
        let time_limit = matches.get_one("time-limit").copied();
        Ok(Self { time_limit, checker: matches.get_one("checker").cloned() })
    }
);

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    Presentation,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::Presentation => "PE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
        }
    }
}

/// Any verdict but AC.
pub struct Failure {
    pub verdict: Verdict,
    pub detail: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.verdict.code(), self.detail)
    }
}

/// Stands in for one problem's judge.
pub struct Referee {
    pub limits: Limits,
    exact_output: bool,
    checker: Option<Program>,
}

impl Referee {
    pub fn new(workspace: &Workspace, problem: &Problem, rules: &Rules) -> Result<Self> {
        let mut limits = Limits::of(&problem.judge);
        limits.time = rules.time_limit.unwrap_or(limits.time);
        let here = std::env::current_dir()?;
        let own = problem.judge.checker.as_ref().map(|text| (&problem.folder, text));
        let checker =
            rules.checker.as_ref().map(|text| (&here, text)).or(own).map(|(folder, text)| {
                // Flattened, a compile error is not taken for the solution's.
                program_in(folder, text, workspace, problem, Purpose::Checking)
                    .map_err(|error| anyhow!("the checker: {error:#}"))
            });
        Ok(Self { limits, exact_output: problem.judge.exact_output, checker: checker.transpose()? })
    }

    /// `None` means AC. An error means that the checker itself failed.
    pub fn judge(&self, outcome: &Outcome, input: &[u8], answer: &[u8]) -> Result<Option<Failure>> {
        match breakdown(outcome, self.limits) {
            None => self.judge_output(&outcome.output, input, answer),
            failure => Ok(failure),
        }
    }

    pub fn judge_output(
        &self,
        output: &[u8],
        input: &[u8],
        answer: &[u8],
    ) -> Result<Option<Failure>> {
        let answer = plain_text(answer);
        if let Some(checker) = &self.checker {
            return consult(checker, [input, output, &answer]).context("the checker failed");
        }
        if let Some(detail) = first_difference(&answer, output) {
            return Ok(Some(Failure { verdict: Verdict::WrongAnswer, detail }));
        }
        let blemish = self.exact_output.then(|| first_blemish(output)).flatten();
        Ok(blemish.map(|detail| Failure { verdict: Verdict::Presentation, detail }))
    }
}

/// Why a run fails whatever it printed.
pub fn breakdown(outcome: &Outcome, limits: Limits) -> Option<Failure> {
    let (verdict, detail) = if outcome.peak_kib > limits.memory_kib {
        (Verdict::MemoryLimit, format!("over {} MiB", limits.memory_kib >> 10))
    } else if outcome.output.len() as u64 >= OUTPUT_LIMIT {
        (Verdict::WrongAnswer, format!("stopped after {} MiB of output", OUTPUT_LIMIT >> 20))
    } else if outcome.cpu_time > limits.time {
        (Verdict::TimeLimit, format!("over {} ms", limits.time.as_millis()))
    } else if outcome.was_idle {
        (
            Verdict::TimeLimit,
            format!("stopped after waiting for {:.1?} without using the CPU", limits.patience()),
        )
    } else if !outcome.status.success() {
        let last_words = last_words(&outcome.errors).map(|words| format!(", after {words}"));
        (Verdict::RuntimeError, format!("{}{}", outcome.status, last_words.unwrap_or_default()))
    } else {
        return None;
    };
    Some(Failure { verdict, detail })
}

fn last_words(errors: &str) -> Option<String> {
    errors.lines().rfind(|line| !line.trim().is_empty()).map(|line| quoted(line.as_bytes(), 120))
}

fn consult(checker: &Program, texts: [&[u8]; 3]) -> Result<Option<Failure>> {
    let folder = tempfile::tempdir()?;
    let paths = ["input", "output", "answer"].map(|name| folder.path().join(name).into_os_string());
    paths.iter().zip(texts).try_for_each(|(path, text)| std::fs::write(path, text))?;
    let limits = Limits { time: Duration::from_secs(10), ..Limits::GENEROUS };
    let outcome = checker.launch(&[&checker.words[..], &paths].concat(), b"", limits)?;
    let verdict = match (outcome.status.code(), breakdown(&outcome, limits)) {
        (_, None) => return Ok(None),
        (Some(1), _) => Verdict::WrongAnswer,
        (Some(2), _) => Verdict::Presentation,
        (_, Some(failure)) => bail!("{}", failure.detail),
    };
    let words = last_words(&outcome.errors)
        .or_else(|| last_words(&String::from_utf8_lossy(&outcome.output)));
    let detail = words
        .map_or("the checker rejects it".to_owned(), |words| format!("the checker says {words}"));
    Ok(Some(Failure { verdict, detail }))
}
