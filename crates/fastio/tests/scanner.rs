//! The scanner against `str::parse`, however the input is cut into reads.

use fastio::Scanner;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;
use std::io::{self, Read};

const BUFFER: usize = 1 << 15;

/// Hands over at most `step` bytes a call, and is interrupted before each.
struct Drip<'a> {
    rest: &'a [u8],
    step: usize,
    interrupted: bool,
}

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let count = self.step.min(buffer.len());
        self.rest.read(&mut buffer[..count])
    }
}

fn dripping(text: &(impl AsRef<[u8]> + ?Sized), step: usize) -> Scanner<Drip<'_>> {
    Scanner::new(Drip { rest: text.as_ref(), step, interrupted: false })
}

fn blank() -> impl Strategy<Value = &'static str> {
    let rare = ["\t", "\r\n", "\r", "  \n\n", "\x1a", "\u{a0}", "\u{3000}", "\u{feff}", "\u{2009}"];
    prop_oneof![8 => Just(" "), 8 => Just("\n"), 1 => prop::sample::select(rare.to_vec())]
}

fn step() -> impl Strategy<Value = usize> {
    prop_oneof![1..100_usize, Just(usize::MAX)]
}

fn joined(words: &[(String, &str)]) -> String {
    words.iter().flat_map(|(word, blank)| [word.as_str(), blank]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn numbers_agree_with_parse(
        words in prop::collection::vec(("[+-]?[0-9]{1,20}|[0-9]{1,9}|[0-9/:a.+-]{1,4}", blank()), 1..30),
        step in step(),
        limit in prop_oneof![Just(i64::MAX), 0..1_000_000_i64],
    ) {
        let text = joined(&words);
        let mut scanner = dripping(text.trim_end(), step);
        let range = -limit - 1..=limit;
        for (word, _) in &words {
            let expected = word.parse().ok().filter(|value| range.contains(value));
            prop_assert_eq!(scanner.number("n", range.clone()).ok(), expected);
        }
        prop_assert!(scanner.at_end().unwrap());
    }

    #[test]
    fn pairs_agree_with_parse(
        limit in prop::sample::select(vec![1_u32, 9, 50, 99, 99, 100, u32::MAX]),
        numbers in prop::collection::vec((any::<u32>(), 0..32_u32, blank()), 2..150),
        odd_word in prop::option::of((0..150_usize, "0|00|\\+7|007|100|[0-9]{1,11}|[0-9]?[x:/][0-9]?")),
        step in step(),
    ) {
        let word = |(index, &(value, shift, blank)): (usize, &(u32, u32, _))| match &odd_word {
            Some((place, word)) if *place == index => (word.clone(), blank),
            _ => (((value >> shift) % limit + 1).to_string(), blank),
        };
        let words: Vec<(String, &str)> = numbers.iter().enumerate().map(word).collect();
        let text = joined(&words);
        let mut pairs = vec![[0; 2]; words.len() / 2];
        let parse = |index: usize| {
            words[index].0.parse().ok().filter(|value| (1..=limit).contains(value))
        };
        let expected: Option<Vec<u32>> = (0..2 * pairs.len()).map(parse).collect();

        let mut scanner = dripping(&text, step);
        let outcome = scanner.pairs("n", limit, &mut pairs);
        prop_assert_eq!(outcome.ok().map(|()| pairs.concat()), expected.clone());
        if expected.is_some() {
            prop_assert_eq!(scanner.at_end().unwrap(), words.len() % 2 == 0);
        }
    }

    #[test]
    fn rows_agree_with_a_plain_loop(
        width in 1..=64_usize,
        rows in prop::collection::vec(("[.X]{65}|[.Xx]{65}|[.X]{3}[.X/Y]{62}", 0..20_usize, blank()), 1..10),
        step in step(),
    ) {
        let cut = |(cells, flaw, blank): &(String, usize, _)| {
            let length = match flaw { 0 => width + 1, 1 => (width - 1).max(1), _ => width };
            (cells[..length].to_owned(), *blank)
        };
        let rows: Vec<(String, &str)> = rows.iter().map(cut).collect();
        let text = joined(&rows);
        let mut scanner = dripping(&text, step);
        for (row, _) in &rows {
            let valid = row.len() == width && row.chars().all(|cell| ".Xx".contains(cell));
            let expected = valid.then(|| row.match_indices('.').map(|(column, _)| 1 << column).sum());
            prop_assert_eq!(scanner.bit_row(width, b'.', b'X').ok(), expected);
        }
    }

    #[test]
    fn arbitrary_bytes_give_one_line_errors(
        bytes in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(b"0123456789  \n.X\xc2\xa0\xe3\x80".to_vec())],
            0..300,
        ),
        step in step(),
    ) {
        let mut scanner = dripping(&bytes, step);
        for turn in 0..=bytes.len() {
            let outcome = match turn % 5 {
                0 => scanner.number("n", 0..=9_u8).map(drop),
                1 => scanner.pairs("n", 99, &mut [[0; 2]; 12]),
                2 => scanner.pairs("n", 999, &mut [[0; 2]; 12]),
                3 => scanner.bit_row(2, b'.', b'X').map(drop),
                _ => scanner.token("word").map(drop),
            };
            if let Err(error) = outcome {
                let message = error.to_string();
                prop_assert!(message.starts_with("line ") && message.bytes().all(|b| (b' '..=b'~').contains(&b)));
            }
        }
        prop_assert!(scanner.at_end().unwrap());
    }
}

