//! Has glibc's heap use huge pages for a large input, whose translation otherwise spends a third of its time on page
//! faults.

#![allow(unsafe_code, reason = "calls the C library")]

/// Inputs below this touch too few pages to pay for zeroing a huge one.
const LARGE_INPUT: usize = 1 << 18;
/// About how much memory a run touches for each byte of bitcode.
const GROWTH: usize = 24;
const PAGE: usize = 4096;

/// For a run that translates one input, and so need never give memory back.
pub fn prepare_for(input_bytes: usize) {
    if input_bytes < LARGE_INPUT {
        return;
    }
    let size = input_bytes.saturating_mul(GROWTH).min(1 << 28);
    // SAFETY: no other thread is running while the allocator is tuned. The advice covers whole pages of a block that is
    // allocated here, and changes none of its bytes.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        let block = libc::memalign(PAGE, size);
        libc::madvise(block, size - size % PAGE, libc::MADV_HUGEPAGE);
        libc::free(block);
    }
}
