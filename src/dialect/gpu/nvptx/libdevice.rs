//! libdevice's functions, by their names without `__nv_`.

use rspirv::spirv::FPRoundingMode::{self, RTE, RTN, RTP, RTZ};
use rspirv::spirv::OpenclStd100Op as Std;

use super::simd;
use crate::dialect::builtin::{Builtin, Declaration, builtin, call_named, instruction};
use crate::dialect::gpu::{bits, math};
use crate::ir::{Access, Binary, Builder, Cast, Predicate, Type, Value};

pub fn find(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    if let Some((name, mode)) = name.rsplit_once('_').and_then(|(name, suffix)| Some((name, rounding(suffix)?))) {
        return rounded(name, mode);
    }
    // A float's function ends in `f`, and a few of a double end in `d`.
    let of_floats = || float(declaration, name).or_else(|| float(declaration, name.strip_suffix(['f', 'd'])?));
    integer(name).or_else(|| simd::find(name)).or_else(of_floats)
}

pub fn rounding(suffix: &str) -> Option<FPRoundingMode> {
    match suffix {
        "rn" => Some(RTE),
        "rz" => Some(RTZ),
        "ru" | "rp" => Some(RTP),
        "rd" | "rm" => Some(RTN),
        _ => None,
    }
}

fn rounded(name: &str, mode: FPRoundingMode) -> Option<Builtin> {
    match name {
        "fma" | "fmaf" | "fmaf_ieee" => math::rounded("fma", mode),
        _ if name.contains('2') => conversion(name, mode),
        _ => math::rounded(name.strip_prefix(['f', 'd'])?, mode),
    }
}

/// `float2uint`, or `f2ui` as the intrinsics say.
pub fn conversion(name: &str, mode: FPRoundingMode) -> Option<Builtin> {
    let (from, to) = name.split_once('2')?;
    let from_signed = !from.starts_with('u');
    match to {
        "half" | "h" => builtin("i16(float)", move |b, args, _| math::to_float(b, args[0], mode, true, Type::F16)),
        "float" | "f" | "double" | "d" => {
            builtin("real(int) | float(double)", move |b, args, ty| math::to_float(b, args[0], mode, from_signed, ty))
        }
        "int" | "i" | "ll" | "uint" | "ui" | "ull" => {
            let to_whole = match mode {
                RTE => Std::rint,
                RTZ => Std::trunc,
                RTP => Std::ceil,
                RTN => Std::floor,
            };
            let is_signed = !to.starts_with('u');
            builtin("int(real)", move |b, args, ty| to_integer(b, args[0], to_whole, is_signed, ty))
        }
        _ => None,
    }
}

/// PTX turns NaN into the sign bit where either side has 64 bits, and else into 0.
fn to_integer(b: &mut Builder<'_, '_>, value: Value, to_whole: Std, is_signed: bool, ty: Type) -> Value {
    let number = math::to_integer(b, value, to_whole, is_signed, ty);
    if ty != Type::I64 && b.ty(value) != Type::F64 {
        return number;
    }
    let is_nan = b.compare(Predicate::FUno, value, value);
    b.select(is_nan, 1 << (b.types.bits(ty) - 1), number)
}

fn float(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    match name {
        "sincos" => sine_and_cosine([Std::sin, Std::cos]),
        "sincospi" => sine_and_cosine([Std::sinpi, Std::cospi]),
        "fast_sincos" => sine_and_cosine([Std::native_sin, Std::native_cos]),
        "fast_fdivide" => instruction("F(F, F)", Std::native_divide),
        "fast_pow" => instruction("F(F, F)", Std::native_powr),
        _ if let Some(name) = name.strip_prefix("fast_") => math::find(declaration, &format!("native_{name}")),
        _ if let Some(name) = name.strip_prefix("cyl_bessel_") => math::find(declaration, name),
        "finite" => math::find(declaration, "isfinite"),
        "rcp64h" => builtin("F(F)", |b, args, _| math::reciprocal(b, args[0])),
        "nan" => builtin("real(ptr)", |b, _, ty| b.float(ty, f64::NAN)),
        "llrint" => builtin("i64(real)", |b, args, ty| to_integer(b, args[0], Std::rint, true, ty)),
        "llround" => builtin("i64(real)", |b, args, ty| to_integer(b, args[0], Std::round, true, ty)),
        // OpenCL leaves it to the device which extreme zero and NaN get.
        "ilogb" => builtin("i32(real)", |b, args, ty| {
            let (exponent, zero) = (b.spirv(ty, Std::ilogb, args), b.module.zero(b.module.ty(args[0])));
            let has_none = b.compare(Predicate::FUeq, args[0], zero);
            b.select(has_none, i64::from(i32::MIN), exponent)
        }),
        "norm" => builtin("real(i32, ptr)", norm),
        "rnorm" => builtin("real(i32, ptr)", |b, args, ty| {
            let length = norm(b, args, ty);
            math::reciprocal(b, length)
        }),
        "half2float" => builtin("float(i16)", |b, args, ty| {
            let half = b.bitcast(args[0], Type::F16);
            b.cast(Cast::FpExt, half, ty)
        }),
        _ => math::find(declaration, name),
    }
}

