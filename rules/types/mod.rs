//! Type recovery. `../mod.rs` has the order in which these run.

pub mod accesses;
pub mod casts;
pub mod decide;
pub mod evidence;
pub mod generic;
pub mod grouping;
pub mod offsets;
pub mod payoff;
pub mod routes;
pub mod source;
pub mod structs;
pub mod support;
pub mod weight;
