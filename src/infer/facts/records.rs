//! The source's structs, as the module's own types, its alias tags and its mangled names tell of them.
//!
//! Records have the first variables, so that those stay when the module's facts are stated a second time.

use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;

use super::Facts;
use super::struct_names::StructNames;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Field, Global, Map, Module, SourceType, Type, TypeKind, Value};

/// What debug information says of the module's types.
#[derive(Default)]
pub struct Described {
    /// For each of the source's structs.
    pub types: Vec<Option<Type>>,
    pub fields: Vec<(Field, SourceType)>,
}

#[derive(Clone, Default)]
pub struct Record<'a> {
    /// Empty if the source gives it none.
    pub name: &'a str,
    /// The module's own, or once it is made.
    pub ty: Option<Type>,
    /// By rising offsets, where alias tags list them.
    pub members: Vec<(u64, Member)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member {
    Scalar(Type),
    Record(Var),
    /// An array, a union, bit-fields or a `char`.
    Gap,
}

/// What a tag or a name says that a pointer points at, behind so many more `stars`.
#[derive(Clone, Copy)]
pub struct Pointee {
    pub stars: u8,
    /// `Scalar` may be `void`.
    pub core: Member,
}

/// What the alias tag of one access says.
#[derive(Clone, Copy)]
pub struct Tag {
    /// The record that the access is in, and how many bytes into it.
    pub within: Option<(Var, u64)>,
    /// It names a number or a pointer, and no struct.
    pub is_element: bool,
    pub pointee: Option<Pointee>,
}

/// What a mangled name says of one parameter.
#[derive(Clone, Copy)]
pub struct Stated {
    pub param: Value,
    pub pointee: Pointee,
}

pub struct Records<'a> {
    pub(super) all: PrimaryMap<Var, Record<'a>>,
    pub(super) by_name: Map<&'a str, Var>,
    pub(super) by_type: Map<Type, Var>,
    pub(super) kept: StructNames<'a>,
    arena: &'a bumpalo::Bump,
    /// By the load or the store.
    pub(super) tags: Map<Value, Tag>,
    pub(super) stated: Vec<Stated>,
    pub(super) vtables: Map<Global, Var>,
    pub described: Described,
}

impl<'a> Records<'a> {
    /// Only the module's own structs.
    pub fn of_types(module: &Module<'a>) -> Self {
        let mut records = Self::none(module);
        records.kept = StructNames::new(&module.types);
        for ty in module.types.all() {
            if let TypeKind::Struct(body) = module.types[ty]
                && let Some(name) = body.name
            {
                let record = records.all.push(Record { name: name.as_str(), ty: Some(ty), ..Record::default() });
                records.by_type.insert(ty, record);
            }
        }
        records
    }

    pub fn none(module: &Module<'a>) -> Self {
        Self {
            all: PrimaryMap::new(),
            by_name: Map::default(),
            by_type: Map::default(),
            kept: StructNames::default(),
            arena: module.arena,
            tags: Map::default(),
            stated: Vec::new(),
            vtables: Map::default(),
            described: Described::default(),
        }
    }

    pub fn find(&self, name: &str) -> Option<Var> {
        self.by_name.get(name).copied()
    }

    /// The record of that name, which is added if there is none.
    pub fn named(&mut self, name: &str) -> Var {
        if let Some(&record) = self.by_name.get(name) {
            return record;
        }
        let name = &*self.arena.alloc_str(name);
        let kept = self.kept.named(name).and_then(|ty| self.by_type.get(&ty).copied());
        let record = kept.unwrap_or_else(|| self.all.push(Record { name, ..Record::default() }));
        self.by_name.insert(name, record);
        record
    }

    pub(super) fn keep_text(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        self.all.keys()
    }

    /// Each record behind those that it has as members.
    pub fn inner_first(&self) -> Vec<Var> {
        let mut order = Vec::new();
        let mut is_seen = vec![false; self.all.len()];
        let mut pending: Vec<(Var, bool)> = self.all.keys().rev().map(|record| (record, false)).collect();
        while let Some((record, is_ready)) = pending.pop() {
            if is_ready {
                order.push(record);
            } else if !std::mem::replace(&mut is_seen[record.as_u32() as usize], true) {
                pending.push((record, true));
                let inner = |member: &(u64, Member)| {
                    if let Member::Record(inner) = member.1 { Some((inner, false)) } else { None }
                };
                pending.extend(self[record].members.iter().filter_map(inner));
            }
        }
        order
    }

    /// Whether `inner` is `outer`, or its first member at some depth.
    pub fn starts_with(&self, types: TypeTable<'_>, outer: Var, inner: Var) -> bool {
        let first = |&record: &Var| {
            if let [(0, Member::Record(first)), ..] = self[record].members[..] { Some(first) } else { None }
        };
        std::iter::successors(Some(outer), first).take(64).any(|record| {
            record == inner
                || self[record].ty.zip(self[inner].ty).is_some_and(|(outer, inner)| types.starts_with(outer, inner))
        })
    }

    pub(super) fn type_of(&self, member: Member) -> Option<Type> {
        match member {
            Member::Scalar(ty) => Some(ty),
            Member::Record(record) => self[record].ty,
            Member::Gap => None,
        }
    }

    pub(super) fn state<'f>(&self, facts: &mut Facts<'f>)
    where
        'a: 'f,
    {
        for (var, record) in &self.all {
            facts.record_name.push((var, record.name));
            facts.record_type.extend(record.ty.map(|ty| (var, ty)));
            for &(offset, member) in &record.members {
                match member {
                    Member::Scalar(ty) => facts.record_member.push((var, offset, ty)),
                    Member::Record(inner) => facts.record_nests.push((var, offset, inner)),
                    Member::Gap => facts.record_gap.push((var, offset)),
                }
            }
        }
    }
}

impl<'a> Index<Var> for Records<'a> {
    type Output = Record<'a>;

    fn index(&self, record: Var) -> &Record<'a> {
        &self.all[record]
    }
}

impl IndexMut<Var> for Records<'_> {
    fn index_mut(&mut self, record: Var) -> &mut Self::Output {
        &mut self.all[record]
    }
}
