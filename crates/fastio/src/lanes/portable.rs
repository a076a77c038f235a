//! The twins for any processor, mostly eight bytes to a word.

use super::{decimal_value, word_at, ONES};

const TOP_BITS: u64 = ONES * 0x80;

/// The top bit of each byte that lies in `low..=high`, both ASCII.
#[inline(always)]
fn flag_between(word: u64, low: u8, high: u8) -> u64 {
    let at_least = |least: u8| (word & !TOP_BITS) + ONES * u64::from(0x80 - least);
    at_least(low) & !(at_least(high + 1) | word) & TOP_BITS
}

/// Bit i tells whether byte i of the first 64 lies in `low..=high`, both ASCII.
#[inline(always)]
pub fn bytes_between(bytes: &[u8], low: u8, high: u8) -> u64 {
    /// Multiplying by this gathers the top bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let mut bits = 0;
    for (index, chunk) in bytes[..64].chunks_exact(8).enumerate() {
        let flags = flag_between(word_at(chunk, 0), low, high);
        bits |= (flags.wrapping_mul(GATHER) >> 56) << (8 * index);
    }
    bits
}

/// How often `needle` occurs.
#[cfg_attr(feature = "crates", allow(dead_code))]
pub fn count_byte(needle: u8, haystack: &[u8]) -> usize {
    /// Whole words, and few enough that a stretch's count fits in one byte.
    const STRETCH: usize = 28 * 8;
    let stretches = haystack.chunks_exact(STRETCH);
    let mut count = stretches.remainder().iter().filter(|&&byte| byte == needle).count();
    for stretch in stretches {
        // Each byte of `hits` counts the matches in its own place.
        let mut hits = 0;
        for word in stretch.chunks_exact(8) {
            let changed = word_at(word, 0) ^ (ONES * u64::from(needle));
            hits += (!(((changed & !TOP_BITS) + !TOP_BITS) | changed) >> 7) & ONES;
        }
        count += (hits.wrapping_mul(ONES) >> 56) as usize;
    }
    count
}

/// The number that ends each word. It has one to seven digits, and follows a blank.
#[inline(always)]
pub fn trailing_values(words: [u64; 4]) -> [u32; 4] {
    let value = |word: u64| {
        // Adding 0x50 sets the top bit of a digit, but not of a blank.
        let blanks = !((word & !TOP_BITS) + ONES * 0x50) & TOP_BITS;
        let digits = !(u64::MAX >> (blanks | 1).leading_zeros());
        decimal_value(word & digits & (ONES * 0x0f))
    };
    [value(words[0]), value(words[1]), value(words[2]), value(words[3])]
}

/// Lists the numbers of one or two digits that end one byte after each mark, and counts them.
///
/// It may scribble on the rest of `values`.
#[inline(always)]
pub fn pack_small_numbers(window: &[u8; 72], marks: u64, values: &mut [u8; 64]) -> usize {
    /// What a byte is worth in the tens' place: nothing if it is a blank.
    const TENS: [u8; 256] = {
        let (mut tens, mut digit) = ([0; 256], 0);
        while digit < 10 {
            tens[(b'0' + digit) as usize] = 10 * digit;
            digit += 1;
        }
        tens
    };
    let mut count = 0;
    // Halves suit 32-bit processors. Going four at a time makes the loop's length predictable.
    for (start, mut marks) in [(0, marks as u32), (32, (marks >> 32) as u32)] {
        let length = marks.count_ones() as usize;
        for four in values[count..].chunks_exact_mut(4).take((length + 3) / 4) {
            for value in four {
                let place = start + marks.trailing_zeros() as usize;
                marks &= marks.wrapping_sub(1);
                *value = TENS[usize::from(window[place])] + (window[place + 1] & 0x0f);
            }
        }
        count += length;
    }
    count
}

/// The lowest `count` set bits.
#[inline(always)]
pub fn lowest_bits(bits: u64, count: usize) -> u64 {
    bits ^ (0..count).fold(bits, |rest, _| rest & rest.wrapping_sub(1))
}
