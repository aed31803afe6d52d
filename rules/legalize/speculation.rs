//! Which conversions may run on a float that is out of range.
//!
//! That gives poison in LLVM, so an optimiser converts first and chooses afterwards. In SPIR-V it is undefined
//! behaviour. To guard every conversion would cost every kernel, and a program that keeps the result is at fault itself.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::Value;

program! {
    pub struct Speculation as "speculation";

    /// Instruction `inst` converts a float of unknown range to an integer.
    #[ds(set)]
    relation conversion(inst: Value);
    /// Instruction `user` is poison if its `operand` is.
    relation spreads(operand: Value, user: Value);
    /// `value` is an arm of a `select`, or is frozen, so that its poison may come to nothing.
    relation discarded(value: Value);

    /// `value` may be poison in a correct program.
    #[ds(set)]
    relation speculated(value: Value);
    /// Conversion `inst` gets its operand clamped.
    relation guarded(inst: Value);

    // speculated-conversion: one that leads to an arm of a `select` is guarded.
    //     %i = fptoui float %x to i32; select i1 %fits, i32 %i, i32 0    =>    %x is clamped
    speculated(value) <-- discarded(value);
    speculated(operand) <-- speculated(user), spreads(operand, user);
    guarded(inst) <-- conversion(inst), speculated(inst);
}
