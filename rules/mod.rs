//! Every decision that pointee takes, as rules.
#![allow(clippy::crate_in_macro_def, reason = "ascent makes a macro of each source, and only this crate uses these")]

pub mod extension;
pub mod legalize;
pub mod schema;
pub mod types;
pub mod vulkan;
