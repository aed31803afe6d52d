//! Every decision that pointee takes, as rules.

pub mod calls;
pub mod decide;
pub mod evidence;
pub mod offsets;
pub mod representation;
pub mod schema;
pub mod spaces;
pub mod weight;
