//! What debug information says about pointers, in the source's terms.
//!
//! It is read only for typed LLVM and the list of types, and it is evidence only.

use super::{Function, Name, Type, Value};

/// A type of the source language, without its qualifiers and aliases. An array goes by its elements.
#[derive(Clone, Copy, Debug)]
pub struct SourceType<'a> {
    /// How many pointers or references lead to `core`.
    pub stars: u8,
    pub core: Core<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    /// A number, or `void`.
    Plain(Type),
    Record(Record<'a>),
    /// A function, an array behind a pointer, or something rarer.
    Other,
}

/// A struct, a class or a union.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Its own, or else that of its `typedef`.
    pub name: Name<'a>,
    /// 0 if it is only declared.
    pub bytes: u64,
}

/// One thing to which debug information gives a type.
#[derive(Clone, Copy, Debug)]
pub enum Description<'a> {
    /// The result, and then the parameters as the source has them.
    Signature(Function, &'a [SourceType<'a>]),
    /// The variable at this address.
    Variable(Value, SourceType<'a>),
    /// A value that some variable has at some time.
    Value(Value, SourceType<'a>),
    /// The member that is this many bytes into a struct.
    Member(Record<'a>, u64, SourceType<'a>),
}
