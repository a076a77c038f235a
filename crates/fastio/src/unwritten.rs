//! Writing out what is left in the buffer when a program calls `process::exit`.
//!
//! That call drops nothing on the stack, but on most platforms it drops the thread's own variables.
//! One of them cannot look into the writer, which is still borrowed, so the writer shares where its
//! bytes are. With a static C library, it takes `atexit` to drop that variable.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::Relaxed};
use std::sync::Arc;

/// The start and the length of the bytes that a writer holds.
#[derive(Clone, Default)]
pub(crate) struct Held(Arc<(AtomicPtr<u8>, AtomicUsize)>);

impl Held {
    /// Any change to the buffer may invalidate a pointer to it, so each is followed by this.
    #[inline(always)]
    pub(crate) fn set(&self, bytes: &[u8]) {
        let (start, length) = &*self.0;
        start.store(bytes.as_ptr() as *mut u8, Relaxed);
        length.store(bytes.len(), Relaxed);
    }
}

struct Unwritten(Held);

impl Drop for Unwritten {
    fn drop(&mut self) {
        let (start, length) = &*self.0 .0;
        let length = length.load(Relaxed);
        if length > 0 {
            // SAFETY: the buffer has not changed since `set`, and is emptied before it is freed.
            let bytes = unsafe { std::slice::from_raw_parts(start.load(Relaxed), length) };
            // The exit code is already chosen, so a failure cannot be reported.
            let _ = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        }
    }
}

/// # Safety
///
/// `held` belongs to a writer that cannot be sent to another thread.
pub(crate) unsafe fn write_at_exit(held: Held) {
    thread_local!(static UNWRITTEN: Cell<Option<Unwritten>> = const { Cell::new(None) });
    extern "C" fn drop_unwritten() {
        let _ = UNWRITTEN.try_with(Cell::take);
    }
    UNWRITTEN.with(|it| it.set(Some(Unwritten(held))));
    call_at_exit(drop_unwritten);
}

#[cfg_attr(not(unix), allow(unused))]
fn call_at_exit(call: extern "C" fn()) {
    // Edition 2024 demands `unsafe extern`, which Rust 1.63 refuses. Only there is `_` an `expr`.
    macro_rules! declare {
        ($in_2024:expr, $item:item) => { unsafe extern "C" { $item } };
        (_, $item:item) => { extern "C" { $item } };
    }
    declare!(_, fn atexit(call: extern "C" fn()) -> i32;);
    #[cfg(unix)]
    // SAFETY: that is C's signature.
    unsafe {
        atexit(call);
    }
}
