//! The intrinsics that touch no resource: arithmetic, thread numbers, barriers and waves.

use rspirv::spirv::{GroupOperation, MemorySemantics, Scope};

use super::intrinsics::{Intrinsic, Intrinsics};
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::{self, bits, entry, wave};
use crate::ir::stage::Stage;
use crate::ir::{Binary, Builder, Cast, Edit, Flags, Function, Module, Op, Predicate, Type, Value};

pub fn lower(module: &mut Module<'_>, function: Function, intrinsics: &Intrinsics) -> Result<()> {
    module.edit(function, |b, inst| match intrinsics.called_by(b, inst) {
        Some((intrinsic, call)) => lower_call(b, inst, intrinsic, call.args),
        None => Ok(Edit::Keep),
    })
}

fn lower_call(b: &mut Builder<'_, '_>, inst: Value, intrinsic: Intrinsic, args: &[Value]) -> Result<Edit> {
    let ty = b.ty(inst);
    let is_in_stage = match intrinsic {
        Intrinsic::Discard => b.shader.stage == Stage::Pixel,
        Intrinsic::Axis(_) | Intrinsic::Barrier => b.shader.stage == Stage::Compute,
        _ => true,
    };
    if !is_in_stage {
        return Err(Fault::new(Code::InvalidIr, "this belongs to another stage").at(b.place));
    }
    Ok(Edit::Replace(match intrinsic {
        Intrinsic::Discard => {
            shader::pixel::discard(b);
            return Ok(Edit::Remove);
        }
        Intrinsic::EachLane(opcode) => in_legal_lanes(b, ty, args, |b, ty, args| b.spirv(ty, opcode, args)),
        Intrinsic::Geometric(_) if b.types.lanes(b.ty(args[0])) > Some(4) => {
            let message = "geometric functions take vectors of at most four lanes";
            return Err(Fault::new(Code::UnsupportedBuiltin, message).at(b.place));
        }
        Intrinsic::Geometric(opcode) => in_legal_lanes(b, ty, args, |b, ty, args| b.spirv(ty, opcode, args)),
        Intrinsic::BitScan(scan) => in_legal_lanes(b, ty, args, |b, _, args| scan(b, args[0])),
        Intrinsic::Saturate => in_legal_lanes(b, ty, args, |b, _, args| shader::saturate(b, args[0])),
        Intrinsic::Sign => sign(b, ty, args[0]),
        Intrinsic::Dot => dot(b, args[0], args[1], b[inst].flags),
        Intrinsic::DotOfBytes { is_signed } => bits::dot_of_bytes(b, args[0], [args[1], args[2]], is_signed),
        Intrinsic::Any => vote(b, Binary::Or, args[0]),
        Intrinsic::All => vote(b, Binary::And, args[0]),
        Intrinsic::Derivative(opcode) => {
            entry::form_quads(b.module, b.function).map_err(|fault| fault.at(b.place))?;
            in_legal_lanes(b, ty, args, |b, _, args| shader::derivative(b, opcode, args[0]))
        }
        Intrinsic::Axis(built_in) => {
            let word = shader::axis_of(b, built_in, args[0]);
            b.zext_or_trunc(word, ty)
        }
        Intrinsic::Scalar(built_in) => b.push(ty, Op::BuiltIn(built_in)),
        Intrinsic::Barrier => {
            shader::barrier(b, true, Scope::Workgroup, MemorySemantics::WORKGROUP_MEMORY);
            return Ok(Edit::Remove);
        }
        Intrinsic::Wave(opcode) => in_legal_lanes(b, ty, args, |b, ty, args| wave::across(b, ty, opcode, args)),
        Intrinsic::WaveReduce(for_floats, for_integers) => {
            let opcode = if b.types.float(ty).is_some() { for_floats } else { for_integers };
            in_legal_lanes(b, ty, args, |b, ty, args| wave::combine(b, ty, opcode, GroupOperation::Reduce, args[0]))
        }
        Intrinsic::WaveCount => wave::count(b, GroupOperation::Reduce, args[0]),
        _ => return Ok(Edit::Keep),
    }))
}

/// Calls `make` with a result type and operands that Vulkan has: once, or else for each lane.
fn in_legal_lanes<'m, 'a>(
    b: &mut Builder<'m, 'a>,
    ty: Type,
    args: &[Value],
    make: impl Fn(&mut Builder<'m, 'a>, Type, &[Value]) -> Value,
) -> Value {
    let Some(lanes @ (1 | 5..)) = args.first().and_then(|&first| b.types.lanes(b.ty(first))) else {
        return make(b, ty, args);
    };
    let in_lane = |lane| {
        let pick = |&arg| if b.types.lanes(b.ty(arg)).is_some() { b.extract(arg, lane) } else { arg };
        let args: Vec<Value> = args.iter().map(pick).collect();
        make(b, b.types.scalar(ty), &args)
    };
    let results: Vec<Value> = (0..lanes).map(in_lane).collect();
    if b.types.lanes(ty).is_some() { b.composite(ty, &results) } else { results[0] }
}

/// -1, 0 or 1, and 0 for NaN.
fn sign(b: &mut Builder<'_, '_>, ty: Type, value: Value) -> Value {
    let is_float = b.types.float(b.ty(value)).is_some();
    let predicates = if is_float { [Predicate::FOgt, Predicate::FOlt] } else { [Predicate::Sgt, Predicate::Slt] };
    let zero = b.module.zero(b.module.ty(value));
    let [is_positive, is_negative] = predicates.map(|predicate| {
        let holds = b.compare(predicate, value, zero);
        b.cast(Cast::ZExt, holds, ty)
    });
    b.sub(is_positive, is_negative)
}

fn dot(b: &mut Builder<'_, '_>, left: Value, right: Value, flags: Flags) -> Value {
    let is_float = b.types.float(b.ty(left)).is_some();
    let (multiply, add) = if is_float { (Binary::FMul, Binary::FAdd) } else { (Binary::Mul, Binary::Add) };
    let products = b.push_flagged(b.ty(left), Op::Binary { op: multiply, left, right }, flags);
    fold_lanes(b, add, products, flags)
}

/// Combines whether each lane is not zero.
fn vote(b: &mut Builder<'_, '_>, op: Binary, value: Value) -> Value {
    let predicate = if b.types.float(b.ty(value)).is_some() { Predicate::FUne } else { Predicate::Ne };
    let zero = b.module.zero(b.module.ty(value));
    let truths = b.compare(predicate, value, zero);
    fold_lanes(b, op, truths, Flags::empty())
}

fn fold_lanes(b: &mut Builder<'_, '_>, op: Binary, vector: Value, flags: Flags) -> Value {
    let lanes = b.lanes_of(vector).into_iter();
    lanes.reduce(|left, right| b.push_flagged(b.ty(left), Op::Binary { op, left, right }, flags)).unwrap_or(vector)
}
