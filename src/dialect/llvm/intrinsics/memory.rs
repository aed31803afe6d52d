//! Intrinsics that touch memory or end the program.

use super::Site;
use crate::ir::{Access, Builder, Cast, MemoryCopy, Offset, Op, Term, Type, Value};

/// Where the lanes of a masked access lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lanes {
    /// As in a vector at the pointer.
    InPlace,
    /// Each at a pointer of its own.
    Scattered,
    /// The active ones side by side.
    Packed,
}

impl Site<'_, '_, '_> {
    /// How the pointer at `position` is accessed. Older forms pass the alignment as argument `stated`.
    fn access(&self, position: usize, stated: Option<usize>) -> Access {
        let stated = stated.and_then(|position| self.b.as_bits(self.args[position]));
        let align = stated.or(self.attributes.param(position).int("align")).filter(|align| align.is_power_of_two());
        Access::aligned(align.map_or(1, |align| align.min(1 << 31) as u32))
    }

    /// The same for `memcpy` and its kin, whose last argument says whether they are volatile.
    fn bulk_access(&self, position: usize) -> Access {
        let volatile = self.b.as_bits(self.args[self.args.len() - 1]) != Some(0);
        Access { volatile, ..self.access(position, (self.args.len() == 5).then_some(3)) }
    }
}

pub fn copy(s: &mut Site, may_overlap: bool) -> Option<Value> {
    let to = s.args[0];
    let from = s.args[1];
    let length = s.args[2];
    let copy = MemoryCopy { to, from, length, write: s.bulk_access(0), read: s.bulk_access(1), may_overlap };
    (s.b.as_bits(length) != Some(0)).then(|| s.b.push(Type::VOID, Op::Copy(s.b.arena.alloc(copy))))
}

pub fn fill(s: &mut Site) -> Option<Value> {
    let fill = Op::Fill { to: s.args[0], byte: s.args[1], length: s.args[2], access: s.bulk_access(0) };
    (s.b.as_bits(s.args[2]) != Some(0)).then(|| s.b.push(Type::VOID, fill))
}

pub fn fill_pattern(s: &mut Site) -> Option<Value> {
    let to = s.args[0];
    let pattern = s.args[1];
    let ty = s.b.ty(pattern);
    let index_type = s.b.index_type_of(to);
    let access = s.bulk_access(0).at(s.b.types.size(ty));
    let count = s.b.zext_or_trunc(s.args[2], index_type);
    s.b.repeat(count, |b, index| {
        let address = b.element_address(to, ty, index);
        b.store(address, pattern, access);
    });
    None
}

/// Steps back by the bits that the mask clears, so that the pointer keeps its origin.
pub fn mask_pointer(s: &mut Site) -> Option<Value> {
    let base = s.args[0];
    let mask = s.args[1];
    if s.b.types.space(s.ty).is_none() {
        return s.reject("something other than a pointer");
    }
    let b = &mut *s.b;
    let address = b.cast(Cast::PtrToInt, base, b.ty(mask));
    let cleared = b.xor(mask, -1);
    let masked_off = b.and(address, cleared);
    let terms = b.arena.alloc([Term { index: b.sub(0, masked_off), scale: 1 }]);
    let offset = b.arena.alloc(Offset { bytes: 0, terms, source: Type::I8, target: Type::I8 });
    Some(b.push(s.ty, Op::Address { base, offset }))
}

