//! What clang's type-based alias tags say: the struct that an access is in, and a moved pointer's type.

use super::records::Records;
use crate::ir::{Meta, Module, Space, Type, Value};

pub struct Tags<'a>(Records<'a>);

impl<'a> Tags<'a> {
    pub fn new(module: &Module<'a>) -> Self {
        Self(Records::new(&module.types))
    }

    /// A tag is the outer type, the accessed type and the offset. A type starts with its name.
    fn of(module: &Module<'a>, access: Value) -> Option<Meta<'a>> {
        module.source.attachments.get(&(module[access].place, "tbaa")).copied()
    }

    /// C++ spells `S` as `_ZTS1S`.
    fn named(&self, name: &str) -> Option<Type> {
        let plain = name.strip_prefix("_ZTS").map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()));
        self.0.named(plain.unwrap_or(name))
    }

    /// The struct that `access` is in, and how many bytes into it.
    pub fn member(&self, module: &Module<'a>, access: Value) -> Option<(Type, u64)> {
        let tag = Self::of(module, access).filter(|tag| tag.item(0).item(0) != tag.item(1).item(0))?;
        Some((self.named(tag.item(0).item(0).text()?.as_str())?, module.meta_int(tag.item(2))?))
    }

    /// What the pointer that `access` moves points at. clang 20 and later call an `int *` `p1 int`.
    pub fn pointee(&self, module: &Module<'a>, access: Value) -> Option<Type> {
        match Self::of(module, access)?.item(1).item(0).text()?.as_str().strip_prefix("p1 ")? {
            "omnipotent char" => Some(Type::I8),
            "short" => Some(Type::I16),
            "int" => Some(Type::I32),
            "long long" => Some(Type::I64),
            "long" if module.types.layout.pointer(Space::FUNCTION).bits == 64 => Some(Type::I64),
            "float" => Some(Type::F32),
            "double" => Some(Type::F64),
            name => self.named(name),
        }
    }
}
