//! What debug information says about types, in the source's terms.
//!
//! It is read only for typed LLVM and the list of types, and it is evidence only.

use super::{Function, Name, Type, Value};

/// A type of the source language, without its qualifiers and aliases. An array goes by its elements.
#[derive(Clone, Copy, Debug)]
pub struct SourceType {
    /// How many pointers or references lead to `core`.
    pub stars: u8,
    pub core: Core,
}

#[derive(Clone, Copy, Debug)]
pub enum Core {
    /// A number, a function of numbers and pointers, or `void`.
    Plain(Type),
    /// A position among the module's [`SourceStruct`]s.
    Struct(usize),
    /// An array behind a pointer, or something rarer.
    Other,
}

/// A struct, a class or a union.
#[derive(Clone, Debug)]
pub struct SourceStruct<'a> {
    /// Its own, or else that of its `typedef`.
    pub name: Name<'a>,
    /// 0 if it is only declared.
    pub bytes: u64,
    pub is_union: bool,
    /// With its base classes, and without bit-fields.
    pub members: Vec<SourceMember<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct SourceMember<'a> {
    pub name: Name<'a>,
    pub offset: u64,
    /// `None` for a base class, which has its own size. An array has more than its `ty`, or nothing.
    pub bytes: Option<u64>,
    pub ty: SourceType,
}

/// One thing to which debug information gives a type.
#[derive(Clone, Copy, Debug)]
pub enum Description<'a> {
    /// The result, and then the parameters as the source has them.
    Signature(Function, &'a [SourceType]),
    /// The variable at this address.
    Variable(Value, SourceType),
    /// A value that some variable has at some time.
    Value(Value, SourceType),
}
