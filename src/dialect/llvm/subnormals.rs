//! Honours `"denormal-fp-math"` where a function takes subnormal inputs for zero.
//!
//! Any device may flush a subnormal, but none has to. LLVM relies on it in two places: it tests for "zero or
//! subnormal" by comparing with zero, and it flushes with `llvm.canonicalize`. Both flush explicitly here.

use rspirv::spirv::OpenclStd100Op as Cl;

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Attributes, Builder, Edit, Module, Op, Predicate, Type, Value};

pub fn flush_inputs(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for function in module.definitions() {
        let attributes = module[function].attributes.function;
        if [Type::F32, Type::F64].into_iter().all(|ty| input_mode(attributes, ty).is_none()) {
            continue;
        }
        module.edit(function, |b, inst| {
            let is_zero = |value: Value| matches!(b.op(value), Op::Zero | Op::Bits(0));
            let is_canonicalize = |callee: Value| {
                b.as_function(callee).is_some_and(|it| b[it].symbol.name.0.starts_with(b"llvm.canonicalize."))
            };
            let input = match b.op(inst) {
                Op::Compare { left, right, .. } if is_zero(right) => left,
                Op::Compare { left, right, .. } if is_zero(left) => right,
                Op::Call(call) if is_canonicalize(call.callee) && call.args.len() == 1 => call.args[0],
                _ => return Ok(Edit::Keep),
            };
            let flushed = flush(b, input, attributes);
            b[inst].op = b.op(inst).map_operands(b.arena, |operand| if operand == input { flushed } else { operand });
            Ok(Edit::Keep)
        })?;
    }
    Ok(())
}

/// Whether a subnormal `scalar` keeps its sign as it becomes zero, if it does become zero.
fn input_mode(attributes: Attributes<'_>, scalar: Type) -> Option<bool> {
    let own = attributes.text("denormal-fp-math-f32").filter(|_| scalar == Type::F32);
    match own.or_else(|| attributes.text("denormal-fp-math"))?.as_str().rsplit(',').next()? {
        "preserve-sign" => Some(true),
        "positive-zero" => Some(false),
        _ => None,
    }
}

fn flush(b: &mut Builder<'_, '_>, value: Value, attributes: Attributes<'_>) -> Value {
    let ty = b.ty(value);
    let least_normal = match b.types.scalar(ty) {
        Type::F16 => half::f16::MIN_POSITIVE.into(),
        Type::F32 => f32::MIN_POSITIVE.into(),
        Type::F64 => f64::MIN_POSITIVE,
        _ => return value,
    };
    let Some(keeps_sign) = input_mode(attributes, b.types.scalar(ty)) else { return value };
    let size = b.spirv(ty, Cl::fabs, &[value]);
    let least_normal = b.float(ty, least_normal);
    let is_subnormal = b.compare(Predicate::FOlt, size, least_normal);
    let zero = b.zero(ty);
    let zero = if keeps_sign { b.spirv(ty, Cl::copysign, &[zero, value]) } else { zero };
    b.select(is_subnormal, zero, value)
}
