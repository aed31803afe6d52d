//! What threads do together: barriers, wave operations and quad operations.

use rspirv::spirv::{BuiltIn, GroupOperation, MemorySemantics, Op as Core, Scope};
use smallvec::smallvec;

use super::site::{Members, Site};
use crate::diagnostic::Result;
use crate::dialect::direct3d::shader::{self, wave};
use crate::ir::{Binary, Builder, Module, Op, Predicate, Type, Value};

/// What a barrier does, whichever of its three operations spells it.
struct Barrier {
    waits: bool,
    orders_shared_memory: bool,
    orders_resources: bool,
    is_device_wide: bool,
}

impl Barrier {
    /// `None` if the opcode is no barrier.
    fn decode(module: &Module<'_>, opcode: u64, args: &[Value]) -> Option<Self> {
        let has = |position: usize, bits| module.as_bits(args[position]).is_some_and(|flags| flags & bits != 0);
        let [waits, orders_shared_memory, orders_resources, is_device_wide] = match opcode {
            80 => [has(0, 1), has(0, 8), has(0, 2 | 4), has(0, 2)],
            244 => [has(1, 1), has(0, 2), has(0, 1), has(1, 4)],
            245 => [has(1, 1), false, true, has(1, 4)],
            _ => return None,
        };
        Some(Self { waits, orders_shared_memory, orders_resources, is_device_wide })
    }
}

pub fn barrier(s: &mut Site<'_, '_, '_>, opcode: u64) -> Members {
    if let Some(barrier) = Barrier::decode(s.b, opcode, s.args) {
        let mut memory = MemorySemantics::empty();
        memory.set(MemorySemantics::WORKGROUP_MEMORY, barrier.orders_shared_memory);
        memory.set(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY, barrier.orders_resources);
        shader::barrier(
            s.b,
            barrier.waits,
            if barrier.is_device_wide { Scope::Device } else { Scope::Workgroup },
            memory,
        );
    }
    Members::new()
}

/// One subgroup instruction on all the operands.
pub fn directly(s: &mut Site<'_, '_, '_>, opcode: Core) -> Value {
    wave::across(s.b, s.result, opcode, s.args)
}

pub fn ballot(s: &mut Site<'_, '_, '_>) -> Members {
    let words = wave::ballot(s.b, s.args[0]);
    s.b.lanes_of(words).into()
}

/// The instructions for a sum, a product, a minimum and a maximum.
fn combiners(s: &Site<'_, '_, '_>, is_unsigned: bool) -> [Core; 4] {
    use Core::{GroupNonUniformFAdd as FAdd, GroupNonUniformFMul as FMul};
    use Core::{GroupNonUniformIAdd as IAdd, GroupNonUniformIMul as IMul};
    match (s.b.types.float(s.overload), is_unsigned) {
        (Some(_), _) => [FAdd, FMul, Core::GroupNonUniformFMin, Core::GroupNonUniformFMax],
        (None, false) => [IAdd, IMul, Core::GroupNonUniformSMin, Core::GroupNonUniformSMax],
        (None, true) => [IAdd, IMul, Core::GroupNonUniformUMin, Core::GroupNonUniformUMax],
    }
}

const BITWISE: [Core; 3] =
    [Core::GroupNonUniformBitwiseAnd, Core::GroupNonUniformBitwiseOr, Core::GroupNonUniformBitwiseXor];

pub fn arithmetic(s: &mut Site<'_, '_, '_>, operation: GroupOperation) -> Result<Members> {
    let opcode = s.choice(1, &combiners(s, s.number(2) != 0))?;
    Ok(smallvec![wave::combine(s.b, s.result, opcode, operation, s.args[0])])
}

pub fn bitwise(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let opcode = s.choice(1, &BITWISE)?;
    Ok(smallvec![wave::combine(s.b, s.result, opcode, GroupOperation::Reduce, s.args[0])])
}

/// The lanes whose operand has the same bits as this lane's.
pub fn matching_lanes(s: &mut Site<'_, '_, '_>) -> Members {
    let bits = s.b.module.types.int(s.b.module.types.bits(s.overload) as u32);
    let key = s.b.bitcast(s.args[0], bits);
    let words = for_each_partition(s.b, &[key], wave::ballot);
    s.b.lanes_of(words).into()
}

