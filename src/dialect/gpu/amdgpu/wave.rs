//! The intrinsics of a wave, whose lanes run in step.

use crate::diagnostic::{Result, unsupported};
use crate::dialect::builtin::{Builtin, builtin, literal};
use crate::dialect::gpu::bits;
use crate::dialect::gpu::warps::operations::{Combine, Warp};
use crate::ir::{Builder, Module, Predicate, Type, Value};

/// A wave has 64 lanes before the tenth generation, and 32 from then on unless a feature says otherwise.
pub fn of(module: &Module<'_>) -> Warp {
    let text =
        |name| module.functions.values().find_map(|data| data.attributes.function.text(name)).map(|it| it.as_str());
    let features = text("target-features").unwrap_or_default();
    let processor = text("target-cpu").and_then(|name| name.strip_prefix("gfx"));
    let generation = processor.or(module.source.triple.as_str().strip_prefix("amdgpu")).unwrap_or_default();
    let is_narrow = features.contains("+wavefrontsize32") || generation.starts_with('1');
    Warp { width: if is_narrow && !features.contains("+wavefrontsize64") { 32 } else { 64 }, mask: None }
}

/// A builtin whose lowering also gets the wave.
pub fn with(
    signatures: &'static str,
    lower: impl Fn(&mut Builder<'_, '_>, Warp, &[Value], Type) -> Result<Value> + 'static,
) -> Option<Builtin> {
    let wave = std::cell::OnceCell::new();
    builtin(signatures, move |b, args, ty| {
        let wave = *wave.get_or_init(|| of(b));
        if b.types.is_aggregate(ty) || b.types.lanes(ty).is_some() && b.types.is_pointer(ty) {
            return Err(unsupported(b, "lanes can exchange only numbers, vectors of numbers and pointers"));
        }
        lower(b, wave, args, ty)
    })
}

pub fn find(words: &[&str]) -> Option<Builtin> {
    match *words {
        ["wavefrontsize"] => with("i32()", |b, wave, _, _| Ok(b.word(wave.width))),
        ["wave", "barrier"] => builtin("void()", |b, _, _| of(b).sync(b)),
        ["mbcnt", half] => {
            let start = if half == "hi" { 32 } else { 0 };
            with("i32(i32, i32)", move |b, wave, args, _| Ok(count_below(b, wave, args, start)))
        }
        ["ballot", ..] => with("int(i1)", |b, wave, args, ty| Ok(ballot(b, wave, args[0], ty))),
        ["icmp" | "fcmp", ..] => with("int(T, T, i32)", |b, wave, args, ty| {
            let holds = b.compare(predicate(b, args)?, args[0], args[1]);
            Ok(ballot(b, wave, holds, ty))
        }),
        ["inverse", "ballot", ..] => with("i1(int)", |b, wave, args, _| {
            let lane = wave.lane(b);
            Ok(bits::has_bit(b, args[0], lane))
        }),
        ["readfirstlane", ..] => with("T(T)", |b, wave, args, _| Ok(wave.first(b, args[0]))),
        ["readlane", ..] => with("T(T, i32)", |b, wave, args, _| Ok(wave.shuffle(b, args[0], args[1]))),
        ["writelane", ..] => with("T(T, i32, T)", |b, wave, args, _| {
            let (lane, named) = (wave.lane(b), b.and(args[1], i64::from(wave.width - 1)));
            let is_named = b.compare(Predicate::Eq, lane, named);
            Ok(b.select(is_named, args[0], args[2]))
        }),
        ["ds", "bpermute"] => with("i32(i32, i32)", |b, wave, args, ty| {
            let (source, zero) = (b.lshr(args[0], 2), b.zero(ty));
            Ok(read_or(b, wave, args[1], source, zero))
        }),
        ["ds", "permute"] => with("i32(i32, i32)", |b, wave, args, _| Ok(push(b, wave, args))),
        ["ds", "swizzle"] => with("i32(i32, i32)", swizzle),
        ["update", "dpp", ..] => {
            with("T(T, T, i32, i32, i32, i1)", |b, wave, args, _| dpp(b, wave, args[0], &args[1..]))
        }
        ["mov", "dpp", ..] => with("T(T, i32, i32, i32, i1)", |b, wave, args, _| dpp(b, wave, args[0], args)),
        ["permlane16", ..] => with("T(T, T, i32, i32, i1, i1)", |b, wave, args, _| permute_rows(b, wave, args, 0)),
        ["permlanex16", ..] => with("T(T, T, i32, i32, i1, i1)", |b, wave, args, _| permute_rows(b, wave, args, 16)),
        ["permlane64", ..] => with("T(T)", |b, wave, args, _| {
            let lane = wave.lane(b);
            let source = b.xor(lane, 32);
            Ok(wave.shuffle(b, args[0], source))
        }),
        ["wave", "reduce", name, ..] => {
            let how = Combine::named(name)?;
            with(how.signatures(["F(F, i32)", "I(I, i32)"]), move |b, wave, args, _| Ok(wave.reduce(b, args[0], how)))
        }
        _ => None,
    }
}

