//! Writing out what is left in the buffer when a program calls `process::exit`.
//!
//! That call drops nothing on the stack, but it does drop the thread's own variables. One of them
//! cannot look into the writer, which is still borrowed, so the writer shares its length.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Arc;

/// How many bytes a writer holds.
#[derive(Clone, Default)]
pub(crate) struct Length(Arc<AtomicUsize>);

impl Length {
    #[inline(always)]
    pub(crate) fn set(&self, length: usize) {
        self.0.store(length, Relaxed);
    }
}

struct Unwritten {
    start: *const u8,
    length: Length,
}

impl Drop for Unwritten {
    fn drop(&mut self) {
        let length = self.length.0.load(Relaxed);
        if length > 0 {
            // SAFETY: the buffer never moves, and its writer empties it before freeing it.
            let bytes = unsafe { std::slice::from_raw_parts(self.start, length) };
            // The exit code is already chosen, so a failure cannot be reported.
            let _ = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        }
    }
}

/// # Safety
///
/// These are the buffer and length of a writer that cannot be sent to another thread.
pub(crate) unsafe fn write_at_exit(start: *const u8, length: Length) {
    thread_local!(static UNWRITTEN: Cell<Option<Unwritten>> = const { Cell::new(None) });
    UNWRITTEN.with(|it| it.set(Some(Unwritten { start, length })));
}
