//! What a pixel shader that runs for each sample may read of `SV_Coverage`.
//!
//! There Vulkan's mask has that sample's bit alone, and Direct3D's has the whole pixel's. So only the two ways to take
//! the sample's own bit mean the same on both.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::Value;

program! {
    pub struct Samples as "samples";

    /// `value` is `SV_Coverage`.
    #[ds(set)]
    relation is_coverage(value: Value);
    /// `value` is `SV_SampleIndex`, also as the amount of a shift.
    #[ds(set)]
    relation is_sample_index(value: Value);
    /// Instruction `inst` is the `and` of `value` and `mask`. It has a row for each order.
    relation masks(inst: Value, value: Value, mask: Value);
    /// Instruction `inst` shifts `value` to the left by `amount`.
    relation shifts_up(inst: Value, value: Value, amount: Value);
    /// Instruction `inst` shifts `value` to the right by `amount`, and fills it with zeros.
    relation shifts_down(inst: Value, value: Value, amount: Value);
    /// The constant `value` is `number`.
    relation has_number(value: Value, number: u64);
    /// Instruction `user` has `value` as an operand.
    relation has_operand(user: Value, value: Value);
    /// `value` has the sample's own bit, and no other.
    #[ds(set)]
    relation is_own_bit(value: Value);
    /// `value` is the coverage, with the sample's own bit moved to the lowest place.
    #[ds(set)]
    relation is_shifted_coverage(value: Value);
    /// The result of `user` depends on no other sample's bit of `value`.
    #[ds(set)]
    relation takes_own_bit(user: Value, value: Value);
    /// Instruction `user` may see the bits of other samples, so the shader is refused.
    relation sees_other_samples(user: Value);

    // wrapped-index: DXC wraps the amount of each shift.
    is_sample_index(inst) <-- is_sample_index(index), masks(inst, index, mask), has_number(mask, n), if *n == 31;

    // own-bit: a mask of the coverage by the sample's bit.
    //     coverage & (1 << index)
    is_own_bit(inst) <-- is_sample_index(index), shifts_up(inst, one, index), has_number(one, n), if *n == 1;
    takes_own_bit(inst, mask) <-- is_coverage(mask), masks(inst, mask, bit), is_own_bit(bit);

    // shifted-coverage: or the lowest bit of the coverage after a shift.
    //     (coverage >> index) & 1
    is_shifted_coverage(inst), takes_own_bit(inst, mask) <--
        is_coverage(mask), shifts_down(inst, mask, index), is_sample_index(index);
    takes_own_bit(inst, shifted) <--
        is_shifted_coverage(shifted), masks(inst, shifted, one), has_number(one, n), if *n == 1;

    // other-samples: any other use is refused.
    sees_other_samples(user) <-- is_coverage(mask), has_operand(user, mask), !takes_own_bit(user, mask);
    sees_other_samples(user) <-- is_shifted_coverage(bits), has_operand(user, bits), !takes_own_bit(user, bits);
}
