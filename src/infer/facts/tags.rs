//! What clang's type-based alias tags say: the struct that an access is in, its members, and a moved pointer's type.
//!
//! A tag is the outer type, the accessed type and the offset. A type is its name, and then each member with its offset.

use super::classes::demangle;
use super::records::{Member, Pointee, Record, Records, Tag};
use crate::datalog::layouts::FURTHEST;
use crate::datalog::var::Var;
use crate::ir::{Map, Meta, Module, Space, Type, TypeKind};

struct Reader<'r, 'a> {
    module: &'r Module<'a>,
    records: &'r mut Records<'a>,
    by_node: Map<*const Meta<'a>, Var>,
    /// The module's structs by the offsets of their fields, or `None` where several have those.
    by_offsets: Map<Vec<u64>, Option<Type>>,
}

pub(super) fn read<'a>(module: &Module<'a>, records: &mut Records<'a>) {
    let tags = module.source.attachments.iter().filter(|((_, kind), _)| *kind == "tbaa");
    let mut tags: Vec<_> = tags.map(|(&(place, _), &tag)| (place.0, tag)).collect();
    if tags.is_empty() {
        return;
    }
    tags.sort_unstable_by_key(|tag| tag.0);
    let mut by_offsets = Map::default();
    for ty in module.types.all().filter(|&ty| matches!(module.types[ty], TypeKind::Struct(body) if body.name.is_some()))
    {
        let offsets = module.types.members(ty).map(|member| member.1).collect();
        by_offsets.entry(offsets).and_modify(|known| *known = None).or_insert(Some(ty));
    }
    let mut reader = Reader { module, records, by_node: Map::default(), by_offsets };
    // Structs come first, so that a pointer's name finds the one that has members.
    tags.iter().filter(|tag| is_path(tag.1)).for_each(|tag| _ = reader.record(tag.1.item(0)));
    let mut known = Map::default();
    for (site, tag) in tags {
        let tag = *known.entry(tag.items().as_ptr()).or_insert_with(|| reader.tag(tag));
        reader.records.tags.insert(site, tag);
    }
}

fn name<'a>(node: Meta<'a>) -> &'a str {
    node.item(0).text().map_or("", |name| name.as_str())
}

fn is_path(tag: Meta<'_>) -> bool {
    tag.item(0).item(0).text().is_some() && !std::ptr::eq(tag.item(0).items(), tag.item(1).items())
}

/// How many stars clang 20 and later give a pointer, and what is behind them. An `int **` is `p2 int`.
fn stars(name: &str) -> Option<(u8, &str)> {
    let (stars, rest) = name.strip_prefix('p')?.split_once(' ')?;
    Some((stars.parse().ok().filter(|stars| (1..8).contains(stars))?, rest))
}

