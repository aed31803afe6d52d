//! Every intrinsic that is translated: its name, its [`super::shape`]s and its lowering.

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
        | "stackrestore" => ("_:*", |_| None),
        "expect"
        | "annotation"
        | "ptr.annotation"
        | "ssa.copy"
        | "threadlocal.address"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "invariant.group.barrier" => ("T:T*", |s| Some(s.args[0])),
        "allow.runtime.check" | "allow.ubsan.check" | "widenable.condition" => ("b:*", |s| Some(s.b.int(s.ty, 1))),
        "is.constant" => ("b:_", |s| {
            let is_known = matches!(s.b.op(s.args[0]), Op::Bits(_) | Op::WideBits(_) | Op::Zero);
            Some(s.b.int(s.ty, is_known.into()))
        }),
        "objectsize" => ("i:pb*", |s| s.immediate(1).map(|wants_least| s.b.int(s.ty, wants_least as i64 - 1))),
        // Rounding is always to nearest.
        "get.rounding" | "flt.rounds" => ("i:", |s| Some(s.b.int(s.ty, 1))),
        _ => return None,
    })
}

fn memory(name: &str) -> Option<Entry> {
    Some(match name {
        // Before LLVM 7 the alignment was an argument, as it was for masked accesses before LLVM 22.
        "memcpy" => ("v:ppib|v:ppiib", |s| memory::copy(s, false)),
        "memmove" => ("v:ppib|v:ppiib", |s| memory::copy(s, true)),
        "memset" => ("v:p8ib|v:p8iib", memory::fill),
        "memset.pattern" => ("v:p_ib", memory::fill_pattern),
        "ptrmask" => ("T:TJ", memory::mask_pointer),
        "masked.load" => ("V:pmV|V:pimV", |s| memory::masked_load(s, Lanes::InPlace)),
        "masked.gather" => ("V:PmV|V:PimV", |s| memory::masked_load(s, Lanes::Scattered)),
        "masked.expandload" => ("V:pmV", |s| memory::masked_load(s, Lanes::Packed)),
        "masked.store" => ("v:Vpm|v:Vpim", |s| memory::masked_store(s, Lanes::InPlace)),
        "masked.scatter" => ("v:VPm|v:VPim", |s| memory::masked_store(s, Lanes::Scattered)),
        "masked.compressstore" => ("v:Vpm", |s| memory::masked_store(s, Lanes::Packed)),
        "matrix.column.major.load" => ("V:pibii", memory::load_matrix),
        "matrix.column.major.store" => ("v:Vpibii", memory::store_matrix),
        _ => return None,
    })
}

