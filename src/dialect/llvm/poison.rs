//! Guards the operations that give poison in LLVM where SPIR-V leaves the whole program undefined.

use rspirv::spirv::OpenclStd100Op as Cl;

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Builder, Cast, Edit, Flags, Float, Module, Op, Predicate, Set, Type, Value};
use crate::rules::legalize::speculation::Speculation;

/// Clamps the floats of the conversions that [`crate::rules::legalize::speculation`] chooses.
pub fn guard_conversions(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let is_conversion = |op: &Op<'_>| matches!(op, Op::Cast { op: Cast::FpToSi | Cast::FpToUi, .. });
    let functions = module.definitions_with(is_conversion);
    if functions.is_empty() {
        return Ok(());
    }
    let mut rules = Speculation::default();
    for function in functions {
        // Only what follows from a conversion matters, and definitions come before their uses.
        let mut derived = Set::<Value>::default();
        for inst in module.insts(function) {
            let data = &module[inst];
            if is_conversion(&data.op) && !data.flags.contains(Flags::IN_BOUNDS) {
                rules.conversion.push((inst,));
                derived.insert(inst);
            }
            let spreads = match data.op {
                Op::Call(call) => {
                    module.as_function(call.callee).is_some_and(|it| module[it].symbol.name.0.starts_with(b"llvm."))
                }
                Op::Load { .. } => false,
                op => !op.has_effect(),
            };
            if derived.is_empty() || !spreads {
                continue;
            }
            let mut is_condition = matches!(data.op, Op::Select { .. });
            data.op.for_each_operand(|operand| {
                let is_discarded =
                    matches!(data.op, Op::Select { .. } | Op::Freeze(_)) && !std::mem::take(&mut is_condition);
                if derived.contains(&operand) {
                    rules.spreads.push((operand, inst));
                    rules.discarded.extend(is_discarded.then_some((operand,)));
                    derived.insert(inst);
                }
            });
        }
    }
    rules.run();
    profile.report(module, &rules);

    let guarded: Set<Value> = rules.guarded.iter().map(|row| row.0).collect();
    if guarded.is_empty() {
        return Ok(());
    }
    module.edit_where(is_conversion, |b, inst| {
        if let (Op::Cast { op, value }, true) = (b.op(inst), guarded.contains(&inst)) {
            let value = clamp_for(b, value, op, b.ty(inst));
            b[inst].op = Op::Cast { op, value };
        }
        Ok(Edit::Keep)
    })
}

/// The float `value`, or the nearest one that `conversion` can make a `to` of. NaN becomes some number.
pub fn clamp_for(b: &mut Builder<'_, '_>, value: Value, conversion: Cast, to: Type) -> Value {
    let ty = b.ty(value);
    let (digits, exponent) = match b.types.float(ty) {
        Some(Float::Half) => (11, 16),
        Some(Float::Single) => (24, 128),
        Some(Float::Double) => (53, 1024),
        // SPIR-V computes in no other format, so the conversion is refused.
        _ => return value,
    };
    let is_signed = conversion == Cast::FpToSi;
    let magnitude = b.types.int_bits(to).unwrap_or(1) as i32 - i32::from(is_signed);
    let end = magnitude.min(exponent);
    let greatest = (2.0 - 2_f64.powi(1 - digits)) * 2_f64.powi(end - 1);
    let least = match is_signed {
        true if magnitude < exponent => -(2_f64.powi(magnitude)),
        true => -greatest,
        false => 0.0,
    };
    let [least, greatest] = [least, greatest].map(|bound| b.float(ty, bound));
    let raised = b.spirv(ty, Cl::fmax, &[value, least]);
    b.spirv(ty, Cl::fmin, &[raised, greatest])
}

/// Keeps each lane index inside its vector.
pub fn guard_lanes(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let may_be_outside = |module: &Module<'_>, inst: Value| match module[inst].op {
        Op::ExtractLane { vector, lane } | Op::InsertLane { vector, lane, .. } => {
            let lanes = module.types.member_count(module.ty(vector));
            module.as_bits(lane).is_none_or(|known| known >= lanes).then_some((lane, lanes as i64))
        }
        _ => None,
    };
    let mut functions = module.definitions();
    functions.retain(|&function| module.insts(function).any(|inst| may_be_outside(module, inst).is_some()));
    functions.into_iter().try_for_each(|function| {
        module.edit(function, |b, inst| {
            let Some((lane, lanes)) = may_be_outside(b, inst) else { return Ok(Edit::Keep) };
            let inside = if lanes.count_ones() == 1 {
                b.and(lane, lanes - 1)
            } else {
                let is_inside = b.compare(Predicate::Ult, lane, lanes);
                b.select(is_inside, lane, 0)
            };
            if let Op::ExtractLane { lane, .. } | Op::InsertLane { lane, .. } = &mut b[inst].op {
                *lane = inside;
            }
            Ok(Edit::Keep)
        })
    })
}