pub fn partitioned_scan(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let [add, multiply, ..] = combiners(s, false);
    let [and, or, xor] = BITWISE;
    let (opcode, identity) = s.choice(5, &[(add, 0), (and, -1), (or, 0), (xor, 0), (multiply, 1)])?;
    let identity = match s.b.types.float(s.overload) {
        Some(_) if BITWISE.contains(&opcode) => return Err(s.invalid("takes no floats for a bitwise operation")),
        Some(_) => s.b.float(s.overload, identity as f64),
        None => s.b.int(s.overload, identity),
    };
    let masks = active_masks(s);
    let value = s.args[0];
    Ok(smallvec![for_each_partition(s.b, &masks, |b, is_member| {
        let term = b.select(is_member, value, identity);
        wave::combine(b, b.ty(value), opcode, GroupOperation::ExclusiveScan, term)
    })])
}

pub fn partitioned_count(s: &mut Site<'_, '_, '_>) -> Value {
    let masks = active_masks(s);
    let condition = s.args[0];
    for_each_partition(s.b, &masks, |b, is_member| {
        let counts = b.and(is_member, condition);
        wave::count(b, GroupOperation::ExclusiveScan, counts)
    })
}

/// The four words that name a partition, less the lanes that are not active.
fn active_masks(s: &mut Site<'_, '_, '_>) -> [Value; 4] {
    let always = s.b.int(Type::BOOL, 1);
    let active = wave::ballot(s.b, always);
    [0, 1, 2, 3].map(|word| {
        let active = s.b.extract(active, word);
        s.b.and(s.args[1 + word as usize], active)
    })
}

/// Serves one set of lanes with equal `keys` at a time. `body` learns whether it is this lane's turn,
/// and the result is what it gave then. It runs inside the loop, where the set is surely together.
fn for_each_partition<'m, 'a>(
    b: &mut Builder<'m, 'a>,
    keys: &[Value],
    body: impl FnOnce(&mut Builder<'m, 'a>, Value) -> Value,
) -> Value {
    let mut result = keys[0];
    b.do_while(&[], |b, _| {
        let mut is_member = b.int(Type::BOOL, 1);
        for &key in keys {
            let first = wave::across(b, b.ty(key), Core::GroupNonUniformBroadcastFirst, &[key]);
            let is_equal = b.compare(Predicate::Eq, key, first);
            is_member = b.and(is_member, is_equal);
        }
        result = body(b, is_member);
        (b.xor(is_member, 1), Vec::new())
    });
    result
}

/// Before SPIR-V 1.5 a broadcast takes only a constant lane, and a shuffle any.
pub fn quad_lane(s: &mut Site<'_, '_, '_>) -> Value {
    let in_quad = s.b.and(s.args[1], 3);
    if s.b[in_quad].is_constant {
        return wave::across(s.b, s.result, Core::GroupNonUniformQuadBroadcast, &[s.args[0], in_quad]);
    }
    let own_lane = s.b.push(Type::I32, Op::BuiltIn(BuiltIn::SubgroupLocalInvocationId));
    let first_of_quad = s.b.and(own_lane, !3);
    let lane = s.b.or(first_of_quad, in_quad);
    wave::across(s.b, s.result, Core::GroupNonUniformShuffle, &[s.args[0], lane])
}

pub fn quad_swap(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let direction = s.choice(1, &[0, 1, 2])?;
    Ok(smallvec![swap(s.b, s.args[0], direction)])
}

/// Whether a condition holds in any or in all of the quad.
pub fn quad_vote(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let op = s.choice(1, &[Binary::Or, Binary::And])?;
    Ok(smallvec![[0, 1].into_iter().fold(s.args[0], |vote, direction| {
        let neighbour = swap(s.b, vote, direction);
        s.b.binary(op, vote, neighbour)
    })])
}

fn swap(b: &mut Builder<'_, '_>, value: Value, direction: u32) -> Value {
    let operands = [value, b.word(direction)];
    wave::across(b, b.ty(value), Core::GroupNonUniformQuadSwap, &operands)
}
