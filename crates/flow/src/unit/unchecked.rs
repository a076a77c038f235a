//! Indexing without bounds checks, which take a fifth of this module's time.
//!
//! Every index in `unit` is one of these, and debug builds check each:
//!
//! - A node's number. `count_ends` has checked every arc, and all other numbers come from those.
//! - A place in a neighbour list. Turning arcs moves a bound only within its node's own entries,
//!   and enough extra entries follow the last node's for a read of fixed length.
//! - A place in a queue, which holds each node at most once and has room for one more.

use std::ops::{Deref, DerefMut, Index, IndexMut};

#[derive(Default)]
pub struct Unchecked<S>(S);

impl<T, S: Deref<Target = [T]>> Unchecked<S> {
    /// # Safety
    ///
    /// It must be indexed only in the ways that are listed above, and be long enough for those.
    pub unsafe fn new(storage: S) -> Self {
        Self(storage)
    }

    /// For every use that keeps its checks.
    pub fn all(&self) -> &[T] {
        &self.0
    }

    #[inline(always)]
    pub fn part(&self, start: usize, length: usize) -> &[T] {
        debug_assert!(start + length <= self.0.len());
        // SAFETY: the caller of `new` has promised it.
        unsafe { self.0.get_unchecked(start..start + length) }
    }
}

impl<T, S: DerefMut<Target = [T]>> Unchecked<S> {
    pub fn all_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T, S: Deref<Target = [T]>> Index<usize> for Unchecked<S> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.part(index, 1)[0]
    }
}

impl<T, S: DerefMut<Target = [T]>> IndexMut<usize> for Unchecked<S> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.0.len());
        // SAFETY: the caller of `new` has promised it.
        unsafe { self.0.get_unchecked_mut(index) }
    }
}

pub type Table<T> = Unchecked<Vec<T>>;
