//! Vulkan's sub-group operations, from the fewer that WebGPU's feature `subgroups` has.

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, GroupOperation, Op as Core, Scope};

use super::{arguments, lacking, signed};
use crate::diagnostic::Result;
use crate::ir::{Builder, Op, Operand, Predicate, Spirv, Type, Value, spirv_needing};

fn lane(b: &mut Builder<'_, '_>) -> Value {
    b.push(Type::I32, Op::BuiltIn(BuiltIn::SubgroupLocalInvocationId))
}

fn across<'a>(b: &mut Builder<'_, 'a>, ty: Type, op: Core, args: &[Value]) -> Value {
    let scope = b.word(Scope::Subgroup as u32);
    b.spirv(ty, op, &[&[scope], args].concat())
}

/// The four words of a ballot of the first `count` lanes.
fn lanes_below(b: &mut Builder<'_, '_>, count: Value) -> Value {
    let words = [0, 32, 64, 96].map(|first| {
        let rest = b.sub(count, first);
        let bit = b.and(rest, 31);
        let bit = b.shl(1, bit);
        let partial = b.sub(bit, 1);
        let is_full = b.compare(Predicate::Sge, rest, 32);
        let is_empty = b.compare(Predicate::Slt, rest, 0);
        let word = b.select(is_full, -1, partial);
        b.select(is_empty, 0, word)
    });
    let ty = b.types.vector(Type::I32, 4);
    b.composite(ty, &words)
}

/// `None` for one that WebGPU has.
pub fn variable(b: &mut Builder<'_, '_>, variable: BuiltIn) -> Result<Option<Value>> {
    use BuiltIn::*;
    let (from, to) = match variable {
        GlobalInvocationId | LocalInvocationId | LocalInvocationIndex | WorkgroupId | NumWorkgroups => return Ok(None),
        SubgroupSize | SubgroupLocalInvocationId | SubgroupId | NumSubgroups => return Ok(None),
        SubgroupEqMask => (Some(0), Some(1)),
        SubgroupGeMask => (Some(0), None),
        SubgroupGtMask => (Some(1), None),
        SubgroupLeMask => (None, Some(1)),
        SubgroupLtMask => (None, Some(0)),
        _ => return Err(lacking(b, format_args!("`{variable:?}`"))),
    };
    let own = lane(b);
    let from = from.map_or(b.word(0), |distance| b.add(own, distance));
    let to = to.map_or(b.push(Type::I32, Op::BuiltIn(SubgroupSize)), |distance| b.add(own, distance));
    let [before, up_to] = [from, to].map(|count| lanes_below(b, count));
    Ok(Some(b.xor(before, up_to)))
}

