//! What it costs to go against a piece of evidence. One cast is the unit of account.

pub use crate::datalog::aggregators::Weight;

/// Settles a tie, and loses to anything that would cost a cast.
pub const HINT: Weight = 1;
/// What the programmer wrote, which the optimiser may have made obsolete.
pub const DECLARED: Weight = 3;
/// An offset between two pointers, which spares a cast only if it is a whole number of elements.
pub const STEP: Weight = 3;
/// One cast.
pub const CAST: Weight = 4;
/// The type of a variable. One cast of its address serves every use, so uses can outweigh it.
pub const OBJECT: Weight = 12;
/// What debug information declares, which no number of casts in a real function outweighs.
pub const DESCRIBED: Weight = 1 << 12;
/// A type that another module relies on.
pub const FIXED: Weight = 1 << 16;
/// A type that the user has fixed.
pub const OVERRIDE: Weight = 1 << 24;
