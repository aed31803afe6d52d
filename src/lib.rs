//! Translates LLVM IR and DXIL to SPIR-V for OpenCL and Vulkan, with no LLVM inside.
#![allow(dead_code, unused_imports)]

mod api;
mod bindings;
mod diagnostic;
mod emit;
mod facts;
#[cfg(test)]
mod interpret;
mod ir;
mod lower;
mod options;
mod pipeline;
mod profile;
mod read;
mod recovery;
mod rewrite;
#[path = "../rules/mod.rs"]
mod rules;
mod solve;
mod structure;
mod timing;

pub use api::{Translation, translate};
pub use bindings::*;
pub use diagnostic::{Code, Diagnostic, Error, Format, Label, Position, Severity};
pub use options::*;
#[doc(hidden)]
pub use solve::storage as __storage;
pub use timing::Timing;
