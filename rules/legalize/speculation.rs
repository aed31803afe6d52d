//! Which conversions may run on a float that is out of range.
//!
//! That gives poison in LLVM, so an optimiser converts first and chooses afterwards. In SPIR-V it is undefined
//! behaviour. To guard every conversion would cost every kernel, and a program that keeps the result is at fault itself.

use crate::ir::Value;

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Speculation;

    /// Instruction `.0` converts a float of unknown range to an integer.
    #[ds(crate::datalog::storage::set)]
    relation conversion(Value);
    /// Instruction `.1` is poison if its operand `.0` is.
    relation spreads(Value, Value);
    /// Value `.0` is an arm of a `select`, or is frozen, so that its poison may come to nothing.
    relation discarded(Value);

    /// Value `.0` may be poison in a correct program.
    #[ds(crate::datalog::storage::set)]
    relation speculated(Value);
    /// Conversion `.0` gets its operand clamped.
    relation guarded(Value);

    // speculated-conversion: one that leads to an arm of a `select` is guarded.
    //     %i = fptoui float %x to i32; select i1 %fits, i32 %i, i32 0    =>    %x is clamped
    speculated(value) <-- discarded(value);
    speculated(operand) <-- speculated(user), spreads(operand, user);
    guarded(inst) <-- conversion(inst), speculated(inst);
}
