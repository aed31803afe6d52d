//! The built-in variables of kernels.

use rspirv::spirv::BuiltIn::{self, *};

use super::{Builtin, builtin};
use crate::ir::{Builder, Op, Predicate, Type, Types, Value};

/// A function that reads `variable`, or one `lane` of it.
pub fn reading(variable: BuiltIn, lane: Option<u32>) -> Option<Builtin> {
    match (shape(variable)?, lane) {
        (Shape::Dimensions { beyond }, None) => builtin("int(int)", move |b, args, result| {
            let all = read(b, variable);
            let value = dimension(b, all, args[0], beyond);
            b.zext_or_trunc(value, result)
        }),
        (Shape::Dimensions { .. }, Some(lane)) => builtin("int()", move |b, _, result| {
            let all = read(b, variable);
            let value = b.extract(all, lane);
            b.zext_or_trunc(value, result)
        }),
        (Shape::Mask, _) => builtin("I() | int(int)", move |b, args, result| {
            let mask = read(b, variable);
            match args.first() {
                None if b.ty(mask) == result => Ok(mask),
                Some(&lane) if result == Type::I32 => Ok(b.push(result, Op::ExtractLane { vector: mask, lane })),
                _ => Err(crate::diagnostic::unsupported(b, "a sub-group mask is a `uint4`")),
            }
        }),
        (Shape::Size | Shape::Word, _) => builtin("int()", move |b, _, result| {
            let value = read(b, variable);
            b.zext_or_trunc(value, result)
        }),
    }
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

pub fn read(b: &mut Builder<'_, '_>, variable: BuiltIn) -> Value {
    let id_type = b.id_type;
    let ty = type_of(&mut b.types, variable, id_type).unwrap_or(Type::I32);
    b.push(ty, Op::BuiltIn(variable))
}

/// The thread's number in its group, and the group's size, as words.
pub fn thread_in_group(b: &mut Builder<'_, '_>) -> (Value, Value) {
    let [ids, sizes] = [LocalInvocationId, WorkgroupSize].map(|variable| read(b, variable));
    (0..3).fold((b.word(0), b.word(1)), |(thread, threads), axis| {
        let [id, size] = [ids, sizes].map(|all| {
            let part = b.extract(all, axis);
            b.zext_or_trunc(part, Type::I32)
        });
        let before = b.mul(id, threads);
        (b.add(thread, before), b.mul(threads, size))
    })
}

/// The lane `index` of `all`, or `beyond` past the third.
pub fn dimension(b: &mut Builder<'_, '_>, all: Value, index: Value, beyond: i64) -> Value {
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
