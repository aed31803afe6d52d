//! The Vulkan target: logical addressing, structured control flow, and clspv's interface for kernels.

pub mod abi;
pub mod builtins;
pub mod execution_modes;
mod initializers;
pub mod math;
pub mod pointers;
pub mod resources;
pub mod structurize;
pub mod webgpu;