#[rstest]
fn values_and_lines_survive_every_buffer_boundary(#[values("\n", "\r\n", "\r")] newline: &str) {
    let body =
        "-9223372036854775808\u{3000}12 34\u{a0}5 67|.X.|word|1234567 oops".replace('|', newline);
    for overlap in 0..=body.len() {
        let padding = 2 * BUFFER - overlap;
        let lines = padding / newline.len();
        let text = " ".repeat(padding % newline.len()) + &newline.repeat(lines) + &body;
        let mut scanner = Scanner::new(text.as_bytes());
        assert_eq!(scanner.number("n", i64::MIN..=0).unwrap(), i64::MIN);
        let mut pairs = [[0; 2]; 2];
        scanner.pairs("n", 99, &mut pairs).unwrap();
        assert_eq!(pairs, [[12, 34], [5, 67]]);
        assert_eq!(scanner.bit_row(3, b'.', b'X').unwrap(), 0b101);
        assert_eq!(scanner.token("word").unwrap(), b"word");
        assert_eq!(scanner.number("n", 0..=u64::MAX).unwrap(), 1_234_567);
        let message = scanner.number("n", 0..=1).unwrap_err().to_string();
        assert_eq!(message, format!("line {}: n \"oops\" is not an integer", lines + 4));
    }
}

#[rstest]
#[case(b"99999999999999999999999999", "line 1: n 999999999999999999999999... is outside 0..=9")]
#[case(b"\n-", "line 2: n \"-\" is not an integer")]
#[case(b"\xef\xbc\x91", "line 1: n \"\\xef\\xbc\\x91\" is not an integer")]
#[case(b"\xff\xfe1\0\n\0", "line 1: the input is UTF-16 or binary: save it as UTF-8")]
#[case(b"\xfe\xff\x001\0\n", "line 1: the input is UTF-16 or binary: save it as UTF-8")]
#[case(b"1\0\n\0", "line 1: the input is UTF-16 or binary: save it as UTF-8")]
fn errors_name_the_cause(#[case] text: &[u8], #[case] message: &str) {
    assert_eq!(Scanner::new(text).number("n", 0..=9).unwrap_err().to_string(), message);
}

#[rstest]
fn tokens_have_a_limit(#[values(1, usize::MAX)] step: usize) {
    let longest = "7".repeat(BUFFER / 2) + "\u{3000}";
    assert_eq!(dripping(&longest, step).token("word").unwrap().len(), BUFFER / 2);
    assert!(dripping(&format!("7{longest}"), step).token("word").is_err());
    let error = Scanner::new(io::repeat(b'7')).number("n", 0..=9).unwrap_err();
    assert_eq!(error.to_string(), "line 1: n is longer than 16384 bytes");
}