impl<'a> Reader<'_, 'a> {
    fn tag(&mut self, tag: Meta<'a>) -> Tag {
        let offset = self.module.meta_int(tag.item(2)).filter(|&offset| offset < FURTHEST);
        let accessed = name(tag.item(1));
        let pointee = stars(accessed).and_then(|(stars, core)| {
            let core = match core {
                "omnipotent char" => Member::Scalar(Type::I8),
                _ if core.starts_with("_ZTS") => Member::Record(self.records.named(&source_name(core))),
                _ => Member::Scalar(self.scalar(core)?),
            };
            Some(Pointee { stars: stars - 1, core })
        });
        Tag {
            within: offset.filter(|_| is_path(tag)).map(|offset| (self.record(tag.item(0)), offset)),
            is_element: !is_path(tag) && self.scalar(accessed).is_some(),
            pointee,
        }
    }

    fn scalar(&self, name: &str) -> Option<Type> {
        let is_wide = self.module.types.layout.pointer(Space::FUNCTION).bits == 64;
        let is_windows = self.module.source.triple.as_str().contains("windows");
        match name {
            "_Bool" | "bool" => Some(Type::I8),
            "short" => Some(Type::I16),
            "long" if is_wide && !is_windows => Some(Type::I64),
            "int" | "long" => Some(Type::I32),
            "long long" => Some(Type::I64),
            "float" => Some(Type::F32),
            "double" => Some(Type::F64),
            _ if name.ends_with(" pointer") || stars(name).is_some() => self.records.kept.pointer,
            _ => None,
        }
    }

    /// Recurses no deeper than metadata nests, which the readers limit.
    fn record(&mut self, node: Meta<'a>) -> Var {
        if let Some(&record) = self.by_node.get(&node.items().as_ptr()) {
            return record;
        }
        let members = self.members(node);
        let name = self.records.keep_text(&source_name(name(node)));
        let kept = self.kept(name, &members).and_then(|ty| self.records.by_type.get(&ty).copied());
        let record = kept.unwrap_or_else(|| self.records.all.push(Record { name, members, ..Record::default() }));
        if !name.is_empty() {
            self.records.by_name.entry(name).or_insert(record);
        }
        self.by_node.insert(node.items().as_ptr(), record);
        record
    }

    fn members(&mut self, node: Meta<'a>) -> Vec<(u64, Member)> {
        let mut members = Vec::<(u64, Member)>::new();
        let mut end = 0;
        for &[ty, offset] in node.items().get(1..).unwrap_or_default().as_chunks().0 {
            let Some(offset) = self.module.meta_int(offset).filter(|&offset| offset < FURTHEST) else { break };
            // An enum looks like a struct of one `char`.
            let is_struct = ty.items().len() > 3
                || !matches!(name(ty.item(1)), "omnipotent char" | "")
                || ty.item(1).items().len() > 3;
            let member = match self.scalar(name(ty)) {
                Some(ty) => Member::Scalar(ty),
                None if is_struct && name(ty) != "omnipotent char" && !name(ty).contains(' ') => {
                    Member::Record(self.record(ty))
                }
                None => Member::Gap,
            };
            let size = if let Member::Scalar(ty) = member { self.module.types.size(ty) } else { 1 };
            // Bit-fields are listed as the types that they are declared with, and so overlap.
            match members.last_mut() {
                Some(last) if offset < end.max(last.0 + 1) => last.1 = Member::Gap,
                _ if offset % size != 0 => members.push((offset, Member::Gap)),
                _ => members.push((offset, member)),
            }
            if members.last().is_some_and(|last| last.0 < offset) {
                members.push((offset, if offset % size == 0 { member } else { Member::Gap }));
            }
            end = if members.last().is_some_and(|last| last.1 == Member::Gap) { offset + 1 } else { offset + size };
        }
        members
    }

    /// The module's struct that has these members. A `typedef` gives that a name which the tags lack.
    fn kept(&self, name: &str, members: &[(u64, Member)]) -> Option<Type> {
        let types = &self.module.types;
        let has_members = |ty: Type| {
            members.iter().all(|&(offset, member)| match member {
                Member::Scalar(scalar) if types.int_bits(scalar).is_none() => {
                    offset < types.size(ty) && types.path(ty, offset as i64, &[], |ty| ty == scalar).is_some()
                }
                Member::Scalar(scalar) => {
                    types.field_at(ty, offset).is_some_and(|field| !name.is_empty() || types[field].ty == scalar)
                }
                _ => offset <= types.size(ty),
            })
        };
        if !name.is_empty() {
            return self.records.kept.find(name, |ty, _| has_members(ty));
        }
        let offsets = Vec::from_iter(members.iter().map(|member| member.0));
        (*self.by_offsets.get(&offsets)?).filter(|&ty| has_members(ty))
    }
}

/// C++ spells `S` as `_ZTS1S`, and so does C behind a pointer.
fn source_name(name: &str) -> String {
    let plain = name.starts_with("_ZTS").then(|| demangle(name, false)).flatten();
    plain.as_deref().and_then(|text| text.strip_prefix("typeinfo name for ")).unwrap_or(name).into()
}
