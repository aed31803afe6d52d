//! Which floats are hidden from WebGPU's compilers.
//!
//! WGSL may reassociate and fold, and has no constant for an infinity or a NaN. A value whose bits are combined with a
//! zero that only the launch knows is beyond both: no compiler sees where it came from.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::Value;

program! {
    pub struct Hiding as "hiding";

    /// The result of `inst` is rounded from floats or to them, and the input lets nothing be fused with it.
    #[ds(set)]
    relation rounds_exactly(inst: Value);
    /// Instruction `user` has `value` as an operand. Only rounded values, bit casts and constants are listed.
    relation takes(user: Value, value: Value);
    /// Instruction `inst` is a bit cast.
    #[ds(set)]
    relation reinterprets(inst: Value);
    /// Instruction `inst` stores into a buffer.
    #[ds(set)]
    relation fills_buffer(inst: Value);
    /// Instruction `inst` subtracts a value from itself, or divides it by itself.
    #[ds(set)]
    relation cancels(inst: Value);
    /// The `constant` has an infinity or a NaN.
    #[ds(set)]
    relation has_special(constant: Value);
    /// The `constant` has a float that is zero.
    #[ds(set)]
    relation has_zero(constant: Value);
    /// The result of `inst` is hidden.
    relation hidden_result(inst: Value);
    /// Instruction `user` gets its `constant` hidden.
    relation hidden_constant(user: Value, constant: Value);
    /// Instruction `inst` gets its second operand hidden.
    relation hidden_operand(inst: Value);

    // hidden-rounding: nothing can be fused with a result that is hidden. One whose bits only go to a buffer needs none.
    hidden_result(inst) <-- rounds_exactly(inst), takes(user, inst), !reinterprets(user);
    hidden_result(inst) <--
        rounds_exactly(inst), takes(cast, inst), reinterprets(cast), takes(user, cast), !fills_buffer(user);

    // hidden-special: WGSL cannot spell it.
    hidden_constant(user, constant) <-- has_special(constant), takes(user, constant);

    // hidden-identity: `x * 0`, `x + 0` and `x - x` would be folded, whatever `x` is.
    hidden_constant(user, constant) <-- has_zero(constant), takes(user, constant), rounds_exactly(user);
    hidden_operand(inst) <-- cancels(inst), rounds_exactly(inst);
}
