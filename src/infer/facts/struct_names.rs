//! Finds a struct by the name that the source gives it, as alias tags, debug information and kernels' metadata do.

use crate::ir::{Map, Type, TypeKind, Types};

#[derive(Default)]
pub struct StructNames<'a> {
    /// By their names without namespaces, each with its name within those and its size.
    by_name: Map<&'a str, Vec<(&'a str, Type, u64)>>,
    /// The module's one type of pointer. With several, a type of the source does not tell which it is.
    pub pointer: Option<Type>,
}

/// What follows the last `::` outside template arguments.
fn unqualified(name: &str) -> &str {
    let mut depth = 0i32;
    let mut start = 0;
    for (at, byte) in name.bytes().enumerate() {
        depth += i32::from(matches!(byte, b'<' | b'(')) - i32::from(matches!(byte, b'>' | b')'));
        start = if byte == b':' && depth == 0 { at + 1 } else { start };
    }
    &name[start..]
}

impl<'a> StructNames<'a> {
    /// clang calls `S` `struct.S`, `union.S` or `class.space::S`, and numbers the second of a name. rustc has no prefix.
    pub fn new(types: &Types<'a>) -> Self {
        let mut by_name = Map::<_, Vec<_>>::default();
        for ty in types.all() {
            let TypeKind::Struct(body) = types[ty] else { continue };
            let Some(name) = body.name.map(|name| name.as_str()) else { continue };
            let name = ["struct.", "class.", "union."].iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(name);
            let numbered = name.rsplit_once('.').filter(|(_, suffix)| suffix.parse::<u32>().is_ok());
            let name = numbered.map_or(name, |(stem, _)| stem);
            by_name.entry(unqualified(name)).or_default().push((name, ty, types.size(ty)));
        }
        by_name.remove("anon");
        let mut pointers = types.all().filter(|&ty| types.is_pointer(ty));
        Self { by_name, pointer: pointers.next().filter(|_| pointers.next().is_none()) }
    }

    /// The one struct that `name` can mean, of those whose size `fits`. Either name may lack its namespaces.
    pub fn find(&self, name: &str, fits: impl Fn(Type, u64) -> bool) -> Option<Type> {
        let last = unqualified(name);
        let squeezed = |name: &'_ str| Vec::from_iter(name.bytes().filter(|&byte| byte != b' '));
        let is_meant =
            |own: &str| own.len() == last.len() || name.len() == last.len() || squeezed(own) == squeezed(name);
        let mut found =
            self.by_name.get(last)?.iter().take(64).filter(|&&(own, ty, size)| is_meant(own) && fits(ty, size));
        found.next().filter(|_| found.next().is_none()).map(|entry| entry.1)
    }

    pub fn named(&self, name: &str) -> Option<Type> {
        self.find(name, |_, _| true)
    }

    /// The struct of that name, unless its size shows it to be another. 0 is unknown.
    pub fn sized(&self, name: &str, bytes: u64) -> Option<Type> {
        self.find(name, |_, size| size == bytes || bytes == 0)
    }
}
