//! The C API: translate or recover types, read the output and diagnostics, free.
//!
//! Objects are opaque, so that they can grow. Choices are plain integers, because C may pass any value
//! for an enum. `include/pointee.h` is generated from this crate.

pub mod options;
pub mod result;
pub mod types;

/// C's pointer and size as a slice. An empty one may be null.
///
/// # Safety
/// `bytes` points at `size` bytes that outlive the slice, unless `size` is 0.
unsafe fn borrow<'b>(bytes: *const std::ffi::c_void, size: usize) -> &'b [u8] {
    // SAFETY: as the caller promises.
    if size == 0 { &[] } else { unsafe { std::slice::from_raw_parts(bytes.cast(), size) } }
}
