//! Every decision that pointee takes, as rules.

pub mod calls;
pub mod representation;
pub mod spaces;
