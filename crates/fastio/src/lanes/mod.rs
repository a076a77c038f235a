//! Operations on many bytes at once. Each has a portable fallback, which the tests hold equal.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg_attr(any(target_arch = "x86_64", target_feature = "simd128"), allow(dead_code))]
pub(crate) mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;
#[cfg(test)]
mod tests;

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::trailing_values;
#[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
#[allow(unused_imports)]
pub(crate) use portable::{bytes_between, count_byte};
#[cfg(target_feature = "simd128")]
#[allow(unused_imports)]
pub(crate) use simd128::{bytes_between, count_byte};
#[cfg(target_arch = "x86_64")]
#[allow(unused_imports)]
pub(crate) use sse2::{bytes_between, count_byte, trailing_values};

/// 1 in every byte.
pub(crate) const ONES: u64 = u64::MAX / 255;

/// Eight bytes from `start`, the first in the lowest place.
#[inline(always)]
pub(crate) fn word_at(bytes: &[u8], start: usize) -> u64 {
    u64::from_le_bytes(bytes[start..start + 8].try_into().unwrap_or_default())
}

/// The number whose eight decimal digits are these bytes, each from 0 to 9, the first lowest.
#[inline(always)]
pub(crate) fn decimal_value(digits: u64) -> u32 {
    // Each product joins neighbouring groups of digits.
    let twos = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32
}

/// The bits below the lowest one that is set, or all of them.
#[inline(always)]
pub(crate) fn below_lowest(bits: u64) -> u64 {
    !bits & bits.wrapping_sub(1)
}

/// Clears the lowest set bit and returns its place, or 64.
#[inline(always)]
pub(crate) fn pop_lowest(bits: &mut u64) -> usize {
    let place = bits.trailing_zeros() as usize;
    *bits &= bits.wrapping_sub(1);
    place
}
