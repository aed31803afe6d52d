//! What sets a pixel shader apart: its helper lanes, and the order of its accesses among overlapping pixels.

use rspirv::spirv::{BuiltIn, Decoration, ExecutionMode, GroupOperation, Op as Core};

use super::{entry, stage, wave};
use crate::config::options::Feature;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{
    Access, Builder, Edit, Function, Module, Op, Opcode, Operand, Predicate, Space, Spirv, Symbol, Type, Value,
};

/// Makes the lane a helper: it runs on for its neighbours' derivatives, and writes nothing.
pub fn discard(b: &mut Builder<'_, '_>) {
    b.spirv::<Value>(Type::VOID, Core::DemoteToHelperInvocation, &[]);
}

pub fn is_helper(b: &mut Builder<'_, '_>) -> Value {
    b.spirv::<Value>(Type::BOOL, Core::IsHelperInvocationEXT, &[])
}

/// Whether the shader runs once for each sample.
pub fn is_per_sample(module: &Module<'_>) -> bool {
    let sample = [(Decoration::Sample, None), (Decoration::BuiltIn, Some(BuiltIn::SampleId as u32))];
    module.shader.variables.iter().any(|variable| variable.decorations.iter().any(|it| sample.contains(it)))
}

/// Runs once the shader's own calls are lowered. It `is_ordered` if it has a rasterizer-ordered view.
pub fn finish(module: &mut Module<'_>, profile: &Profile<'_>, is_ordered: bool) -> Result<()> {
    let entries = Vec::from_iter(module.definitions().into_iter().filter(|&it| module[it].entry_point.is_some()));
    if entries.iter().all(|&it| !module[it].attributes.function.has("waveops-include-helper-lanes")) {
        module.edit_where(|op| matches!(op, Op::Spirv(_)), |b, inst| Ok(without_helpers(b, inst)))?;
    }
    for &function in &entries {
        entry::add_mode(module, function, ExecutionMode::OriginUpperLeft);
        if is_ordered {
            interlock(module, function)?;
        }
    }
    let discards = !module.definitions_with(|op| is_core(op, Core::DemoteToHelperInvocation)).is_empty();
    if discards && profile.has(Feature::Demote) { Ok(()) } else { without_demotion(module, discards) }
}

fn is_core(op: &Op<'_>, wanted: Core) -> bool {
    matches!(op, Op::Spirv(spirv) if spirv.opcode == wanted.into())
}

/// The critical section must be entered and left once on every path, so it is the whole shader.
fn interlock(module: &mut Module<'_>, function: Function) -> Result<()> {
    let mode = if is_per_sample(module) {
        ExecutionMode::SampleInterlockOrderedEXT
    } else {
        ExecutionMode::PixelInterlockOrderedEXT
    };
    entry::add_mode(module, function, mode);
    let mut is_open = false;
    module.edit(function, |b, inst| {
        if !matches!(b.op(inst), Op::Alloca { .. }) && !std::mem::replace(&mut is_open, true) {
            b.spirv::<Value>(Type::VOID, Core::BeginInvocationInterlockEXT, &[]);
        }
        if matches!(b.op(inst), Op::Return(_)) {
            b.spirv::<Value>(Type::VOID, Core::EndInvocationInterlockEXT, &[]);
        }
        Ok(Edit::Keep)
    })
}

/// A lane that `discards` only notes that. It then skips its stores, and is killed at the end.
fn without_demotion(module: &mut Module<'_>, discards: bool) -> Result<()> {
    let flag = discards.then(|| {
        let global = module.add_global(Symbol::internal("discarded".into()), Space::PRIVATE, Type::I32);
        module[global].initializer = Some(module.word(0));
        module[global].address
    });
    let is_kept = |b: &mut Builder<'_, '_>| {
        let word = flag.map_or(b.word(0), |flag| b.load(Type::I32, flag, Access::aligned(4)));
        b.compare(Predicate::Eq, word, 0)
    };
    module.edit_where(
        |op| discards || is_core(op, Core::IsHelperInvocationEXT),
        |b, inst| {
            let is_shared = |pointer| b.types.space(b.ty(pointer)) == Some(Space::STORAGE_BUFFER);
            let writes = match b.op(inst) {
                Op::Store { pointer, .. } | Op::AtomicRmw { pointer, .. } | Op::Fill { to: pointer, .. } => {
                    is_shared(pointer)
                }
                Op::CompareExchange(exchange) => is_shared(exchange.pointer),
                Op::Copy(copy) => is_shared(copy.to),
                Op::Call(call) => {
                    b.as_function(call.callee).is_some_and(|it| b[it].symbol.name.0.starts_with(b"llvm.mem"))
                        && is_shared(call.args[0])
                }
                Op::Spirv(spirv) => spirv.opcode.is_atomic() || spirv.opcode == Core::ImageWrite.into(),
                _ => false,
            };
            Ok(match (b.op(inst), flag) {
                _ if writes => {
                    let is_kept = is_kept(b);
                    b.guard(inst, is_kept)
                }
                (op, Some(flag)) if is_core(&op, Core::DemoteToHelperInvocation) => {
                    let one = b.word(1);
                    b.store(flag, one, Access::aligned(4));
                    Edit::Remove
                }
                (op, _) if is_core(&op, Core::IsHelperInvocationEXT) => {
                    let is_kept = is_kept(b);
                    let from_start = stage::read(b, BuiltIn::HelperInvocation).unwrap_or(inst);
                    Edit::Replace(b.select(is_kept, from_start, 1))
                }
                (Op::Return(_), _) if b[b.function].entry_point.is_some() => {
                    let (condition, then, otherwise) = (is_kept(b), b.add_block(), b.add_block());
                    b.effect(Op::Branch { condition, then, otherwise });
                    b.enter(otherwise);
                    b.effect(Op::Kill);
                    b.enter(then);
                    Edit::Keep
                }
                _ => Edit::Keep,
            })
        },
    )
}

