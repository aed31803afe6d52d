//! Named errors with places.
//!
//! A stage reports a [`Fault`], which points into the module by [`crate::ir::Place`] and costs nothing
//! until it happens. The [`Locator`] looks its places up in the input and gives a [`Diagnostic`], which
//! owns its text and renders for a terminal or as JSON.

mod code;
mod excerpt;
mod fault;
mod locate;
mod render;
mod report;

pub use code::Code;
pub use fault::{At, Fault, Result, SUBJECT, nearest, unsupported};
pub use locate::Locator;
pub use render::Format;
pub use report::{Diagnostic, Error, Label, Position, Severity};
