//! One spelling for attributes that LLVM has spelled in several ways.
//!
//! `memory(..)` and `captures(none)` are read as the older keywords that say the same. Hints whose
//! arguments no output repeats, such as `range(..)`, are left out.

use super::ModuleBuilder;
use crate::diagnostic::Result;
use crate::ir::{Argument, Attribute, Attributes, Type};

/// Many calls can share a group, and each later look-up goes through all of it.
pub fn check_attribute_count(attributes: &[Attribute<'_>]) -> Result<()> {
    const MOST: usize = 1024;
    if attributes.len() > MOST {
        return Err(super::limit(format!("one place has more attributes than the limit on attributes, {MOST}")));
    }
    Ok(())
}

pub fn keyword_attribute(name: &str) -> Attribute<'_> {
    Attribute { name: name.into(), argument: Argument::None }
}

/// What `memory(..)` allows, over all kinds of memory.
#[derive(Clone, Copy, Default)]
pub struct MemoryEffects {
    pub reads: bool,
    pub writes: bool,
}

impl MemoryEffects {
    pub fn attribute(self) -> Option<Attribute<'static>> {
        match (self.reads, self.writes) {
            (false, false) => Some(keyword_attribute("readnone")),
            (true, false) => Some(keyword_attribute("readonly")),
            (false, true) => Some(keyword_attribute("writeonly")),
            (true, true) => None,
        }
    }
}

impl<'a> ModuleBuilder<'a> {
    /// Gives `byval` and its like the type that older LLVM left to the typed pointer.
    #[inline]
    pub fn with_pointee(&self, attributes: Attributes<'a>, pointee: Option<Type>) -> Attributes<'a> {
        let Some(pointee) = pointee.filter(|_| attributes.0.iter().any(lacks_type)) else { return attributes };
        let complete = |attribute: &Attribute<'a>| match lacks_type(attribute) {
            true => Attribute { argument: Argument::Type(pointee), ..*attribute },
            false => *attribute,
        };
        Attributes(self.module.arena.alloc_slice_fill_iter(attributes.0.iter().map(complete)))
    }
}

pub fn lacks_type(attribute: &Attribute<'_>) -> bool {
    attribute.argument == Argument::None && matches!(attribute.name.0, b"byval" | b"sret" | b"inalloca")
}
