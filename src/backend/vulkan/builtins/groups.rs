//! The instructions that a whole work-group or sub-group executes together.
//!
//! A sub-group has them as non-uniform instructions. A work-group passes its values through local
//! memory, since Vulkan does not promise that sub-groups follow the order of the work-items.

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, GroupOperation, MemorySemantics, Op as Core, Scope};

use super::integers::Sign;
use super::synchronization::{meet, scope};
use super::{Site, glsl, width, work_items};
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::ir::conversion::int_range;
use crate::ir::group_operations::ARITHMETIC;
use crate::ir::{Access, Binary, Builder, Edit, Map, Predicate, Type, Value};

/// So many work-items offer their values at a time, which keeps the local memory small.
const BATCH: i64 = 256;

/// One local array for each type. It is free again when a function ends, at a barrier.
#[derive(Default)]
pub struct Scratch(Map<Type, Value>);

impl Scratch {
    fn of(&mut self, b: &mut Builder<'_, '_>, element: Type) -> Value {
        *self.0.entry(element).or_insert_with(|| {
            let content = b.types.array(element, BATCH as u64);
            b.shared_variable("work_group.scratch", content)
        })
    }
}

pub fn lower<'a>(b: &mut Builder<'_, 'a>, op: Core, site: &Site<'a>, scratch: &mut Scratch) -> Result<Edit> {
    use Core::*;
    let has_constant_id = site.args.last().is_some_and(|&id| b[id].is_constant);
    let non_uniform = match op {
        GroupAll => GroupNonUniformAll,
        GroupAny => GroupNonUniformAny,
        GroupBroadcast | GroupNonUniformBroadcast if has_constant_id => GroupNonUniformBroadcast,
        GroupBroadcast | GroupNonUniformBroadcast => GroupNonUniformShuffle,
        _ => match ARITHMETIC.iter().find(|row| row.2 == op) {
            Some(row) => row.3,
            None => return Ok(Edit::Keep),
        },
    };
    let value = site.args[1];
    Ok(Edit::Replace(match scope(b, site.args[0]) {
        Scope::Subgroup => b.spirv(site.ty, non_uniform, site.spirv.operands),
        Scope::Workgroup if op == GroupBroadcast => broadcast(b, value, site.args[2], scratch),
        Scope::Workgroup => {
            let operation = site.literal().and_then(GroupOperation::from_u32).unwrap_or(GroupOperation::Reduce);
            in_memory(b, value, |b, value| combine_all(b, non_uniform, operation, value, scratch))
        }
        _ => return Err(unsupported(b, "on Vulkan, a group is a work-group or a sub-group, chosen at compile time")),
    }))
}

/// Runs `body` on a value that memory can hold: a truth value becomes 0 or 1, and back.
fn in_memory(b: &mut Builder<'_, '_>, value: Value, body: impl FnOnce(&mut Builder<'_, '_>, Value) -> Value) -> Value {
    if b.ty(value) != Type::BOOL {
        return body(b, value);
    }
    let word = b.select(value, 1, 0);
    let word = body(b, word);
    b.compare(Predicate::Ne, word, 0)
}

/// Stores `value` if `condition` holds, and waits until the group can read it.
fn offer(b: &mut Builder<'_, '_>, condition: Value, scratch: Value, position: Value, value: Value) {
    let store = |b: &mut Builder<'_, '_>| {
        let ty = b.ty(value);
        let address = b.element_address(scratch, ty, position);
        b.store(address, value, Access::aligned(b.types.align(ty)));
        Vec::new()
    };
    b.if_else(condition, store, |_| Vec::new());
    meet(b, MemorySemantics::WORKGROUP_MEMORY);
}

fn broadcast(b: &mut Builder<'_, '_>, value: Value, source: Value, scratch: &mut Scratch) -> Value {
    let place = b.lanes_of(source);
    let size = work_items::vector(b, BuiltIn::WorkgroupSize);
    let source = work_items::linear(b, &place, size);
    let own = work_items::local_index(b);
    let is_source = b.compare(Predicate::Eq, own, source);
    let first = b.word(0);
    in_memory(b, value, |b, value| {
        let ty = b.ty(value);
        let scratch = scratch.of(b, ty);
        offer(b, is_source, scratch, first, value);
        let value = b.load(ty, scratch, Access::aligned(b.types.align(ty)));
        meet(b, MemorySemantics::WORKGROUP_MEMORY);
        value
    })
}

