//! Makes a struct type whose members lie at given offsets.

use std::collections::BTreeMap;

use crate::ir::{Field, Map, Name, Set, Type, TypeKind, Types};

/// The members of a struct to be, which never overlap. `T` is what the caller wants to know of each afterwards.
#[derive(Default)]
pub struct Members<'a, T>(BTreeMap<u64, (Type, Name<'a>, T)>);

impl<'a, T: Copy> Members<'a, T> {
    /// The bytes from `offset` up to the next member, or to `end`. It is `None` if the place is taken.
    pub fn room(&self, types: &Types<'_>, offset: u64, end: u64) -> Option<u64> {
        let previous = self.0.range(..=offset).next_back();
        let is_free = previous.is_none_or(|(&start, member)| start + types.size(member.0).max(1) <= offset);
        let next = self.0.range(offset..).next().map_or(end, |(&start, _)| start);
        next.checked_sub(offset).filter(|_| is_free)
    }

    /// Adds a member, if there is room for it before `end`.
    pub fn place(&mut self, types: &Types<'_>, offset: u64, end: u64, member: (Type, Name<'a>, T)) -> bool {
        let fits = self.room(types, offset, end).is_some_and(|room| types.size(member.0) <= room);
        if fits {
            self.0.insert(offset, member);
        }
        fits
    }

    /// Bytes fill each gap that alignment does not explain. The struct is packed only if it must be.
    pub fn define(&self, types: &mut Types<'a>, name: Name<'a>, size: Option<u64>) -> (Type, Vec<(Field, T)>) {
        let align = |types: &Types<'_>, ty| u64::from(types.align(ty));
        let widest = self.0.values().map(|member| align(types, member.0)).max().unwrap_or(1);
        let is_misaligned = self.0.iter().any(|(offset, member)| offset % align(types, member.0) != 0);
        let packed = is_misaligned || size.is_some_and(|size| size % widest != 0);
        let mut fields = Vec::new();
        let mut positions = Vec::new();
        let mut end = 0u64;
        let last = size.map(|size| (size, None));
        for (offset, ty) in self.0.iter().map(|(&offset, member)| (offset, Some(member.0))).chain(last) {
            let needed = if packed { 1 } else { ty.map_or(widest, |ty| align(types, ty)) };
            if end.next_multiple_of(needed) < offset {
                fields.push(types.array(Type::I8, offset - end));
            }
            positions.push(fields.len());
            fields.extend(ty);
            end = offset + ty.map_or(0, |ty| types.size(ty));
        }
        let ty =
            if fields.is_empty() { types.opaque_struct(name) } else { types.new_struct(Some(name), &fields, packed) };
        let placed = self.0.values().zip(positions).map(|(&(_, name, note), position)| {
            let field = types.fields_of(ty)[position];
            types.fields[field].name = name;
            (field, note)
        });
        (ty, placed.collect())
    }
}

/// Gives new structs names that no other has.
pub struct Namer<'a> {
    taken: Set<Name<'a>>,
    /// The last number that each name was given.
    suffixes: Map<String, u32>,
}

impl<'a> Namer<'a> {
    pub fn new(types: &Types<'a>) -> Self {
        let name = |ty| if let TypeKind::Struct(body) = types[ty] { body.name } else { None };
        Self { taken: types.all().filter_map(name).collect(), suffixes: Map::default() }
    }

    /// `struct.NAME`, as clang has it, or `recovered.N` for a struct that the source does not name.
    pub fn name(&mut self, types: &Types<'a>, kind: &str, name: &str) -> Name<'a> {
        let stem = if name.is_empty() { "recovered".into() } else { format!("{kind}.{name}") };
        let mut text = (!name.is_empty()).then(|| stem.clone());
        loop {
            let name = text.map(|text| Name(types.arena.alloc_str(&text).as_bytes()));
            if let Some(name) = name.filter(|&name| self.taken.insert(name)) {
                return name;
            }
            let suffix = self.suffixes.entry(stem.clone()).or_default();
            *suffix += 1;
            text = Some(format!("{stem}.{suffix}"));
        }
    }
}
