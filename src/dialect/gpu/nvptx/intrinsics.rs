//! NVVM's intrinsics, by their names without `llvm.nvvm.`.

use rspirv::spirv::{BuiltIn, OpenclStd100Op as Std, StorageClass};

use super::libdevice;
use super::warp::{self, IN_STEP, WIDTH};
use crate::dialect::builtin::{Builtin, Declaration, builtin, call_named, from_truth, instruction, truth, work_items};
use crate::dialect::gpu::synchronization::{fence, is_in_space, reduce, relaxed, update};
use crate::dialect::gpu::warps::operations::barrier;
use crate::dialect::gpu::{bits, launch, math};
use crate::ir::{Access, Builder, CompareExchange, Op, Ordering, Predicate, Rmw, Scope, Space, Type, Value};

pub fn find(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    let words = Vec::from_iter(name.split('.'));
    match words[..] {
        ["read", "ptx", "sreg", ref register @ ..] => special_register(register),
        // A barrier's number does not matter when every thread comes to it.
        ["barrier0"] | ["bar" | "barrier", "sync"] | ["barrier", "n"] | ["barrier", "cta", "sync", .., "all"] => {
            builtin("void() | void(i32)", |b, _, _| barrier(b))
        }
        ["barrier0", count] | ["barrier", "cta", "red", count, .., "all"] => counting_barrier(count),
        ["membar", "cta"] => fence(Scope::Workgroup),
        ["membar", "gl"] => fence(Scope::Device),
        ["membar", "sys"] => fence(Scope::System),
        ["atomic", "load", operation, ..] => atomic(operation, operation == "add", Scope::Device),
        ["atomic", operation, "gen", kind, "cta", ..] => atomic(operation, kind == "f", Scope::Workgroup),
        ["atomic", operation, "gen", kind, "sys", ..] => atomic(operation, kind == "f", Scope::System),
        ["ldg" | "ldu", "global", ..] => builtin("any(ptr, i32)", |b, args, ty| {
            let align = b.as_bits(args[1]).map(|align| align as u32).filter(|align| align.is_power_of_two());
            b.load(ty, args[0], Access::aligned(align.unwrap_or(1)))
        }),
        ["isspacep", "global"] => is_in_space(Space::GLOBAL, StorageClass::CrossWorkgroup),
        ["isspacep", "shared"] => is_in_space(Space::WORKGROUP, StorageClass::Workgroup),
        ["isspacep", "local"] => is_in_space(Space::FUNCTION, StorageClass::Function),
        ["nanosleep"] => builtin("void(i32)", |_, _, _| ()),
        ["exit"] => builtin("void()", |b, _, ty| call_named(b, "llvm.trap", ty, &[])),
        _ if words.contains(&"ftz") => {
            arithmetic(declaration, &Vec::from_iter(words.iter().copied().filter(|&word| word != "ftz")))?.around(flush)
        }
        _ => warp::find(&words).or_else(|| arithmetic(declaration, &words)),
    }
}

fn special_register(register: &[&str]) -> Option<Builtin> {
    match *register {
        ["tid", axis] => launch::reading(BuiltIn::LocalInvocationId, axis),
        ["ntid", axis] => launch::reading(BuiltIn::WorkgroupSize, axis),
        ["ctaid", axis] => launch::reading(BuiltIn::WorkgroupId, axis),
        ["nctaid", axis] => launch::reading(BuiltIn::NumWorkgroups, axis),
        ["warpsize"] => builtin("i32()", |b, _, _| b.word(WIDTH)),
        ["laneid"] => builtin("i32()", |b, _, _| IN_STEP.lane(b)),
        ["warpid"] => builtin("i32()", |b, _, _| {
            let (thread, _) = work_items::thread_in_group(b);
            b.udiv(thread, i64::from(WIDTH))
        }),
        ["lanemask", relation] => {
            let (bits, inverted) = match relation {
                "eq" => (1, 0),
                "ge" => (-1, 0),
                "gt" => (-2, 0),
                "lt" => (-1, -1),
                "le" => (-2, -1),
                _ => return None,
            };
            builtin("i32()", move |b, _, _| {
                let lane = IN_STEP.lane(b);
                let mask = b.shl(bits, lane);
                b.xor(mask, inverted)
            })
        }
        _ => None,
    }
}

fn counting_barrier(count: &str) -> Option<Builtin> {
    let op = [("popc", Rmw::Add), ("and", Rmw::And), ("or", Rmw::Or)].iter().find(|row| row.0 == count)?.1;
    builtin("i32(i32) | i32(i32, i1) | i1(i32, i1)", move |b, args, ty| {
        let holds = truth(b, args[args.len() - 1]);
        let word = from_truth(b, holds, Type::I32);
        let total = reduce(b, op, word);
        b.zext_or_trunc(total, ty)
    })
}

