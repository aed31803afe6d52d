//! Minimum precision: `half` as a `float` that the driver may compute in fewer bits.

use rspirv::spirv::Decoration;

use crate::diagnostic::Result;
use crate::dialect::direct3d::shader::retype::Retyped;
use crate::ir::{Call, Cast, Edit, Module, Op, Opcode, Place, Set, Type, TypeKind};

/// Returns the places whose results were halves.
pub fn widen(module: &mut Module<'_>) -> Result<Set<Place>> {
    let is_half = |data: &&crate::ir::ValueData<'_>| module.types.scalar(data.ty) == Type::F16;
    let relaxed = Set::from_iter(module.values.values().filter(is_half).map(|data| data.place));
    // Without DXIL's own layout, a `float` would not fit where a half is.
    if relaxed.is_empty() || module.types.size(Type::F16) != module.types.size(Type::F32) {
        return Ok(Set::default());
    }
    let retyped =
        Retyped::new(&mut module.types, |types, ty| (types.scalar(ty) == Type::F16).then(|| types.like(ty, Type::F32)));
    retyped.apply(module)?;
    let signature = |module: &mut Module<'_>, old: Type| {
        let TypeKind::Function { result, params, variadic } = module.types[old] else { return old };
        module.types.function(retyped.ty(result), &Vec::from_iter(params.iter().map(|&ty| retyped.ty(ty))), variadic)
    };
    for function in module.live_functions() {
        module[function].signature = signature(module, module[function].signature);
        module[function].params.iter().for_each(|&param| module[param].ty = retyped.ty(module.ty(param)));
    }
    module.edit_all(|b, inst| {
        match b.op(inst) {
            Op::Cast { op: Cast::FpExt | Cast::FpTrunc, value } if b.ty(value) == b.ty(inst) => {
                return Ok(Edit::Replace(value));
            }
            Op::Call(call) => {
                b[inst].op = Op::Call(b.arena.alloc(Call { signature: signature(b, call.signature), ..*call }))
            }
            _ => {}
        }
        Ok(Edit::Keep)
    })?;
    Ok(relaxed)
}

/// Decorates the arithmetic that those places have become.
pub fn relax(module: &mut Module<'_>, places: &Set<Place>) {
    for function in module.definitions().into_iter().filter(|_| !places.is_empty()) {
        for inst in Vec::from_iter(module.insts(function)) {
            let is_arithmetic = match module.op(inst) {
                Op::Spirv(spirv) => matches!(spirv.opcode, Opcode::Glsl(_)),
                op => matches!(op, Op::Binary { .. } | Op::Negate(_)),
            };
            if is_arithmetic && module.ty(inst) == Type::F32 && places.contains(&module[inst].place) {
                module.decorate(inst, Decoration::RelaxedPrecision);
            }
        }
    }
}
