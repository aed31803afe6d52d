//! The C API: translate, read words and diagnostics, free.
//!
//! Objects are opaque, so that they can grow. Choices are plain integers, because C may pass any value
//! for an enum. `include/pointee.h` is generated from this crate.

mod options;
mod result;

pub use options::*;
pub use result::*;
