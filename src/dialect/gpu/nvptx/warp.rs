//! The intrinsics of a warp: shuffles, votes, matches and reductions.

use crate::dialect::builtin::{Builtin, builtin};
use crate::dialect::gpu::warps::operations::{Combine, Warp};
use crate::ir::{Builder, Predicate, Type, Value};

pub const WIDTH: u32 = 32;
pub const IN_STEP: Warp = Warp { width: WIDTH, mask: None };

fn masked(mask: Value) -> Warp {
    Warp { mask: Some(mask), ..IN_STEP }
}

/// The lanes, and the other arguments. The forms from before Volta have no mask ahead of their `count` others.
fn split(args: &[Value], count: usize) -> (Warp, &[Value]) {
    let (mask, rest) = args.split_at(args.len() - count);
    (Warp { mask: mask.first().copied(), ..IN_STEP }, rest)
}

pub fn find(words: &[&str]) -> Option<Builtin> {
    const VOTE: &str = "i1(i1) | i1(i32, i1)";
    let vote = |signatures, count: fn(Warp, &mut Builder<'_, '_>, Value) -> Value| {
        builtin(signatures, move |b, args, _| {
            let (warp, args) = split(args, 1);
            count(warp, b, args[0])
        })
    };
    match *words {
        ["activemask"] => builtin("i32()", |b, _, _| IN_STEP.active(b)),
        ["bar", "warp", "sync"] => builtin("void(i32)", |b, args, _| masked(args[0]).sync(b)),
        ["shfl", "sync", mode, _] | ["shfl", mode, _] => shuffle(mode),
        ["vote", "all", ..] => vote(VOTE, Warp::all),
        ["vote", "any", ..] => vote(VOTE, Warp::any),
        ["vote", "uni", ..] => vote(VOTE, Warp::agree),
        ["vote", "ballot", ..] => vote("i32(i1) | i32(i32, i1)", Warp::ballot),
        ["match", "any", "sync", _] => builtin("i32(i32, int)", |b, args, _| matching(b, args)),
        ["match", "all", "sync", _] => builtin("{i32, i1}(i32, int)", |b, args, ty| {
            let (same, active) = (matching(b, args), masked(args[0]).active(b));
            let are_all_same = b.compare(Predicate::Eq, same, active);
            let mask = b.select(are_all_same, args[0], 0);
            b.composite(ty, &[mask, are_all_same])
        }),
        ["redux", "sync", name] => {
            let how = Combine::named(name)?;
            let signatures = how.signatures(["float(float, i32)", "i32(i32, i32)"]);
            builtin(signatures, move |b, args, _| masked(args[1]).reduce(b, args[0], how))
        }
        _ => None,
    }
}

/// The lanes whose value is this one's.
fn matching(b: &mut Builder<'_, '_>, args: &[Value]) -> Value {
    let none = b.word(0);
    masked(args[0]).fold(b, args[1], none, |b, lanes, lane, theirs| {
        let (is_same, bit) = (b.compare(Predicate::Eq, theirs, args[1]), b.shl(1, lane));
        let bit = b.select(is_same, bit, 0);
        b.or(lanes, bit)
    })
}

/// The last argument packs the bits that name a lane's segment above the lane at which a segment ends.
fn shuffle(mode: &str) -> Option<Builtin> {
    const SIGNATURES: &str =
        "T(T, i32, i32) | T(i32, T, i32, i32) | {T, i1}(T, i32, i32) | {T, i1}(i32, T, i32, i32) for i32 float";
    let mode = ["idx", "up", "down", "bfly"].into_iter().find(|&known| known == mode)?;
    builtin(SIGNATURES, move |b, args, ty| {
        let (warp, args) = split(args, 3);
        let (lane, operand, packed) = (warp.lane(b), b.and(args[1], 31), b.lshr(args[2], 8));
        let segment = b.and(packed, 31);
        let (start, within) = (b.and(lane, segment), b.xor(segment, 31));
        let place = |b: &mut Builder<'_, '_>, bits: Value| {
            let bits = b.and(bits, within);
            b.or(start, bits)
        };
        let source = match mode {
            "idx" => place(b, operand),
            "up" => b.sub(lane, operand),
            "down" => b.add(lane, operand),
            _ => b.xor(lane, operand),
        };
        let end = place(b, args[2]);
        let is_inside = b.compare(if mode == "up" { Predicate::Sge } else { Predicate::Sle }, source, end);
        let source = b.select(is_inside, source, lane);
        let value = warp.shuffle(b, args[0], source);
        if matches!(ty, Type::I32 | Type::F32) { value } else { b.composite(ty, &[value, is_inside]) }
    })
}
