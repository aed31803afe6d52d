//! The dense ids.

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
