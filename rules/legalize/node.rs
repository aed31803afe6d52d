//! The ids of the points-to analysis.

use cranelift_entity::{EntityRef, entity_impl};

use crate::datalog::storage::Key;

/// A variable, a binding, a literal sampler, or a stand-in for none of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin(u32);
entity_impl!(Origin, "origin");

/// A resource that is not just an offset from another: an origin's start, a merge, a parameter, a load.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node, "node");

impl Origin {
    pub const NULL: Self = Self(0);
    /// Whichever origin's address has become an integer.
    pub const ANY: Self = Self(1);
    /// Bytes that no pointer of the module went into.
    pub const HOST: Self = Self(2);
    /// All memory that is reached by address.
    pub const DEVICE: Self = Self(3);
}

impl Node {
    pub const NULL: Self = Self(0);
    /// An undefined resource, which has no origin.
    pub const UNDEFINED: Self = Self(1);
}

impl Key for Origin {
    fn slot(&self) -> usize {
        self.index()
    }
}

impl Key for Node {
    fn slot(&self) -> usize {
        self.index()
    }
}
