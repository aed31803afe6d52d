//! A type that is spelled out for some pointer, and where that comes from.

use crate::ir::{Declared, Global, Type, Value};

/// The type of one pointer, or of those in one array.
pub struct Declaration {
    pub slot: Slot,
    pub origin: Origin,
    pub pointee: Spelling,
}

impl Declaration {
    /// The parameter that it is about, if any, and what that points at.
    pub fn of_parameter(&self) -> Option<(Value, Type)> {
        let Slot::Declared(Declared::Param(param)) = self.slot else { return None };
        (self.pointee.erased != Type::VOID).then_some((param, self.pointee.erased))
    }
}

#[derive(Clone, Copy)]
pub enum Slot {
    Declared(Declared),
    /// What a global holds.
    Content(Global),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Mangled,
    Listed,
    Standard,
    Hint { line: usize },
}

/// A type with all that its pointers point at.
pub struct Spelling {
    /// The same with opaque pointers.
    pub erased: Type,
    pub shape: Shape,
}

pub enum Shape {
    /// Says nothing of any pointer.
    Plain,
    /// A pointer, or an array of them.
    Pointer(Box<Spelling>),
    /// The result, and then the parameters.
    Function(Vec<Spelling>),
}
