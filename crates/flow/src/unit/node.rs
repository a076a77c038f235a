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
    pub trait Sealed {}
    impl Sealed for u16 {}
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
