//! SPIR-V-friendly IR, in which SYCL, HIP and Julia spell SPIR-V's own instructions, variables and decorations.

pub mod decorations;
pub mod instructions;
pub mod variables;
