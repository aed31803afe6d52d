//! Every intrinsic that is translated: its name, its signatures and its lowering.
//!
//! The signatures leave out `metadata` parameters.

use rspirv::spirv::OpenclStd100Op as Cl;

use super::Lowering;
use super::float::{self, Extremum};
use super::integer;
use super::integer::Sign::{Signed, Unsigned};
use super::memory::{self, Lanes};
use super::vector;
use crate::ir::{Binary, Cast, Op, Predicate};

type Entry = (&'static str, Lowering);

/// The entry for a name. As in LLVM, the longest known prefix decides.
pub fn find(name: &str) -> Option<Entry> {
    let mut prefixes =
        std::iter::successors(name.strip_prefix("llvm."), |name| name.rsplit_once('.').map(|split| split.0));
    prefixes.find_map(|name| match name.strip_prefix("experimental.") {
        Some(name) => name.strip_prefix("constrained.").map_or_else(|| entry(name), constrained),
        None => entry(name),
    })
}

fn entry(name: &str) -> Option<Entry> {
    [hints, memory, integers, floats, vectors].iter().find_map(|family| family(name))
}

fn hints(name: &str) -> Option<Entry> {
    Some(match name {
        "assume"
        | "donothing"
        | "sideeffect"
        | "fake.use"
        | "pseudoprobe"
        | "prefetch"
        | "pcmarker"
        | "debugtrap"
        | "lifetime.start"
        | "lifetime.end"
        | "invariant.start"
        | "invariant.end"
        | "noalias.scope.decl"
        | "dbg.declare"
        | "dbg.value"
        | "dbg.addr"
        | "dbg.assign"
        | "dbg.label"
        | "var.annotation"
        | "codeview.annotation"
        | "convergence.entry"
        | "convergence.loop"
        | "convergence.anchor"
        | "instrprof"
        | "stacksave"
        | "stackrestore" => ("any(..)", |_| None),
        "expect"
        | "annotation"
        | "ptr.annotation"
        | "ssa.copy"
        | "threadlocal.address"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "invariant.group.barrier" => ("T(T, ..)", |s| Some(s.args[0])),
        "allow.runtime.check" | "allow.ubsan.check" | "widenable.condition" => ("i1(..)", |s| Some(s.b.int(s.ty, 1))),
        "is.constant" => ("i1(any)", |s| {
            let is_known = matches!(s.b.op(s.args[0]), Op::Bits(_) | Op::WideBits(_) | Op::Zero);
            Some(s.b.int(s.ty, is_known.into()))
        }),
        "objectsize" => {
            ("int(ptr, i1, ..)", |s| s.immediate(1).map(|wants_least| s.b.int(s.ty, wants_least as i64 - 1)))
        }
        // Rounding is always to nearest.
        "get.rounding" | "flt.rounds" => ("int()", |s| Some(s.b.int(s.ty, 1))),
        _ => return None,
    })
}

fn memory(name: &str) -> Option<Entry> {
    Some(match name {
        // Before LLVM 7 the alignment was an argument, as it was for masked accesses before LLVM 22.
        "memcpy" => ("void(ptr, ptr, int, i1) | void(ptr, ptr, int, int, i1)", |s| memory::copy(s, false)),
        "memmove" => ("void(ptr, ptr, int, i1) | void(ptr, ptr, int, int, i1)", |s| memory::copy(s, true)),
        "memset" => ("void(ptr, i8, int, i1) | void(ptr, i8, int, int, i1)", memory::fill),
        "memset.pattern" => ("void(ptr, any, int, i1)", memory::fill_pattern),
        "ptrmask" => ("T(T, ints)", memory::mask_pointer),
        "masked.load" => ("V(ptr, bools, V) | V(ptr, int, bools, V)", |s| memory::masked_load(s, Lanes::InPlace)),
        "masked.gather" => ("V(ptrs, bools, V) | V(ptrs, int, bools, V)", |s| memory::masked_load(s, Lanes::Scattered)),
        "masked.expandload" => ("V(ptr, bools, V)", |s| memory::masked_load(s, Lanes::Packed)),
        "masked.store" => {
            ("void(V, ptr, bools) | void(V, ptr, int, bools)", |s| memory::masked_store(s, Lanes::InPlace))
        }
        "masked.scatter" => {
            ("void(V, ptrs, bools) | void(V, ptrs, int, bools)", |s| memory::masked_store(s, Lanes::Scattered))
        }
        "masked.compressstore" => ("void(V, ptr, bools)", |s| memory::masked_store(s, Lanes::Packed)),
        "matrix.column.major.load" => ("V(ptr, int, i1, int, int)", memory::load_matrix),
        "matrix.column.major.store" => ("void(V, ptr, int, i1, int, int)", memory::store_matrix),
        _ => return None,
    })
}

fn integers(name: &str) -> Option<Entry> {
    Some(match name {
        "abs" => ("I(I, i1)", integer::abs),
        "smin" => ("I(I, I)", |s| Some(integer::extremum(s.b, Predicate::Slt, s.args[0], s.args[1]))),
        "smax" => ("I(I, I)", |s| Some(integer::extremum(s.b, Predicate::Sgt, s.args[0], s.args[1]))),
        "umin" => ("I(I, I)", |s| Some(integer::extremum(s.b, Predicate::Ult, s.args[0], s.args[1]))),
        "umax" => ("I(I, I)", |s| Some(integer::extremum(s.b, Predicate::Ugt, s.args[0], s.args[1]))),
        "scmp" => ("ints(I, I)", |s| integer::three_way(s, Predicate::Slt)),
        "ucmp" => ("ints(I, I)", |s| integer::three_way(s, Predicate::Ult)),
        "ctpop" => ("I(I)", |s| integer::count_bits(s, Cl::popcount)),
        "ctlz" => ("I(I, i1)", |s| integer::count_bits(s, Cl::clz)),
        "cttz" => ("I(I, i1)", |s| integer::count_bits(s, Cl::ctz)),
        "bswap" => ("I(I)", |s| integer::reverse(s, 8)),
        "bitreverse" => ("I(I)", |s| integer::reverse(s, 1)),
        "fshl" => ("I(I, I, I)", |s| integer::funnel_shift(s, Binary::Shl)),
        "fshr" => ("I(I, I, I)", |s| integer::funnel_shift(s, Binary::LShr)),
        "clmul" => ("I(I, I)", integer::carryless_multiply),
        "sadd.with.overflow" => ("{I, bools}(I, I)", |s| integer::with_overflow(s, Binary::Add, Signed)),
        "uadd.with.overflow" => ("{I, bools}(I, I)", |s| integer::with_overflow(s, Binary::Add, Unsigned)),
        "ssub.with.overflow" => ("{I, bools}(I, I)", |s| integer::with_overflow(s, Binary::Sub, Signed)),
        "usub.with.overflow" => ("{I, bools}(I, I)", |s| integer::with_overflow(s, Binary::Sub, Unsigned)),
        "smul.with.overflow" => ("{I, bools}(I, I)", |s| integer::with_overflow(s, Binary::Mul, Signed)),
        "umul.with.overflow" => ("{I, bools}(I, I)", |s| integer::with_overflow(s, Binary::Mul, Unsigned)),
        "sadd.sat" => ("I(I, I)", |s| integer::saturating(s, Binary::Add, Signed)),
        "uadd.sat" => ("I(I, I)", |s| integer::saturating(s, Binary::Add, Unsigned)),
        "ssub.sat" => ("I(I, I)", |s| integer::saturating(s, Binary::Sub, Signed)),
        "usub.sat" => ("I(I, I)", |s| integer::saturating(s, Binary::Sub, Unsigned)),
        "sshl.sat" => ("I(I, I)", |s| integer::saturating(s, Binary::Shl, Signed)),
        "ushl.sat" => ("I(I, I)", |s| integer::saturating(s, Binary::Shl, Unsigned)),
        // Without `.sat` an overflow is undefined, so saturating serves both.
        "smul.fix" => ("I(I, I, int)", |s| integer::fixed_point(s, Binary::Mul, Signed)),
        "umul.fix" => ("I(I, I, int)", |s| integer::fixed_point(s, Binary::Mul, Unsigned)),
        "sdiv.fix" => ("I(I, I, int)", |s| integer::fixed_point(s, Binary::SDiv, Signed)),
        "udiv.fix" => ("I(I, I, int)", |s| integer::fixed_point(s, Binary::UDiv, Unsigned)),
        _ => return None,
    })
}

fn floats(name: &str) -> Option<Entry> {
    /// Matches the intrinsics that are one `OpenCL.std` instruction, and then the other arms.
    macro_rules! with_standard {
        ($($shape:literal => [$($name:literal $op:ident),*];)* else { $($arms:tt)* }) => {
            match name { $($($name => ($shape, |s| s.standard(Cl::$op)),)*)* $($arms)* }
        };
    }
    Some(with_standard! {
        "F(F)" => [
            "sqrt" sqrt, "sin" sin, "cos" cos, "tan" tan, "asin" asin, "acos" acos, "atan" atan, "sinh" sinh,
            "cosh" cosh, "tanh" tanh, "exp" exp, "exp2" exp2, "exp10" exp10, "log" log, "log2" log2, "log10" log10,
            "fabs" fabs, "floor" floor, "ceil" ceil, "trunc" trunc, "round" round, "rint" rint, "nearbyint" rint,
            "roundeven" rint
        ];
        "F(F, F)" => ["pow" pow, "atan2" atan2, "copysign" copysign, "minnum" fmin, "maxnum" fmax];
        "F(F, F, F)" => ["fma" fma, "fmuladd" mad];
        else {
            "minimum" => ("F(F, F)", |s| float::extremum_of_two(s, Extremum::Minimum)),
            "maximum" => ("F(F, F)", |s| float::extremum_of_two(s, Extremum::Maximum)),
            "minimumnum" => ("F(F, F)", |s| float::extremum_of_two(s, Extremum::MinimumNumber)),
            "maximumnum" => ("F(F, F)", |s| float::extremum_of_two(s, Extremum::MaximumNumber)),
            "powi" => ("F(F, int) | F(F, ints)", |s| float::with_integer(s, Cl::pown)),
            "ldexp" => ("F(F, int) | F(F, ints)", |s| float::with_integer(s, Cl::ldexp)),
            "sincos" => ("{F, F}(F)", |s| float::both(s, Cl::sin, Cl::cos)),
            "sincospi" => ("{F, F}(F)", |s| float::both(s, Cl::sinpi, Cl::cospi)),
            "modf" => ("{F, F}(F)", float::modf),
            "frexp" => ("{F, ints}(F)", float::frexp),
            "lround" | "llround" => ("ints(F)", |s| float::round_to_integer(s, Cl::round)),
            "lrint" | "llrint" => ("ints(F)", |s| float::round_to_integer(s, Cl::rint)),
            "fptosi.sat" => ("ints(F)", |s| float::saturate_to_integer(s, Signed)),
            "fptoui.sat" => ("ints(F)", |s| float::saturate_to_integer(s, Unsigned)),
            "fptrunc.round" => ("floats(F)", |s| float::convert(s, Cast::FpTrunc)),
            "convert.to.fp16" => ("int(real)", float::to_half_bits),
            "convert.from.fp16" => ("real(int)", float::from_half_bits),
            "canonicalize" => ("F(F)", float::canonicalize),
            "arithmetic.fence" => ("T(T)", float::fence),
            "is.fpclass" => ("bools(F, int)", float::is_of_class),
            _ => return None,
        }
    })
}

/// Whether the intrinsic honours each rounding mode that it takes, or has an exact result. Others round to nearest.
pub fn takes_any_rounding(name: &str) -> bool {
    let operation = name.strip_prefix("llvm.experimental.constrained.").and_then(|rest| rest.split('.').next());
    operation.is_none_or(|operation| matches!(operation, "sitofp" | "uitofp" | "fptrunc" | "frem"))
}

/// SPIR-V has no float exceptions.
fn constrained(name: &str) -> Option<Entry> {
    Some(match name {
        "fadd" => ("F(F, F)", |s| float::binary(s, Binary::FAdd)),
        "fsub" => ("F(F, F)", |s| float::binary(s, Binary::FSub)),
        "fmul" => ("F(F, F)", |s| float::binary(s, Binary::FMul)),
        "fdiv" => ("F(F, F)", |s| float::binary(s, Binary::FDiv)),
        "frem" => ("F(F, F)", |s| float::binary(s, Binary::FRem)),
        "fcmp" | "fcmps" => ("bools(F, F)", float::compare),
        "fptosi" => ("ints(F)", |s| float::convert(s, Cast::FpToSi)),
        "fptoui" => ("ints(F)", |s| float::convert(s, Cast::FpToUi)),
        "sitofp" => ("F(ints)", |s| float::convert(s, Cast::SiToFp)),
        "uitofp" => ("F(ints)", |s| float::convert(s, Cast::UiToFp)),
        "fptrunc" => ("floats(F)", |s| float::convert(s, Cast::FpTrunc)),
        "fpext" => ("floats(F)", |s| float::convert(s, Cast::FpExt)),
        _ => return floats(name),
    })
}

fn vectors(name: &str) -> Option<Entry> {
    if let Some(operation) = name.strip_prefix("vector.reduce.") {
        return reductions(operation.trim_start_matches("v2."));
    }
    Some(match name {
        "vector.reverse" => ("V(V)", vector::reverse),
        "vector.splice" => ("V(V, V, int)", vector::splice),
        "vector.splice.left" => ("V(V, V, int)", |s| vector::slide(s, true)),
        "vector.splice.right" => ("V(V, V, int)", |s| vector::slide(s, false)),
        "vector.extract" => ("vector(V, int)", vector::extract),
        "vector.insert" => ("V(V, vector, int)", vector::insert),
        "vector.interleave2" => ("vector(V, V)", vector::interleave),
        "vector.interleave3" => ("vector(V, V, V)", vector::interleave),
        "vector.interleave4" => ("vector(V, V, V, V)", vector::interleave),
        "vector.deinterleave2" => ("{V, V}(vector)", vector::deinterleave),
        "vector.deinterleave3" => ("{V, V, V}(vector)", vector::deinterleave),
        "vector.deinterleave4" => ("{V, V, V, V}(vector)", vector::deinterleave),
        "vector.compress" => ("V(V, bools, V)", vector::compress),
        "vector.extract.last.active" => ("element(V, bools, element)", vector::last_active),
        "vector.partial.reduce.add" => ("I(I, vector)", |s| vector::partial_sum(s, Binary::Add)),
        "vector.partial.reduce.fadd" => ("F(F, vector)", |s| vector::partial_sum(s, Binary::FAdd)),
        "stepvector" => ("I()", vector::steps),
        "get.active.lane.mask" => ("bools(int, int)", vector::active_lanes),
        "cttz.elts" => ("int(I, i1)", vector::first_set_lane),
        "matrix.transpose" => ("V(V, int, int)", vector::transpose),
        "matrix.multiply" => ("vector(vector, vector, int, int, int)", vector::multiply_matrices),
        _ => return None,
    })
}

fn reductions(name: &str) -> Option<Entry> {
    Some(match name {
        "add" => ("element(I)", |s| vector::reduce_by(s, Binary::Add)),
        "mul" => ("element(I)", |s| vector::reduce_by(s, Binary::Mul)),
        "and" => ("element(I)", |s| vector::reduce_by(s, Binary::And)),
        "or" => ("element(I)", |s| vector::reduce_by(s, Binary::Or)),
        "xor" => ("element(I)", |s| vector::reduce_by(s, Binary::Xor)),
        "fadd" => ("element(element, F)", |s| vector::reduce_by(s, Binary::FAdd)),
        "fmul" => ("element(element, F)", |s| vector::reduce_by(s, Binary::FMul)),
        "smin" => ("element(I)", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Slt, x, y))),
        "smax" => ("element(I)", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Sgt, x, y))),
        "umin" => ("element(I)", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Ult, x, y))),
        "umax" => ("element(I)", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Ugt, x, y))),
        "fmin" => ("element(F)", |s| vector::reduce(s, |s, x, y| super::standard(s.b, Cl::fmin, &[x, y], s.flags))),
        "fmax" => ("element(F)", |s| vector::reduce(s, |s, x, y| super::standard(s.b, Cl::fmax, &[x, y], s.flags))),
        "fminimum" => {
            ("element(F)", |s| vector::reduce(s, |s, x, y| float::extremum(s.b, Extremum::Minimum, x, y, s.flags)))
        }
        "fmaximum" => {
            ("element(F)", |s| vector::reduce(s, |s, x, y| float::extremum(s.b, Extremum::Maximum, x, y, s.flags)))
        }
        _ => return None,
    })
}