fn ballot(b: &mut Builder<'_, '_>, wave: Warp, vote: Value, ty: Type) -> Value {
    let ballot = wave.ballot(b, vote);
    b.zext_or_trunc(ballot, ty)
}

/// The third argument, which is LLVM's number for a comparison of the other two.
fn predicate(b: &Builder<'_, '_>, args: &[Value]) -> Result<Predicate> {
    use Predicate::*;
    let number = literal(b, args[2], "a predicate")? as usize;
    let found = match b.types.float(b.ty(args[0])) {
        Some(_) => [FFalse, FOeq, FOgt, FOge, FOlt, FOle, FOne, FOrd, FUno, FUeq, FUgt, FUge, FUlt, FUle, FUne, FTrue]
            .get(number)
            .copied(),
        None => [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle].get(number.wrapping_sub(32)).copied(),
    };
    let is_number = b.types.lanes(b.ty(args[0])).is_none() && !b.types.is_aggregate(b.ty(args[0]));
    found.filter(|_| is_number).ok_or_else(|| unsupported(b, "there is no such comparison of these operands"))
}

/// The second argument, plus the bits of the first that stand for lower lanes. Its bit 0 is lane `start`.
fn count_below(b: &mut Builder<'_, '_>, wave: Warp, args: &[Value], start: i64) -> Value {
    let lane = wave.lane(b);
    let own = b.sub(lane, start);
    let position = b.and(own, 31);
    let from_here = b.shl(-1, position);
    let below = b.xor(from_here, -1);
    let [is_inside, is_above] = [Predicate::Ult, Predicate::Sge].map(|predicate| b.compare(predicate, own, 32));
    let all = b.word(u32::MAX);
    let outside = b.select(is_above, all, 0);
    let below = b.select(is_inside, below, outside);
    let counted = b.and(args[0], below);
    let count = bits::count(b, counted);
    b.add(args[1], count)
}

/// The `value` of lane `source`, or else `absent` if that lane is not active.
fn read_or(b: &mut Builder<'_, '_>, wave: Warp, value: Value, source: Value, absent: Value) -> Value {
    let (source, active) = (b.and(source, i64::from(wave.width - 1)), wave.active(b));
    let (theirs, is_active) = (wave.shuffle(b, value, source), bits::has_bit(b, active, source));
    b.select(is_active, theirs, absent)
}

/// Each lane sends the second argument to the lane that the first names. The highest sender wins.
fn push(b: &mut Builder<'_, '_>, wave: Warp, args: &[Value]) -> Value {
    let (own, nobody, zero) = (wave.lane(b), b.word(u32::MAX), b.word(0));
    let target = b.lshr(args[0], 2);
    let target = b.and(target, i64::from(wave.width - 1));
    let sender = wave.fold(b, target, nobody, |b, sender, lane, target| {
        let is_for_this = b.compare(Predicate::Eq, target, own);
        b.select(is_for_this, lane, sender)
    });
    let (theirs, is_unsent) = (wave.shuffle(b, args[1], sender), b.compare(Predicate::Eq, sender, nobody));
    b.select(is_unsent, zero, theirs)
}

/// The lane of its own four that two bits of `pattern` name for `lane`.
fn in_quad(b: &mut Builder<'_, '_>, lane: Value, pattern: i64) -> Value {
    let (quad, place) = (b.and(lane, !3), b.and(lane, 3));
    let shift = b.shl(place, 1);
    let chosen = b.lshr(pattern & 0xFF, shift);
    let chosen = b.and(chosen, 3);
    b.or(quad, chosen)
}

