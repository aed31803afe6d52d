//! OpenCL's built-in variables, from Vulkan's and from what the host supplies.

use rspirv::spirv::BuiltIn::{self, *};
use rspirv::spirv::NonsemanticClspvreflectionOp as Record;

use super::supplied;
use crate::ir::{Builder, Function, Module, Op, Predicate, Type, Value};

pub fn may_be_non_uniform(module: &Module<'_>, function: Function) -> bool {
    let is_uniform = || module[function].attributes.function.text("uniform-work-group-size");
    module.is_kernel(function) && is_uniform().is_some_and(|text| text == "false")
}

/// `None` where Vulkan, or the kernel interface, has the variable with OpenCL's meaning.
pub fn lower(b: &mut Builder<'_, '_>, variable: BuiltIn, has_regions: bool) -> Option<Value> {
    has_regions.then(|| in_region(b, variable)).flatten().or_else(|| in_whole_range(b, variable))
}

/// Vulkan's variables describe one region of equal work-groups, and the host tells where that lies.
fn in_region(b: &mut Builder<'_, '_>, variable: BuiltIn) -> Option<Value> {
    let ty = b.types.vector(Type::I32, 3);
    let placed = |b: &mut Builder<'_, '_>, variable, record| {
        let id = vector(b, variable);
        let offset = supplied(b, ty, record, &[]);
        b.add(id, offset)
    };
    Some(match variable {
        GlobalInvocationId => placed(b, variable, Record::PushConstantRegionOffset),
        WorkgroupId => placed(b, variable, Record::PushConstantRegionGroupOffset),
        GlobalSize => supplied(b, ty, Record::PushConstantGlobalSize, &[]),
        NumWorkgroups => supplied(b, ty, Record::PushConstantNumWorkgroups, &[]),
        EnqueuedWorkgroupSize => supplied(b, ty, Record::PushConstantEnqueuedLocalSize, &[]),
        GlobalLinearId => {
            let id = in_region(b, GlobalInvocationId)?;
            let offset = vector(b, GlobalOffset);
            let size = in_region(b, GlobalSize)?;
            let id = b.sub(id, offset);
            let place = b.lanes_of(id);
            linear(b, &place, size)
        }
        NumEnqueuedSubgroups => {
            let size = in_region(b, EnqueuedWorkgroupSize)?;
            let room = word(b, SubgroupSize);
            let count = volume(b, size);
            let last = b.sub(count, 1);
            let full = b.udiv(last, room);
            b.add(full, 1)
        }
        _ => return None,
    })
}

fn in_whole_range(b: &mut Builder<'_, '_>, variable: BuiltIn) -> Option<Value> {
    Some(match variable {
        GlobalInvocationId => {
            let id = vector(b, GlobalInvocationId);
            let offset = vector(b, GlobalOffset);
            b.add(id, offset)
        }
        GlobalSize => global_size(b),
        EnqueuedWorkgroupSize => vector(b, WorkgroupSize),
        GlobalLinearId => {
            let id = vector(b, GlobalInvocationId);
            let size = global_size(b);
            let place = b.lanes_of(id);
            linear(b, &place, size)
        }
        SubgroupMaxSize => word(b, SubgroupSize),
        NumEnqueuedSubgroups => word(b, NumSubgroups),
        // Vulkan gives the room in a sub-group, and OpenCL how much of it is taken.
        SubgroupSize => {
            let room = word(b, SubgroupSize);
            let id = word(b, SubgroupId);
            let total = local_count(b);
            let before = b.mul(id, room);
            let rest = b.sub(total, before);
            let is_partial = b.compare(Predicate::Ult, rest, room);
            b.select(is_partial, rest, room)
        }
        _ => return None,
    })
}

fn word(b: &mut Builder<'_, '_>, variable: BuiltIn) -> Value {
    b.push(Type::I32, Op::BuiltIn(variable))
}

pub fn vector(b: &mut Builder<'_, '_>, variable: BuiltIn) -> Value {
    let ty = b.types.vector(Type::I32, 3);
    b.push(ty, Op::BuiltIn(variable))
}

fn global_size(b: &mut Builder<'_, '_>) -> Value {
    let groups = vector(b, NumWorkgroups);
    let size = vector(b, WorkgroupSize);
    b.mul(groups, size)
}

/// Numbers the places of a box of `size`, with the first dimension changing fastest.
pub fn linear(b: &mut Builder<'_, '_>, place: &[Value], size: Value) -> Value {
    let mut number = b.word(0);
    for (dimension, &index) in place.iter().enumerate().rev() {
        let extent = b.extract(size, dimension as u32);
        let rows = b.mul(number, extent);
        let index = b.zext_or_trunc(index, Type::I32);
        number = b.add(rows, index);
    }
    number
}

pub fn local_index(b: &mut Builder<'_, '_>) -> Value {
    word(b, LocalInvocationIndex)
}

/// How many work-items the work-group has.
pub fn local_count(b: &mut Builder<'_, '_>) -> Value {
    let size = vector(b, WorkgroupSize);
    volume(b, size)
}

fn volume(b: &mut Builder<'_, '_>, size: Value) -> Value {
    let one = b.word(1);
    b.lanes_of(size).into_iter().fold(one, |count, extent| b.mul(count, extent))
}
