//! The work-item functions, which read built-in variables.

use rspirv::spirv::BuiltIn::{self, *};

use super::{Builtin, Declaration, builtin};
use crate::ir::{Builder, Op, Predicate, Type, Types, Value};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    let id_type = declaration.id_type;
    let (variable, lane) = match declaration.name.strip_prefix("get_") {
        Some(name) => (named(name)?, None),
        None => friendly(declaration.name.strip_prefix("__spirv_")?)?,
    };
    match (shape(variable)?, lane) {
        (Shape::Dimensions { beyond }, None) => builtin("z:z", move |b, args, result| {
            let all = read(b, variable, id_type);
            let value = dimension(b, all, args[0], beyond);
            b.zext_or_trunc(value, result)
        }),
        (Shape::Dimensions { .. }, Some(lane)) => builtin("z:", move |b, _, result| {
            let all = read(b, variable, id_type);
            let value = b.extract(all, lane);
            b.zext_or_trunc(value, result)
        }),
        (Shape::Mask, _) => builtin("I:|z:z", move |b, args, result| {
            let mask = read(b, variable, id_type);
            match args.first() {
                None if b.ty(mask) == result => Ok(mask),
                Some(&lane) if result == Type::I32 => Ok(b.push(result, Op::ExtractLane { vector: mask, lane })),
                _ => Err(super::unsupported(b, "a sub-group mask is a `uint4`")),
            }
        }),
        (Shape::Size | Shape::Word, _) => builtin("z:", move |b, _, result| {
            let value = read(b, variable, id_type);
            b.zext_or_trunc(value, result)
        }),
    }
}

fn named(name: &str) -> Option<BuiltIn> {
    Some(match name {
        "global_id" => GlobalInvocationId,
        "local_id" => LocalInvocationId,
        "group_id" => WorkgroupId,
        "global_size" => GlobalSize,
        "local_size" => WorkgroupSize,
        "enqueued_local_size" => EnqueuedWorkgroupSize,
        "num_groups" => NumWorkgroups,
        "global_offset" => GlobalOffset,
        "work_dim" => WorkDim,
        "global_linear_id" => GlobalLinearId,
        "local_linear_id" => LocalInvocationIndex,
        "sub_group_size" => SubgroupSize,
        "max_sub_group_size" => SubgroupMaxSize,
        "num_sub_groups" => NumSubgroups,
        "enqueued_num_sub_groups" => NumEnqueuedSubgroups,
        "sub_group_id" => SubgroupId,
        "sub_group_local_id" => SubgroupLocalInvocationId,
        "sub_group_eq_mask" => SubgroupEqMask,
        "sub_group_ge_mask" => SubgroupGeMask,
        "sub_group_gt_mask" => SubgroupGtMask,
        "sub_group_le_mask" => SubgroupLeMask,
        "sub_group_lt_mask" => SubgroupLtMask,
        _ => return None,
    })
}

/// `BuiltInWorkgroupId`, or `WorkgroupId_x` for one lane.
fn friendly(name: &str) -> Option<(BuiltIn, Option<u32>)> {
    let (name, lane) = match name.strip_prefix("BuiltIn").unwrap_or(name).rsplit_once('_') {
        Some((name, axis)) => (name, Some(["x", "y", "z"].iter().position(|&known| known == axis)? as u32)),
        None => (name.strip_prefix("BuiltIn").unwrap_or(name), None),
    };
    Some((name.parse().ok()?, lane))
}

enum Shape {
    /// Three `size_t`, and what any further dimension is taken to have.
    Dimensions {
        beyond: i64,
    },
    Size,
    Word,
    Mask,
}

fn shape(variable: BuiltIn) -> Option<Shape> {
    Some(match variable {
        GlobalInvocationId | LocalInvocationId | WorkgroupId | GlobalOffset => Shape::Dimensions { beyond: 0 },
        GlobalSize | WorkgroupSize | EnqueuedWorkgroupSize | NumWorkgroups => Shape::Dimensions { beyond: 1 },
        GlobalLinearId | LocalInvocationIndex => Shape::Size,
        WorkDim | SubgroupSize | SubgroupMaxSize | NumSubgroups | NumEnqueuedSubgroups => Shape::Word,
        SubgroupId | SubgroupLocalInvocationId => Shape::Word,
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => Shape::Mask,
        _ => return None,
    })
}

/// The type of a variable that kernels have.
pub fn type_of(types: &mut Types<'_>, variable: BuiltIn, id_type: Type) -> Option<Type> {
    Some(match shape(variable)? {
        Shape::Dimensions { .. } => types.vector(id_type, 3),
        Shape::Size => id_type,
        Shape::Word => Type::I32,
        Shape::Mask => types.vector(Type::I32, 4),
    })
}

pub fn read(b: &mut Builder<'_, '_>, variable: BuiltIn, id_type: Type) -> Value {
    let ty = type_of(&mut b.types, variable, id_type).unwrap_or(Type::I32);
    b.push(ty, Op::BuiltIn(variable))
}

fn dimension(b: &mut Builder<'_, '_>, all: Value, index: Value, beyond: i64) -> Value {
    let element = b.types.scalar(b.ty(all));
    match b.as_bits(index) {
        Some(lane @ ..3) => b.extract(all, lane as u32),
        Some(_) => b.int(element, beyond),
        None => {
            let exists = b.compare(Predicate::Ult, index, 3);
            let lane = b.select(exists, index, 0);
            let value = b.push(element, Op::ExtractLane { vector: all, lane });
            b.select(exists, value, beyond)
        }
    }
}
