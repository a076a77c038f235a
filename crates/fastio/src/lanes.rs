//! Classifying 64 bytes at once.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::bytes_between;
#[cfg(target_arch = "x86_64")]
pub(crate) use sse2::bytes_between;

/// 1 in every byte.
pub(crate) const ONES: u64 = u64::MAX / 255;

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    /// Bit i tells whether byte i of the first 64 lies in `low..=high`, both ASCII.
    #[inline(always)]
    pub fn bytes_between(bytes: &[u8], low: u8, high: u8) -> u64 {
        let mut bits = 0;
        for (index, chunk) in bytes[..64].chunks_exact(16).enumerate() {
            // SAFETY: every x86-64 processor has SSE2, and the chunk holds the 16 bytes loaded.
            let found = unsafe {
                let chunk = _mm_loadu_si128(chunk.as_ptr().cast());
                let raised = _mm_add_epi8(chunk, _mm_set1_epi8((127 - high) as i8));
                let below = _mm_set1_epi8(126 - (high - low) as i8);
                _mm_movemask_epi8(_mm_cmpgt_epi8(raised, below))
            };
            bits |= u64::from(found as u16) << (16 * index);
        }
        bits
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    #[inline(always)]
    pub fn bytes_between(bytes: &[u8], low: u8, high: u8) -> u64 {
        use super::ONES;
        let mut bits = 0;
        for (index, chunk) in bytes[..64].chunks_exact(8).enumerate() {
            let word = u64::from_le_bytes(chunk.try_into().unwrap_or_default());
            let from = |least: u8| (word & (ONES * 0x7f)) + ONES * u64::from(0x80 - least);
            let flags = from(low) & !(from(high + 1) | word) & (ONES * 0x80);
            // The product gathers the eight flags in its top byte.
            bits |= (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    fn every_byte_is_classified_in_every_place(
        #[values((b'0', b'9'), (b'\t', b' '), (b'.', b'.'), (0, 127))] range: (u8, u8),
        #[values(1, 37)] stride: usize,
    ) {
        let (low, high) = range;
        for first in 0..256 {
            let bytes: Vec<u8> = (0..64).map(|i| (first + i * stride) as u8).collect();
            let inside = |i: &usize| (low..=high).contains(&bytes[*i]);
            let expected: u64 = (0..64).filter(inside).map(|i| 1 << i).sum();
            assert_eq!(bytes_between(&bytes, low, high), expected);
            assert_eq!(portable::bytes_between(&bytes, low, high), expected);
        }
    }
}