fn swizzle(b: &mut Builder<'_, '_>, wave: Warp, args: &[Value], ty: Type) -> Result<Value> {
    let (lane, pattern) = (wave.lane(b), i64::from(literal(b, args[1], "a swizzle")?));
    let source = match pattern >> 8 {
        0x80 => in_quad(b, lane, pattern),
        ..0x80 => {
            let kept = b.and(lane, pattern & 31 | 32);
            let set = b.or(kept, pattern >> 5 & 31);
            b.xor(set, pattern >> 10 & 31)
        }
        _ => return Err(unsupported(b, "of the swizzles, only those by bit masks and within quads are translated")),
    };
    let zero = b.zero(ty);
    Ok(read_or(b, wave, args[0], source, zero))
}

/// Data-parallel primitives. The arguments are the value, the control, the masks of rows and banks, and `bound_ctrl`.
fn dpp(b: &mut Builder<'_, '_>, wave: Warp, old: Value, args: &[Value]) -> Result<Value> {
    let control = i64::from(literal(b, args[1], "the control of a DPP operation")?);
    let (lane, count, width) = (wave.lane(b), control & 15, i64::from(wave.width));
    let row = b.and(lane, !15);
    // The source, which counts only if it lies among so many lanes from a first one.
    let whole_wave = (b.word(0), width);
    let (source, (first, span)) = match control {
        ..=0xFF => (in_quad(b, lane, control), whole_wave),
        0x101..=0x10F => (b.add(lane, count), (row, 16)),
        0x111..=0x11F => (b.sub(lane, count), (row, 16)),
        0x121..=0x12F => {
            let back = b.sub(lane, count);
            let place = b.and(back, 15);
            (b.or(row, place), whole_wave)
        }
        0x130 => (b.add(lane, 1), whole_wave),
        0x138 => (b.sub(lane, 1), whole_wave),
        0x134 | 0x13C => {
            let beside = b.add(lane, if control == 0x134 { 1 } else { -1 });
            (b.and(beside, width - 1), whole_wave)
        }
        0x140 => (b.xor(lane, 15), whole_wave),
        0x141 => (b.xor(lane, 7), whole_wave),
        0x142 => (b.sub(row, 1), whole_wave),
        0x143 => {
            let half = b.and(lane, 32);
            (b.sub(half, 1), whole_wave)
        }
        0x150..=0x15F => (b.or(row, count), whole_wave),
        0x160..=0x16F => (b.xor(lane, count), whole_wave),
        _ => return Err(unsupported(b, format!("there is no DPP control {control:#x}"))),
    };
    let absent = if literal(b, args[4], "`bound_ctrl`")? != 0 { b.module.zero(b.module.ty(old)) } else { old };
    let theirs = read_or(b, wave, args[0], source, absent);
    let distance = b.sub(source, first);
    let exists = b.compare(Predicate::Ult, distance, span);
    let value = b.select(exists, theirs, absent);

    let (row_number, quad) = (b.lshr(lane, 4), b.lshr(lane, 2));
    let bank = b.and(quad, 3);
    let (has_row, has_bank) = (bits::has_bit(b, args[2], row_number), bits::has_bit(b, args[3], bank));
    let is_written = b.and(has_row, has_bank);
    Ok(b.select(is_written, value, old))
}

/// Reads the row `lane ^ across`, at the place that this lane's nibble of the two selectors names.
fn permute_rows(b: &mut Builder<'_, '_>, wave: Warp, args: &[Value], across: i64) -> Result<Value> {
    let lane = wave.lane(b);
    let (half, within) = (b.and(lane, 8), b.and(lane, 7));
    let is_low = b.compare(Predicate::Eq, half, 0);
    let (selector, shift) = (b.select(is_low, args[2], args[3]), b.shl(within, 2));
    let shifted = b.lshr(selector, shift);
    let (place, own_row) = (b.and(shifted, 15), b.and(lane, !15));
    let row = b.xor(own_row, across);
    let source = b.or(row, place);
    let absent = if literal(b, args[5], "`bound_ctrl`")? != 0 { b.module.zero(b.module.ty(args[0])) } else { args[0] };
    Ok(read_or(b, wave, args[1], source, absent))
}
