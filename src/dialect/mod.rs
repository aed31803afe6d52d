//! What a front end meant.

pub mod builtin;
pub mod direct3d;
pub mod llvm;
pub mod opencl;
pub mod signature;
pub mod spirv_friendly;
