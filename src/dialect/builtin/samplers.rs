//! Samplers that arrive as their `CLK_*` bits: in an initializer, or anywhere in SPIR 1.2.

use super::Resolved;
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::ir::{Builder, Call, Edit, Function, GlobalKind, Handle, Map, Module, Op, Set, Type, Value};

/// The sampler that a constant, or a load of a constant, describes.
pub fn from_bits(b: &mut Builder<'_, '_>, mut bits: Value) -> Result<Value> {
    if let Op::Load { pointer, .. } = b.op(bits)
        && let Op::Global(global) = b.op(pointer)
        && b[global].kind == GlobalKind::Constant
    {
        bits = b[global].initializer.unwrap_or(bits);
    }
    let bits = b.as_bits(bits).ok_or_else(|| unsupported(b, "a sampler must be a parameter or a constant"))?;
    let ty = b.types.handle_type(Handle::Sampler);
    Ok(b.constant(ty, Op::Sampler(bits as u32)))
}

/// Makes a sampler of each `i32` parameter that reaches a builtin as one, through any calls.
pub fn retype_parameters(module: &mut Module<'_>, builtins: &Map<Function, Resolved>) -> Result<()> {
    let mut pending = Vec::new();
    for (&function, builtin) in builtins {
        let wanted = module[function].params.iter().zip(&builtin.params).enumerate();
        let is_bits =
            |&(_, (&param, &ty)): &_| module.ty(param) == Type::I32 && module.types.handle(ty) == Some(Handle::Sampler);
        pending.extend(wanted.filter(is_bits).map(|(position, _)| (function, position)));
    }
    if pending.is_empty() {
        return Ok(());
    }
    let sampler = module.types.handle_type(Handle::Sampler);
    let calls = calls_by_callee(module);
    let mut changed = Set::default();
    while let Some((callee, position)) = pending.pop() {
        for &(caller, call) in calls.get(&callee).into_iter().flatten() {
            let arg = call.args[position];
            if let (Op::Param(position), Type::I32) = (module.op(arg), module.ty(arg)) {
                module[arg].ty = sampler;
                changed.insert(caller);
                pending.push((caller, position as usize));
            }
        }
    }
    let mut former = Map::default();
    for &function in &changed {
        let params: Vec<Type> = module[function].params.iter().map(|&param| module.ty(param)).collect();
        let signature = module[function].signature;
        former.insert(function, signature);
        module[function].signature = module.types.function(module.types.signature(signature).0, &params, false);
    }
    module.edit_all(|b, inst| {
        let Op::Call(call) = b.op(inst) else { return check_uses(b, inst, sampler, &changed) };
        let callee = b.as_function(call.callee).filter(|callee| former.get(callee) == Some(&call.signature));
        let Some(callee) = callee else { return Ok(Edit::Keep) };
        let mut args = call.args.to_vec();
        for (arg, &param) in args.iter_mut().zip(b[callee].params) {
            if b.ty(*arg) != b.ty(param) {
                *arg = from_bits(b, *arg)?;
            }
        }
        let call = Call { args: b.arena.alloc_slice_copy(&args), signature: b[callee].signature, ..*call };
        b[inst].op = Op::Call(b.arena.alloc(call));
        Ok(Edit::Keep)
    })
}

fn calls_by_callee<'a>(module: &Module<'a>) -> Map<Function, Vec<(Function, &'a Call<'a>)>> {
    let mut calls = Map::<_, Vec<_>>::default();
    for caller in module.definitions() {
        for inst in module.insts(caller) {
            if let Op::Call(call) = module.op(inst)
                && let Some(callee) = module.as_function(call.callee)
                && module[callee].signature == call.signature
            {
                calls.entry(callee).or_default().push((caller, call));
            }
        }
    }
    calls
}

fn check_uses(b: &Builder<'_, '_>, inst: Value, sampler: Type, changed: &Set<Function>) -> Result<Edit> {
    let mut is_misused = false;
    if changed.contains(&b.function) {
        b.op(inst).for_each_operand(|operand| is_misused |= b.ty(operand) == sampler);
    }
    if is_misused {
        Err(unsupported(b, "a sampler can only be passed on, and not used as a number"))
    } else {
        Ok(Edit::Keep)
    }
}