fn integers(name: &str) -> Option<Entry> {
    Some(match name {
        "abs" => ("I:Ib", integer::abs),
        "smin" => ("I:II", |s| Some(integer::extremum(s.b, Predicate::Slt, s.args[0], s.args[1]))),
        "smax" => ("I:II", |s| Some(integer::extremum(s.b, Predicate::Sgt, s.args[0], s.args[1]))),
        "umin" => ("I:II", |s| Some(integer::extremum(s.b, Predicate::Ult, s.args[0], s.args[1]))),
        "umax" => ("I:II", |s| Some(integer::extremum(s.b, Predicate::Ugt, s.args[0], s.args[1]))),
        "scmp" => ("J:II", |s| integer::three_way(s, Predicate::Slt)),
        "ucmp" => ("J:II", |s| integer::three_way(s, Predicate::Ult)),
        "ctpop" => ("I:I", |s| integer::count_bits(s, Cl::popcount)),
        "ctlz" => ("I:Ib", |s| integer::count_bits(s, Cl::clz)),
        "cttz" => ("I:Ib", |s| integer::count_bits(s, Cl::ctz)),
        "bswap" => ("I:I", |s| integer::reverse(s, 8)),
        "bitreverse" => ("I:I", |s| integer::reverse(s, 1)),
        "fshl" => ("I:III", |s| integer::funnel_shift(s, Binary::Shl)),
        "fshr" => ("I:III", |s| integer::funnel_shift(s, Binary::LShr)),
        "clmul" => ("I:II", integer::carryless_multiply),
        "sadd.with.overflow" => ("Im:II", |s| integer::with_overflow(s, Binary::Add, Signed)),
        "uadd.with.overflow" => ("Im:II", |s| integer::with_overflow(s, Binary::Add, Unsigned)),
        "ssub.with.overflow" => ("Im:II", |s| integer::with_overflow(s, Binary::Sub, Signed)),
        "usub.with.overflow" => ("Im:II", |s| integer::with_overflow(s, Binary::Sub, Unsigned)),
        "smul.with.overflow" => ("Im:II", |s| integer::with_overflow(s, Binary::Mul, Signed)),
        "umul.with.overflow" => ("Im:II", |s| integer::with_overflow(s, Binary::Mul, Unsigned)),
        "sadd.sat" => ("I:II", |s| integer::saturating(s, Binary::Add, Signed)),
        "uadd.sat" => ("I:II", |s| integer::saturating(s, Binary::Add, Unsigned)),
        "ssub.sat" => ("I:II", |s| integer::saturating(s, Binary::Sub, Signed)),
        "usub.sat" => ("I:II", |s| integer::saturating(s, Binary::Sub, Unsigned)),
        "sshl.sat" => ("I:II", |s| integer::saturating(s, Binary::Shl, Signed)),
        "ushl.sat" => ("I:II", |s| integer::saturating(s, Binary::Shl, Unsigned)),
        // Without `.sat` an overflow is undefined, so saturating serves both.
        "smul.fix" => ("I:IIi", |s| integer::fixed_point(s, Binary::Mul, Signed)),
        "umul.fix" => ("I:IIi", |s| integer::fixed_point(s, Binary::Mul, Unsigned)),
        "sdiv.fix" => ("I:IIi", |s| integer::fixed_point(s, Binary::SDiv, Signed)),
        "udiv.fix" => ("I:IIi", |s| integer::fixed_point(s, Binary::UDiv, Unsigned)),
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
        "F:F" => [
            "sqrt" sqrt, "sin" sin, "cos" cos, "tan" tan, "asin" asin, "acos" acos, "atan" atan, "sinh" sinh,
            "cosh" cosh, "tanh" tanh, "exp" exp, "exp2" exp2, "exp10" exp10, "log" log, "log2" log2, "log10" log10,
            "fabs" fabs, "floor" floor, "ceil" ceil, "trunc" trunc, "round" round, "rint" rint, "nearbyint" rint,
            "roundeven" rint
        ];
        "F:FF" => ["pow" pow, "atan2" atan2, "copysign" copysign, "minnum" fmin, "maxnum" fmax];
        "F:FFF" => ["fma" fma, "fmuladd" mad];
        else {
            "minimum" => ("F:FF", |s| float::extremum_of_two(s, Extremum::Minimum)),
            "maximum" => ("F:FF", |s| float::extremum_of_two(s, Extremum::Maximum)),
            "minimumnum" => ("F:FF", |s| float::extremum_of_two(s, Extremum::MinimumNumber)),
            "maximumnum" => ("F:FF", |s| float::extremum_of_two(s, Extremum::MaximumNumber)),
            "powi" => ("F:Fi|F:FJ", |s| float::with_integer(s, Cl::pown)),
            "ldexp" => ("F:Fi|F:FJ", |s| float::with_integer(s, Cl::ldexp)),
            "sincos" => ("FF:F", |s| float::both(s, Cl::sin, Cl::cos)),
            "sincospi" => ("FF:F", |s| float::both(s, Cl::sinpi, Cl::cospi)),
            "modf" => ("FF:F", float::modf),
            "frexp" => ("FJ:F", float::frexp),
            "lround" | "llround" => ("J:F", |s| float::round_to_integer(s, Cl::round)),
            "lrint" | "llrint" => ("J:F", |s| float::round_to_integer(s, Cl::rint)),
            "fptosi.sat" => ("J:F", |s| float::saturate_to_integer(s, Signed)),
            "fptoui.sat" => ("J:F", |s| float::saturate_to_integer(s, Unsigned)),
            "fptrunc.round" => ("G:F", |s| float::convert(s, Cast::FpTrunc)),
            "convert.to.fp16" => ("i:f", float::to_half_bits),
            "convert.from.fp16" => ("f:i", float::from_half_bits),
            "canonicalize" => ("F:F", float::canonicalize),
            "arithmetic.fence" => ("T:T", float::fence),
            "is.fpclass" => ("m:Fi", float::is_of_class),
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
        "fadd" => ("F:FF", |s| float::binary(s, Binary::FAdd)),
        "fsub" => ("F:FF", |s| float::binary(s, Binary::FSub)),
        "fmul" => ("F:FF", |s| float::binary(s, Binary::FMul)),
        "fdiv" => ("F:FF", |s| float::binary(s, Binary::FDiv)),
        "frem" => ("F:FF", |s| float::binary(s, Binary::FRem)),
        "fcmp" | "fcmps" => ("m:FF", float::compare),
        "fptosi" => ("J:F", |s| float::convert(s, Cast::FpToSi)),
        "fptoui" => ("J:F", |s| float::convert(s, Cast::FpToUi)),
        "sitofp" => ("F:J", |s| float::convert(s, Cast::SiToFp)),
        "uitofp" => ("F:J", |s| float::convert(s, Cast::UiToFp)),
        "fptrunc" => ("G:F", |s| float::convert(s, Cast::FpTrunc)),
        "fpext" => ("G:F", |s| float::convert(s, Cast::FpExt)),
        _ => return floats(name),
    })
}

fn vectors(name: &str) -> Option<Entry> {
    if let Some(operation) = name.strip_prefix("vector.reduce.") {
        return reductions(operation.trim_start_matches("v2."));
    }
    Some(match name {
        "vector.reverse" => ("V:V", vector::reverse),
        "vector.splice" => ("V:VVi", vector::splice),
        "vector.splice.left" => ("V:VVi", |s| vector::slide(s, true)),
        "vector.splice.right" => ("V:VVi", |s| vector::slide(s, false)),
        "vector.extract" => ("W:Vi", vector::extract),
        "vector.insert" => ("V:VWi", vector::insert),
        "vector.interleave2" => ("W:VV", vector::interleave),
        "vector.interleave3" => ("W:VVV", vector::interleave),
        "vector.interleave4" => ("W:VVVV", vector::interleave),
        "vector.deinterleave2" => ("VV:W", vector::deinterleave),
        "vector.deinterleave3" => ("VVV:W", vector::deinterleave),
        "vector.deinterleave4" => ("VVVV:W", vector::deinterleave),
        "vector.compress" => ("V:VmV", vector::compress),
        "vector.extract.last.active" => ("e:Vme", vector::last_active),
        "vector.partial.reduce.add" => ("I:IW", |s| vector::partial_sum(s, Binary::Add)),
        "vector.partial.reduce.fadd" => ("F:FW", |s| vector::partial_sum(s, Binary::FAdd)),
        "stepvector" => ("I:", vector::steps),
        "get.active.lane.mask" => ("m:ii", vector::active_lanes),
        "cttz.elts" => ("i:Ib", vector::first_set_lane),
        "matrix.transpose" => ("V:Vii", vector::transpose),
        "matrix.multiply" => ("W:WWiii", vector::multiply_matrices),
        _ => return None,
    })
}

fn reductions(name: &str) -> Option<Entry> {
    Some(match name {
        "add" => ("e:I", |s| vector::reduce_by(s, Binary::Add)),
        "mul" => ("e:I", |s| vector::reduce_by(s, Binary::Mul)),
        "and" => ("e:I", |s| vector::reduce_by(s, Binary::And)),
        "or" => ("e:I", |s| vector::reduce_by(s, Binary::Or)),
        "xor" => ("e:I", |s| vector::reduce_by(s, Binary::Xor)),
        "fadd" => ("e:eF", |s| vector::reduce_by(s, Binary::FAdd)),
        "fmul" => ("e:eF", |s| vector::reduce_by(s, Binary::FMul)),
        "smin" => ("e:I", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Slt, x, y))),
        "smax" => ("e:I", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Sgt, x, y))),
        "umin" => ("e:I", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Ult, x, y))),
        "umax" => ("e:I", |s| vector::reduce(s, |s, x, y| integer::extremum(s.b, Predicate::Ugt, x, y))),
        "fmin" => ("e:F", |s| vector::reduce(s, |s, x, y| super::standard(s.b, Cl::fmin, &[x, y], s.flags))),
        "fmax" => ("e:F", |s| vector::reduce(s, |s, x, y| super::standard(s.b, Cl::fmax, &[x, y], s.flags))),
        "fminimum" => ("e:F", |s| vector::reduce(s, |s, x, y| float::extremum(s.b, Extremum::Minimum, x, y, s.flags))),
        "fmaximum" => ("e:F", |s| vector::reduce(s, |s, x, y| float::extremum(s.b, Extremum::Maximum, x, y, s.flags))),
        _ => return None,
    })
}