/// Each work-item takes, from the scan of each batch, the part that is below its own bound.
fn combine_all(b: &mut Builder<'_, '_>, op: Core, kind: GroupOperation, value: Value, scratch: &mut Scratch) -> Value {
    let ty = b.ty(value);
    let scratch = scratch.of(b, ty);
    let own = work_items::local_index(b);
    let total = work_items::local_count(b);
    let bound = match kind {
        GroupOperation::InclusiveScan => b.add(own, 1),
        GroupOperation::ExclusiveScan => own,
        _ => total,
    };
    let zero = b.word(0);
    let identity = identity(b, op, ty);
    let results = b.do_while(&[zero, identity], |b, batch| {
        let position = b.sub(own, batch[0]);
        let next = b.add(batch[0], BATCH);
        let is_in_batch = b.compare(Predicate::Ult, position, BATCH);
        offer(b, is_in_batch, scratch, position, value);
        let [end, own_end] = [total, bound].map(|limit| Sign::Unsigned.min(b, next, limit));
        let count = b.sub(end, batch[0]);
        scan(b, op, scratch, value, position, count);
        let take = |b: &mut Builder<'_, '_>| {
            let taken = b.sub(own_end, batch[0]);
            let last = b.sub(taken, 1);
            let part = offered(b, scratch, ty, last);
            vec![combine(b, op, batch[1], part)]
        };
        let takes_any = b.compare(Predicate::Ult, batch[0], own_end);
        let combined = b.if_else(takes_any, take, |_| vec![batch[1]])[0];
        meet(b, MemorySemantics::WORKGROUP_MEMORY);
        (b.compare(Predicate::Ult, next, total), vec![next, combined])
    });
    results[1]
}

fn offered(b: &mut Builder<'_, '_>, scratch: Value, ty: Type, position: Value) -> Value {
    let address = b.element_address(scratch, ty, position);
    b.load(ty, address, Access::aligned(b.types.align(ty)))
}

/// Hillis and Steele's inclusive scan of the first `count` offers, in logarithmic steps. `value` is at `position`.
fn scan(b: &mut Builder<'_, '_>, op: Core, scratch: Value, value: Value, position: Value, count: Value) {
    let (ty, one) = (b.ty(value), b.word(1));
    let is_offered = b.compare(Predicate::Ult, position, count);
    b.do_while(&[one, value], |b, state| {
        let (distance, sum) = (state[0], state[1]);
        let has_neighbour = b.compare(Predicate::Uge, position, distance);
        let adds = b.and(is_offered, has_neighbour);
        let add = |b: &mut Builder<'_, '_>| {
            let neighbour = b.sub(position, distance);
            let before = offered(b, scratch, ty, neighbour);
            vec![combine(b, op, before, sum)]
        };
        let sum = b.if_else(adds, add, |_| vec![sum])[0];
        meet(b, MemorySemantics::WORKGROUP_MEMORY);
        offer(b, adds, scratch, position, sum);
        let further = b.shl(distance, 1);
        (b.compare(Predicate::Ult, further, count), vec![further, sum])
    });
}

fn identity(b: &mut Builder<'_, '_>, op: Core, ty: Type) -> Value {
    use Core::*;
    let (least, most) = int_range(width(b, ty) as u32, true);
    match op {
        GroupNonUniformIMul | GroupNonUniformAll | GroupNonUniformLogicalAnd => b.int(ty, 1),
        GroupNonUniformUMin | GroupNonUniformBitwiseAnd => b.int(ty, -1),
        GroupNonUniformSMin => b.int(ty, most as i64),
        GroupNonUniformSMax => b.int(ty, least as i64),
        GroupNonUniformFMul => b.float(ty, 1.0),
        GroupNonUniformFMin => b.float(ty, f64::INFINITY),
        GroupNonUniformFMax => b.float(ty, f64::NEG_INFINITY),
        _ => b.zero(ty),
    }
}

fn combine(b: &mut Builder<'_, '_>, op: Core, x: Value, y: Value) -> Value {
    use Core::*;
    match op {
        GroupNonUniformIAdd => b.add(x, y),
        GroupNonUniformIMul => b.mul(x, y),
        GroupNonUniformFAdd => b.binary(Binary::FAdd, x, y),
        GroupNonUniformFMul => b.binary(Binary::FMul, x, y),
        GroupNonUniformSMin => Sign::Signed.min(b, x, y),
        GroupNonUniformUMin => Sign::Unsigned.min(b, x, y),
        GroupNonUniformSMax => Sign::Signed.max(b, x, y),
        GroupNonUniformUMax => Sign::Unsigned.max(b, x, y),
        GroupNonUniformFMin => glsl(b, Glsl::NMin, &[x, y]),
        GroupNonUniformFMax => glsl(b, Glsl::NMax, &[x, y]),
        GroupNonUniformAll | GroupNonUniformLogicalAnd | GroupNonUniformBitwiseAnd => b.and(x, y),
        GroupNonUniformAny | GroupNonUniformLogicalOr | GroupNonUniformBitwiseOr => b.or(x, y),
        _ => b.xor(x, y),
    }
}
