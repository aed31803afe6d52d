//! Vector and half loads and stores, and asynchronous copies, as plain accesses of their elements;
//! and the casts of generic pointers.

use rspirv::spirv::{FPRoundingMode, MemorySemantics, Op as Core, OpenclStd100Op as Std};

use super::{Site, formats, gather, work_items};
use crate::ir::{Access, Builder, Cast, Edit, Offset, Op, Predicate, Space, Term, Type, Value};

pub fn lower(b: &mut Builder<'_, '_>, op: Std, site: &Site<'_>, keeps_subnormal_halves: bool) -> Option<Edit> {
    use Std::*;
    let args = &site.args;
    let ty = site.ty;
    let is_padded = matches!(op, vloada_halfn | vstorea_halfn | vstorea_halfn_r);
    match op {
        vloadn => Some(Edit::Replace(load(b, ty, args[1], args[0], false))),
        vload_half | vload_halfn | vloada_halfn => {
            let stored = b.types.like(ty, Type::I16);
            let element = b.types.scalar(ty);
            let bits = load(b, stored, args[1], args[0], is_padded);
            if element == Type::F16 {
                return Some(Edit::Replace(b.bitcast(bits, ty)));
            }
            let floats =
                if keeps_subnormal_halves { formats::unpack_halves(b, bits) } else { formats::widen_half(b, bits) };
            Some(Edit::Replace(b.cast(Cast::FpExt, floats, ty)))
        }
        vstoren => Some(store(b, args[0], args[2], args[1], false)),
        vstore_half | vstore_half_r | vstore_halfn | vstore_halfn_r | vstorea_halfn | vstorea_halfn_r => {
            let mode = site.literal().map_or(Some(FPRoundingMode::RTE), FPRoundingMode::from_u32)?;
            let bits = formats::narrow(b, args[0], Type::F16, mode);
            Some(store(b, bits, args[2], args[1], is_padded))
        }
        _ => None,
    }
}

fn load(b: &mut Builder<'_, '_>, ty: Type, base: Value, index: Value, is_padded: bool) -> Value {
    let element = b.types.scalar(ty);
    let access = Access::aligned(b.types.align(element));
    let addresses = addresses(b, ty, base, index, is_padded);
    let lanes: Vec<Value> = addresses.into_iter().map(|address| b.load(element, address, access)).collect();
    gather(b, ty, &lanes)
}

fn store(b: &mut Builder<'_, '_>, value: Value, base: Value, index: Value, is_padded: bool) -> Edit {
    let ty = b.ty(value);
    let access = Access::aligned(b.types.align(b.types.scalar(ty)));
    for (address, lane) in std::iter::zip(addresses(b, ty, base, index, is_padded), b.lanes_of(value)) {
        b.store(address, lane, access);
    }
    Edit::Remove
}

/// Where each lane of the vector number `index` is. With padding, three lanes take the room of four.
fn addresses(b: &mut Builder<'_, '_>, ty: Type, base: Value, index: Value, is_padded: bool) -> Vec<Value> {
    let element = b.types.scalar(ty);
    let lanes = b.types.lanes(ty).unwrap_or(1);
    let size = b.types.size(element) as i64;
    let scale = size * i64::from(if is_padded { lanes.next_power_of_two() } else { lanes });
    let (start, terms): (_, &[Term]) = match b.as_signed(index) {
        Some(index) => (index.wrapping_mul(scale), &[]),
        None => (0, b.arena.alloc([Term { index, scale }])),
    };
    let address = |lane: u32| {
        let offset =
            Offset { bytes: start.wrapping_add(size * i64::from(lane)), terms, source: element, target: element };
        b.push(b.ty(base), Op::Address { base, offset: b.arena.alloc(offset) })
    };
    (0..lanes).map(address).collect()
}

/// `OpGroupAsyncCopy`: the work-items take the elements in turn. The stride is for the global side.
pub fn copy_together(b: &mut Builder<'_, '_>, site: &Site<'_>) -> Value {
    let to = site.args[1];
    let from = site.args[2];
    let mut element = site.pointee();
    if b.types.lanes(element) == Some(3) {
        let scalar = b.types.scalar(element);
        element = b.types.vector(scalar, 4);
    }
    let [count, stride] = [site.args[3], site.args[4]].map(|value| b.zext_or_trunc(value, Type::I32));
    let first = work_items::local_index(b);
    let step = work_items::local_count(b);
    let gathers = b.types.space(b.ty(to)) == Some(Space::WORKGROUP);
    let copy_one = |b: &mut Builder<'_, '_>, state: &[Value]| {
        let index = state[0];
        let access = Access::aligned(b.types.align(element));
        let strided = b.mul(index, stride);
        let source = b.element_address(from, element, if gathers { strided } else { index });
        let target = b.element_address(to, element, if gathers { index } else { strided });
        let value = b.load(element, source, access);
        b.store(target, value, access);
        let next = b.add(index, step);
        (b.compare(Predicate::Ult, next, count), vec![next])
    };
    let has_work = b.compare(Predicate::Ult, first, count);
    b.if_else(has_work, |b| b.do_while(&[first], copy_one), |_| Vec::new());
    b.zero(site.ty)
}

/// `to_global` and its like. Legalization answers `OpGenericPtrMemSemantics` from the pointer's origin.
pub fn cast_if_in_space(b: &mut Builder<'_, '_>, pointer: Value, ty: Type) -> Value {
    let wanted = match b.types.space(ty) {
        Some(Space::GLOBAL) => MemorySemantics::CROSS_WORKGROUP_MEMORY,
        Some(Space::WORKGROUP) => MemorySemantics::WORKGROUP_MEMORY,
        _ => MemorySemantics::empty(),
    };
    let memory = b.spirv(Type::I32, Core::GenericPtrMemSemantics, &[pointer]);
    let is_in_space = b.compare(Predicate::Eq, memory, i64::from(wanted.bits()));
    let cast = b.cast(Cast::AddrSpace, pointer, ty);
    let null = b.zero(ty);
    b.select(is_in_space, cast, null)
}
