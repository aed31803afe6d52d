//! What every module may have: LLVM's intrinsics, atomics, linkages, poison and traps.

pub mod atomics;
pub mod convergence_tokens;
pub mod intrinsics;
pub mod poison;
pub mod subnormals;
pub mod symbols;
pub mod traps;
pub mod workgroup_initializers;
