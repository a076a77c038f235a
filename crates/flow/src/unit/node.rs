//! Node numbers of two widths.

/// `u16` or `u32`, as a node's number or a distance. The narrow one is faster where it fits.
pub trait Node: Copy + Default + Ord + sealed::Sealed + 'static {
    /// The highest value, which is no node's number.
    const NONE: Self;
    /// `index` must fit.
    fn new(index: usize) -> Self;
    /// The number as an index.
    fn index(self) -> usize;
}

mod sealed {
    pub trait Sealed: Copy + Eq {
        /// Bit i tells whether `eight[i]` is this node.
        #[inline(always)]
        fn places_among(self, eight: &[Self]) -> u32 {
            (0..8).fold(0, |bits, place| bits | u32::from(eight[place] == self) << place)
        }
    }

    impl Sealed for u16 {
        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        fn places_among(self, eight: &[Self]) -> u32 {
            use std::arch::x86_64::*;
            // SAFETY: every x86-64 processor has SSE2, and the slice holds the 16 bytes loaded.
            unsafe {
                let nodes = _mm_loadu_si128(eight[..8].as_ptr().cast());
                let same = _mm_cmpeq_epi16(nodes, _mm_set1_epi16(self as i16));
                _mm_movemask_epi8(_mm_packs_epi16(same, _mm_setzero_si128())) as u32
            }
        }
    }

    impl Sealed for u32 {}
}

impl Node for u16 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn new(index: usize) -> Self {
        debug_assert!(index <= Self::NONE.index());
        index as Self
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.into()
    }
}

impl Node for u32 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn new(index: usize) -> Self {
        index as Self
    }

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }
}
