//! Passes that know no dialect and no target.

pub mod by_value;
pub mod dead_code;
pub mod devirtualize;
pub mod inline;
pub mod link;
pub mod merge_functions;
pub mod optimize;
pub mod reachability;
pub mod selection;
pub mod slots;
pub mod sroa;
