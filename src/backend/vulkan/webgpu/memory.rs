//! Atomics, barriers and variables as WGSL has them.

use rspirv::spirv::{Decoration, MemorySemantics as Semantics, Op as Core, Scope};

use super::{arguments, lacking, variable_of};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{
    Builder, Edit, Global, Handle, Module, Op, Opcode, Operand, Predicate, Set, Space, Spirv, Type, Value,
};
use crate::rules::vulkan::ordering::Ordering;

const ORDERS: Semantics = Semantics::ACQUIRE.union(Semantics::RELEASE).union(Semantics::ACQUIRE_RELEASE);

pub fn relax(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut rules = Ordering::default();
    let fenced = state(module, &mut rules);
    rules.run();
    profile.report(module, &rules);
    if let Some(&(site,)) = rules.needs_order.iter().min() {
        let fault = Fault::new(Code::MissingFeature, "WebGPU has only relaxed atomics, and this order can be observed");
        return Err(fault
            .at(module[site].place)
            .help("make it relaxed, or hand data over at a barrier or between launches"));
    }
    module.live_globals().into_iter().try_for_each(|global| variable(module, global))?;
    module.edit_all(|b, inst| instruction(b, inst, fenced))
}

fn shared(module: &Module<'_>, pointer: Value) -> Option<Global> {
    let is_shared = matches!(module.types.space(module.ty(pointer)), Some(Space::WORKGROUP | Space::STORAGE_BUFFER));
    variable_of(module, pointer).filter(|_| is_shared)
}

fn semantics(module: &Module<'_>, operand: Value) -> Semantics {
    Semantics::from_bits_truncate(module.as_bits(operand).unwrap_or(0) as u32)
}

fn operands_of(module: &Module<'_>, inst: Value, wanted: Core) -> Option<Vec<Value>> {
    let Op::Spirv(spirv) = module.op(inst) else { return None };
    (spirv.opcode == wanted.into()).then(|| arguments(spirv))
}

/// The values on which something depends. A loop that only retries its exchange learns nothing from what it finds.
fn observed(module: &Module<'_>, insts: impl Iterator<Item = Value>) -> Set<Value> {
    let retried = |inst| {
        let expected = *operands_of(module, inst, Core::AtomicCompareExchange)?.last()?;
        matches!(module.op(expected), Op::Phi(arms) if arms.iter().any(|arm| arm.1 == inst)).then_some(expected)
    };
    let is_retry = |inst| match module.op(inst) {
        Op::Branch { condition, .. } => {
            matches!(module.op(condition), Op::Compare { left, right, .. } if retried(left) == Some(right))
        }
        _ => retried(inst).is_some(),
    };
    let mut pending = Vec::from_iter(insts.filter(|&inst| module.op(inst).must_stay() && !is_retry(inst)));
    let mut observed = Set::default();
    while let Some(user) = pending.pop() {
        module.op(user).for_each_operand(|operand| pending.extend(observed.insert(operand).then_some(operand)));
    }
    observed
}

/// Whether the instruction at `position` is one of several fences and barriers of the work-group in a row, among which
/// is a barrier. That is how HIP spells one.
fn is_at_barrier(module: &Module<'_>, insts: &[Value], position: usize) -> bool {
    let is_fence = |inst: &&Value| {
        operands_of(module, **inst, Core::MemoryBarrier)
            .is_some_and(|it| module.as_bits(it[0]) != Some(Scope::Device as u64))
    };
    let neighbours =
        [insts[..=position].iter().rfind(|it| !is_fence(it)), insts[position..].iter().find(|it| !is_fence(it))];
    neighbours.into_iter().flatten().any(|&inst| operands_of(module, inst, Core::ControlBarrier).is_some())
}

/// Returns the memories that some fence covers.
fn state(module: &Module<'_>, rules: &mut Ordering) -> Semantics {
    let blocks = Vec::from_iter(
        module
            .definitions()
            .into_iter()
            .flat_map(|function| &module[function].blocks)
            .map(|&block| &module[block].insts),
    );
    let used = observed(module, blocks.iter().copied().flatten().copied());
    let mut fenced = Semantics::empty();
    let mut read = Set::default();
    let mut written = Set::default();
    for (insts, position) in
        blocks.into_iter().flat_map(|insts| (0..insts.len()).map(move |position| (insts, position)))
    {
        let inst = insts[position];
        match module.op(inst) {
            Op::Load { pointer, access } if access.volatile => {
                rules.learns.extend(shared(module, pointer).map(|it| (inst, it)))
            }
            Op::Load { pointer, .. } => read.extend(shared(module, pointer)),
            Op::Store { pointer, .. } => written.extend(shared(module, pointer)),
            Op::Spirv(spirv @ &Spirv { opcode: Opcode::Core(op), .. }) => match (op, &arguments(spirv)[..]) {
                (Core::MemoryBarrier, &[_, memories]) => {
                    fenced |= semantics(module, memories);
                    rules.orders.extend((!is_at_barrier(module, insts, position)).then_some((inst, true)));
                }
                (Core::ControlBarrier, &[_, scope, _]) if module.as_bits(scope) == Some(Scope::Device as u64) => {
                    rules.orders.push((inst, false))
                }
                (_, &[pointer, _, order, ..])
                    if spirv.opcode.is_atomic()
                        && let Some(variable) = shared(module, pointer) =>
                {
                    rules
                        .orders
                        .extend(semantics(module, order).intersects(ORDERS).then_some((inst, op == Core::AtomicLoad)));
                    rules.learns.extend(used.contains(&inst).then_some((inst, variable)));
                    written.extend((op != Core::AtomicLoad).then_some(variable));
                }
                _ => {}
            },
            _ => {}
        }
    }
    rules.plainly_read.extend(read.into_iter().map(|variable| (variable,)));
    rules.threads_write.extend(written.into_iter().map(|variable| (variable,)));
    fenced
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
        let message = format!("WebGPU has no {what}, which `{}` needs", data.symbol.name);
        return Err(Fault::new(Code::MissingFeature, message).help("translate with `--target vulkan`"));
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
