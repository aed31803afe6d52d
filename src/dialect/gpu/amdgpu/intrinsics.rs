//! AMDGCN's intrinsics, by their names without `llvm.amdgcn.`.

use rspirv::spirv::{BuiltIn, FPRoundingMode, OpenclStd100Op as Std, StorageClass};

use super::wave;
use crate::diagnostic::{Result, unsupported};
use crate::dialect::builtin::{Builtin, builtin, call_named, instruction, literal};
use crate::dialect::gpu::synchronization::is_in_space;
use crate::dialect::gpu::warps::operations::barrier;
use crate::dialect::gpu::{bits, launch, math};
use crate::ir::{Access, Atomic, Binary, Builder, Cast, Op, Ordering, Predicate, Rmw, Scope, Space, Type, Value};

pub fn find(name: &str) -> Option<Builtin> {
    let words = Vec::from_iter(name.split('.'));
    match words[..] {
        ["workitem", "id", axis] => launch::reading(BuiltIn::LocalInvocationId, axis),
        ["workgroup", "id", axis] => launch::reading(BuiltIn::WorkgroupId, axis),
        ["s", "barrier"] => builtin("void()", |b, _, _| barrier(b)),
        ["s", "sleep" | "setprio" | "waitcnt" | "nop"] | ["sched", ..] | ["iglp", "opt"] => {
            builtin("void(..)", |_, _, _| ())
        }
        ["endpgm"] => builtin("void()", |b, _, ty| call_named(b, "llvm.trap", ty, &[])),
        ["is", "shared"] => is_in_space(Space::WORKGROUP, StorageClass::Workgroup),
        ["is", "private"] => is_in_space(Space::FUNCTION, StorageClass::Function),
        ["atomic", "inc", ..] => atomic("I(ptr, I, ..)", Rmw::UIncWrap),
        ["atomic", "dec", ..] => atomic("I(ptr, I, ..)", Rmw::UDecWrap),
        ["ds", name, ..] | ["global" | "flat", "atomic", name, ..]
            if let Some(&(_, op)) =
                [("fadd", Rmw::FAdd), ("fmin", Rmw::FMin), ("fmax", Rmw::FMax)].iter().find(|it| it.0 == name) =>
        {
            atomic("T(ptr, T, ..) for float double", op)
        }
        _ => wave::find(&words).or_else(|| float(&words)).or_else(|| integer(&words)),
    }
}

/// The forms from before `atomicrmw` had these. Any order and scope that they ask for is within the strongest.
fn atomic(signatures: &'static str, op: Rmw) -> Option<Builtin> {
    builtin(signatures, move |b, args, ty| {
        let atomic = Some(Atomic { ordering: Ordering::Sequential, scope: Scope::Device });
        let access = Access { atomic, ..Access::aligned(b.types.align(ty)) };
        b.push(ty, Op::AtomicRmw { op, pointer: args[0], value: args[1], access })
    })
}

fn float(words: &[&str]) -> Option<Builtin> {
    match *words {
        ["rcp", _] => builtin("F(F)", |b, args, _| math::reciprocal(b, args[0])),
        ["rsq", _] => instruction("F(F)", Std::rsqrt),
        ["sqrt", _] => instruction("F(F)", Std::sqrt),
        ["exp2", _] => instruction("F(F)", Std::exp2),
        ["log", _] => instruction("F(F)", Std::log2),
        // These take turns.
        [name @ ("sin" | "cos"), _] => {
            let op = if name == "sin" { Std::sinpi } else { Std::cospi };
            builtin("F(F)", move |b, args, ty| {
                let half_turns = b.binary(Binary::FAdd, args[0], args[0]);
                b.spirv(ty, op, &[half_turns])
            })
        }
        ["ldexp", ..] => instruction("F(F, i32s)", Std::ldexp),
        ["frexp", part, ..] => {
            let position = u32::from(part == "exp");
            builtin(if part == "exp" { "int(real)" } else { "F(F)" }, move |b, args, ty| {
                let exponent = b.module.types.like(b.module.ty(args[0]), Type::I32);
                let pair = b.module.types.literal_struct(&[b.module.ty(args[0]), exponent], false);
                let both = call_named(b, "llvm.frexp", pair, args);
                let part = b.extract(both, position);
                if position == 0 { part } else { b.sext_or_trunc(part, ty) }
            })
        }
        ["fract", _] => builtin("T(T) for float double", |b, args, ty| {
            let whole = b.spirv(ty, Std::floor, args);
            let fraction = b.binary(Binary::FSub, args[0], whole);
            let below_one = b.float(ty, if ty == Type::F32 { 1f32.next_down().into() } else { 1f64.next_down() });
            let rounds_up = b.compare(Predicate::FOgt, fraction, below_one);
            b.select(rounds_up, below_one, fraction)
        }),
        ["fmed3", _] => builtin("F(F, F, F)", |b, args, ty| {
            let [least, most] = [Std::fmin, Std::fmax].map(|op| b.spirv(ty, op, &args[..2]));
            let capped = b.spirv(ty, Std::fmin, &[most, args[2]]);
            let median = b.spirv(ty, Std::fmax, &[least, capped]);
            // With a NaN among them it is the least, which the above gives unless the NaN is the third.
            let is_nan = b.compare(Predicate::FUno, args[2], args[2]);
            let lowest = b.spirv(ty, Std::fmin, &[least, args[2]]);
            let has_nan = b.compare(Predicate::FUno, args[0], args[1]);
            let has_nan = b.or(has_nan, is_nan);
            b.select(has_nan, lowest, median)
        }),
        ["class", _] => builtin("i1(real, i32)", |b, args, ty| -> Result<Value> {
            let classes = literal(b, args[1], "a set of float classes")? & 0x3FF;
            let classes = b.word(classes);
            Ok(call_named(b, "llvm.is.fpclass", ty, &[args[0], classes]))
        }),
        ["cvt", "pkrtz"] => builtin("F(float, float)", |b, args, ty| {
            let halves = [args[0], args[1]].map(|it| math::to_float(b, it, FPRoundingMode::RTZ, true, Type::F16));
            let pair = b.types.vector(Type::F16, 2);
            if ty == pair { Ok(b.composite(ty, &halves)) } else { Err(unsupported(b, "`cvt.pkrtz` gives two halves")) }
        }),
        ["fdot2"] => builtin("float(F, F, float, i1)", |b, args, _| float_dot(b, args)),
        _ => None,
    }
}

