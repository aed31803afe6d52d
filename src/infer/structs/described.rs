//! Gives the module the structs of its debug information, which has their whole layouts.

use std::cmp::Reverse;

use super::build::{Members, Namer};
use crate::infer::facts::{Described, StructNames};
use crate::ir::{Core, Map, Module, Name, SourceMember, SourceStruct, SourceType, Type, Types};

/// How deeply structs may lie in one another. A deeper one is left as bytes.
const DEEPEST: u32 = 48;
/// How many members are tried for one struct, with those of its unions and bases.
const MOST_MEMBERS: u32 = 1 << 14;

struct Maker<'m, 'a> {
    types: &'m mut Types<'a>,
    structs: &'m [SourceStruct<'a>],
    kept: StructNames<'a>,
    namer: Namer<'a>,
    /// For each struct, the first that is the same. Each file of a linked module describes it anew.
    first: Vec<usize>,
    is_started: Vec<bool>,
    described: Described,
}

pub fn make(module: &mut Module<'_>) -> Described {
    let structs = &module.source.structs;
    if module.source.descriptions.is_empty() {
        return Described::default();
    }
    let types = &mut module.types;
    let described = Described { types: vec![None; structs.len()], fields: Vec::new() };
    let (kept, namer) = (StructNames::new(types), Namer::new(types));
    let is_started = vec![false; structs.len()];
    let mut maker = Maker { types, structs, kept, namer, first: first_alike(structs), is_started, described };
    for position in 0..structs.len() {
        maker.described.types[position] = maker.ty(position, 0);
    }
    maker.described
}

fn first_alike(structs: &[SourceStruct<'_>]) -> Vec<usize> {
    let mut alike = Map::default();
    let mut defined = Map::default();
    for (position, source) in structs.iter().enumerate().filter(|(_, source)| source.bytes > 0) {
        defined.entry(source.name).or_insert(position);
    }
    let first = structs.iter().enumerate().map(|(position, source)| match defined.get(&source.name) {
        Some(&definition) if source.bytes == 0 && source.members.is_empty() => definition,
        _ => {
            let members =
                Vec::from_iter(source.members.iter().map(|member| (member.name, member.offset, member.ty.stars)));
            *alike.entry((source.name, source.bytes, members)).or_insert(position)
        }
    });
    first.collect()
}

impl<'a> Maker<'_, 'a> {
    fn ty(&mut self, position: usize, depth: u32) -> Option<Type> {
        let position = self.first[position];
        if depth > DEEPEST || std::mem::replace(&mut self.is_started[position], true) {
            return self.described.types[position];
        }
        let source = &self.structs[position];
        let ty = match self.kept.sized(source.name.as_str(), source.bytes) {
            Some(ty) => self.describe_kept(ty, source),
            None => {
                let mut members = Members::default();
                self.place_members(&mut members, source, 0, depth, &mut { MOST_MEMBERS });
                let name =
                    self.namer.name(self.types, if source.is_union { "union" } else { "struct" }, source.name.as_str());
                let (ty, fields) = members.define(self.types, name, (source.bytes > 0).then_some(source.bytes));
                self.described.fields.extend(fields.into_iter().filter_map(|(field, ty)| Some((field, ty?))));
                ty
            }
        };
        self.described.types[position] = Some(ty);
        Some(ty)
    }

    /// A union's members share their place, so none of them types it.
    fn describe_kept(&mut self, ty: Type, source: &SourceStruct<'a>) -> Type {
        for member in source.members.iter().filter(|_| !source.is_union) {
            if let Some(field) =
                self.types.field_at(ty, member.offset).filter(|&it| self.types[it].offset == member.offset)
            {
                self.types.fields[field].name = member.name;
                self.described.fields.push((field, member.ty));
            }
        }
        ty
    }

    /// A member that finds no room, as in a union or where a base lends its padding, gives what it can of its own.
    fn place_members(
        &mut self,
        members: &mut Members<'a, Option<SourceType>>,
        source: &SourceStruct<'a>,
        start: u64,
        depth: u32,
        budget: &mut u32,
    ) {
        let structs = self.structs;
        let inner = |member: &SourceMember<'_>, first: &[usize]| match member.ty {
            SourceType { stars: 0, core: Core::Struct(position) } => Some(&structs[first[position]]),
            _ => None,
        };
        let mut ordered = Vec::from_iter(&source.members);
        ordered.sort_by_key(|member| {
            let parts = inner(member, &self.first).map_or(1, |inner| inner.members.len());
            (member.bytes.is_none(), Reverse((parts, member.bytes).max((0, None))))
        });
        for member in ordered {
            let inner = inner(member, &self.first);
            let is_empty = inner.is_some_and(|inner| inner.members.is_empty() && inner.bytes <= 1);
            if *budget == 0 || depth > DEEPEST || is_empty {
                continue;
            }
            *budget -= 1;
            let Some(ty) = self.member_type(member, depth) else { continue };
            let stated = Some(member.ty).filter(|_| !source.is_union);
            let name = if member.bytes.is_none() { Name::from("base") } else { member.name };
            if !members.place(self.types, start + member.offset, start + source.bytes, (ty, name, stated))
                && let Some(inner) = inner
            {
                self.place_members(members, inner, start + member.offset, depth + 1, budget);
            }
        }
    }

    fn member_type(&mut self, member: &SourceMember<'_>, depth: u32) -> Option<Type> {
        let element = match (member.ty.stars, member.ty.core) {
            (1.., _) => self.kept.pointer?,
            (_, Core::Plain(ty)) => ty,
            (_, Core::Struct(position)) => self.ty(position, depth + 1)?,
            (_, Core::Other) => return None,
        };
        let size = Some(self.types.size(element)).filter(|&size| size > 0)?;
        match member.bytes {
            Some(bytes) if bytes != size => (bytes % size == 0).then(|| self.types.array(element, bytes / size)),
            _ => Some(element),
        }
    }
}
