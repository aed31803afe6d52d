//! Finds a struct by the name that the source gives it, as alias tags, debug information and kernels' metadata do.

use crate::ir::{Map, Record, Type, TypeKind, Types};

pub struct Records<'a> {
    /// Each struct with its size, or `None` if several have the name.
    by_name: Map<&'a str, Option<(Type, u64)>>,
    /// The module's one type of pointer. With several, a type of the source does not tell which it is.
    pub pointer: Option<Type>,
}

impl<'a> Records<'a> {
    /// clang calls `S` `struct.S`, `union.S` or `class.space::S`.
    pub fn new(types: &Types<'a>) -> Self {
        let mut by_name = Map::default();
        for ty in types.all() {
            if let TypeKind::Struct(body) = types[ty]
                && let Some((_, name)) = body.name.and_then(|name| name.as_str().split_once('.'))
            {
                let name = name.rsplit_once("::").map_or(name, |(_, last)| last);
                by_name.entry(name).and_modify(|known| *known = None).or_insert(Some((ty, types.size(ty))));
            }
        }
        let mut pointers = types.all().filter(|&ty| types.is_pointer(ty));
        Self { by_name, pointer: pointers.next().filter(|_| pointers.next().is_none()) }
    }

    pub fn named(&self, name: &str) -> Option<Type> {
        self.by_name.get(name)?.map(|(ty, _)| ty)
    }

    /// The struct of that name, unless its size shows it to be another.
    pub fn sized(&self, record: Record<'_>) -> Option<Type> {
        let (ty, bytes) = (*self.by_name.get(record.name.as_str())?)?;
        (bytes == record.bytes || bytes == 0 || record.bytes == 0).then_some(ty)
    }
}
