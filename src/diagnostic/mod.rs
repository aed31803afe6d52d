//! Named errors with places.
//!
//! A stage reports a [`Fault`], which points into the module by [`crate::ir::Place`].

mod code;
mod fault;

pub use code::Code;
pub use fault::{At, Fault, Result, SUBJECT};