/// Runs `access` on each lane of `vector` whose mask is set, with its address. Gives the lanes with
/// what `access` returned in their place.
fn for_active_lanes(
    s: &mut Site,
    layout: Lanes,
    (pointer_position, mask, vector): (usize, Value, Value),
    access: impl Fn(&mut Builder<'_, '_>, Value, Value, Access) -> Option<Value>,
) -> Option<Vec<Value>> {
    let pointer = s.args[pointer_position];
    let element = s.b.types.scalar(s.b.ty(vector));
    let whole = s.access(pointer_position, (s.args.len() == 4).then_some(pointer_position + 1));
    let size = s.b.types.size(element);
    if layout == Lanes::InPlace && s.b.types.bits(element) != 8 * size {
        return s.refuse("lanes that have no addresses of their own");
    }
    let b = &mut *s.b;
    let mut passed = b.word(0);
    let mut lanes = b.lanes_of(vector);
    for (position, lane) in (0..).zip(&mut lanes) {
        let is_active = b.extract(mask, position);
        let old = *lane;
        let run = |b: &mut Builder<'_, '_>| {
            let index = if layout == Lanes::Packed { passed } else { b.word(position) };
            let (address, how) = match layout {
                Lanes::Scattered => (b.extract(pointer, position), whole),
                Lanes::InPlace => (b.element_address(pointer, element, index), whole.at(size * u64::from(position))),
                Lanes::Packed => (b.element_address(pointer, element, index), whole.at(size)),
            };
            access(b, address, old, how).into_iter().collect::<Vec<_>>()
        };
        let results = match b.as_bits(is_active) {
            Some(0) => Vec::new(),
            Some(_) => run(b),
            None if b.is_undefined(is_active) => Vec::new(),
            None => b.if_else(is_active, run, |_| vec![old]),
        };
        *lane = results.first().copied().unwrap_or(old);
        if layout == Lanes::Packed {
            let step = b.cast(Cast::ZExt, is_active, Type::I32);
            passed = b.add(passed, step);
        }
    }
    Some(lanes)
}

pub fn masked_load(s: &mut Site, layout: Lanes) -> Option<Value> {
    let &[.., mask, inactive] = &s.args[..] else { return None };
    let load = |b: &mut Builder<'_, '_>, address, old, access| Some(b.load(b.ty(old), address, access));
    let lanes = for_active_lanes(s, layout, (0, mask, inactive), load)?;
    Some(s.b.composite(s.ty, &lanes))
}

pub fn masked_store(s: &mut Site, layout: Lanes) -> Option<Value> {
    let &[vector, .., mask] = &s.args[..] else { return None };
    for_active_lanes(s, layout, (1, mask, vector), |b, address, lane, access| {
        b.store(address, lane, access);
        None
    });
    None
}

/// The address of each lane of a matrix, whose arguments from `first` on are its pointer, the stride
/// of its columns, whether it is volatile, and its number of rows.
fn matrix_addresses(s: &mut Site, ty: Type, first: usize) -> Option<(Vec<Value>, Access)> {
    let pointer = s.args[first];
    let element = s.b.types.scalar(ty);
    let volatile = s.immediate(first + 2)? != 0;
    let rows = s.immediate(first + 3)?.max(1);
    let stated = s.attributes.param(first).has("align").then(|| s.access(first, None));
    let access = stated.unwrap_or(Access::aligned(s.b.types.align(element))).at(s.b.types.size(element));
    let addresses = (0..s.b.types.member_count(ty)).map(|lane| {
        let column = s.b.mul(s.args[first + 1], (lane / rows) as i64);
        let index = s.b.add(column, (lane % rows) as i64);
        s.b.element_address(pointer, element, index)
    });
    Some((addresses.collect(), Access { volatile, ..access }))
}

pub fn load_matrix(s: &mut Site) -> Option<Value> {
    let (addresses, access) = matrix_addresses(s, s.ty, 0)?;
    let element = s.b.types.scalar(s.ty);
    let lanes: Vec<Value> = addresses.into_iter().map(|address| s.b.load(element, address, access)).collect();
    Some(s.b.composite(s.ty, &lanes))
}

pub fn store_matrix(s: &mut Site) -> Option<Value> {
    let (addresses, access) = matrix_addresses(s, s.b.ty(s.args[0]), 1)?;
    for (address, lane) in addresses.into_iter().zip(s.b.lanes_of(s.args[0])) {
        s.b.store(address, lane, access);
    }
    None
}
