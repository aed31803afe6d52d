//! Has each kernel store the initializers of the work-group variables that it uses.
//!
//! OpenCL has no such initializers, and Vulkan has only zeros. So the group's threads share the elements among them at
//! the kernel's start, and meet at a barrier.

use rspirv::spirv::{MemorySemantics, Op::ControlBarrier, Scope};

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::dialect::builtin::work_items::thread_in_group;
use crate::ir::{
    Access, Builder, Call, Convention, Edit, Function, Global, GlobalKind, MemoryCopy, Module, Op, Predicate, Set,
    Space, Symbol, Type, Value,
};
use crate::transform::inline::copy_function;

pub fn store(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let is_zero = |value: Value| matches!(module.op(value), Op::Zero | Op::Bits(0));
    let mut variables = module.live_globals();
    variables.retain(|&global| {
        let data = &module[global];
        module.types.space(module.ty(data.address)) == Some(Space::WORKGROUP)
            && data.thread_local.is_empty()
            && module.types.size(data.content) > 0
            && data
                .initializer
                .is_some_and(|it| !(module.is_undefined(it) || is_zero(it) && profile.target.zeroes_workgroup_memory))
    });
    if variables.is_empty() {
        return Ok(());
    }
    let mut kernels = module.definitions();
    kernels.retain(|&function| module[function].entry_point.is_some());
    let reached: Vec<Set<Value>> = kernels.iter().map(|&kernel| reached_from(module, kernel)).collect();
    // A library has no start at which to store. Its module states the initializer, for whoever links it.
    variables.retain(|&global| reached.iter().any(|reached| reached.contains(&module[global].address)));
    let sources = Vec::from_iter(variables.iter().map(|&global| take_initializer(module, global)));

    for (&kernel, reached) in kernels.iter().zip(&reached) {
        let used = variables.iter().zip(&sources).filter(|&(&global, _)| reached.contains(&module[global].address));
        let mut used: Vec<_> = used.map(|(&global, &source)| (global, source)).collect();
        if used.is_empty() {
            continue;
        }
        call_a_copy(module, kernel);
        module.edit(kernel, |b, inst| {
            if !used.is_empty() && !matches!(b.op(inst), Op::Alloca { count: None, .. }) {
                let (thread, threads) = thread_in_group(b);
                used.drain(..).for_each(|(global, source)| fill(b, global, source, thread, threads));
                let semantics = MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::ACQUIRE_RELEASE;
                let operands =
                    [Scope::Workgroup as u32, Scope::Workgroup as u32, semantics.bits()].map(|it| b.word(it));
                b.spirv(Type::VOID, ControlBarrier, &operands);
            }
            Ok(Edit::Keep)
        })?;
    }
    Ok(())
}

/// The constants that a kernel mentions, itself or through functions and initializers.
fn reached_from(module: &Module<'_>, kernel: Function) -> Set<Value> {
    let mut reached = Set::default();
    let mut pending = vec![module[kernel].address];
    while let Some(constant) = pending.pop() {
        let mut reach =
            |value: Value| pending.extend((module[value].is_constant && reached.insert(value)).then_some(value));
        match module.op(constant) {
            Op::Function(function) => {
                module.insts(function).for_each(|inst| module[inst].op.for_each_operand(&mut reach))
            }
            Op::Global(global) => module[global].initializer.into_iter().for_each(reach),
            op => op.for_each_operand(reach),
        }
    }
    reached
}

/// Leaves the variable undefined. Returns the address of a constant with its initializer, unless that is zero.
fn take_initializer(module: &mut Module<'_>, global: Global) -> Option<Value> {
    let content = module[global].content;
    let undefined = module.undef(module[global].content);
    module[global].kind = GlobalKind::Variable;
    let value =
        module[global].initializer.replace(undefined).filter(|&it| !matches!(module.op(it), Op::Zero | Op::Bits(0)))?;
    let name = module.new_name(format_args!("{}.initial", module[global].symbol.name));
    let symbol = Symbol { align: module.types.align(content), ..Symbol::internal(name) };
    let space = if module.source.triple.0.starts_with(b"spir") { Space::CONSTANT } else { Space::GLOBAL };
    let source = module.add_global(symbol, space, content);
    module[source].kind = GlobalKind::Constant;
    module[source].initializer = Some(value);
    Some(module[source].address)
}

/// A kernel that another one calls must not start over there.
fn call_a_copy(module: &mut Module<'_>, kernel: Function) {
    let insts = module.definitions().into_iter().flat_map(|function| module.insts(function));
    let is_call = |&inst: &Value| matches!(module.op(inst), Op::Call(call) if call.callee == module[kernel].address);
    let calls: Vec<Value> = insts.filter(is_call).collect();
    if calls.is_empty() {
        return;
    }
    let copy = copy_function(module, kernel);
    module[copy].convention = Convention::SPIR_FUNCTION;
    for inst in calls {
        if let Op::Call(call) = module.op(inst) {
            module[inst].op = Op::Call(module.arena.alloc(Call { callee: module[copy].address, ..*call }));
        }
    }
}

/// Stores this thread's share of the elements.
fn fill(b: &mut Builder<'_, '_>, global: Global, source: Option<Value>, thread: Value, threads: Value) {
    let element = b.types.decay(b[global].content);
    let size = b.types.size(element);
    let count = (b.types.size(b[global].content) / size) as i64;
    let stated = Some(b[global].symbol.align).filter(|&align| align != 0).unwrap_or(u32::MAX);
    let access = Access::aligned(b.types.align(element).min(stated));
    let store = |b: &mut Builder<'_, '_>, index: &[Value]| {
        let to = b.element_address(b[global].address, element, index[0]);
        let length = b.word(size as u32);
        match source.map(|source| b.element_address(source, element, index[0])) {
            Some(from) if b.types.is_aggregate(element) => {
                let copy = MemoryCopy { to, from, length, write: access, read: access, may_overlap: false };
                b.effect(Op::Copy(b.arena.alloc(copy)));
            }
            None if b.types.is_aggregate(element) => {
                let byte = b.int(Type::I8, 0);
                b.effect(Op::Fill { to, byte, length, access });
            }
            from => {
                let value = from.map(|from| b.load(element, from, access)).unwrap_or_else(|| b.zero(element));
                b.store(to, value, access);
            }
        }
        let next = b.add(index[0], threads);
        (b.compare(Predicate::Ult, next, count), vec![next])
    };
    let has_share = b.compare(Predicate::Ult, thread, count);
    let store_share = |b: &mut Builder<'_, '_>| {
        b.do_while(&[thread], store);
        Vec::new()
    };
    b.if_else(has_share, store_share, |_| Vec::new());
}
