//! The Vulkan target: logical addressing, structured control flow, and clspv's interface for kernels.

pub mod abi;
pub mod builtins;
pub mod math;
pub mod pointers;
pub mod structurize;
