//! Tests for NaNs and infinities by their bits, where the host cannot be asked to keep such values.
//!
//! A driver may then assume that there are none, and answer any such test at compile time.

use rspirv::spirv::{GlslStd450Op as Glsl, Op as Core};

use crate::config::options::Feature;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Builder, Cast, Edit, Flags, Module, Op, Opcode, Operand, Predicate, Spirv, Type, Value};

pub fn test_bits(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    // With float controls a driver has IEEE 754's comparisons. WGSL has one `<`, for the ordered and the unordered.
    let trusts_comparisons = profile.has(Feature::FloatControls);
    module.edit_where(
        |op| matches!(op, Op::Compare { .. } | Op::Spirv(_)),
        |b, inst| {
            Ok(Edit::Replace(match b.op(inst) {
                Op::Compare { predicate, left, right } if b.types.float(b.ty(left)).is_some() => {
                    let is_test = left == right || matches!(predicate, Predicate::FUno | Predicate::FOrd);
                    if trusts_comparisons && !is_test {
                        inst
                    } else {
                        compare(b, predicate, left, right, b[inst].flags)
                    }
                }
                Op::Spirv(&Spirv { opcode: Opcode::Core(Core::IsNan), operands: &[Operand::Value(value)], .. }) => {
                    against_infinity(b, Predicate::Ugt, value)
                }
                Op::Spirv(&Spirv { opcode: Opcode::Core(Core::IsInf), operands: &[Operand::Value(value)], .. }) => {
                    against_infinity(b, Predicate::Eq, value)
                }
                Op::Spirv(&Spirv {
                    opcode: Opcode::Glsl(op @ (Glsl::NMin | Glsl::NMax | Glsl::NClamp)),
                    operands,
                    ..
                }) if !trusts_comparisons && !b[inst].flags.contains(Flags::NO_NANS) => match *operands {
                    [Operand::Value(left), Operand::Value(right)] => ignoring_nan(b, op, left, right),
                    [Operand::Value(value), Operand::Value(least), Operand::Value(most)] => {
                        let raised = ignoring_nan(b, Glsl::NMax, value, least);
                        ignoring_nan(b, Glsl::NMin, raised, most)
                    }
                    _ => inst,
                },
                _ => inst,
            }))
        },
    )
}

/// Compares the bits of the magnitude of `value` with those of infinity.
fn against_infinity(b: &mut Builder<'_, '_>, predicate: Predicate, value: Value) -> Value {
    let ty = b.ty(value);
    let (float, int, infinity, magnitude) = match b.types.scalar(ty) {
        Type::F64 => (Type::F64, Type::I64, 0x7FF << 52, i64::MAX),
        _ => (Type::F32, Type::I32, 0xFF << 23, i32::MAX.into()),
    };
    let [floats, ints] = [float, int].map(|lane| b.types.like(ty, lane));
    let value = b.cast(Cast::FpExt, value, floats);
    let bits = b.bitcast(value, ints);
    let bits = b.and(bits, magnitude);
    b.compare(predicate, bits, infinity)
}

fn compare(b: &mut Builder<'_, '_>, predicate: Predicate, left: Value, right: Value, flags: Flags) -> Value {
    use Predicate::*;
    let ordered = match predicate {
        FUeq => FOeq,
        FUgt => FOgt,
        FUge => FOge,
        FUlt => FOlt,
        FUle => FOle,
        FUne => FOne,
        FUno => FFalse,
        FOrd => FTrue,
        other => other,
    };
    let ty = b.module.types.like(b.module.ty(left), Type::BOOL);
    let plain = match ordered {
        FFalse | FTrue => b.int(ty, (ordered == FTrue).into()),
        _ => b.push(ty, Op::Compare { predicate: ordered, left, right }),
    };
    if flags.contains(Flags::NO_NANS) || matches!(predicate, FFalse | FTrue) {
        return plain;
    }
    let holds_for_nan = ordered != predicate && predicate != FOrd;
    [left, right].into_iter().fold(plain, |result, operand| {
        let test = against_infinity(b, if holds_for_nan { Ugt } else { Ule }, operand);
        if holds_for_nan { b.or(result, test) } else { b.and(result, test) }
    })
}

fn ignoring_nan(b: &mut Builder<'_, '_>, op: Glsl, left: Value, right: Value) -> Value {
    let chosen = b.spirv(b.ty(left), op, &[left, right]);
    [(left, right), (right, left)].into_iter().fold(chosen, |result, (one, other)| {
        let is_nan = against_infinity(b, Predicate::Ugt, one);
        b.select(is_nan, other, result)
    })
}
