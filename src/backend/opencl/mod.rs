//! The OpenCL target: physical addressing, in which every pointer has an address space and a type.

pub mod address_spaces;
pub mod block_copies;
pub mod by_reference;
pub mod long_arrays;
pub mod resources;
pub mod scopes;
