//! Intrinsics that combine or rearrange the lanes of vectors.

use super::Site;
use crate::ir::{Binary, Op, Predicate, Type, Value};

impl Site<'_, '_, '_> {
    /// The lanes of the first `count` arguments, one argument after the other.
    fn lanes(&mut self, count: usize) -> Vec<Value> {
        self.args[..count].iter().flat_map(|&arg| self.b.lanes_of(arg)).collect()
    }

    /// A value of `ty` whose lane at each position is the one of `lanes` that `source` names.
    fn pick(&mut self, ty: Type, lanes: &[Value], source: impl Fn(u64) -> u64) -> Option<Value> {
        let positions = 0..self.b.types.lanes(ty).unwrap_or(1).into();
        let picked: Option<Vec<Value>> = positions.map(|lane| lanes.get(source(lane) as usize).copied()).collect();
        let picked = picked.or_else(|| self.reject("lanes that its operands do not have"))?;
        Some(if self.b.types.lanes(ty).is_some() { self.b.composite(ty, &picked) } else { picked[0] })
    }

    fn build(&mut self, lanes: &[Value]) -> Option<Value> {
        self.pick(self.ty, lanes, |lane| lane)
    }

    fn apply(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.b.push_flagged(self.b.ty(left), Op::Binary { op, left, right }, self.flags)
    }
}

/// Combines the start value, if there is one, and then the lanes in order.
pub fn reduce(s: &mut Site, combine: impl Fn(&mut Site, Value, Value) -> Value) -> Option<Value> {
    s.lanes(s.args.len()).into_iter().reduce(|so_far, lane| combine(s, so_far, lane))
}

pub fn reduce_by(s: &mut Site, op: Binary) -> Option<Value> {
    reduce(s, |s, left, right| s.apply(op, left, right))
}

pub fn partial_sum(s: &mut Site, add: Binary) -> Option<Value> {
    let mut sums = s.lanes(1);
    for (position, lane) in (0..sums.len()).cycle().zip(s.b.lanes_of(s.args[1])) {
        sums[position] = s.apply(add, sums[position], lane);
    }
    s.build(&sums)
}

pub fn reverse(s: &mut Site) -> Option<Value> {
    let lanes = s.lanes(1);
    s.pick(s.ty, &lanes, |lane| lanes.len() as u64 - 1 - lane)
}

/// A negative start counts back from the end of the first vector.
pub fn splice(s: &mut Site) -> Option<Value> {
    s.immediate(2)?;
    let start = s.b.as_signed(s.args[2])?;
    let lanes = s.lanes(2);
    let start = if start < 0 { start + lanes.len() as i64 / 2 } else { start };
    s.pick(s.ty, &lanes, |lane| lane.saturating_add(start as u64))
}

/// `splice.left` and `splice.right`, whose distance need not be constant.
pub fn slide(s: &mut Site, is_left: bool) -> Option<Value> {
    let count = s.b.types.lanes(s.ty)?;
    let vector = s.b.shuffle(s.args[0], s.args[1], &Vec::from_iter(0..2 * count));
    let distance = s.b.zext_or_trunc(s.args[2], Type::I32);
    let element = s.b.types.scalar(s.ty);
    let start = if is_left { distance } else { s.b.sub(i64::from(count), distance) };
    let lanes = (0..i64::from(count)).map(|position| {
        let lane = s.b.add(start, position);
        s.b.push(element, Op::ExtractLane { vector, lane })
    });
    let lanes: Vec<Value> = lanes.collect();
    s.build(&lanes)
}

pub fn extract(s: &mut Site) -> Option<Value> {
    let start = s.immediate(1)?;
    let lanes = s.lanes(1);
    s.pick(s.ty, &lanes, |lane| lane.saturating_add(start))
}

pub fn insert(s: &mut Site) -> Option<Value> {
    let start = s.immediate(2)?;
    let lanes = s.lanes(2);
    let count = s.b.types.member_count(s.ty);
    let inserted = start..start.saturating_add(lanes.len() as u64 - count);
    s.pick(s.ty, &lanes, |lane| if inserted.contains(&lane) { count + lane - start } else { lane })
}

pub fn interleave(s: &mut Site) -> Option<Value> {
    let ways = s.args.len() as u64;
    let lanes = s.lanes(s.args.len());
    s.pick(s.ty, &lanes, |lane| lane % ways * (lanes.len() as u64 / ways) + lane / ways)
}

