//! Brings address spaces within what OpenCL allows, as [`crate::rules::legalize::spaces`] decides.
//!
//! Afterwards every variable at module scope is in a space that may hold one, and every
//! `addrspacecast` has the generic space on one side. Code from an OpenCL front end is like that already.

mod facts;
mod narrow;
mod renumber;

use crate::transform::{dead_code, sroa};
use rspirv::spirv::OpenclStd100Op::printf;

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{
    Builder, Call, Cast, Edit, Function, Map, Module, Op, Opcode, Operand, Space, Spirv, Type, Value, ValueData,
};
use crate::rules::legalize::spaces::{Numbering, Spaces};
use crate::transform::by_value;

pub fn settle(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    if let Some(data) = module.globals.values().find(|data| !data.thread_local.is_empty() && !data.symbol.removed) {
        let message = format!("`@{}` is `thread_local`, and OpenCL has no such variables", data.symbol.name);
        return Err(Fault::new(Code::UnsupportedType, message).help("make it a local variable of the kernel"));
    }
    if is_settled(module) {
        return Ok(());
    }
    module.definitions().into_iter().for_each(|function| dead_code::remove(module, function));
    narrow::convert(module)?;
    let mut rules = facts::gather(module);
    rules.run();
    profile.report(module, &rules);
    renumber::renumber(module, &rules.becomes.iter().copied().collect())?;
    move_variables(module, &rules);
    let arrivals = rules.arrives_in.iter().copied().collect();
    for function in module.definitions() {
        receive_parameters(module, function, &arrivals);
    }
    module.edit_all(|builder, inst| Ok(connect(builder, inst)))?;
    split_constant_casts(module);
    sroa::locals(module, profile)
}

fn numbering(module: &Module<'_>) -> Numbering {
    let triple = module.source.triple;
    if triple.is_empty() || triple.0.starts_with(b"spir") { Numbering::Spir } else { Numbering::Flat }
}

/// Whether the rules could find nothing to change. Dead values only make this cautious.
fn is_settled(module: &Module<'_>) -> bool {
    let space = |ty| module.types.space(ty);
    let holds_variables = |space| matches!(space, Space::GLOBAL | Space::CONSTANT | Space::WORKGROUP | Space::INPUT);
    let is_named = |space| matches!(space, Space::FUNCTION | Space::GLOBAL | Space::WORKGROUP);
    let is_allowed = |from, to| from == Space::GENERIC && is_named(to) || is_named(from) && to == Space::GENERIC;
    numbering(module) == Numbering::Spir
        && module.types.all().filter_map(space).all(|space| space <= Space::GENERIC || space == Space::INPUT)
        && module
            .globals
            .values()
            .all(|data| data.symbol.removed || space(module.ty(data.address)).is_some_and(holds_variables))
        && module.values.values().all(|data| match data.op {
            Op::Cast { op: Cast::AddrSpace, value } => {
                space(module.ty(value)).zip(space(data.ty)).is_some_and(|(from, to)| is_allowed(from, to))
            }
            Op::Alloca { .. } => space(data.ty) == Some(Space::FUNCTION),
            Op::Spirv(&Spirv {
                opcode: Opcode::OpenCl(printf),
                operands: &[Operand::Pointer { pointer, .. }, ..],
                ..
            }) => space(module.ty(pointer)) == Some(Space::CONSTANT),
            _ => true,
        })
}

/// Gives each variable an address in its home. Where the old address keeps its type, it becomes a cast.
fn move_variables(module: &mut Module<'_>, rules: &Spaces) {
    for &(pointer, space) in &rules.follows {
        module[pointer].ty = module.types.pointer(space);
    }
    for &(global, home) in &rules.lives_in {
        let old = module[global].address;
        let ty = module.types.pointer(home);
        if module.ty(old) != ty {
            let new = module.values.push(ValueData { ty, ..module[old] });
            module[global].address = new;
            module[old].op = Op::Cast { op: Cast::AddrSpace, value: new };
            move_annotations(module, old, new);
        }
    }
    module.intern_constants_again();
    module.definitions().into_iter().for_each(|function| {
        module.compute_at_entry(function, |module, operand| {
            Some(module.op(operand)).filter(|op| module[operand].is_constant && matches!(op, Op::Cast { .. }))
        })
    });
}

fn move_annotations(module: &mut Module<'_>, old: Value, new: Value) {
    module.copy_annotations(old, new);
    module.names.remove(&old);
    module.decorations.remove(&old);
}

