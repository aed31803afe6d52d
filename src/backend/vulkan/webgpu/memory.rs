//! Atomics, barriers and variables as WGSL has them.

use rspirv::spirv::{Decoration, MemorySemantics as Semantics, Op as Core, Scope};

use super::{arguments, lacking, missing, semantics, shared};
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{
    Builder, Edit, Global, Handle, Module, ORDERS, Op, Opcode, Operand, Predicate, Space, Spirv, Type, Value,
};

/// Takes a module that [`super::ordering`] has let through.
pub fn relax(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let mut fenced = Semantics::empty();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        if let Op::Spirv(spirv) = module.op(inst)
            && spirv.opcode == Core::MemoryBarrier.into()
            && let [_, memories] = arguments(spirv)[..]
        {
            fenced |= semantics(module, memories);
        }
    }
    module.live_globals().into_iter().try_for_each(|global| variable(module, global))?;
    module.edit_all(|b, inst| instruction(b, inst, fenced))
}

fn variable(module: &mut Module<'_>, global: Global) -> Result<()> {
    let data = &module[global];
    let lacking = match module.types.handle(data.content) {
        _ if data.binding.is_some_and(|binding| binding.count.is_some()) => Some("arrays of resources"),
        Some(Handle::Image(image)) if image.dim == rspirv::spirv::Dim::DimBuffer => Some("texel buffers"),
        Some(Handle::Image(image)) if image.dim == rspirv::spirv::Dim::Dim1D && image.arrayed => {
            Some("arrays of 1D images")
        }
        _ => None,
    };
    if let Some(what) = lacking {
        return Err(missing(format_args!("{what}, which `{}` needs", data.symbol.name)));
    }
    let address = data.address;
    // Work-group memory starts as zeros anyway, and a barrier makes any buffer coherent.
    if module.types.space(module.ty(address)) == Some(Space::WORKGROUP) {
        module[global].initializer = None;
    }
    if let Some(decorations) = module.decorations.get_mut(&address) {
        decorations.retain(|it| !matches!(it.kind, Decoration::Coherent | Decoration::Aliased | Decoration::Volatile));
    }
    Ok(())
}

fn atomic(b: &mut Builder<'_, '_>, op: Core, pointer: Value, values: &[Value]) -> Value {
    let is_shared = b.types.space(b.ty(pointer)) == Some(Space::WORKGROUP);
    let scope = b.word(if is_shared { Scope::Workgroup } else { Scope::Device } as u32);
    let mut operands = vec![Operand::Pointer { pointer, pointee: Type::I32 }, scope.into(), b.word(0).into()];
    operands.extend(values.iter().map(|&value| Operand::from(value)));
    b.spirv(if op == Core::AtomicStore { Type::VOID } else { Type::I32 }, op, &operands)
}

fn instruction(b: &mut Builder<'_, '_>, inst: Value, fenced: Semantics) -> Result<Edit> {
    let is_polled = |b: &Builder<'_, '_>, pointer| {
        let is_read_only = |it: Global| {
            b.decorations.get(&b[it].address).is_some_and(|it| it.contains(&Decoration::NonWritable.into()))
        };
        shared(b, pointer).is_some_and(|it| !is_read_only(it))
    };
    let (op, spirv) = match b.op(inst) {
        // Only an atomic access is sure to happen.
        Op::Load { pointer, access } if access.volatile && is_polled(b, pointer) => {
            return Ok(Edit::Replace(atomic(b, Core::AtomicLoad, pointer, &[])));
        }
        Op::Store { pointer, value, access } if access.volatile && is_polled(b, pointer) => {
            atomic(b, Core::AtomicStore, pointer, &[value]);
            return Ok(Edit::Remove);
        }
        Op::Spirv(spirv @ &Spirv { opcode: Opcode::Core(op), .. }) => (op, spirv),
        _ => return Ok(Edit::Keep),
    };
    match (op, &arguments(spirv)[..]) {
        (Core::MemoryBarrier, _) => Ok(Edit::Remove),
        (Core::ControlBarrier, &[execution, _, memories]) => {
            if b.as_bits(execution) != Some(Scope::Workgroup as u64) {
                return Err(lacking(b, "barrier for a sub-group"));
            }
            // WGSL names a barrier after its memory, so one without any would vanish. It also stands in for the fences.
            let memories = (semantics(b, memories) | fenced | Semantics::WORKGROUP_MEMORY) - ORDERS;
            let memories = b.word((memories | Semantics::ACQUIRE_RELEASE).bits());
            b.spirv(Type::VOID, op, &[execution, execution, memories]);
            Ok(Edit::Remove)
        }
        _ if !spirv.opcode.is_atomic() => Ok(Edit::Keep),
        _ if matches!(spirv.operands[0], Operand::Texel { .. }) => Err(lacking(b, "atomic operations on images")),
        (Core::AtomicSMin | Core::AtomicSMax, &[pointer, .., value]) => {
            let keeps = if op == Core::AtomicSMin { Predicate::Slt } else { Predicate::Sgt };
            Ok(Edit::Replace(update_signed(b, pointer, keeps, value)))
        }
        _ => Ok(Edit::Keep),
    }
}

/// An atomic variable has one sign for all its operations, and ours are unsigned.
fn update_signed(b: &mut Builder<'_, '_>, pointer: Value, keeps: Predicate, value: Value) -> Value {
    let first = atomic(b, Core::AtomicLoad, pointer, &[]);
    let last = b.do_while(&[first], |b, state| {
        let is_kept = b.compare(keeps, state[0], value);
        let wanted = b.select(is_kept, state[0], value);
        let relaxed = b.word(0);
        let found = atomic(b, Core::AtomicCompareExchange, pointer, &[relaxed, wanted, state[0]]);
        (b.compare(Predicate::Ne, found, state[0]), vec![found])
    });
    last[0]
}
