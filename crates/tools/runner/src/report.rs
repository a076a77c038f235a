//! What is shown under a failure.

use crate::crash::Crash;
use crate::host::{read, shown};
use crate::program::Channel;
use crate::{plain_text, Outcome, Program};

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

/// The compiler's warnings. They are the same for every case, so show them once.
pub fn warnings(program: &Program) -> Vec<String> {
    let warnings = program.warnings.iter().map(String::as_str).take(ERROR_LINES);
    quotation("the compiler warns:", warnings)
}

/// What it said on standard error, and likely causes.
pub fn clues(program: &Program, input: &[u8], outcome: &Outcome) -> Vec<String> {
    let mut lines = match Crash::find(&outcome.errors) {
        Some(crash) => crash_report(program, &crash),
        None => {
            let errors: Vec<_> = outcome.errors.trim_end().lines().collect();
            let last_lines = errors[errors.len().saturating_sub(ERROR_LINES)..].iter().copied();
            quotation("end of standard error:", last_lines)
        }
    };
    lines.extend(file_advice(program, outcome));
    if encoding_rs::Encoding::for_bom(input).is_some() {
        lines.push(
            "The input starts with a byte order mark, which few solutions expect.".to_owned(),
        );
    }
    lines
}

fn crash_report(program: &Program, crash: &Crash) -> Vec<String> {
    let mut first_lines: Vec<_> = crash.report.lines().take(ERROR_LINES).collect();
    if !first_lines.iter().any(|line| line.contains(crash.summary)) {
        first_lines.extend(["...", crash.summary]);
    }
    let mut lines = quotation("standard error:", first_lines.into_iter());
    lines.extend(source_line(program, crash).unwrap_or_default());
    if crash.is_java_stack_overflow() {
        lines.push(
            "Java's stack is small. A thread with a larger stack is allowed: \
             new Thread(null, task, \"main\", 1 << 28).start()"
                .to_owned(),
        );
    }
    lines
}

fn source_line(program: &Program, crash: &Crash) -> Option<Vec<String>> {
    let path = program.source.as_ref()?;
    let number = crash.line_in(&path.file_name()?.to_string_lossy())?;
    let source = plain_text(&read(path).ok()?);
    let source = String::from_utf8_lossy(&source);
    let line = source.lines().nth(number.checked_sub(1)?)?;
    Some(quotation(&format!("at {}:{number}:", shown(path)), [line.trim()].into_iter()))
}

fn file_advice(program: &Program, outcome: &Outcome) -> Option<String> {
    const ADVICE: &str =
        "a freopen may be the cause. Use standard input and output, or add --files NAME.";
    let is_standard = matches!(program.channel, Channel::Standard);
    let is_silent = is_standard && outcome.output.is_empty();
    match outcome.written_files.first() {
        Some(name) if outcome.missing_file.is_some() => Some(format!("It made the file {name:?}.")),
        Some(name) if is_silent => {
            Some(format!("It printed nothing and made the file {name:?}: {ADVICE}"))
        }
        _ if is_silent && outcome.status.success() => Some(format!("It printed nothing: {ADVICE}")),
        _ => None,
    }
}

fn quotation<'a>(title: &str, lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let harmless =
        |line: &str| line.replace(|letter: char| letter.is_control() && letter != '\t', "?");
    let mut quoted: Vec<_> = lines.map(|line| format!("| {:.200}", harmless(line))).collect();
    if !quoted.is_empty() {
        quoted.insert(0, title.to_owned());
    }
    quoted
}
