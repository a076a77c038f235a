//! Loops that read ahead.
//!
//! A processor may hold a read back until it knows where every earlier write goes. These loops
//! write to places that depend on what they read, so one item at a time they would wait at each.

/// Calls `take` on each item in order, having read four at a time.
#[inline(always)]
pub fn for_each<T: Copy>(items: &[T], mut take: impl FnMut(T)) {
    let mut fours = items.chunks_exact(4);
    for four in &mut fours {
        let [a, b, c, d] = [four[0], four[1], four[2], four[3]];
        take(a);
        take(b);
        take(c);
        take(d);
    }
    fours.remainder().iter().copied().for_each(take);
}

/// Replaces each item in order, having read four at a time.
#[inline(always)]
pub fn replace_each<T: Copy>(items: &mut [T], mut replace: impl FnMut(T) -> T) {
    let mut fours = items.chunks_exact_mut(4);
    for four in &mut fours {
        let [a, b, c, d] = [four[0], four[1], four[2], four[3]];
        four.copy_from_slice(&[replace(a), replace(b), replace(c), replace(d)]);
    }
    fours.into_remainder().iter_mut().for_each(|item| *item = replace(*item));
}
