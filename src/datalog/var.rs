//! The variables of type recovery.

use cranelift_entity::{EntityRef, entity_impl};

use super::storage::Key;

/// The unknown pointee of a pointer, or of all the pointers in an array.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(u32);
entity_impl!(Var, "var");

impl Key for Var {
    fn slot(&self) -> usize {
        self.index()
    }
}
