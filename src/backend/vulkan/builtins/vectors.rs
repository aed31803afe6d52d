//! Choosing and moving lanes, and folding vectors that are wider than Vulkan's.

use rspirv::spirv::{Op as Core, OpenclStd100Op as Std};

use super::bits_of;
use crate::ir::{Binary, Builder, Op, Predicate, Type, Value};

pub fn lower(b: &mut Builder<'_, '_>, op: Std, args: &[Value], ty: Type) -> Option<Value> {
    Some(match op {
        Std::select => {
            let test = if b.types.lanes(ty).is_some() { Predicate::Slt } else { Predicate::Ne };
            let condition = b.compare(test, args[2], 0);
            b.select(condition, args[1], args[0])
        }
        Std::bitselect => {
            let [x, y, mask] = [args[0], args[1], args[2]].map(|value| bits_of(b, value));
            let differing = b.xor(x, y);
            let taken = b.and(differing, mask);
            let bits = b.xor(x, taken);
            b.bitcast(bits, ty)
        }
        Std::shuffle | Std::shuffle2 => shuffle(b, args, ty),
        _ => return None,
    })
}

/// Only as many bits of an index count as it takes to number the sources' lanes.
fn shuffle(b: &mut Builder<'_, '_>, args: &[Value], ty: Type) -> Value {
    let sources = &args[..args.len() - 1];
    let mask = args[args.len() - 1];
    let element = b.types.scalar(ty);
    let lanes = b.types.member_count(b.ty(sources[0]));
    let indices = b.lanes_of(mask);
    let constant = |&index: &Value| Some((b.as_bits(index)? % (lanes * sources.len() as u64)) as u32);
    if let Some(mask) = indices.iter().map(constant).collect::<Option<Vec<u32>>>() {
        return b.shuffle(sources[0], sources[sources.len() - 1], &mask);
    }
    let pick = |index| {
        let index = b.zext_or_trunc(index, Type::I32);
        let lane = b.and(index, lanes as i64 - 1);
        let first = b.push(element, Op::ExtractLane { vector: sources[0], lane });
        let Some(&vector) = sources.get(1) else { return first };
        let second = b.push(element, Op::ExtractLane { vector, lane });
        let source = b.and(index, lanes as i64);
        let is_first = b.compare(Predicate::Eq, source, 0);
        b.select(is_first, first, second)
    };
    let picked: Vec<Value> = indices.into_iter().map(pick).collect();
    b.composite(ty, &picked)
}

/// `OpAny`, `OpAll` or `OpDot`, lane by lane.
pub fn fold(b: &mut Builder<'_, '_>, op: Core, args: &[Value]) -> Value {
    let (vector, op) = match op {
        Core::Any => (args[0], Binary::Or),
        Core::All => (args[0], Binary::And),
        _ => (b.binary(Binary::FMul, args[0], args[1]), Binary::FAdd),
    };
    b.lanes_of(vector).into_iter().reduce(|folded, lane| b.binary(op, folded, lane)).unwrap_or(vector)
}
