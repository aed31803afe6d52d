//! Gets the heap's pages ahead of a translation, which otherwise spends a fifth of its time on page faults.

/// Inputs below this touch too few pages to pay for zeroing a huge one.
const LARGE_INPUT: usize = 1 << 18;
/// About how much memory a translation touches in any case, and for each byte of bitcode.
const LEAST: usize = 96 << 10;
const GROWTH: usize = 24;

/// Grows the heap once, has the new part mapped at once or in huge pages, and keeps the allocator from giving it back.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "calls the C library")]
pub fn prepare(input_bytes: usize) {
    const PAGE: usize = 4096;
    let size = input_bytes.saturating_mul(GROWTH).min(1 << 28) + LEAST;
    let advice = if input_bytes < LARGE_INPUT { libc::MADV_POPULATE_WRITE } else { libc::MADV_HUGEPAGE };
    // SAFETY: the advice covers whole pages of a block that is allocated here, and changes none of its bytes.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        let block = libc::memalign(PAGE, size);
        libc::madvise(block, size - size % PAGE, advice);
        libc::free(block);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prepare(_: usize) {}
