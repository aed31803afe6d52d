//! The passes that only one output needs. A backend knows no dialect and no other backend.

pub mod c_header;
pub mod llvm14;
pub mod opencl;
pub mod vulkan;
