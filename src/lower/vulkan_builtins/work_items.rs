//! OpenCL's built-in variables, from Vulkan's and from what the host supplies.

use rspirv::spirv::BuiltIn::{self, *};

use crate::ir::{Builder, Op, Predicate, Type, Value};

/// `None` where Vulkan, or the kernel interface, has the variable with OpenCL's meaning.
pub fn lower(b: &mut Builder<'_, '_>, variable: BuiltIn) -> Option<Value> {
    Some(match variable {
        GlobalInvocationId => {
            let (id, offset) = (vector(b, GlobalInvocationId), vector(b, GlobalOffset));
            b.add(id, offset)
        }
        GlobalSize => global_size(b),
        EnqueuedWorkgroupSize => vector(b, WorkgroupSize),
        GlobalLinearId => {
            let (id, size) = (vector(b, GlobalInvocationId), global_size(b));
            let id = b.lanes_of(id);
            linear(b, &id, size)
        }
        SubgroupMaxSize => word(b, SubgroupSize),
        NumEnqueuedSubgroups => word(b, NumSubgroups),
        // Vulkan gives the room in a sub-group, and OpenCL how much of it is taken.
        SubgroupSize => {
            let (room, id, total) = (word(b, SubgroupSize), word(b, SubgroupId), local_count(b));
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
    let (groups, size) = (vector(b, NumWorkgroups), vector(b, WorkgroupSize));
    b.mul(groups, size)
}

/// Numbers the places of a box of `size`, with the first dimension changing fastest.
pub fn linear(b: &mut Builder<'_, '_>, place: &[Value], size: Value) -> Value {
    let mut number = b.word(0);
    for (dimension, &index) in place.iter().enumerate().rev() {
        let extent = b.extract(size, dimension as u32);
        let (rows, index) = (b.mul(number, extent), b.zext_or_trunc(index, Type::I32));
        number = b.add(rows, index);
    }
    number
}

pub fn local_index(b: &mut Builder<'_, '_>) -> Value {
    word(b, LocalInvocationIndex)
}

/// How many work-items the work-group has.
pub fn local_count(b: &mut Builder<'_, '_>) -> Value {
    let (size, one) = (vector(b, WorkgroupSize), b.word(1));
    b.lanes_of(size).into_iter().fold(one, |count, extent| b.mul(count, extent))
}
