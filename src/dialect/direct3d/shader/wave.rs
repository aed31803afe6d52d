//! Direct3D's waves, which are Vulkan's subgroups.

use rspirv::spirv::{GroupOperation, Op as Core, Scope};

use crate::ir::{Builder, Operand, Type, Value};

/// An instruction whose first operand is the subgroup scope.
pub fn across(b: &mut Builder<'_, '_>, ty: Type, opcode: Core, values: &[Value]) -> Value {
    let operands = [&[b.word(Scope::Subgroup as u32)], values].concat();
    b.spirv(ty, opcode, &operands)
}

/// A reduction or a scan of `value` over the active lanes.
pub fn combine(b: &mut Builder<'_, '_>, ty: Type, opcode: Core, operation: GroupOperation, value: Value) -> Value {
    let scope = b.word(Scope::Subgroup as u32);
    b.spirv(ty, opcode, &[scope.into(), Operand::Literal(operation as u32), value.into()])
}

/// Four words with a bit for each active lane in which `condition` holds.
pub fn ballot(b: &mut Builder<'_, '_>, condition: Value) -> Value {
    let words = b.types.vector(Type::I32, 4);
    across(b, words, Core::GroupNonUniformBallot, &[condition])
}

/// In how many of the lanes that `operation` covers `condition` holds.
pub fn count(b: &mut Builder<'_, '_>, operation: GroupOperation, condition: Value) -> Value {
    let lanes = ballot(b, condition);
    combine(b, Type::I32, Core::GroupNonUniformBallotBitCount, operation, lanes)
}
