use super::*;
use rstest::rstest;

#[cfg(target_arch = "x86_64")]
fn avx2() -> avx2::Avx2 {
    avx2::Avx2::detect().expect("this processor has no AVX2, so that code cannot be tested here")
}

#[rstest]
fn every_byte_is_classified_in_every_place(
    #[values((b'0', b'9'), (b'\t', b' '), (b'.', b'.'), (0, 127), (1, 1))] range: (u8, u8),
    #[values(1, 37)] stride: usize,
) {
    let (low, high) = range;
    for first in 0..256 {
        let bytes: Vec<u8> = (0..64).map(|i| (first + i * stride) as u8).collect();
        let inside = |i: &usize| (low..=high).contains(&bytes[*i]);
        let expected: u64 = (0..64).filter(inside).map(|i| 1 << i).sum();
        assert_eq!(bytes_between(&bytes, low, high), expected);
        assert_eq!(portable::bytes_between(&bytes, low, high), expected);
        #[cfg(target_arch = "x86_64")]
        assert_eq!(avx2().bytes_between(&bytes, low, high), expected);
    }
}

#[rstest]
#[case([0; 8], 0)]
#[case([0, 0, 0, 0, 0, 4, 0, 7], 407)]
#[case([1, 2, 3, 4, 5, 6, 7, 8], 12_345_678)]
#[case([9; 8], 99_999_999)]
fn digits_become_their_value(#[case] digits: [u8; 8], #[case] value: u32) {
    assert_eq!(decimal_value(word_at(&digits, 0)), value);
}

#[test]
fn every_group_of_four_becomes_its_digits() {
    for value in (0..10_000).flat_map(|group| [group, group * 10_000 + 9999 - group]) {
        let digits = eight_digits(value).to_le_bytes();
        assert_eq!(digits, format!("{value:08}").as_bytes());
    }
}

#[rstest]
fn a_wrong_byte_counts_only_within_the_number(#[values(16, 19)] most: usize) {
    for (length, place) in (0..30).flat_map(|length| (0..DIGITS_BLOCK).map(move |it| (length, it)))
    {
        for byte in [b'0', b'9', b'/', b':', b' ', 0xb5] {
            let mut block = *b"987654321098765432109876";
            block[place] = byte;
            let text = std::str::from_utf8(&block[DIGITS_BLOCK.saturating_sub(length)..]);
            let expected = text.ok().and_then(|text| text.parse().ok()).filter(|_| length <= most);
            assert_eq!(digits_value(&block, length, most), expected);
            assert_eq!(portable::digits_value(&block, length, most), expected);
        }
    }
}

#[test]
fn only_the_last_number_of_a_word_counts() {
    for space in b'\t'..=b' ' {
        let words = ["_9876543", "999999_0", "12_34__5", "\u{a0}1_0070"]
            .map(|text| word_at(text.replace('_', &char::from(space).to_string()).as_bytes(), 0));
        assert_eq!(trailing_values(words), [9_876_543, 0, 5, 70]);
        assert_eq!(portable::trailing_values(words), [9_876_543, 0, 5, 70]);
    }
}

#[test]
fn bytes_are_counted_at_every_length() {
    let mixed: Vec<u8> = (0..1100_u32).map(|i| (i * i / 7) as u8).collect();
    for haystack in [mixed, vec![b'\n'; 1100]] {
        for haystack in (0..=haystack.len()).map(|length| &haystack[..length]) {
            for needle in [0, b'\n', 0x8a] {
                let expected = haystack.iter().filter(|&&byte| byte == needle).count();
                assert_eq!(count_byte(needle, haystack), expected);
                assert_eq!(portable::count_byte(needle, haystack), expected);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn small_numbers_are_packed_in_order() {
    let avx2 = avx2();
    assert_eq!([0, 2, 9].map(|count| avx2.lowest_bits(0b11010, count)), [0, 0b1010, 0b11010]);
    for first in 0..100 {
        let mut text = String::new();
        let mut marks = 0_u64;
        let mut expected = Vec::new();
        for number in (first..).map(|i: u32| (i * 37 % 100) >> (i % 3 * 2)) {
            text += &format!("{}{number}", [" ", "\r\n", "\x1a"][number as usize % 3]);
            if text.len() > 64 {
                break;
            }
            marks |= 1 << (text.len() - 2);
            expected.push(number as u8);
        }
        let window = format!("{text:72}").into_bytes().try_into().unwrap();
        let mut values = [0; 64];
        let count = avx2.pack_small_numbers(&window, marks, &mut values);
        assert_eq!(values[..count], expected);
    }
}

#[test]
fn bit_tricks() {
    assert_eq!([0b10100, 1, 0].map(below_lowest), [0b11, 0, u64::MAX]);
    let mut bits = 0b10100;
    assert_eq!([(); 3].map(|()| pop_lowest(&mut bits)), [2, 4, 64]);
}
