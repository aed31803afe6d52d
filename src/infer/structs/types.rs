//! Adds the structs that have been found to the module.

use super::build::{Members, Namer};
use super::{Found, Recovered};
use crate::datalog::layouts::{Cell, FURTHEST, Layout};
use crate::datalog::var::Var;
use crate::infer::facts::{Member, Record, Records};
use crate::ir::{Map, Name, Type, Types, Value};

impl Found {
    /// Forgets each class that has none of `pointers`.
    pub fn keep_only(&mut self, is_wanted: impl Fn(Value) -> bool) {
        let wanted: crate::ir::Set<Var> =
            self.votes.iter().filter(|vote| is_wanted(vote.1)).map(|vote| vote.2).collect();
        self.votes.retain(|vote| wanted.contains(&vote.2));
    }

    pub fn is_empty(&self) -> bool {
        self.votes.is_empty()
    }

    /// Gives each record a type, and makes one for each other class that is voted for.
    pub fn make_types<'a>(mut self, types: &mut Types<'a>, records: &mut Records<'a>) -> Recovered {
        let mut namer = Namer::new(types);
        let order = records.inner_first();
        order.iter().rev().for_each(|&record| self.push_down(records, record));
        let mut made = Map::default();
        let mut nameless = Vec::new();
        for var in order {
            let root = self.roots[var.as_u32() as usize];
            let ty = records[var].ty.unwrap_or_else(|| {
                let record = &records[var];
                let ty = define(types, &self.layouts[&root], declared_members(types, records, record));
                match record.name {
                    "" => nameless.push(ty),
                    name => types.rename_struct(ty, namer.name(types, "struct", name)),
                }
                ty
            });
            records[var].ty = Some(ty);
            made.insert(root, ty);
        }
        let votes = self.votes.iter().map(|&(site, pointer, root, weight, rule)| {
            let ty = made
                .entry(root)
                .or_insert_with(|| *nameless.push_mut(define(types, &self.layouts[&root], Declared::default())));
            (site, pointer, *ty, weight, rule)
        });
        let votes = votes.collect();
        // Their numbers follow what they are, and not where the input first has them.
        let member = |(ty, offset)| (offset, types.size(ty), types.is_pointer(ty), types.float(ty));
        nameless.sort_by_cached_key(|&ty| (types.size(ty), Vec::from_iter(types.members(ty).map(member))));
        nameless.iter().for_each(|&ty| types.rename_struct(ty, namer.name(types, "struct", "")));
        Recovered { votes, misleading: self.misleading, nameless }
    }

    /// What is accessed within a record's member is that member's own.
    fn push_down(&mut self, records: &Records<'_>, outer: Var) {
        let members = &records[outer].members;
        if records[outer].ty.is_some() || !members.iter().any(|member| matches!(member.1, Member::Record(_))) {
            return;
        }
        let layout = self.layouts[&self.roots[outer.as_u32() as usize]].clone();
        let mut within = |offset: u64, add: &dyn Fn(&mut Layout, u64)| {
            if let Some(&(start, Member::Record(inner))) =
                members[..members.partition_point(|it| it.0 <= offset)].last()
                && let Some(inner) = self.layouts.get_mut(&self.roots[inner.as_u32() as usize])
                && inner.size.is_none_or(|size| offset - start < size)
            {
                add(inner, offset - start);
            }
        };
        layout
            .cells()
            .iter()
            .for_each(|&cell| within(cell.offset, &|inner, offset| inner.add(Cell { offset, ..cell })));
        layout.arrays.iter().for_each(|&(start, ty)| within(start, &|inner, offset| inner.add_array(offset, ty)));
    }
}

/// What alias tags say of a record's bytes. Ranges rise.
#[derive(Default)]
struct Declared<'a> {
    members: Members<'a, ()>,
    gaps: Vec<(u64, u64)>,
    padding: Vec<(u64, u64)>,
}

fn in_padding(padding: &[(u64, u64)], offset: u64) -> bool {
    padding[..padding.partition_point(|range| range.0 <= offset)].last().is_some_and(|range| offset < range.1)
}

fn declared_members<'a>(types: &Types<'a>, records: &Records<'_>, record: &Record<'_>) -> Declared<'a> {
    let mut declared = Declared::default();
    for (position, &(offset, member)) in record.members.iter().enumerate() {
        let end = record.members.get(position + 1).map_or(FURTHEST, |next| next.0);
        match member {
            // One that has too little room is left to its cells, which the record has too.
            Member::Record(inner) => {
                let ty = records[inner].ty.filter(|&ty| types.size(ty) > 0);
                ty.into_iter().for_each(|ty| _ = declared.members.place(types, offset, end, (ty, Name::default(), ())));
            }
            Member::Gap => declared.gaps.push((offset, end)),
            // Behind the last member may be a virtual base.
            Member::Scalar(ty) => declared.padding.extend((end < FURTHEST).then_some((offset + types.size(ty), end))),
        }
    }
    declared
}

fn define<'a>(types: &mut Types<'a>, layout: &Layout, declared: Declared<'a>) -> Type {
    let Declared { mut members, gaps, padding } = declared;
    let end = layout.size.unwrap_or(FURTHEST);
    let mut fields = layout.fields();
    fields.retain(|cell| !in_padding(&padding, cell.offset));
    for &(offset, element) in &layout.arrays {
        let size = types.size(element);
        let first = fields.partition_point(|cell| cell.end() <= offset);
        let is_element = |cell: &&Cell| {
            let within = cell.offset.checked_sub(offset).and_then(|bytes| bytes.checked_rem(size));
            within.is_some_and(|within| types.path(element, within as i64, &[], |ty| ty == cell.ty).is_some())
        };
        // Accesses show how long an array is at least, and a gap between two fields how long at most.
        let gap_end = gaps.binary_search_by_key(&offset, |gap| gap.0).map_or(offset + size, |found| gaps[found].1);
        let inside = &fields[first..fields.partition_point(|cell| cell.offset < gap_end).max(first)];
        if inside.iter().all(|cell| is_element(&cell)) {
            let next = fields
                .get(first + inside.len())
                .filter(|next| next.offset == gap_end && next.size <= types.align(element).into());
            let last = inside.last().filter(|_| gap_end < FURTHEST).map(|last| last.end());
            let reached = next.map(|next| next.offset).or(last).unwrap_or(offset + size);
            let array = types.array(element, (reached - offset).div_ceil(size));
            members.place(types, offset, end, (array, Name::default(), ()));
        }
    }
    fields.iter().for_each(|cell| _ = members.place(types, cell.offset, end, (cell.ty, Name::default(), ())));
    let align = fields.iter().map(|cell| types.align(cell.ty)).max().unwrap_or(1);
    members.define(types, Name::default(), layout.size.map(|size| size.next_multiple_of(align.into()))).0
}
