//! The rules that both SPIR-V targets share, and those of OpenCL's address spaces.

pub mod advice;
pub mod budget;
pub mod calls;
pub mod inlining;
pub mod representation;
pub mod shapes;
pub mod spaces;
pub mod speculation;
pub mod traps;
