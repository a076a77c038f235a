//! Reading a testlib checker's ruling.
//!
//! Judges go by how its message starts, since testlib's exit code for a partial score may be
//! anything, 0 included. Other checkers have only an exit code.

use crate::compare::quoted;
use crate::{Helper, Outcome};
use anyhow::Result;

pub enum Ruling {
    Right,
    Wrong,
    BadFormat,
    /// The checker itself failed.
    Broken,
}

pub fn consult(checker: &Helper, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Outcome> {
    let folder = tempfile::tempdir()?;
    let mut paths = Vec::new();
    for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
        let path = folder.path().join(name);
        std::fs::write(&path, text)?;
        paths.push(path.into_os_string());
    }
    checker.run(&paths, b"")
}

/// The ruling, and the checker's words for it.
pub fn ruling(outcome: &Outcome) -> (Ruling, Option<String>) {
    const POINTS_EXIT_CODE: i32 = 7;
    let output = String::from_utf8_lossy(&outcome.output);
    let lines = output.lines().chain(outcome.errors.lines()).map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let spoken = lines.iter().find_map(|line| Some((by_message(line)?, line)));
    let (ruling, message) = match (spoken, outcome.status.code()) {
        (_, None) => (Ruling::Broken, None),
        (Some((Ruling::Broken, line)), Some(1)) => (Ruling::Wrong, Some(line)),
        (Some((ruling, line)), _) => (ruling, Some(line)),
        (None, Some(0)) => (Ruling::Right, None),
        (None, Some(1 | POINTS_EXIT_CODE)) => (Ruling::Wrong, lines.last()),
        (None, Some(2)) => (Ruling::BadFormat, lines.last()),
        (None, Some(_)) => (Ruling::Broken, None),
    };
    (ruling, message.map(|line| quoted(line.as_bytes(), 120)))
}

/// `ok` is not here: it counts only with exit code 0, which says the same.
fn by_message(line: &str) -> Option<Ruling> {
    let lower = line.to_lowercase();
    let starts = |words| lower.starts_with(words);
    let points = lower.strip_prefix("points ").and_then(|rest| rest.split(' ').next());
    if let Some(points) = points.and_then(|number| number.parse::<f64>().ok()) {
        // Full marks are 1 on Luogu and Hydro, and 100 on LibreOJ.
        Some(if points == 1.0 || points == 100.0 { Ruling::Right } else { Ruling::Wrong })
    } else if starts("wrong answer") || starts("partially correct") {
        Some(Ruling::Wrong)
    } else if starts("wrong output format") || starts("unexpected eof") {
        Some(Ruling::BadFormat)
    } else {
        (line == "FAIL" || line.starts_with("FAIL ")).then_some(Ruling::Broken)
    }
}
