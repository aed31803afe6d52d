//! The outputs. Each takes a finished module and decides nothing about it.

pub mod spirv;

pub use spirv::spirv;
#[cfg(feature = "wgsl")]
pub mod wgsl;
