//! SPIR-V has no `freeze`, so what flows into one is kept from being undefined in the first place.

use crate::ir::{Flags, Function, Module, Op, Set, Shuffle, Value};

/// Puts zero for the undefined constants that reach a `freeze`, and drops the promises on the way
/// whose breach would be poison.
pub fn define_operands(module: &mut Module<'_>, function: Function) {
    let mut pending: Vec<Value> =
        module.insts(function).filter(|&inst| matches!(module[inst].op, Op::Freeze(_))).collect();
    let mut seen: Set<Value> = pending.iter().copied().collect();
    while let Some(inst) = pending.pop() {
        let mut op = module.op(inst);
        if let Op::Shuffle(shuffle) = op {
            let mask = shuffle.mask.iter().map(|&lane| if lane == Shuffle::UNDEFINED { 0 } else { lane });
            op =
                Op::Shuffle(module.arena.alloc(Shuffle { mask: module.arena.alloc_slice_fill_iter(mask), ..*shuffle }));
        }
        module[inst].flags &= Flags::FAST.difference(Flags::NO_NANS | Flags::NO_INFS) | Flags::NON_UNIFORM;
        module[inst].op = op.map_operands(module.arena, |operand| {
            let data = &module[operand];
            if data.is_constant {
                return defined(module, operand);
            }
            if !data.op.has_effect() && !module.types.has_pointer(data.ty) && seen.insert(operand) {
                pending.push(operand);
            }
            operand
        });
    }
}

/// An undefined pointer stays, because null would be one more origin to tell apart.
fn defined(module: &mut Module<'_>, constant: Value) -> Value {
    let ty = module.ty(constant);
    match module.op(constant) {
        _ if module.types.has_pointer(ty) || module.types.has_handle(ty) => constant,
        Op::Undef | Op::Poison => module.zero(ty),
        op @ Op::Composite(_) if module.types.depth(ty) <= 2 => {
            let op = op.map_operands(module.arena, |member| defined(module, member));
            module.constant(ty, op)
        }
        _ => constant,
    }
}
