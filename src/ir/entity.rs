//! The dense ids.

use std::hash::{BuildHasherDefault, Hasher};

use cranelift_entity::entity_impl;

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// A constant, a parameter or an instruction.
    Value "v";
    /// A basic block.
    Block "block";
    /// A function, defined or only declared.
    Function "function";
    /// A global variable or an alias.
    Global "global";
    /// A type. Equal ids are equal types.
    Type "type";
    /// One field of one struct.
    Field "field";
}

/// Where in the input something came from: the value that stood there when the module was read.
///
/// Reading is deterministic, so a diagnostic finds that value again by reading the input anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place(pub Value);

impl Place {
    /// The place of what the input does not spell out in one spot, such as a constant.
    pub const NOWHERE: Self = Self(Value(u32::MAX));
}

impl Type {
    /// The id of a type that every module starts with.
    pub(super) const fn known(id: u32) -> Self {
        Self(id)
    }
}

/// A hash map that is filled and read in the order of the values, and is too large for the cache.
pub type ValueMap<V> = hashbrown::HashMap<Value, V, BuildHasherDefault<NeighbourHasher>>;

/// Scatters runs of eight ids, and keeps the ids of a run in neighbouring buckets.
#[derive(Default)]
pub struct NeighbourHasher(u64);

impl Hasher for NeighbourHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(self.0 as u32 ^ u32::from(byte)));
    }

    #[inline]
    fn write_u32(&mut self, id: u32) {
        let run = u64::from(id >> 3);
        let position = u64::from(id & 7);
        // The low bits choose the bucket, and the high ones tell the entries of a group apart.
        self.0 = run.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32).wrapping_add(position << 57 | position);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
