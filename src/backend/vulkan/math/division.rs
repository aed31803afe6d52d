//! `fdiv` and `frem`.
//!
//! Vulkan's division is within 2.5 ulp of a float, and only for a divisor up to 2^126. OpenCL asks
//! that of every divisor, and correct rounding of `half` and `double`. Vulkan's remainder is
//! `x - y * trunc(x / y)`, where LLVM's is exact.

use rspirv::spirv::GlslStd450Op as Glsl;

use super::library::Routines;
use super::table::Shape;
use super::{Site, routine};
use crate::ir::{Binary, Builder, Cast, Flags, Module, Op, Predicate, Type, Value};

/// 2^126. The reciprocal of a larger float is denormal.
const LARGEST_DIVISOR: f32 = 1.0 / f32::MIN_POSITIVE;

pub fn lower(
    b: &mut Builder<'_, '_>,
    routines: &mut Routines,
    inst: Value,
    op: Binary,
    args: [Value; 2],
    keeps_subnormals: bool,
) -> Value {
    let site = Site { ty: b.ty(inst), args: &args, second: None, flags: b[inst].flags };
    let name = match (op, b.types.scalar(site.ty)) {
        (Binary::FRem, Type::F16 | Type::F32 | Type::F64) => "fmod",
        _ if site.flags.contains(Flags::RECIPROCAL) => return inst,
        (_, Type::F16) => "divide_halves",
        (_, Type::F64) => "divide",
        (_, Type::F32) if !is_in_range(b, args[1]) => return scaled_quotient(b, &site, keeps_subnormals),
        _ => return inst,
    };
    routine::call(b, routines, name, Shape::Plain(2), &site)
}

/// Whether the divisor is sure to be neither too large nor subnormal.
fn is_in_range(module: &Module<'_>, divisor: Value) -> bool {
    match module.op(divisor) {
        Op::Bits(bits) => {
            let divisor = f32::from_bits(bits as u32);
            divisor.abs() <= LARGEST_DIVISOR && !divisor.is_subnormal()
        }
        Op::Cast { op: Cast::SiToFp | Cast::UiToFp, value } => module.types.int_bits(module.ty(value)) <= Some(64),
        Op::Composite(lanes) => lanes.iter().all(|&lane| is_in_range(module, lane)),
        _ => false,
    }
}

/// Scales both operands where the divisor is too large, or is a subnormal that counts.
fn scaled_quotient(b: &mut Builder<'_, '_>, site: &Site<'_>, keeps_subnormals: bool) -> Value {
    let [largest, quarter, one] = [LARGEST_DIVISOR.into(), 0.25, 1.0].map(|number| b.float(site.ty, number));
    let size = b.spirv(site.ty, Glsl::FAbs, &site.args[1..]);
    let is_large = b.compare(Predicate::FOgt, size, largest);
    let mut factor = b.select(is_large, quarter, one);
    if keeps_subnormals {
        let [least, lift] = [f32::MIN_POSITIVE.into(), 2_f64.powi(24)].map(|number| b.float(site.ty, number));
        let is_small = b.compare(Predicate::FOlt, size, least);
        factor = b.select(is_small, lift, factor);
    }
    let [left, right] = [0, 1].map(|position| b.binary(Binary::FMul, site.args[position], factor));
    b.push_flagged(site.ty, Op::Binary { op: Binary::FDiv, left, right }, site.flags)
}
