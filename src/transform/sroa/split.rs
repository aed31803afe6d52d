//! Splits a local that is accessed at constant offsets into one variable for each piece.
//!
//! The pieces follow from the loads and stores, not from the declared type. Two accesses may overlap
//! only if one is the other under another type, or is some lanes of it.

use std::cmp::Reverse;
use std::ops::Range;

use super::analysis::{Analysis, Use};
use crate::diagnostic::Result;
use crate::ir::{Access, Builder, Edit, Function, Map, Module, Op, Set, Shuffle, Type, TypeKind, Types, Value};

/// How many pieces one load, store, copy or fill may fall into.
const MOST_PIECES: usize = 64;

#[derive(Clone, Copy)]
struct Piece {
    offset: u64,
    ty: Type,
    /// The piece's own variable; the old one until that is made.
    variable: Value,
}

/// Splits those of `locals` that allow it, and returns whether there were any.
pub fn split(
    module: &mut Module<'_>,
    function: Function,
    allocas: &[Value],
    analysis: &Analysis,
    locals: &[usize],
) -> Result<bool> {
    let mut plans: Vec<Vec<Piece>> = Vec::new();
    let mut accesses = Map::<Value, (usize, Use)>::default();
    let mut declared = Map::<Value, usize>::default();
    let mut helpers = Set::<Value>::default();
    for &local in locals {
        // A copy between two locals is cut for one of them now, and for the other in the next round.
        let uses = analysis.accesses(local);
        if !uses.iter().any(|access| accesses.contains_key(&access.inst))
            && let Some(pieces) = plan(module, allocas[local], uses)
        {
            accesses.extend(uses.iter().map(|&access| (access.inst, (plans.len(), access))));
            declared.insert(allocas[local], plans.len());
            helpers.extend(analysis.helpers(local));
            plans.push(pieces);
        }
    }
    if plans.is_empty() {
        return Ok(false);
    }
    module.edit(function, |builder, inst| {
        if let Some(&plan) = declared.get(&inst) {
            plans[plan].iter_mut().for_each(|piece| declare(builder, piece));
        }
        Ok(match accesses.get(&inst) {
            Some(&(plan, access)) => Pieces(&plans[plan]).rewrite(builder, access),
            None if helpers.contains(&inst) => Edit::Remove,
            None => Edit::Keep,
        })
    })?;
    Ok(true)
}

/// The local's pieces in order of offset, if every access fits them.
fn plan(module: &Module<'_>, alloca: Value, uses: &[Use]) -> Option<Vec<Piece>> {
    let types = &module.types;
    let mut leaves = Vec::new();
    let mut ranges = Vec::new();
    for access in uses {
        let offset = u64::try_from(access.offset).ok()?;
        let mut room = 2 * MOST_PIECES;
        match module.op(access.inst) {
            Op::Load { .. } => add_leaves(types, module.ty(access.inst), offset, &mut leaves, &mut room)?,
            Op::Store { value, .. } => add_leaves(types, module.ty(value), offset, &mut leaves, &mut room)?,
            _ => ranges.push((access, byte_range(module, *access)?)),
        }
    }
    leaves.sort_by_key(|&(offset, ty)| (offset, Reverse(types.store_size(ty)), types.lanes(ty).is_none()));
    let mut pieces: Vec<Piece> = Vec::new();
    for (offset, ty) in leaves {
        match pieces.last() {
            Some(last) if offset < last.end(types) => _ = Part::of(types, last, offset, ty)?,
            _ => pieces.push(Piece { offset, ty, variable: alloca }),
        }
    }

    // Bytes outside every piece matter only if they are both copied in and copied out.
    let is_passed_through = [false, true].iter().all(|&writes| ranges.iter().any(|range| range.0.writes == writes));
    for (position, (access, range)) in ranges.iter().enumerate() {
        let touched = Pieces(&pieces).touched(types, range);
        let is_inside = |piece: &Piece| range.start <= piece.offset && piece.end(types) <= range.end;
        let is_within_local = position > 0 && ranges[position - 1].0.inst == access.inst;
        if touched.len() > MOST_PIECES || !touched.iter().all(is_inside) || is_within_local {
            return None;
        }
        let covered: u64 = touched.iter().map(|piece| types.store_size(piece.ty)).sum();
        if is_passed_through && !access.writes && covered != range.end - range.start {
            return None;
        }
        if let Op::Fill { byte, .. } = module.op(access.inst)
            && module.as_bits(byte) != Some(0)
            && !touched.iter().all(|piece| is_number(types, piece.ty))
        {
            return None;
        }
    }
    Some(pieces)
}

