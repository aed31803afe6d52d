//! The uses of a pointer that only an address can have, for a module in which some pointers are handles.

use super::variables::Variables;
use crate::datalog::var::Var;
use crate::ir::{Cast, Module, Op, Operand, Value};

/// Each such pointer with its variable, in the order of the input.
pub fn used_as_addresses(module: &Module<'_>, variables: &Variables) -> Vec<(Value, Var)> {
    let mut pointers = Vec::new();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        match module.op(inst) {
            Op::Load { pointer, .. } | Op::Store { pointer, .. } => pointers.push(pointer),
            Op::Address { .. } | Op::Alloca { .. } | Op::Cast { op: Cast::IntToPtr, .. } => pointers.push(inst),
            op @ (Op::Compare { .. } | Op::Cast { op: Cast::PtrToInt, .. } | Op::Copy(_) | Op::Fill { .. }) => {
                op.for_each_operand(|operand| pointers.push(operand));
            }
            Op::Spirv(spirv) => {
                let pointer = |operand: &Operand<'_>| match *operand {
                    Operand::Value(value) | Operand::Pointer { pointer: value, .. } => Some(value),
                    _ => None,
                };
                pointers.extend(spirv.operands.iter().filter_map(pointer));
            }
            _ => {}
        }
    }
    pointers.into_iter().filter_map(|pointer| Some((pointer, variables.value(pointer)?))).collect()
}
