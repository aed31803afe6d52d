//! Scopes and memory semantics in Vulkan's terms.
//!
//! Both must be constants there, so one that is not becomes the strongest that Vulkan has.

use rspirv::spirv::{Capability, MemorySemantics as Semantics, Op as Core, Scope};

use super::Site;
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::ir::spirv_needing;
use crate::ir::{Builder, Edit, Op, Operand, Predicate, Spirv, Type, Value};

pub const BUFFERS_AND_LOCALS: Semantics = Semantics::UNIFORM_MEMORY.union(Semantics::WORKGROUP_MEMORY);
const MEMORIES: Semantics = BUFFERS_AND_LOCALS.union(Semantics::IMAGE_MEMORY);

/// A barrier for the work-group, which orders `memory`.
pub fn meet(b: &mut Builder<'_, '_>, memory: Semantics) {
    let scope = b.word(Scope::Workgroup as u32);
    let semantics = b.word((memory | Semantics::ACQUIRE_RELEASE).bits());
    b.spirv(Type::VOID, Core::ControlBarrier, &[scope, scope, semantics]);
}

pub fn barrier(b: &mut Builder<'_, '_>, op: Core, args: &[Value]) -> Result<Edit> {
    let (execution, memory) = args.split_at(args.len() - 2);
    if execution.iter().any(|&execution| !matches!(scope(b, execution), Scope::Workgroup | Scope::Subgroup)) {
        return Err(unsupported(b, "on Vulkan, a barrier is for a work-group or a sub-group, chosen at compile time"));
    }
    let scope = scope(b, memory[0]);
    let (order, memories) = semantics(b, memory[1]);
    let semantics = match order {
        _ if memories.is_empty() || scope == Scope::Invocation => Semantics::empty(),
        _ if order.is_empty() => Semantics::ACQUIRE_RELEASE | memories,
        _ => order | memories,
    };
    if op == Core::ControlBarrier || !semantics.is_empty() {
        let needed = capabilities(execution.iter().map(|&it| self::scope(b, it)).chain([scope]));
        let memory = [b.word(scope as u32), b.word(semantics.bits())];
        let operands = Vec::from_iter(execution.iter().chain(&memory).map(|&value| Operand::Value(value)));
        spirv_needing(b, needed, Type::VOID, op, &operands);
    }
    Ok(Edit::Remove)
}

/// A memory scope of one sub-group needs a capability (VUID-StandaloneSpirv-SubgroupVoteKHR-07951).
fn capabilities(scopes: impl IntoIterator<Item = Scope>) -> &'static [Capability] {
    if scopes.into_iter().any(|scope| scope == Scope::Subgroup) { &[Capability::GroupNonUniform] } else { &[] }
}

/// The operands are a pointer, a scope, semantics, and the semantics of a failed comparison.
pub fn atomic<'a>(b: &mut Builder<'_, 'a>, op: Core, inst: Value, site: &Site<'a>) -> Edit {
    use Core::*;
    let mut operands = site.spirv.operands.to_vec();
    let Operand::Value(stated) = operands[1] else { return Edit::Keep };
    let scope = scope(b, stated);
    operands[1] = b.word(scope as u32).into();
    let (opcode, orders): (_, &[Semantics]) = match op {
        AtomicLoad => (op, &[Semantics::ACQUIRE]),
        AtomicStore | AtomicFlagClear => (AtomicStore, &[Semantics::RELEASE]),
        AtomicCompareExchange | AtomicCompareExchangeWeak => {
            (AtomicCompareExchange, &[Semantics::ACQUIRE_RELEASE, Semantics::ACQUIRE])
        }
        AtomicFlagTestAndSet => (AtomicExchange, &[Semantics::ACQUIRE_RELEASE]),
        _ => (op, &[Semantics::ACQUIRE_RELEASE]),
    };
    for (operand, &strongest) in operands[2..].iter_mut().zip(orders) {
        let Operand::Value(stated) = *operand else { continue };
        let (order, memories) = semantics(b, stated);
        let semantics = match strongest {
            _ if order.is_empty() || scope == Scope::Invocation => Semantics::empty(),
            Semantics::ACQUIRE_RELEASE => order | memories | BUFFERS_AND_LOCALS,
            _ => strongest | memories | BUFFERS_AND_LOCALS,
        };
        *operand = b.word(semantics.bits()).into();
    }
    if matches!(op, AtomicFlagTestAndSet | AtomicFlagClear) {
        operands.push(b.word((op == AtomicFlagTestAndSet).into()).into());
    }
    if op == AtomicFlagTestAndSet {
        let old = spirv_needing(b, capabilities([scope]), Type::I32, opcode, &operands);
        return Edit::Replace(b.compare(Predicate::Ne, old, 0));
    }
    let operands = b.arena.alloc_slice_copy(&operands);
    let capabilities = b.arena.alloc_slice_copy(&[site.spirv.capabilities, capabilities([scope])].concat());
    b[inst].op = Op::Spirv(b.arena.alloc(Spirv { opcode: opcode.into(), operands, capabilities, ..*site.spirv }));
    Edit::Keep
}

pub fn scope(b: &Builder<'_, '_>, stated: Value) -> Scope {
    let scope = b.as_bits(stated).and_then(|bits| Scope::from_u32(bits as u32));
    scope.filter(|&scope| scope != Scope::CrossDevice).unwrap_or(Scope::Device)
}

/// The order, and the memories that it covers.
fn semantics(b: &Builder<'_, '_>, stated: Value) -> (Semantics, Semantics) {
    let stated = Semantics::from_bits_truncate(b.as_bits(stated).unwrap_or(u64::MAX) as u32);
    let is_full = stated.intersects(Semantics::SEQUENTIALLY_CONSISTENT | Semantics::ACQUIRE_RELEASE)
        || stated.contains(Semantics::ACQUIRE | Semantics::RELEASE);
    let order = if is_full { Semantics::ACQUIRE_RELEASE } else { stated & (Semantics::ACQUIRE | Semantics::RELEASE) };
    let mut memories = stated & MEMORIES;
    if stated.contains(Semantics::CROSS_WORKGROUP_MEMORY) {
        memories |= Semantics::UNIFORM_MEMORY;
    }
    (order, memories)
}
