//! The arithmetic of costs, which is in 64 bits wherever that is sure to be enough.

use std::ops::{Add, Neg, Sub};

/// A few numbers below this can be added in an `i64`.
pub const SMALL: i128 = 1 << 59;

/// `i64`, or `i128` where the costs or the flows are huge.
pub trait Number:
    Copy
    + Default
    + Ord
    + From<i64>
    + Into<i128>
    + TryFrom<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
{
    const GREATEST: Self;
}

impl Number for i64 {
    const GREATEST: Self = Self::MAX;
}

impl Number for i128 {
    const GREATEST: Self = Self::MAX;
}

/// The size of the largest cost.
pub fn dearest(costs: impl Iterator<Item = i64>) -> i128 {
    costs.map(i64::unsigned_abs).max().unwrap_or(0).into()
}

/// More than any path can cost or save.
pub fn beyond_any_path(nodes: usize, dearest: i128) -> i128 {
    (dearest + 1) * (nodes as i128 + 1)
}

/// Rounded up, and at least 1. A C file has no floats.
pub fn square_root(number: usize) -> usize {
    (1..).find(|root| root * root >= number).unwrap_or(1)
}