fn sine_and_cosine(functions: [Std; 2]) -> Option<Builtin> {
    builtin("void(real, ptr, ptr)", move |b, args, _| {
        for (function, &pointer) in functions.into_iter().zip(&args[1..]) {
            let value = b.spirv(b.ty(args[0]), function, &args[..1]);
            math::store(b, pointer, value);
        }
    })
}

/// The length of an array of so many numbers.
fn norm(b: &mut Builder<'_, '_>, args: &[Value], ty: Type) -> Value {
    let (zero, first) = (b.zero(ty), b.word(0));
    let step = |b: &mut Builder<'_, '_>, state: &[Value]| {
        let address = b.element_address(args[1], ty, state[1]);
        let part = b.load(ty, address, Access::aligned(b.types.align(ty)));
        let next = b.add(state[1], 1);
        (b.compare(Predicate::Slt, next, args[0]), vec![b.spirv(ty, Std::hypot, &[state[0], part]), next])
    };
    let has_parts = b.compare(Predicate::Sgt, args[0], 0);
    b.if_else(has_parts, |b| vec![b.do_while(&[zero, first], step)[0]], |_| vec![zero])[0]
}

pub fn integer(name: &str) -> Option<Builtin> {
    let is_signed = !name.starts_with('u');
    let by_sign = |signed, unsigned| instruction("I(I, I)", if is_signed { signed } else { unsigned });
    match name.trim_start_matches('u').trim_start_matches("ll").trim_end_matches("ll") {
        "abs" => instruction("I(I)", Std::s_abs),
        "min" => by_sign(Std::s_min, Std::u_min),
        "max" => by_sign(Std::s_max, Std::u_max),
        "hadd" => by_sign(Std::s_hadd, Std::u_hadd),
        "rhadd" => by_sign(Std::s_rhadd, Std::u_rhadd),
        "mulhi" | "mul64hi" => by_sign(Std::s_mul_hi, Std::u_mul_hi),
        "mul24" => builtin("i32(i32, i32)", move |b, args, _| bits::mul24(b, args, is_signed)),
        "sad" => builtin("I(I, I, I)", move |b, args, ty| {
            let difference = b.spirv(ty, if is_signed { Std::s_abs_diff } else { Std::u_abs_diff }, &args[..2]);
            b.binary(Binary::Add, difference, args[2])
        }),
        "popc" => builtin("i32(int)", |b, args, _| bits::count(b, args[0])),
        "clz" => builtin("i32(int)", |b, args, _| bits::zeros(b, "llvm.ctlz", args[0])),
        "ffs" => builtin("i32(int)", |b, args, _| {
            let zeros = bits::zeros(b, "llvm.cttz", args[0]);
            let (position, is_zero) = (b.add(zeros, 1), b.compare(Predicate::Eq, args[0], 0));
            b.select(is_zero, 0, position)
        }),
        "brev" => builtin("I(I)", |b, args, ty| call_named(b, "llvm.bitreverse", ty, args)),
        "byte_perm" => builtin("i32(i32, i32, i32)", |b, args, _| permute_bytes(b, args, false)),
        "double2hiint" | "double2loint" => {
            let start = if name == "double2hiint" { 32 } else { 0 };
            builtin("i32(double)", move |b, args, ty| {
                let bits = b.bitcast(args[0], Type::I64);
                let shifted = b.lshr(bits, start);
                b.zext_or_trunc(shifted, ty)
            })
        }
        "hiloint2double" => builtin("double(i32, i32)", |b, args, _| join_words(b, args[1], args[0])),
        name if name.contains("_as_") => {
            builtin("i32(float) | float(i32) | i64(double) | double(i64)", |_, args, _| args[0])
        }
        _ => None,
    }
}

pub fn join_words(b: &mut Builder<'_, '_>, low: Value, high: Value) -> Value {
    let [low, high] = [low, high].map(|word| b.zext_or_trunc(word, Type::I64));
    let high = b.shl(high, 32);
    b.or(low, high)
}

/// Each nibble of the third word picks a byte of the other two. In `prmt`, its top bit asks for that byte's sign.
pub fn permute_bytes(b: &mut Builder<'_, '_>, args: &[Value], has_signs: bool) -> Value {
    bits::pack(b, 8, |b, start| {
        let index = b.lshr(args[2], start / 2);
        let byte = bits::byte_of(b, args[0], args[1], index);
        if !has_signs {
            return byte;
        }
        let (sign, flag) = (bits::field(b, byte, 7, 1, true), b.and(index, 8));
        let wants_sign = b.compare(Predicate::Ne, flag, 0);
        b.select(wants_sign, sign, byte)
    })
}
