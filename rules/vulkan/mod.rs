//! The rules of the Vulkan target. `../mod.rs` has the order in which these run.

pub mod access;
pub mod addresses;
pub mod decorations;
pub mod fit;
pub mod float_modes;
pub mod fusion;
pub mod hiding;
pub mod kinds;
pub mod known_offsets;
pub mod layout;
pub mod merging;
pub mod ordering;
pub mod origin;
pub mod origins;
pub mod passing;
pub mod refusals;
pub mod store_order;
pub mod views;
