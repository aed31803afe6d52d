//! What both SPIR-V targets ask of a module: widths and lanes that they have, and no resources in aggregates.

pub mod advice;
pub mod inlining;
pub mod memory_types;
pub mod representation;
pub mod shapes;
pub mod split;
