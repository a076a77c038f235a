//! What is shown under a failure.

use crate::{Outcome, Program};

const SHORT_LINES: usize = 24;
const SHORT_BYTES: usize = 800;
const ERROR_LINES: usize = 8;

/// The input, if it is short enough to read.
pub fn short_input(input: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(&input[..input.len().min(SHORT_BYTES)]);
    let is_short = input.len() <= SHORT_BYTES && text.lines().count() <= SHORT_LINES;
    if is_short {
        quotation("input:", text.lines())
    } else {
        Vec::new()
    }
}

/// The end of standard error, and likely causes.
pub fn clues(program: &Program, input: &[u8], outcome: &Outcome) -> Vec<String> {
    let errors = Vec::from_iter(outcome.errors.trim_end().lines());
    let last_lines = errors[errors.len().saturating_sub(ERROR_LINES)..].iter().copied();
    let mut lines = quotation("end of standard error:", last_lines);
    let advice = "a freopen may be the cause. Use standard input and output.";
    if outcome.output.is_empty() {
        if let Some(name) = outcome.new_files.first() {
            lines.push(format!("It printed nothing and made the file {name:?}: {advice}"));
        } else if program.has_freopen {
            lines.push(format!("It printed nothing: {advice}"));
        }
    }
    if encoding_rs::Encoding::for_bom(input).is_some() {
        lines.push(
            "The input starts with a byte order mark, which few solutions expect.".to_owned(),
        );
    }
    lines
}

fn quotation<'a>(title: &str, lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let harmless =
        |line: &str| line.replace(|letter: char| letter.is_control() && letter != '\t', "?");
    let mut quoted = Vec::from_iter(lines.map(|line| format!("| {:.160}", harmless(line))));
    if !quoted.is_empty() {
        quoted.insert(0, title.to_owned());
    }
    quoted
}
