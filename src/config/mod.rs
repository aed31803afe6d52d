//! Options, the target as data, and what a run carries from pass to pass.

pub mod bindings;
pub mod device;
pub mod fact;
pub mod native;
pub mod options;
pub mod profile;
pub mod question;
pub mod target;
pub mod timing;
