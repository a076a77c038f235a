//! Comparing an output with an answer.

/// A text file however it was saved: as UTF-8 with LF, and with no mark at either end.
pub fn plain_text(file: &[u8]) -> Vec<u8> {
    let mut bytes = match encoding_rs::Encoding::for_bom(file) {
        Some((encoding, _)) => encoding.decode(file).0.into_owned().into_bytes(),
        None => file.to_vec(),
    };
    if bytes.contains(&b'\r') {
        let lines = bytes.split(|&byte| byte == b'\n').map(|line| line.trim_ascii_end());
        bytes = Vec::from_iter(lines).join(&b'\n');
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    const CTRL_Z: u8 = 0x1a;
    if bytes.trim_ascii_end().last() == Some(&CTRL_Z) {
        bytes.truncate(bytes.trim_ascii_end().len() - 1);
    }
    bytes
}

/// Ignores blanks at the end of a line and of the text, as most judges do.
pub fn first_difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    if expected == actual {
        return None;
    }
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    let pairs = std::iter::repeat_with(|| (expected.next(), actual.next()));
    let (number, (wanted, got)) = (1..)
        .zip(pairs.take_while(|pair| *pair != (None, None)))
        .find(|(_, (wanted, got))| wanted != got)?;
    let [wanted, got] =
        [wanted, got].map(|line| line.map_or("the end".to_owned(), |line| quoted(line, 40)));
    Some(format!("line {number}: expected {wanted}, got {got}"))
}

/// What a judge that takes only exact output would object to in one that is otherwise right.
pub fn first_blemish(actual: &[u8]) -> Option<String> {
    let answer_lines = lines(actual).count();
    (1..).zip(actual.split_inclusive(|&byte| byte == b'\n')).find_map(|(number, line)| {
        let blemish = match &line[line.trim_ascii_end().len()..] {
            _ if number > answer_lines => "is an extra blank line",
            b"\n" => return None,
            b"" => "has no end of line",
            b"\r\n" => "ends in CR LF",
            _ => "ends in a blank",
        };
        Some(format!("line {number} {blemish}"))
    })
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

pub fn quoted(line: &[u8], longest: usize) -> String {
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
            super::first_difference(&super::plain_text(expected.as_bytes()), actual.as_bytes())
                .as_deref(),
            difference
        );
    }

    #[rstest]
    #[case(b"1\r\n2\r\n")]
    #[case(b"1\r2\r")]
    #[case(b"1\n2\n\x1a")]
    #[case(b"\xff\xfe1\0\r\0\n\x002\0")]
    #[case(b"\xfe\xff\x001\0\n\x002")]
    fn how_an_answer_was_saved_does_not_matter(#[case] file: &[u8]) {
        assert_eq!(super::first_difference(&super::plain_text(file), b"1\n2\n"), None);
    }

    #[rstest]
    #[case("1\n2\n", None)]
    #[case("", None)]
    #[case("1\n2", Some("line 2 has no end of line"))]
    #[case("1 \n2\n", Some("line 1 ends in a blank"))]
    #[case("1\r\n", Some("line 1 ends in CR LF"))]
    #[case("1\n\n", Some("line 2 is an extra blank line"))]
    fn blemishes_are_named(#[case] output: &str, #[case] blemish: Option<&str>) {
        assert_eq!(super::first_blemish(output.as_bytes()).as_deref(), blemish);
    }
}
