//! Pure functions by name: LLVM's intrinsics, and SPIR-V's instructions that mean the same.

use std::num::FpCategory;
use std::sync::LazyLock;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::datum::lanewise;
use super::formats::{bounds, from_float, to_float};
use super::numbers;
use super::{Datum, Run, Stop};
use crate::ir::{Binary, Map, Type, Types};

/// Instructions of `OpenCL.std`, `GLSL.std.450` and the core, after the name that they have here.
const SYNONYMS: &str = "abs s_abs SAbs; smin s_min SMin; smax s_max SMax; umin u_min UMin; umax u_max UMax; \
    sclamp s_clamp SClamp; uclamp u_clamp UClamp; ctpop popcount BitCount; ctlz clz; cttz ctz; bitreverse BitReverse; \
    sadd.sat s_add_sat; uadd.sat u_add_sat; ssub.sat s_sub_sat; usub.sat u_sub_sat; smulhi s_mul_hi; umulhi u_mul_hi; \
    smul.extended SMulExtended; umul.extended UMulExtended; uadd.extended IAddCarry; usub.extended ISubBorrow; \
    fabs FAbs; floor Floor; ceil Ceil; trunc Trunc; rint RoundEven nearbyint roundeven; sqrt Sqrt; fmuladd mad; \
    minnum fmin NMin; maxnum fmax NMax; fma Fma; vector.reduce.or Any; vector.reduce.and All";

static NAMES: LazyLock<Map<&str, &str>> = LazyLock::new(|| {
    let groups = SYNONYMS.split("; ").filter_map(|group| group.split_once(' '));
    groups.flat_map(|(name, others)| others.split(' ').map(move |other| (other, name))).collect()
});

/// Calls the function `name` on `args`, which have `arg_types`.
pub fn call(types: &Types<'_>, name: &str, args: &[Datum], arg_types: &[Type], ty: Type) -> Run<Datum> {
    let name = NAMES.get(name).copied().unwrap_or(name);
    let width = |ty| types.bits(types.scalar(ty));
    if let Some(name) = name.strip_prefix("vector.reduce.") {
        return reduce(types, name, args, ty);
    }
    let widths: Vec<u64> = arg_types.iter().map(|&ty| width(ty)).collect();
    let fields = types.fields_of(ty).iter().map(|&field| types[field].ty);
    let results: Vec<Type> = if types.is_aggregate(ty) { fields.collect() } else { vec![ty] };
    let mut items = (0..).zip(results).map(|(position, result)| {
        // The second result of a pair is a function of its own.
        let name = if position == 0 { name.to_owned() } else { format!("{name}.second") };
        lanewise(types.lanes(result), args, |args| {
            let lane = of_floats(&name, args, &widths, width(result))
                .or_else(|| of_integers(&name, args, &widths, width(result)));
            lane.map(|lane| lane.unwrap_or(Datum::Poison)).ok_or_else(|| Stop::Unsupported(name.clone()))
        })
    });
    if types.is_aggregate(ty) {
        items.collect::<Run<_>>().map(Datum::List)
    } else {
        items.next().unwrap_or(Ok(Datum::NOTHING))
    }
}

fn reduce(types: &Types<'_>, name: &str, args: &[Datum], ty: Type) -> Run<Datum> {
    let operators = [("add", Binary::Add), ("mul", Binary::Mul), ("and", Binary::And), ("or", Binary::Or)];
    let operators = operators.into_iter().chain([("xor", Binary::Xor), ("fadd", Binary::FAdd), ("fmul", Binary::FMul)]);
    let operator = operators.into_iter().find(|operator| operator.0 == name);
    let lanes: Vec<&Datum> = args.iter().flat_map(Datum::items).collect();
    lanes[1..].iter().try_fold(lanes[0].clone(), |so_far, &lane| match operator {
        Some((_, op)) => numbers::binary(op, &so_far, lane, types.bits(ty)),
        None => {
            let name = name.strip_prefix('f').filter(|name| name.ends_with("mum")).unwrap_or(name);
            call(types, name, &[so_far, lane.clone()], &[ty, ty], ty)
        }
    })
}

