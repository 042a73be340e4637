//! Asks for huge pages for large buffers. Faulting in a 50 MB input 4 KiB at a time costs more
//! than reading it.

use std::alloc::{GlobalAlloc, Layout, System};

use super::kernel::HUGE_PAGE_ADVICE;

const LARGE: usize = 8 << 20;

struct HugeWhenLarge;

#[global_allocator]
static ALLOCATOR: HugeWhenLarge = HugeWhenLarge;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if let Some(advice) = HUGE_PAGE_ADVICE.filter(|_| size >= LARGE && !block.is_null()) {
        let lead = block.addr() % rustix::param::page_size();
        // SAFETY: this advice changes how pages are backed and never what they hold, and the
        // range is the block's own pages. If it is refused, nothing changes.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), lead + size, advice) };
    }
    block
}

// SAFETY: every call goes to the system allocator unchanged, so its guarantees hold. An allocator
// is the one place that sees each large buffer, and can only be written with `unsafe`.
unsafe impl GlobalAlloc for HugeWhenLarge {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