pub fn deinterleave(s: &mut Site) -> Option<Value> {
    let ways = s.b.types.member_count(s.ty);
    let lanes = s.lanes(1);
    let part = s.b.types.member(s.ty, 0)?.1;
    let parts: Option<Vec<Value>> = (0..ways).map(|way| s.pick(part, &lanes, |lane| lane * ways + way)).collect();
    Some(s.b.composite(s.ty, &parts?))
}

pub fn compress(s: &mut Site) -> Option<Value> {
    let mut vector = s.args[2];
    let mut lane = s.b.word(0);
    for (value, is_active) in s.lanes(1).into_iter().zip(s.b.lanes_of(s.args[1])) {
        let inserted = s.b.push(s.ty, Op::InsertLane { vector, lane, value });
        let next = s.b.add(lane, 1);
        vector = s.b.select(is_active, inserted, vector);
        lane = s.b.select(is_active, next, lane);
    }
    Some(vector)
}

pub fn last_active(s: &mut Site) -> Option<Value> {
    let lanes = s.lanes(1).into_iter().zip(s.b.lanes_of(s.args[1]));
    Some(lanes.fold(s.args[2], |last, (lane, is_active)| s.b.select(is_active, lane, last)))
}

pub fn steps(s: &mut Site) -> Option<Value> {
    let element = s.b.types.scalar(s.ty);
    let count = s.b.types.member_count(s.ty);
    let lanes: Vec<Value> = (0..count).map(|lane| s.b.bits(element, &[lane])).collect();
    s.build(&lanes)
}

/// Which of `base`, `base + 1`… are below a bound, without wrapping.
pub fn active_lanes(s: &mut Site) -> Option<Value> {
    let b = &mut *s.b;
    let base = s.args[0];
    let bound = b.zext_or_trunc(s.args[1], b.ty(base));
    let bits = b.types.int_bits(b.ty(base))?;
    let any = b.compare(Predicate::Ult, base, bound);
    let distance = b.sub(bound, base);
    let distance = b.select(any, distance, 0);
    let distance = if bits < 32 { b.zext_or_trunc(distance, Type::I32) } else { distance };
    let positions = 0..b.types.member_count(s.ty) as i64;
    let lanes: Vec<Value> = positions.map(|lane| b.compare(Predicate::Ult, lane, distance)).collect();
    s.build(&lanes)
}

pub fn first_set_lane(s: &mut Site) -> Option<Value> {
    let lanes = s.lanes(1);
    let none = s.b.int(s.ty, lanes.len() as i64);
    Some(lanes.into_iter().enumerate().rfold(none, |later, (position, lane)| {
        let is_set = s.b.compare(Predicate::Ne, lane, 0);
        s.b.select(is_set, position as i64, later)
    }))
}

/// Matrices are stored column by column.
pub fn transpose(s: &mut Site) -> Option<Value> {
    let rows = s.immediate(1)?;
    let columns = s.immediate(2)?;
    let lanes = s.lanes(1);
    if rows.checked_mul(columns) != Some(lanes.len() as u64) {
        return s.reject("dimensions that do not match its lanes");
    }
    s.pick(s.ty, &lanes, |lane| lane % columns * rows + lane / columns)
}

pub fn multiply_matrices(s: &mut Site) -> Option<Value> {
    let [rows, inner, columns] = [s.immediate(2)?, s.immediate(3)?, s.immediate(4)?].map(|size| size as u32 as usize);
    let left = s.b.lanes_of(s.args[0]);
    let right = s.b.lanes_of(s.args[1]);
    if [left.len(), right.len(), s.b.types.member_count(s.ty) as usize]
        != [rows * inner, inner * columns, rows * columns]
    {
        return s.reject("dimensions that do not match its lanes");
    }
    let (add, multiply) = match (s.b.types.int_bits(s.ty), s.b.types.float(s.ty)) {
        (Some(_), _) => (Binary::Add, Binary::Mul),
        (_, Some(_)) => (Binary::FAdd, Binary::FMul),
        _ => return s.reject("lanes that are no numbers"),
    };
    let entries = (0..rows * columns).map(|entry| {
        let factors = (0..inner).map(|step| (left[step * rows + entry % rows], right[entry / rows * inner + step]));
        let products: Vec<Value> = factors.map(|(left, right)| s.apply(multiply, left, right)).collect();
        products.into_iter().reduce(|sum, product| s.apply(add, sum, product))
    });
    let entries: Option<Vec<Value>> = entries.collect();
    s.build(&entries?)
}
