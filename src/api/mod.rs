//! The public functions and their results, which `lib.rs` exports under the names that the manual shows.

pub mod explain;
pub mod extend;
pub mod facts;
pub mod pointers;
pub mod translate;
pub mod typing;