/// Gives the function new parameters where they arrive in another space; the old ones become casts of those.
fn receive_parameters(module: &mut Module<'_>, function: Function, arrivals: &Map<Value, Space>) {
    let mut params = module[function].params.to_vec();
    let mut casts = Vec::new();
    for param in &mut params {
        let Some(&space) = arrivals.get(param) else { continue };
        let old = *param;
        let pointer = module.types.pointer(space);
        *param = module.add_value(pointer, module.op(old), module[old].place);
        module[old].op = Op::Cast { op: Cast::AddrSpace, value: *param };
        casts.push(old);
        move_annotations(module, old, *param);
    }
    let types: Vec<Type> = params.iter().map(|&param| module.ty(param)).collect();
    let result = module.types.signature(module[function].signature).0;
    let entry = module[function].blocks[0];
    module[function].signature = module.types.function(result, &types, false);
    module[function].params = module.arena.alloc_slice_copy(&params);
    module[entry].insts.splice(..0, casts);
}

/// Mends an instruction whose types no longer fit.
fn connect(builder: &mut Builder<'_, '_>, inst: Value) -> Edit {
    let ty = builder.ty(inst);
    match builder.op(inst) {
        op @ Op::Alloca { .. } if builder.types.space(ty) != Some(Space::FUNCTION) => {
            let pointer = builder.types.pointer(Space::FUNCTION);
            let alloca = builder.push(pointer, op);
            move_annotations(builder, inst, alloca);
            Edit::Replace(cast(builder, alloca, ty))
        }
        Op::Cast { op: Cast::AddrSpace, value } => Edit::Replace(cast(builder, value, ty)),
        Op::Call(call) => {
            if let Some(callee) =
                builder.as_function(call.callee).filter(|&callee| builder[callee].signature != call.signature)
            {
                let args: Vec<_> =
                    call.args.iter().enumerate().map(|(position, &arg)| pass(builder, callee, position, arg)).collect();
                let args = builder.arena.alloc_slice_copy(&args);
                let signature = builder[callee].signature;
                builder[inst].op = Op::Call(builder.arena.alloc(Call { args, signature, ..*call }));
            }
            Edit::Keep
        }
        _ => Edit::Keep,
    }
}

/// The argument in the space where its parameter arrives.
fn pass(builder: &mut Builder<'_, '_>, callee: Function, position: usize, arg: Value) -> Value {
    let pointer = builder.ty(builder[callee].params[position]);
    if builder.ty(arg) == pointer {
        return arg;
    }
    let Some(own) = by_value::copy(builder, builder[callee].attributes.param(position), arg, pointer) else {
        return cast(builder, arg, pointer);
    };
    let entry = builder[builder.function].blocks[0];
    builder.module[entry].insts.insert(0, own);
    own
}

/// The generic pointer type that a cast from `from` to `to` must pass, if it must.
fn stopover(module: &mut Module<'_>, from: Type, to: Type) -> Option<Type> {
    let is_direct = from == to || [from, to].iter().any(|&ty| module.types.space(ty) == Some(Space::GENERIC));
    let generic = module.types.pointer(Space::GENERIC);
    (!is_direct).then(|| module.types.like(to, generic))
}

fn cast(builder: &mut Builder<'_, '_>, mut value: Value, ty: Type) -> Value {
    if let op @ (Op::Zero | Op::Undef | Op::Poison) = builder.op(value) {
        return builder.constant(ty, op);
    }
    if let Some(generic) = stopover(builder.module, builder.module.ty(value), ty) {
        value = builder.cast(Cast::AddrSpace, value, generic);
    }
    builder.cast(Cast::AddrSpace, value, ty)
}

/// Does for initializers what [`cast`] does for instructions.
fn split_constant_casts(module: &mut Module<'_>) {
    for constant in module.values.keys() {
        let data = module[constant];
        let ty = module.ty(constant);
        let (Op::Cast { op: op @ Cast::AddrSpace, value }, true) = (data.op, data.is_constant) else { continue };
        if module.ty(value) == ty || matches!(module.op(value), Op::Zero | Op::Undef | Op::Poison) {
            module[constant].op = module.op(value);
        } else if let Some(generic) = stopover(module, module.ty(value), ty) {
            module[constant].op = Op::Cast { op, value: module.constant(generic, data.op) };
        }
    }
    module.intern_constants_again();
}
