//! The rules that both SPIR-V targets share, and those of OpenCL's address spaces.

pub mod advice;
pub mod budget;
pub mod calls;
pub mod identical;
pub mod inlining;
pub mod node;
pub mod points_to;
pub mod proof;
pub mod representation;
pub mod samples;
pub mod shapes;
pub mod spaces;
pub mod speculation;
pub mod stack;
pub mod texels;
pub mod traps;
pub mod uniformity;
