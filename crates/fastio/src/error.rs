//! Input errors.

use crate::integer::sealed::Wide;
use std::fmt;

/// The result of reading input.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong with the input, and on which line.
#[derive(Debug)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

// Messages are joined by hand, since `format!` would add 6 KB to a C submission.
#[inline(never)]
pub(crate) fn append(text: &mut String, parts: &[&str]) {
    parts.iter().for_each(|part| text.push_str(part));
}

/// `to_string` would bring in `core::fmt` on some compilers.
#[inline(never)]
pub(crate) fn decimal(number: impl Wide) -> String {
    let mut text = String::new();
    append(&mut text, &[if number.is_negative() { "-" } else { "" }]);
    number.with_digits(|digits| digits.iter().for_each(|&digit| push_ascii(&mut text, digit)));
    text
}

/// The start of a token, escaped so that a message stays one printable line.
#[inline(never)]
pub(crate) fn excerpt(token: &[u8]) -> String {
    const SHOWN: usize = 24;
    let mut text = String::new();
    for byte in token[..token.len().min(SHOWN)].escape_ascii() {
        push_ascii(&mut text, byte);
    }
    append(&mut text, &[if token.len() > SHOWN { "..." } else { "" }]);
    text
}

#[inline(never)]
fn push_ascii(text: &mut String, byte: u8) {
    // The mask changes nothing, but rules out the code for wide characters.
    text.push(char::from(byte & 0x7f));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_longer_token_is_cut_short() {
        assert_eq!(excerpt(&[b'7'; 24]), "7".repeat(24));
        assert_eq!(excerpt(&[b'7'; 25]), "7".repeat(24) + "...");
    }
}
