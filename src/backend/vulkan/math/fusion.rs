//! Fuses products and sums, as [`crate::rules::vulkan::fusion`] decides.

use rspirv::spirv::GlslStd450Op as Glsl;

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Binary, Builder, Edit, Flags, Map, Module, Op, Value};
use crate::rules::vulkan::fusion::Fusion;
use crate::transform::dead_code;

pub fn fuse(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let contracts = |module: &Module<'_>, value: Value| profile.allows(module[value].flags, Flags::CONTRACT);
    let is_product = |module: &Module<'_>, value: Value| {
        matches!(module[value].op, Op::Binary { op: Binary::FMul, .. }) && contracts(module, value)
    };
    let mut functions = module.definitions();
    functions.retain(|&function| module.insts(function).any(|inst| is_product(module, inst)));
    if functions.is_empty() {
        return Ok(());
    }

    let mut rules = Fusion::default();
    for inst in functions.iter().flat_map(|&function| module.insts(function)) {
        let is_sum =
            matches!(module[inst].op, Op::Binary { op: Binary::FAdd | Binary::FSub, .. }) && contracts(module, inst);
        module[inst].op.for_each_operand(|operand| match is_product(module, operand) {
            true if is_sum => rules.adds.push((inst, operand)),
            true => rules.used_alone.push((operand,)),
            false => {}
        });
        let is_loose = module[inst].flags.contains(Flags::REASSOCIATE) && (is_sum || is_product(module, inst));
        rules.loose.extend(is_loose.then_some((inst,)));
    }
    rules.run();
    profile.report(module, &rules);

    let fused: Map<Value, Value> = rules.fused.into_iter().collect();
    for function in functions.into_iter().filter(|_| !fused.is_empty()) {
        module.edit(function, |b, inst| Ok(fused.get(&inst).map_or(Edit::Keep, |&product| fma(b, inst, product))))?;
        dead_code::remove(module, function);
    }
    Ok(())
}

fn fma(b: &mut Builder<'_, '_>, sum: Value, product: Value) -> Edit {
    let (Op::Binary { op, left, right }, Op::Binary { left: factor, right: other, .. }) = (b.op(sum), b.op(product))
    else {
        return Edit::Keep;
    };
    let factor = b.resolve(factor);
    let other = b.resolve(other);
    let ty = b.ty(sum);
    let operands = match (op, left == product) {
        (Binary::FSub, true) => [factor, other, b.push(ty, Op::Negate(right))],
        (Binary::FSub, false) => [b.push(ty, Op::Negate(factor)), other, left],
        (_, true) => [factor, other, right],
        (_, false) => [factor, other, left],
    };
    let result = b.spirv(ty, Glsl::Fma, &operands);
    b[result].flags = b[sum].flags & b[product].flags;
    Edit::Replace(result)
}
