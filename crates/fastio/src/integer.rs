//! The integer types that can be read and written.

/// Every primitive integer type of up to 64 bits.
pub trait Integer: Copy + TryFrom<i128> + sealed::Widen {}

pub(crate) mod sealed {
    pub trait Widen {
        fn widen(self) -> i128;
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}

        impl sealed::Widen for $type {
            fn widen(self) -> i128 {
                self as i128
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
