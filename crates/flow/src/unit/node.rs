//! Node numbers of two widths.

/// `u16`, `u32` or `i32`, as a node's number or a distance. The narrow one is faster where it fits.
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
    impl Sealed for i32 {}
}

macro_rules! node_types {
    ($($type:ty)*) => {$(
        impl Node for $type {
            const NONE: Self = Self::MAX;

            #[inline(always)]
            fn new(index: usize) -> Self {
                debug_assert!(index <= Self::NONE.index());
                index as Self
            }

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}

// A number that is typed with no type is an `i32`. A negative one is no node.
node_types!(u16 u32 i32);