pub fn operation<'a>(b: &mut Builder<'_, 'a>, inst: Value, op: Core, spirv: &Spirv<'a>) -> Result<Value> {
    use Core::*;
    let ty = b.ty(inst);
    let args = &arguments(spirv)[1..];
    let scan = spirv
        .operands
        .iter()
        .find_map(|it| if let Operand::Literal(word) = *it { GroupOperation::from_u32(word) } else { None });
    let is_reduction = scan == Some(GroupOperation::Reduce);
    Ok(match op {
        GroupNonUniformElect => {
            let own = lane(b);
            let first = across(b, Type::I32, GroupNonUniformBroadcastFirst, &[own]);
            b.compare(Predicate::Eq, own, first)
        }
        GroupNonUniformAllEqual => {
            let first = exchange(b, GroupNonUniformBroadcastFirst, args[0], None);
            let equal = if b.types.float(b.ty(first)).is_some() { Predicate::FOeq } else { Predicate::Eq };
            let lanes = b.compare(equal, first, args[0]);
            let all = if b.types.lanes(b.ty(lanes)).is_some() { b.spirv(ty, All, &[lanes]) } else { lanes };
            across(b, ty, GroupNonUniformAll, &[all])
        }
        GroupNonUniformBallotBitCount => {
            let count = match scan {
                Some(GroupOperation::ExclusiveScan) => lane(b),
                Some(GroupOperation::InclusiveScan) => {
                    let own = lane(b);
                    b.add(own, 1)
                }
                _ => b.push(Type::I32, Op::BuiltIn(BuiltIn::SubgroupSize)),
            };
            let counted = lanes_below(b, count);
            let bits = b.and(args[0], counted);
            let counts = b.spirv(b.ty(bits), BitCount, &[bits]);
            b.lanes_of(counts).into_iter().fold(b.word(0), |sum, count| b.add(sum, count))
        }
        GroupNonUniformBallotBitExtract | GroupNonUniformInverseBallot => {
            let index = args.get(1).copied().unwrap_or_else(|| lane(b));
            let position = b.lshr(index, 5);
            let word = b.push(Type::I32, Op::ExtractLane { vector: args[0], lane: position });
            let shift = b.and(index, 31);
            let shifted = b.lshr(word, shift);
            let bit = b.and(shifted, 1);
            b.compare(Predicate::Ne, bit, 0)
        }
        GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB => {
            find_bit(b, args[0], op == GroupNonUniformBallotFindLSB)
        }
        GroupNonUniformBroadcastFirst => exchange(b, op, args[0], None),
        GroupNonUniformBroadcast | GroupNonUniformShuffle => {
            exchange(b, GroupNonUniformShuffle, args[0], Some(args[1]))
        }
        GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap | GroupNonUniformShuffleXor => {
            let own = lane(b);
            let (start, flipped) = match op {
                GroupNonUniformQuadBroadcast => (b.and(own, !3), args[1]),
                GroupNonUniformQuadSwap => (own, b.add(args[1], 1)),
                _ => (own, args[1]),
            };
            let source = b.xor(start, flipped);
            exchange(b, GroupNonUniformShuffle, args[0], Some(source))
        }
        GroupNonUniformLogicalAnd if is_reduction => across(b, ty, GroupNonUniformAll, args),
        GroupNonUniformLogicalOr if is_reduction => across(b, ty, GroupNonUniformAny, args),
        GroupNonUniformSMin | GroupNonUniformSMax if is_reduction => {
            let value = signed(b, args[0]);
            let operands = [spirv.operands[0], spirv.operands[1], value.into()];
            let result = spirv_needing(b, spirv.capabilities, b.ty(value), op, &operands);
            b.bitcast(result, ty)
        }
        GroupNonUniformAll
        | GroupNonUniformAny
        | GroupNonUniformBallot
        | GroupNonUniformShuffleUp
        | GroupNonUniformShuffleDown => inst,
        GroupNonUniformIAdd | GroupNonUniformFAdd | GroupNonUniformIMul | GroupNonUniformFMul => inst,
        _ if is_reduction && op != GroupNonUniformLogicalXor => inst,
        _ => return Err(lacking(b, format_args!("`Op{op:?}` of this kind"))),
    })
}

/// Only numbers go from lane to lane.
fn exchange(b: &mut Builder<'_, '_>, op: Core, value: Value, source: Option<Value>) -> Value {
    let ty = b.ty(value);
    if b.types.scalar(ty) != Type::BOOL {
        return across(b, ty, op, &Vec::from_iter([value].into_iter().chain(source)));
    }
    let words = b.types.like(ty, Type::I32);
    let one = b.int(words, 1);
    let number = b.select(value, one, 0);
    let number = exchange(b, op, number, source);
    b.compare(Predicate::Ne, number, 0)
}

fn find_bit(b: &mut Builder<'_, '_>, ballot: Value, is_lowest: bool) -> Value {
    let size = b.push(Type::I32, Op::BuiltIn(BuiltIn::SubgroupSize));
    let present = lanes_below(b, size);
    let ballot = b.and(ballot, present);
    let order = if is_lowest { [3, 2, 1, 0] } else { [0, 1, 2, 3] };
    order.into_iter().fold(b.word(0), |found, position| {
        let word = b.extract(ballot, position);
        let bit = b.spirv(Type::I32, if is_lowest { Glsl::FindILsb } else { Glsl::FindUMsb }, &[word]);
        let bit = b.add(bit, i64::from(32 * position));
        let is_empty = b.compare(Predicate::Eq, word, 0);
        b.select(is_empty, found, bit)
    })
}
