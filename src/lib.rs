//! Translates LLVM IR and DXIL to SPIR-V for OpenCL and Vulkan, with no LLVM inside.
//!
//! The library takes bytes and returns values. It has no global state and does no I/O, so any number of
//! threads may [`translate`] at once.
//!
//! ```
//! use pointee::{Options, Target};
//!
//! let kernel = b"
//!     define spir_kernel void @answer(ptr addrspace(1) %out) {
//!       store i32 42, ptr addrspace(1) %out
//!       ret void
//!     }";
//! let translation = pointee::translate(kernel, &Options::new(Target::Vulkan))?;
//! let words: &[u32] = translation.words();
//! assert_eq!(words[0], 0x0723_0203);
//! # Ok::<(), pointee::Error>(())
//! ```
//!
//! What cannot be translated correctly is refused. Each [`Diagnostic`] has a stable [`Code`], the place
//! in the input and a next step.
//!
//! ```
//! use pointee::{Code, Format, Options, Target};
//!
//! let kernel = br#"define spir_kernel void @pause() {
//!   call void asm "nop", ""()
//!   ret void
//! }"#;
//! let error = pointee::translate(kernel, &Options::new(Target::OpenCl)).unwrap_err();
//! let first = &error.diagnostics()[0];
//! assert_eq!(first.code, Code::InlineAssembly);
//! assert!(first.render("pause.ll", Format::Plain).contains("--> pause.ll:2:3"));
//! ```
//!
//! The default feature `cli` builds the command. Turn it off to leave out the crates that only that needs.
// The macros of `rules/` take a program apart a few tokens at a time.
#![recursion_limit = "1024"]

// The code that ascent generates names `::ascent`. That is this crate, which has all of ascent but its clock.
extern crate ascent as real_ascent;
extern crate self as ascent;
use real_ascent::{aggregators, ascent, ascent_source};
mod internal {
    pub use real_ascent::internal::*;

    pub use crate::datalog::clock::Instant;
}

mod api;
mod backend;
#[cfg(feature = "cli")]
pub mod cli;
mod config;
mod datalog;
mod diagnostic;
mod dialect;
mod emit;
mod infer;
mod ir;
mod legalize;
mod pipeline;
mod read;
#[path = "../rules/mod.rs"]
mod rules;
#[cfg(any(test, feature = "fuzzing"))]
mod testing;
mod transform;

pub use api::explain::explain;
pub use api::extend;
pub use api::facts::{facts, for_each_table};
pub use api::pointers::{Pointer, PointerKind, Support, recover_types};
pub use api::translate::{Translation, translate};
pub use api::typing::{c_header, rule_warnings, typed_llvm};
pub use backend::vulkan::abi::reflection;
pub use config::bindings::{Bindings, Heap, Slot};
pub use config::device::Device;
pub use config::fact::Fact;
pub use config::options::{
    Contraction, Feature, FloatWidth, Limits, LinkedFile, Options, PlainArguments, SpirvOptions, SpirvVersion, Target,
    VulkanOptions, VulkanVersion, WebGpuOptions,
};
pub use config::timing::Timing;
#[doc(hidden)]
pub use datalog::storage;
pub use datalog::tables::Table;
pub use diagnostic::{Code, Diagnostic, Error, Format, Label, Position, Severity};
pub use ir::register::{Register, RegisterClass};
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use testing::fuzzing;
