//! Barriers, fences and the functions about address spaces.

use rspirv::spirv::{MemorySemantics, Op as Core, Scope, StorageClass};

use crate::dialect::builtin::{Builtin, Declaration, builtin};
use crate::ir::{Builder, Operand, Type, Value};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    match declaration.name {
        "barrier" | "work_group_barrier" => barrier(Scope::Workgroup),
        "sub_group_barrier" => barrier(Scope::Subgroup),
        "mem_fence" => fence(MemorySemantics::ACQUIRE_RELEASE),
        "read_mem_fence" => fence(MemorySemantics::ACQUIRE),
        "write_mem_fence" => fence(MemorySemantics::RELEASE),
        "atomic_work_item_fence" => builtin("void(i32, i32, i32)", |b, args, _| {
            let ordering = match b.as_bits(args[1]) {
                Some(0) => return,
                Some(1 | 2) => MemorySemantics::ACQUIRE,
                Some(3) => MemorySemantics::RELEASE,
                Some(4) => MemorySemantics::ACQUIRE_RELEASE,
                _ => MemorySemantics::SEQUENTIALLY_CONSISTENT,
            };
            let operands = [memory_scope(b, args[2]) as u32, semantics(b, args[0], ordering)].map(|word| b.word(word));
            b.spirv(Type::VOID, Core::MemoryBarrier, &operands);
        }),
        "get_fence" => builtin("i32(ptr)", |b, args, _| {
            let semantics = b.spirv(Type::I32, Core::GenericPtrMemSemantics, args);
            b.lshr(semantics, i64::from(MemorySemantics::WORKGROUP_MEMORY.bits().trailing_zeros()))
        }),
        "__to_global" | "to_global" => to_space(StorageClass::CrossWorkgroup),
        "__to_local" | "to_local" => to_space(StorageClass::Workgroup),
        "__to_private" | "to_private" => to_space(StorageClass::Function),
        _ => None,
    }
}

fn barrier(execution: Scope) -> Option<Builtin> {
    builtin("void(i32) | void(i32, i32)", move |b, args, _| {
        let memory = args.get(1).map_or(execution, |&scope| memory_scope(b, scope));
        let semantics = semantics(b, args[0], MemorySemantics::ACQUIRE_RELEASE);
        let operands = [execution as u32, memory as u32, semantics].map(|word| b.word(word));
        b.spirv(Type::VOID, Core::ControlBarrier, &operands)
    })
}

fn fence(ordering: MemorySemantics) -> Option<Builtin> {
    builtin("void(i32)", move |b, args, _| {
        if b.as_bits(args[0]) != Some(0) {
            let operands = [Scope::Workgroup as u32, semantics(b, args[0], ordering)].map(|word| b.word(word));
            b.spirv(Type::VOID, Core::MemoryBarrier, &operands);
        }
    })
}

fn to_space(class: StorageClass) -> Option<Builtin> {
    builtin("ptr(ptr)", move |b, args, result| {
        b.spirv(result, Core::GenericCastToPtrExplicit, &[args[0].into(), Operand::Literal(class as u32)])
    })
}

/// The scope that a `memory_scope` names. One that is known only at run time counts as the widest.
pub fn memory_scope(b: &Builder<'_, '_>, scope: Value) -> Scope {
    match b.as_bits(scope) {
        Some(0) => Scope::Invocation,
        Some(1) => Scope::Workgroup,
        Some(2) => Scope::Device,
        Some(4) => Scope::Subgroup,
        _ => Scope::CrossDevice,
    }
}

/// Orders the memory that `CLK_*_MEM_FENCE` flags name, or all memory if they are no constant.
fn semantics(b: &Builder<'_, '_>, flags: Value, ordering: MemorySemantics) -> u32 {
    const MEMORIES: [MemorySemantics; 3] =
        [MemorySemantics::WORKGROUP_MEMORY, MemorySemantics::CROSS_WORKGROUP_MEMORY, MemorySemantics::IMAGE_MEMORY];
    let flags = b.as_bits(flags).unwrap_or(u64::MAX);
    let named = MEMORIES.iter().enumerate().filter(|(bit, _)| flags >> bit & 1 != 0);
    named.fold(0, |semantics, (_, &memory)| semantics | (memory | ordering).bits())
}
