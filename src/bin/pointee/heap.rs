//! Asks for huge pages ahead of a large translation, which otherwise spends a fifth of its time on page faults.

/// Inputs below this touch too few pages to pay for zeroing a huge one.
const LARGE_INPUT: usize = 1 << 20;
/// About how much memory a translation touches for each byte of bitcode.
const GROWTH: usize = 32;

/// Grows the heap once, marks the new part for huge pages, and keeps the allocator from giving it back.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "calls the C library")]
pub fn prepare(input_bytes: usize) {
    const PAGE: usize = 4096;
    if input_bytes < LARGE_INPUT {
        return;
    }
    let size = input_bytes.saturating_mul(GROWTH).min(1 << 28);
    // SAFETY: the advice covers whole pages of a block that is allocated here, and changes none of its bytes.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        let block = libc::memalign(PAGE, size);
        libc::madvise(block, size - size % PAGE, libc::MADV_HUGEPAGE);
        libc::free(block);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prepare(_: usize) {}