/// The arguments are two vectors of halves, what to add to, and whether to clamp to the range from 0 to 1.
pub fn float_dot(b: &mut Builder<'_, '_>, args: &[Value]) -> Value {
    let (left, right) = (b.lanes_of(args[0]), b.lanes_of(args[1]));
    let sum = left.into_iter().zip(right).fold(args[2], |sum, (x, y)| {
        let [x, y] = [x, y].map(|lane| math::to_float(b, lane, FPRoundingMode::RTE, true, Type::F32));
        let product = b.binary(Binary::FMul, x, y);
        b.binary(Binary::FAdd, sum, product)
    });
    let clamped = math::saturate(b, sum);
    b.select(args[3], clamped, sum)
}

pub fn integer(words: &[&str]) -> Option<Builtin> {
    match *words {
        ["mul", kind @ ("i24" | "u24"), ..] => {
            let is_signed = kind == "i24";
            builtin("i32(i32, i32)", move |b, args, _| bits::mul24(b, args, is_signed))
        }
        [name @ ("sbfe" | "ubfe"), ..] => {
            let shift = if name == "sbfe" { Binary::AShr } else { Binary::LShr };
            builtin("i32(i32, i32, i32)", move |b, args, _| {
                let [start, width] = [args[1], args[2]].map(|count| b.and(count, 31));
                let (shifted, unused) = (b.binary(shift, args[0], start), b.sub(0, width));
                let unused = b.and(unused, 31);
                let top = b.shl(shifted, unused);
                let (field, is_empty) = (b.binary(shift, top, unused), b.compare(Predicate::Eq, width, 0));
                b.select(is_empty, 0, field)
            })
        }
        [name @ ("alignbit" | "alignbyte")] => {
            let unit = if name == "alignbit" { 1 } else { 8 };
            builtin("i32(i32, i32, i32)", move |b, args, ty| {
                let shift = b.mul(args[2], unit);
                call_named(b, "llvm.fshr", ty, &[args[0], args[1], shift])
            })
        }
        ["perm"] => builtin("i32(i32, i32, i32)", |b, args, _| permute_bytes(b, args)),
        [name] => {
            let (sign, lanes) = name.split_once("dot")?;
            let is_signed = [("s", true), ("u", false)].iter().find(|row| row.0 == sign)?.1;
            let width = [("2", 16), ("4", 8), ("8", 4)].iter().find(|row| row.0 == lanes)?.1;
            builtin("i32(I, I, i32, i1)", move |b, args, _| integer_dot(b, args, is_signed, width))
        }
        _ => None,
    }
}

/// The last argument says whether the sum saturates.
fn integer_dot(b: &mut Builder<'_, '_>, args: &[Value], is_signed: bool, width: i64) -> Result<Value> {
    if b.types.bits(b.ty(args[0])) != 32 {
        return Err(unsupported(b, "a packed dot product takes words"));
    }
    let words = [args[0], args[1]].map(|side| b.bitcast(side, Type::I32));
    let wrapped = bits::dot(b, words, [is_signed; 2], width, args[2]);
    if b.as_bits(args[3]) == Some(0) {
        return Ok(wrapped);
    }
    let extend = if is_signed { Cast::SExt } else { Cast::ZExt };
    let exact = (0..32).step_by(width as usize).fold(b.cast(extend, args[2], Type::I64), |sum, start| {
        let [left, right] = words.map(|word| bits::field(b, word, start, width, is_signed));
        let product = b.mul(left, right);
        let product = b.cast(extend, product, Type::I64);
        b.add(sum, product)
    });
    let conversion =
        crate::ir::conversion::Conversion { from_signed: true, to_signed: is_signed, saturate: true, rounding: None };
    let saturated = conversion.apply(b, exact, Type::I32);
    Ok(b.select(args[3], saturated, wrapped))
}

/// Each byte of the third word picks: below 8 a byte of the other two, then four signs, then zero, and then all ones.
fn permute_bytes(b: &mut Builder<'_, '_>, args: &[Value]) -> Value {
    bits::pack(b, 8, |b, start| {
        let index = bits::field(b, args[2], start, 8, false);
        let doubled = b.shl(index, 1);
        let signed_index = b.or(doubled, 1);
        let [byte, signed] = [index, signed_index].map(|index| bits::byte_of(b, args[1], args[0], index));
        let (sign, ones) = (bits::field(b, signed, 7, 1, true), b.word(0xFF));
        [(13, b.word(0)), (12, sign), (8, byte)].into_iter().fold(ones, |result, (end, value)| {
            let is_below = b.compare(Predicate::Ult, index, end);
            b.select(is_below, value, result)
        })
    })
}