/// Adds the scalars and vectors in `ty`, unless it has more members than there is `room` for.
fn add_leaves(types: &Types<'_>, ty: Type, offset: u64, leaves: &mut Vec<(u64, Type)>, room: &mut usize) -> Option<()> {
    *room = room.checked_sub(1)?;
    if !types.is_aggregate(ty) {
        offset.checked_add(types.store_size(ty)).filter(|&end| end > offset)?;
        leaves.push((offset, ty));
        return Some(());
    }
    members(types, ty).try_for_each(|(member, at)| add_leaves(types, member, offset.checked_add(at)?, leaves, room))
}

fn members(types: &Types<'_>, ty: Type) -> impl Iterator<Item = (Type, u64)> {
    (0..).map_while(move |position| types.member(ty, position)).map(|(_, member, offset)| (member, offset))
}

/// The bytes of the local that a copy or a fill covers.
fn byte_range(module: &Module<'_>, access: Use) -> Option<Range<u64>> {
    let length = match module.op(access.inst) {
        Op::Copy(copy) => copy.length,
        Op::Fill { length, .. } => length,
        _ => return None,
    };
    let start = access.offset as u64;
    Some(start..start.checked_add(module.as_bits(length)?)?)
}

/// Whether the type is integers or floats that fill their bytes.
fn is_number(types: &Types<'_>, ty: Type) -> bool {
    let scalar = types.scalar(ty);
    matches!(types[scalar], TypeKind::Int(_) | TypeKind::Float(_)) && types.bits(scalar) == 8 * types.size(scalar)
}

fn declare(builder: &mut Builder<'_, '_>, piece: &mut Piece) {
    let old = piece.variable;
    let align = builder.types.align(piece.ty);
    piece.variable = builder.push(builder.ty(old), Op::Alloca { ty: piece.ty, count: None, align });
    if let Some(&name) = builder.names.get(&old) {
        let name = if piece.offset == 0 { name } else { builder.new_name(format_args!("{name}.{}", piece.offset)) };
        builder.names.insert(piece.variable, name);
    }
}

impl Piece {
    fn end(&self, types: &Types<'_>) -> u64 {
        self.offset + types.store_size(self.ty)
    }

    fn load(&self, builder: &mut Builder<'_, '_>) -> Value {
        builder.load(self.ty, self.variable, Access::aligned(builder.types.align(self.ty)))
    }

    fn store(&self, builder: &mut Builder<'_, '_>, value: Value) {
        builder.store(self.variable, value, Access::aligned(builder.types.align(self.ty)));
    }
}

/// What an access takes of a piece.
#[derive(Clone, Copy)]
enum Part {
    All,
    Lane(u32),
    FirstLanes(u32),
}

impl Part {
    fn of(types: &Types<'_>, piece: &Piece, offset: u64, ty: Type) -> Option<Self> {
        let offset = offset - piece.offset;
        let element = types.scalar(piece.ty);
        match types.lanes(ty) {
            _ if ty == piece.ty => (offset == 0).then_some(Self::All),
            _ if !is_number(types, ty) || !is_number(types, piece.ty) => None,
            _ if types.bits(ty) == types.bits(piece.ty) => (offset == 0).then_some(Self::All),
            Some(lanes) => (offset == 0 && types.scalar(ty) == element).then_some(Self::FirstLanes(lanes)),
            None if types.bits(ty) != types.bits(element) || !offset.is_multiple_of(types.size(element)) => None,
            None => Some(Self::Lane((offset / types.size(element)) as u32)),
        }
    }
}

struct Pieces<'p>(&'p [Piece]);

