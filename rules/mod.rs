//! Every decision that pointee takes, as rules.

pub mod calls;
pub mod representation;
pub mod spaces;
pub mod decide;
pub mod evidence;
pub mod offsets;
pub mod schema;
pub mod weight;
