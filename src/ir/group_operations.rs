//! The reductions and scans of a group.

use rspirv::spirv::Op as Core;

/// An operation's instruction where all work-items take part, and where only some may.
#[rustfmt::skip]
pub const ARITHMETIC: [(&str, Operands, Core, Core); 16] = [
    ("add", Operands::Ints, Core::GroupIAdd, Core::GroupNonUniformIAdd),
    ("add", Operands::Floats, Core::GroupFAdd, Core::GroupNonUniformFAdd),
    ("mul", Operands::Ints, Core::GroupIMulKHR, Core::GroupNonUniformIMul),
    ("mul", Operands::Floats, Core::GroupFMulKHR, Core::GroupNonUniformFMul),
    ("min", Operands::Unsigned, Core::GroupUMin, Core::GroupNonUniformUMin),
    ("min", Operands::Ints, Core::GroupSMin, Core::GroupNonUniformSMin),
    ("min", Operands::Floats, Core::GroupFMin, Core::GroupNonUniformFMin),
    ("max", Operands::Unsigned, Core::GroupUMax, Core::GroupNonUniformUMax),
    ("max", Operands::Ints, Core::GroupSMax, Core::GroupNonUniformSMax),
    ("max", Operands::Floats, Core::GroupFMax, Core::GroupNonUniformFMax),
    ("and", Operands::Ints, Core::GroupBitwiseAndKHR, Core::GroupNonUniformBitwiseAnd),
    ("or", Operands::Ints, Core::GroupBitwiseOrKHR, Core::GroupNonUniformBitwiseOr),
    ("xor", Operands::Ints, Core::GroupBitwiseXorKHR, Core::GroupNonUniformBitwiseXor),
    ("logical_and", Operands::Truths, Core::GroupLogicalAndKHR, Core::GroupNonUniformLogicalAnd),
    ("logical_or", Operands::Truths, Core::GroupLogicalOrKHR, Core::GroupNonUniformLogicalOr),
    ("logical_xor", Operands::Truths, Core::GroupLogicalXorKHR, Core::GroupNonUniformLogicalXor),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operands {
    Unsigned,
    Ints,
    Floats,
    Truths,
}
