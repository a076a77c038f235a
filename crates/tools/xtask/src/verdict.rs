//! The one way to judge a run.

use crate::run::{Limits, Outcome, OUTPUT_LIMIT};
use std::fmt;

/// Any verdict but AC.
pub struct Failure {
    pub code: &'static str,
    pub detail: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.code, self.detail)
    }
}

pub fn judge(outcome: &Outcome, limits: Limits, expected: &[u8]) -> Option<Failure> {
    breakdown(outcome, limits).or_else(|| {
        first_difference(expected, &outcome.output).map(|detail| Failure { code: "WA", detail })
    })
}

/// Why a run fails whatever it printed.
pub fn breakdown(outcome: &Outcome, limits: Limits) -> Option<Failure> {
    let (code, detail) = if outcome.peak_kib > limits.memory_kib {
        ("MLE", format!("over {} MiB", limits.memory_kib >> 10))
    } else if outcome.output.len() as u64 >= OUTPUT_LIMIT {
        ("WA", format!("stopped after {} MiB of output", OUTPUT_LIMIT >> 20))
    } else if outcome.time > limits.time {
        ("TLE", format!("over {} ms", limits.time.as_millis()))
    } else if !outcome.status.success() {
        let last_words = outcome.errors.lines().rfind(|line| !line.trim().is_empty());
        let last_words = last_words.map(|line| format!(", after {}", quoted(line.as_bytes(), 120)));
        ("RE", format!("{}{}", outcome.status, last_words.unwrap_or_default()))
    } else {
        return None;
    };
    Some(Failure { code, detail })
}

/// Ignores blanks at the end of a line and of the text, as judges do.
fn first_difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    // An editor may have put a byte order mark on the answer file.
    let expected = expected.strip_prefix(b"\xef\xbb\xbf").unwrap_or(expected);
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    let pairs = std::iter::repeat_with(|| (expected.next(), actual.next()));
    let (number, (wanted, got)) = (1..)
        .zip(pairs.take_while(|pair| *pair != (None, None)))
        .find(|(_, (wanted, got))| wanted != got)?;
    let [wanted, got] =
        [wanted, got].map(|line| line.map_or("the end".to_owned(), |line| quoted(line, 40)));
    Some(format!("line {number}: expected {wanted}, got {got}"))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

fn quoted(line: &[u8], longest: usize) -> String {
    let shown = String::from_utf8_lossy(&line[..line.len().min(longest)]);
    format!("{shown:?}{}", if line.len() > longest { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("1\n2\n", "1 \r\n2\t\n\n", None)]
    #[case("\u{feff}1\n", "1", None)]
    #[case("", "\n", None)]
    #[case("1\n2\n", "1\n3\n", Some(r#"line 2: expected "2", got "3""#))]
    #[case("1\n", " 1\n", Some(r#"line 1: expected "1", got " 1""#))]
    #[case("1\n2\n", "1\n\n2\n", Some(r#"line 2: expected "2", got """#))]
    #[case("1\n", "", Some(r#"line 1: expected "1", got the end"#))]
    #[case("1\n", "1\n1\n", Some(r#"line 2: expected the end, got "1""#))]
    fn only_trailing_blanks_are_ignored(
        #[case] expected: &str,
        #[case] actual: &str,
        #[case] difference: Option<&str>,
    ) {
        assert_eq!(
            super::first_difference(expected.as_bytes(), actual.as_bytes()).as_deref(),
            difference
        );
    }
}
