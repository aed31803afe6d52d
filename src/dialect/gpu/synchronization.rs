//! Atomics, fences and reductions over a work-group, as both vendors have them.

use rspirv::spirv::{Op as Core, StorageClass};

use super::warps::operations::barrier;
use crate::dialect::builtin::{Builtin, builtin};
use crate::ir::{Access, Atomic, Builder, Op, Operand, Ordering, Predicate, Rmw, Scope, Space, Type, Value};

pub fn relaxed(b: &Builder<'_, '_>, ty: Type, scope: Scope) -> Access {
    Access { atomic: Some(Atomic { ordering: Ordering::Monotonic, scope }), ..Access::aligned(b.types.align(ty)) }
}

/// Changes the memory at `pointer` atomically, and gives the old value.
pub fn update(b: &mut Builder<'_, '_>, op: Rmw, pointer: Value, value: Value, scope: Scope) -> Value {
    let access = relaxed(b, b.ty(value), scope);
    b.push(b.ty(value), Op::AtomicRmw { op, pointer, value, access })
}

pub fn fence(scope: Scope) -> Option<Builtin> {
    builtin("void()", move |b, _, _| b.effect(Op::Fence(Atomic { ordering: Ordering::Sequential, scope })))
}

/// A barrier that combines the words of the threads that come to it. Any thread may have returned.
pub fn reduce(b: &mut Builder<'_, '_>, op: Rmw, word: Value) -> Value {
    let total = b.shared_variable("group.total", Type::I32);
    let identity = b.int(Type::I32, if op == Rmw::And { -1 } else { 0 });
    b.store(total, identity, relaxed(b, Type::I32, Scope::Workgroup));
    barrier(b);
    update(b, op, total, word, Scope::Workgroup);
    barrier(b);
    let result = b.load(Type::I32, total, Access::aligned(4));
    barrier(b);
    result
}

/// Whether a generic pointer points into `space`.
pub fn is_in_space(space: Space, class: StorageClass) -> Option<Builtin> {
    builtin("i1(ptr)", move |b, args, _| {
        let ty = b.types.pointer(if space == Space::FUNCTION { PRIVATE } else { space });
        let cast = b.spirv(ty, Core::GenericCastToPtrExplicit, &[args[0].into(), Operand::Literal(class as u32)]);
        let null = b.zero(ty);
        b.compare(Predicate::Ne, cast, null)
    })
}

/// Both vendors' number for a thread's own memory.
const PRIVATE: Space = Space(5);