/// `None` if there is no such function, and `Some(None)` for poison.
fn of_integers(name: &str, args: &[Datum], widths: &[u64], result_bits: u64) -> Option<Option<Datum>> {
    let bits = *widths.first()?;
    let is_signed = name.starts_with('s') || name == "abs";
    let numbers: Option<Vec<BigInt>> =
        args.iter().zip(widths).map(|(arg, &bits)| arg.integer(bits, is_signed)).collect();
    let Some(numbers) = numbers else { return Some(None) };
    let [x, y, z] = [0, 1, 2].map(|position| numbers.get(position).cloned().unwrap_or_default());
    let (least, greatest) = bounds(bits, is_signed);
    let set_bits = || (0..bits).filter(|&bit| x.bit(bit));
    let (operation, variant) = name.split_once('.').unwrap_or((name, ""));
    let is_flagged = args.get(1).is_some_and(|flag| flag.word() == Ok(1));
    let exact: BigInt = match (operation, operation.strip_prefix(['s', 'u']).unwrap_or_default()) {
        ("abs", _) if is_flagged && x == least => return Some(None),
        ("ctlz" | "cttz", _) if is_flagged && x == BigInt::ZERO => return Some(None),
        ("abs", _) => x.abs(),
        ("ctpop", _) => set_bits().count().into(),
        ("ctlz", _) => (bits - x.bits()).into(),
        ("cttz", _) => x.trailing_zeros().unwrap_or(bits).into(),
        ("FindUMsb", _) => BigInt::from(x.bits()) - 1,
        ("FindILsb", _) => x.trailing_zeros().map_or((-1).into(), BigInt::from),
        ("bitreverse", _) => set_bits().map(|bit| BigInt::from(1) << (bits - 1 - bit)).sum(),
        ("bswap", _) => set_bits().map(|bit| BigInt::from(1) << (bits - 8 - bit / 8 * 8 + bit % 8)).sum(),
        ("clmul", _) => set_bits().fold(BigInt::ZERO, |product, bit| product ^ &y << bit),
        ("rotate", _) => (&x << bits | &x) << (y % bits).to_u64()? >> bits,
        ("fshl", _) => (x << bits | y) << (z % bits).to_u64()? >> bits,
        ("fshr", _) => (x << bits | y) >> (z % bits).to_u64()?,
        (_, "min") => x.min(y),
        (_, "max") => x.max(y),
        (_, "clamp") => x.max(y).min(z),
        (_, "cmp") => (x - y).signum(),
        (_, "mulhi") => (x * y) >> bits,
        (_, "add") => x + y,
        (_, "sub") => x - y,
        (_, "mul") => (x * y) >> z.to_u64()?,
        (_, "shl") => match args[1].word().ok().filter(|&distance| distance < bits) {
            Some(distance) => x << distance,
            None => return Some(None),
        },
        _ => return None,
    };
    let result = match variant {
        "sat" | "fix.sat" => exact.clamp(least, greatest),
        "with.overflow.second" => (!(least..=greatest).contains(&exact)).into(),
        "extended.second" if operation == "usub" => exact.is_negative().into(),
        "extended.second" => exact >> bits,
        "" | "with.overflow" | "extended" => exact,
        _ => return None,
    };
    Some(Some(Datum::wrapped(result, result_bits)))
}

/// `None` if there is no such function, and `Some(None)` for poison.
pub fn of_floats(name: &str, args: &[Datum], widths: &[u64], result_bits: u64) -> Option<Option<Datum>> {
    let bits = *widths.first()?;
    let [x, y, z] = [0, 1, 2].map(|position| args.get(position).and_then(|arg| to_float(arg, bits)).unwrap_or(0.0));
    let (lesser, greater) = if x.total_cmp(&y).is_le() { (x, y) } else { (y, x) };
    let exponent = || {
        let estimate = if x.is_finite() && x != 0.0 { x.abs().log2() as i32 } else { return 0 };
        (estimate - 2..).find(|&exponent| scaled(x.abs(), -exponent) < 1.0).unwrap_or(0)
    };
    let float = |value| from_float(value, result_bits);
    let sign = |arg: &Datum| arg.word().unwrap_or(0) & 1 << (bits - 1);
    let result = match name {
        "fabs" => Datum::from(args[0].word().unwrap_or(0) ^ sign(&args[0])),
        "copysign" => Datum::from(args[0].word().unwrap_or(0) ^ sign(&args[0]) | sign(&args[1])),
        "floor" => float(x.floor()),
        "ceil" => float(x.ceil()),
        "trunc" | "modf.second" => float(x.trunc()),
        "round" => float(x.round()),
        "rint" => float(x.round_ties_even()),
        "sqrt" => float(x.sqrt()),
        "fma" if bits == 32 => float((x as f32).mul_add(y as f32, z as f32).into()),
        "fma" => float(x.mul_add(y, z)),
        "fmuladd" => float(to_float(&float(x * y), bits)? + z),
        "minimum" | "maximum" if x.is_nan() || y.is_nan() => float(f64::NAN),
        "minnum" | "maxnum" | "minimumnum" | "maximumnum" if x.is_nan() || y.is_nan() => float(x.min(y)),
        "minimum" | "minnum" | "minimumnum" => float(lesser),
        "maximum" | "maxnum" | "maximumnum" => float(greater),
        "modf" if x.is_nan() => Datum::Poison,
        "modf" => float(if x.is_infinite() { 0.0 } else { x.fract() }.copysign(x)),
        "frexp" if x.is_nan() => args[0].clone(),
        "frexp" => float(scaled(x, -exponent())),
        "frexp.second" => Datum::wrapped(exponent().into(), result_bits),
        "IsNan" => x.is_nan().into(),
        "IsInf" => x.is_infinite().into(),
        "fptosi.sat" | "fptoui.sat" => {
            let (least, greatest) = bounds(result_bits, name == "fptosi.sat");
            let beyond = if x.is_nan() {
                BigInt::ZERO
            } else if x < 0.0 {
                least.clone()
            } else {
                greatest.clone()
            };
            Datum::wrapped(BigInt::from_f64(x).unwrap_or(beyond).clamp(least, greatest), result_bits)
        }
        "is.fpclass" => Datum::from(args[1].word().unwrap_or(0) >> class(args[0].word().unwrap_or(0), bits) & 1),
        _ => return None,
    };
    Some((!args.contains(&Datum::Poison)).then_some(result))
}

/// `value` times a power of two that need not be a `double` itself.
fn scaled(value: f64, exponent: i32) -> f64 {
    value * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}

/// The bit of `llvm.is.fpclass`'s mask that a float belongs to.
fn class(raw: u64, bits: u64) -> u64 {
    let (category, quiet_bit) = match bits {
        16 => (half::f16::from_bits(raw as u16).classify(), 9),
        32 => (f32::from_bits(raw as u32).classify(), 22),
        _ => (f64::from_bits(raw).classify(), 51),
    };
    let distance_from_zero = match category {
        FpCategory::Nan => return raw >> quiet_bit & 1,
        FpCategory::Zero => 0,
        FpCategory::Subnormal => 1,
        FpCategory::Normal => 2,
        FpCategory::Infinite => 3,
    };
    if raw >> (bits - 1) == 1 { 5 - distance_from_zero } else { 6 + distance_from_zero }
}
