//! Builtins.

pub mod operands;
pub mod samplers;