/// Direct3D leaves helpers out of all but quad operations, and Vulkan may count them. So they bring what changes nothing.
fn without_helpers(b: &mut Builder<'_, '_>, inst: Value) -> Edit {
    use Core::*;
    let Op::Spirv(spirv @ &Spirv { opcode: Opcode::Core(op), operands: &[.., Operand::Value(value)], .. }) = b.op(inst)
    else {
        return Edit::Keep;
    };
    let ty = b.ty(value);
    let lane_bits = b.types.int_bits(ty).unwrap_or(64).min(64);
    let neutral = match op {
        GroupNonUniformElect => {
            let (own, first) = first_lane(b);
            return Edit::Replace(b.compare(Predicate::Eq, own, first));
        }
        GroupNonUniformBroadcastFirst => return Edit::Replace(from_first_lane(b, value)),
        GroupNonUniformAllEqual => {
            let first = from_first_lane(b, value);
            let equal =
                b.compare(if b.types.float(ty).is_some() { Predicate::FOeq } else { Predicate::Eq }, value, first);
            let is_helper = is_helper(b);
            let agrees = b.or(equal, is_helper);
            return Edit::Replace(wave::across(b, Type::BOOL, GroupNonUniformAll, &[agrees]));
        }
        GroupNonUniformAny
        | GroupNonUniformBallot
        | GroupNonUniformIAdd
        | GroupNonUniformUMax
        | GroupNonUniformBitwiseOr
        | GroupNonUniformBitwiseXor => b.int(ty, 0),
        GroupNonUniformAll | GroupNonUniformUMin | GroupNonUniformBitwiseAnd => b.int(ty, -1),
        GroupNonUniformIMul => b.int(ty, 1),
        GroupNonUniformSMin => b.int(ty, i64::MAX >> (64 - lane_bits)),
        GroupNonUniformSMax => b.int(ty, i64::MIN >> (64 - lane_bits)),
        GroupNonUniformFAdd => b.float(ty, -0.0),
        GroupNonUniformFMul => b.float(ty, 1.0),
        GroupNonUniformFMin => b.float(ty, f64::INFINITY),
        GroupNonUniformFMax => b.float(ty, f64::NEG_INFINITY),
        _ => return Edit::Keep,
    };
    let is_helper = is_helper(b);
    let brought = b.select(is_helper, neutral, value);
    let operands = [&spirv.operands[..spirv.operands.len() - 1], &[brought.into()]].concat();
    b[inst].op = Op::Spirv(b.arena.alloc(Spirv { operands: b.arena.alloc_slice_copy(&operands), ..*spirv }));
    Edit::Keep
}

/// This lane, and the first that is no helper. Among helpers alone that is this one, so that a loop over the lanes ends.
fn first_lane(b: &mut Builder<'_, '_>) -> (Value, Value) {
    let own = b.push(Type::I32, Op::BuiltIn(BuiltIn::SubgroupLocalInvocationId));
    let is_helper = is_helper(b);
    let counts = b.xor(is_helper, 1);
    let lanes = wave::ballot(b, counts);
    let first = wave::across(b, Type::I32, Core::GroupNonUniformBallotFindLSB, &[lanes]);
    let count = wave::combine(b, Type::I32, Core::GroupNonUniformBallotBitCount, GroupOperation::Reduce, lanes);
    let is_empty = b.compare(Predicate::Eq, count, 0);
    (own, b.select(is_empty, own, first))
}

fn from_first_lane(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let (_, first) = first_lane(b);
    wave::across(b, b.ty(value), Core::GroupNonUniformShuffle, &[value, first])
}