impl<'p> Pieces<'p> {
    fn touched(&self, types: &Types<'_>, range: &Range<u64>) -> &'p [Piece] {
        let from_start = &self.0[self.0.partition_point(|piece| piece.end(types) <= range.start)..];
        &from_start[..from_start.partition_point(|piece| piece.offset < range.end)]
    }

    fn rewrite(&self, builder: &mut Builder<'_, '_>, access: Use) -> Edit {
        let offset = access.offset as u64;
        let touched = byte_range(builder, access).map_or(&[][..], |range| self.touched(&builder.types, &range));
        match builder.op(access.inst) {
            Op::Load { .. } => return Edit::Replace(self.load(builder, offset, builder.ty(access.inst))),
            Op::Store { value, .. } => self.store(builder, offset, value),
            Op::Copy(copy) => {
                for piece in touched {
                    let bytes = piece.offset - offset;
                    let other = builder.offset_by(if access.writes { copy.from } else { copy.to }, bytes as i64);
                    if access.writes {
                        let value = builder.load(piece.ty, other, copy.read.at(bytes));
                        piece.store(builder, value);
                    } else {
                        let value = piece.load(builder);
                        builder.store(other, value, copy.write.at(bytes));
                    }
                }
            }
            Op::Fill { byte, .. } => {
                let word = u64::from_le_bytes([builder.as_bits(byte).unwrap_or(0) as u8; 8]);
                for piece in touched {
                    let words =
                        vec![word; builder.types.store_size(builder.types.scalar(piece.ty)).div_ceil(8) as usize];
                    let value = if word == 0 { builder.zero(piece.ty) } else { builder.bits(piece.ty, &words) };
                    piece.store(builder, value);
                }
            }
            _ => return Edit::Keep,
        }
        Edit::Remove
    }

    fn find(&self, types: &Types<'_>, offset: u64, ty: Type) -> (Piece, Part) {
        let piece = self.0[self.0.partition_point(|piece| piece.offset <= offset) - 1];
        (piece, Part::of(types, &piece, offset, ty).unwrap_or(Part::All))
    }

    fn load(&self, builder: &mut Builder<'_, '_>, offset: u64, ty: Type) -> Value {
        if builder.types.is_aggregate(ty) {
            let members: Vec<_> = members(&builder.types, ty).collect();
            let values: Vec<_> =
                members.into_iter().map(|(member, at)| self.load(builder, offset + at, member)).collect();
            return builder.composite(ty, &values);
        }
        let (piece, part) = self.find(&builder.types, offset, ty);
        let whole = piece.load(builder);
        let value = match part {
            Part::All => whole,
            Part::Lane(lane) => builder.extract(whole, lane),
            Part::FirstLanes(lanes) => builder.shuffle(whole, whole, &Vec::from_iter(0..lanes)),
        };
        builder.bitcast(value, ty)
    }

    fn store(&self, builder: &mut Builder<'_, '_>, offset: u64, value: Value) {
        let ty = builder.ty(value);
        if builder.types.is_aggregate(ty) {
            for (position, (_, at)) in (0..).zip(members(&builder.types, ty).collect::<Vec<_>>()) {
                let member = builder.extract(value, position);
                self.store(builder, offset + at, member);
            }
            return;
        }
        let (piece, part) = self.find(&builder.types, offset, ty);
        let whole = match part {
            Part::All => builder.bitcast(value, piece.ty),
            Part::Lane(lane) => {
                let old = piece.load(builder);
                let value = builder.bitcast(value, builder.types.scalar(piece.ty));
                builder.insert(old, lane, value)
            }
            Part::FirstLanes(lanes) => {
                let all = builder.types.member_count(piece.ty) as u32;
                let mask = |rest: &dyn Fn(u32) -> u32| Vec::from_iter((0..lanes).chain((lanes..all).map(rest)));
                let old = piece.load(builder);
                let widened = builder.shuffle(value, value, &mask(&|_| Shuffle::UNDEFINED));
                builder.shuffle(widened, old, &mask(&|lane| all + lane))
            }
        };
        piece.store(builder, whole);
    }
}