fn atomic(operation: &str, is_float: bool, scope: Scope) -> Option<Builtin> {
    let op = match operation {
        "add" if is_float => {
            return builtin("F(ptr, F)", move |b, args, _| update(b, Rmw::FAdd, args[0], args[1], scope));
        }
        "cas" => return builtin("I(ptr, I, I)", move |b, args, ty| compare_exchange(b, args, ty, scope)),
        "add" => Rmw::Add,
        "exch" => Rmw::Xchg,
        "and" => Rmw::And,
        "or" => Rmw::Or,
        "xor" => Rmw::Xor,
        "min" => Rmw::Min,
        "max" => Rmw::Max,
        "inc" => Rmw::UIncWrap,
        "dec" => Rmw::UDecWrap,
        _ => return None,
    };
    builtin("I(ptr, I)", move |b, args, _| update(b, op, args[0], args[1], scope))
}

fn compare_exchange(b: &mut Builder<'_, '_>, args: &[Value], ty: Type, scope: Scope) -> Value {
    let (pointer, expected, desired, access) = (args[0], args[1], args[2], relaxed(b, ty, scope));
    let exchange = CompareExchange { pointer, expected, desired, access, failure: Ordering::Monotonic, weak: false };
    let pair = b.types.literal_struct(&[ty, Type::BOOL], false);
    let outcome = b.push(pair, Op::CompareExchange(b.arena.alloc(exchange)));
    b.extract(outcome, 0)
}

/// Most are libdevice's functions under other names. The last word is the type.
fn arithmetic(declaration: &Declaration<'_>, words: &[&str]) -> Option<Builtin> {
    let approximate = |op| instruction("float(float)", op);
    match *words {
        [name, mode] if let Some(mode) = libdevice::rounding(mode) => libdevice::conversion(name, mode),
        [name, mode, "f" | "d"] if let Some(mode) = libdevice::rounding(mode) => math::rounded(name, mode),
        ["rsqrt", "approx", "d"] => instruction("double(double)", Std::rsqrt),
        ["rcp", "approx", _] => builtin("F(F)", |b, args, _| math::reciprocal(b, args[0])),
        ["ex2", "approx", _] => approximate(Std::native_exp2),
        ["lg2", "approx", _] => approximate(Std::native_log2),
        ["sin", "approx", _] => approximate(Std::native_sin),
        ["cos", "approx", _] => approximate(Std::native_cos),
        ["sqrt", "approx", _] => approximate(Std::native_sqrt),
        ["rsqrt", "approx", _] => approximate(Std::native_rsqrt),
        ["div", "approx", _] | ["div", "full"] => instruction("float(float, float)", Std::native_divide),
        ["round", "f" | "d"] => instruction("F(F)", Std::rint),
        [
            name @ ("fabs" | "fmin" | "fmax" | "floor" | "ceil" | "trunc" | "sqrt" | "saturate"),
            "f" | "d" | "f32" | "f64",
        ] => math::find(declaration, name),
        [name @ ("mulhi" | "mul24" | "sad"), "i" | "ll" | "s"] => libdevice::integer(name),
        [name @ ("mulhi" | "mul24" | "sad"), "ui" | "ull" | "us"] => libdevice::integer(&format!("u{name}")),
        ["prmt"] => builtin("i32(i32, i32, i32)", |b, args, _| libdevice::permute_bytes(b, args, true)),
        ["d2i", half] => libdevice::integer(&format!("double2{half}int")),
        ["lohi", "i2d"] => builtin("double(i32, i32)", |b, args, _| libdevice::join_words(b, args[0], args[1])),
        ["bitcast", _] => libdevice::integer("_as_"),
        ["idp4a", left, right] => {
            let signed = [left, right].map(|sign| sign == "s");
            builtin("i32(i32, i32, i32)", move |b, args, _| bits::dot(b, [args[0], args[1]], signed, 8, args[2]))
        }
        _ => None,
    }
}

/// Makes a subnormal `float` a zero of its sign.
fn flush(b: &mut Builder<'_, '_>, value: Value) -> Value {
    if b.ty(value) != Type::F32 {
        return value;
    }
    let bits = b.bitcast(value, Type::I32);
    let (exponent, sign) = (b.and(bits, 0x7F80_0000), b.and(bits, i64::from(i32::MIN)));
    let is_subnormal = b.compare(Predicate::Eq, exponent, 0);
    let flushed = b.select(is_subnormal, sign, bits);
    b.bitcast(flushed, Type::F32)
}
