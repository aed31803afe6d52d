//! Ray queries, through `SPV_KHR_ray_query`.
//!
//! DXIL's handle of a query is an integer that may be stored and chosen at run time. Here it is the query's index in one
//! array, with the flags of the query's type above that.

use rspirv::spirv::{Capability, Op as Core};

use super::resource::Kind;
use super::site::{Members, Site};
use crate::diagnostic::Result;
use crate::dialect::direct3d::shader::{self, stage};
use crate::ir::{Handle, Op, Operand, Predicate, Space, Type, Value, spirv_needing};

const INDEX_BITS: i64 = 16;
pub const MOST_QUERIES: u32 = 1 << INDEX_BITS;

/// `RAY_FLAG_SKIP_TRIANGLES` and `RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES`.
const SKIPS: u64 = 0x300;

/// What a getter is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Of {
    Candidate,
    Committed,
    Ray,
}

pub fn allocate(s: &mut Site<'_, '_, '_>) -> Value {
    let handle = s.number(0) << INDEX_BITS | s.query_number();
    s.b.word(handle)
}

/// The variable that has a `ty` for each query, and the way to that of the first operand.
fn state(s: &mut Site<'_, '_, '_>, name: &str, ty: Type) -> (u32, Vec<Value>) {
    let (ty, indices) = match s.query_count {
        0 | 1 => (ty, Vec::new()),
        count => (s.b.types.array(ty, count.into()), vec![s.b.and(s.args[0], (1 << INDEX_BITS) - 1)]),
    };
    (stage::declare(s.b, stage::variable(name.into(), Space::PRIVATE, ty)), indices)
}

fn query<'a>(s: &mut Site<'_, '_, 'a>) -> Operand<'a> {
    let ty = s.b.types.handle_type(Handle::RayQuery);
    let (position, indices) = state(s, "queries", ty);
    stage::pointer(s.b, position, &indices)
}

pub fn trace(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    if s.kind() != Kind::AccelerationStructure {
        return Err(s.wrong_resource());
    }
    let global = s.resource(0).global;
    let scene = s.element_at(0, s.args[1], global);
    let own_flags = s.b.lshr(s.args[0], INDEX_BITS);
    let flags = s.b.or(own_flags, s.args[2]);
    let [origin, direction] = [4, 8].map(|first| shader::vector_of(s.b, &s.args[first..first + 3]));
    let mut operands = vec![query(s)];
    operands.extend([scene, flags, s.args[3], origin, s.args[7], direction, s.args[11]].map(Operand::from));
    let may_skip = s.b.as_bits(flags).is_none_or(|flags| flags & SKIPS != 0);
    let needed: &[_] = if may_skip { &[Capability::RayTraversalPrimitiveCullingKHR] } else { &[] };
    spirv_needing(s.b, needed, Type::VOID, Core::RayQueryInitializeKHR, &operands);
    let (ends, indices) = state(s, "queries.ends", Type::F32);
    stage::store(s.b, ends, &indices, s.args[11]);
    Ok(Members::new())
}

/// One instruction on the query and the other operands.
pub fn step(s: &mut Site<'_, '_, '_>, op: Core) -> Members {
    let operands = Vec::from_iter([query(s)].into_iter().chain(s.args[1..].iter().map(|&arg| arg.into())));
    let result = s.b.spirv(s.result, op, &operands);
    Members::from_iter((s.result != Type::VOID).then_some(result))
}

fn get(s: &mut Site<'_, '_, '_>, ty: Type, op: Core, of: Of) -> Value {
    let operands = Vec::from_iter([query(s)].into_iter().chain((of != Of::Ray).then(|| s.b.word(of as u32).into())));
    s.b.spirv(ty, op, &operands)
}

pub fn scalar(s: &mut Site<'_, '_, '_>, op: Core, of: Of) -> Value {
    get(s, s.result, op, of)
}

pub fn is_not_opaque(s: &mut Site<'_, '_, '_>) -> Value {
    let is_opaque = scalar(s, Core::RayQueryGetIntersectionCandidateAABBOpaqueKHR, Of::Ray);
    s.b.xor(is_opaque, 1)
}

/// Without a hit, Direct3D gives the ray's end, and Vulkan may not be asked.
pub fn committed_distance(s: &mut Site<'_, '_, '_>) -> Value {
    let status = get(s, Type::I32, Core::RayQueryGetIntersectionTypeKHR, Of::Committed);
    let has_hit = s.b.compare(Predicate::Ne, status, 0);
    let operands = [query(s), s.b.word(Of::Committed as u32).into()];
    let (ends, indices) = state(s, "queries.ends", Type::F32);
    s.b.if_else(
        has_hit,
        |b| vec![b.spirv(Type::F32, Core::RayQueryGetIntersectionTKHR, &operands)],
        |b| vec![stage::load(b, ends, &indices)],
    )[0]
}

pub fn lane(s: &mut Site<'_, '_, '_>, op: Core, of: Of) -> Value {
    let ty = s.b.types.vector(Type::F32, if op == Core::RayQueryGetIntersectionBarycentricsKHR { 2 } else { 3 });
    let vector = get(s, ty, op, of);
    let lane = s.b.zext_or_trunc(s.args[1], Type::I32);
    s.b.push(Type::F32, Op::ExtractLane { vector, lane })
}

/// The operands are a row of three and a column of four.
pub fn matrix_entry(s: &mut Site<'_, '_, '_>, op: Core, of: Of) -> Value {
    let column_type = s.b.types.vector(Type::F32, 3);
    let ty = s.b.types.array(column_type, 4);
    let columns = get(s, ty, op, of);
    let wanted = s.b.zext_or_trunc(s.args[2], Type::I32);
    let vector = (1..4).fold(s.b.extract(columns, 0), |chosen, position| {
        let is_it = s.b.compare(Predicate::Eq, wanted, i64::from(position));
        let column = s.b.extract(columns, position);
        s.b.select(is_it, column, chosen)
    });
    s.b.push(Type::F32, Op::ExtractLane { vector, lane: s.args[1] })
}
