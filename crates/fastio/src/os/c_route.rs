//! The C route's operating system: three calls that the C file provides, and an allocator.

use crate::about::{About, EarlyExit, Streams};
use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::cell::Cell;
use std::io::{self, Read, Write};
use std::ptr::null_mut;

// The host ends the process itself when a read or a write fails.
#[link(wasm_import_module = "host")]
extern "C" {
    fn host_read(buffer: *mut u8, length: usize) -> usize;
    fn host_write(stream: u32, bytes: *const u8, length: usize);
    fn host_exit(code: i32) -> !;
}

pub struct Input;
pub struct Output;

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes at most `length` bytes.
        Ok(unsafe { host_read(buffer.as_mut_ptr(), buffer.len()) })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        // SAFETY: the host reads `length` bytes.
        unsafe { host_write(1, bytes.as_ptr(), bytes.len()) };
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn open(_about: About) -> Result<Streams<Input, Output>, EarlyExit> {
    Ok(Streams { input: Input, output: Output, await_end: false })
}

/// No error ever arrives. Not formatting it keeps `std::fmt` out of the C file.
pub(crate) fn describe(_error: &io::Error) -> String {
    String::new()
}

pub(crate) fn write_error(text: &str) {
    // SAFETY: the host reads `length` bytes.
    unsafe { host_write(2, text.as_ptr(), text.len()) };
}

pub(crate) fn exit(code: i32) -> ! {
    // SAFETY: it takes no pointer.
    unsafe { host_exit(code) }
}

const PAGE: usize = 1 << 16;
/// The least size of a block, and the alignment of all of them.
const GRAIN: usize = 64;

/// A free list for each power of two. It is far smaller in C than the standard allocator.
struct Allocator {
    free: Cell<[*mut u8; 32]>,
    /// Where the memory that has never been used starts, or 0 at first.
    next: Cell<usize>,
}

// SAFETY: the C route has one thread.
unsafe impl Sync for Allocator {}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { free: Cell::new([null_mut(); 32]), next: Cell::new(0) };

impl Allocator {
    fn free_list(&self, layout: Layout) -> &Cell<*mut u8> {
        let lists: &Cell<[*mut u8]> = &self.free;
        &lists.as_slice_of_cells()[size_class(layout)]
    }

    /// Nothing else grows the memory, so new pages always follow the last ones.
    #[inline(never)]
    fn take_fresh(&self, size: usize) -> *mut u8 {
        let end = memory_size(0) * PAGE;
        let start = if self.next.get() == 0 { end } else { self.next.get() };
        let missing = size.saturating_sub(end - start);
        if memory_grow(0, (missing + PAGE - 1) / PAGE) == usize::MAX {
            return null_mut();
        }
        self.next.set(start + size);
        start as *mut u8
    }
}

fn size_class(layout: Layout) -> usize {
    (usize::BITS - (layout.size().max(GRAIN) - 1).leading_zeros()) as usize % 32
}

// SAFETY: a block is either fresh memory or on exactly one free list, whose link it holds.
unsafe impl GlobalAlloc for Allocator {
    /// # Safety
    ///
    /// As for [`GlobalAlloc::alloc`].
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let list = self.free_list(layout);
        if layout.align() > GRAIN {
            return null_mut();
        }
        if !list.get().is_null() {
            return list.replace(list.get().cast::<*mut u8>().read());
        }
        self.take_fresh(1 << size_class(layout))
    }

    /// The newest block grows in place. So a vector may fill all the memory, and not just half.
    ///
    /// # Safety
    ///
    /// As for [`GlobalAlloc::realloc`].
    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = Layout::from_size_align_unchecked(size, layout.align());
        let is_newest = block as usize + (1 << size_class(layout)) == self.next.get();
        if is_newest {
            let old_next = self.next.replace(block as usize);
            let grown = self.take_fresh(1 << size_class(wanted));
            if grown.is_null() {
                self.next.set(old_next);
            }
            return grown;
        }
        let moved = self.alloc(wanted);
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(block, layout.size().min(size));
            self.dealloc(block, layout);
        }
        moved
    }

    /// # Safety
    ///
    /// As for [`GlobalAlloc::dealloc`].
    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        block.cast::<*mut u8>().write(self.free_list(layout).replace(block));
    }
}
