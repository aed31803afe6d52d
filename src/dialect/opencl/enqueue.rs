//! Device-side enqueue: queues, events, ranges, and the functions that clang calls for a block.
//!
//! A block arrives as two arguments: the kernel that runs it, and its literal, which starts with its
//! own size and alignment.

use rspirv::spirv::Op as Core;

use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::dialect::builtin::{Builtin, Declaration, access, builtin, from_truth, instruction};
use crate::ir::{Access, Builder, Handle, Op, Operand, Space, Type, Value};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    let handle = |signatures, opcode: Core, handle| {
        builtin(signatures, move |b, args, _| {
            let ty = b.types.handle_type(handle);
            b.spirv(ty, opcode, args)
        })
    };
    match declaration.name {
        "get_default_queue" => handle("queue()", Core::GetDefaultQueue, Handle::Queue),
        "create_user_event" => handle("device_event()", Core::CreateUserEvent, Handle::DeviceEvent),
        "retain_event" => instruction("void(device_event)", Core::RetainEvent),
        "release_event" => instruction("void(device_event)", Core::ReleaseEvent),
        "set_user_event_status" => instruction("void(device_event, i32)", Core::SetUserEventStatus),
        "is_valid_event" => builtin("int(device_event)", |b, args, result| {
            let valid = b.spirv(Type::BOOL, Core::IsValidEvent, args);
            from_truth(b, valid, result)
        }),
        "capture_event_profiling_info" => builtin("void(device_event, i32, ptr)", |b, args, result| {
            b.spirv(
                result,
                Core::CaptureEventProfilingInfo,
                &[args[0].into(), args[1].into(), access(args[2], Type::I8)],
            )
        }),
        "enqueue_marker" => builtin("i32(queue, i32, ptr, ptr)", |b, args, result| {
            let operands = [&[args[0].into()], &events(b, &args[1..])[..]].concat();
            b.spirv(result, Core::EnqueueMarker, &operands)
        }),
        "ndrange_1D" => build_range("void(ptr, int) | void(ptr, int, int) | void(ptr, int, int, int)", 1),
        "ndrange_2D" => build_range("void(ptr, ptr) | void(ptr, ptr, ptr) | void(ptr, ptr, ptr, ptr)", 2),
        "ndrange_3D" => build_range("void(ptr, ptr) | void(ptr, ptr, ptr) | void(ptr, ptr, ptr, ptr)", 3),
        "__enqueue_kernel_basic" => enqueue("i32(queue, i32, ptr, ptr, ptr)", false),
        "__enqueue_kernel_varargs" => enqueue("i32(queue, i32, ptr, ptr, ptr, i32, ptr)", false),
        "__enqueue_kernel_basic_events" => enqueue("i32(queue, i32, ptr, i32, ptr, ptr, ptr, ptr)", true),
        "__enqueue_kernel_events_varargs" => enqueue("i32(queue, i32, ptr, i32, ptr, ptr, ptr, ptr, i32, ptr)", true),
        "__get_kernel_work_group_size_impl" => query("i32(ptr, ptr)", Core::GetKernelWorkGroupSize),
        "__get_kernel_preferred_work_group_size_multiple_impl" => {
            query("i32(ptr, ptr)", Core::GetKernelPreferredWorkGroupSizeMultiple)
        }
        "__get_kernel_max_sub_group_size_for_ndrange_impl" => {
            query("i32(ptr, ptr, ptr)", Core::GetKernelNDrangeMaxSubGroupSize)
        }
        "__get_kernel_sub_group_count_for_ndrange_impl" => {
            query("i32(ptr, ptr, ptr)", Core::GetKernelNDrangeSubGroupCount)
        }
        _ => None,
    }
}

/// `ndrange_t`: the number of dimensions, then the offset, the global size and the local size.
fn range_type(b: &mut Builder<'_, '_>) -> Type {
    let size = b.types.index_type(Space::GLOBAL);
    let sizes = b.types.array(size, 3);
    b.types.literal_struct(&[Type::I32, sizes, sizes, sizes], false)
}

fn load(b: &mut Builder<'_, '_>, ty: Type, pointer: Value) -> Value {
    b.load(ty, pointer, Access::aligned(b.types.align(ty)))
}

fn build_range(signatures: &'static str, dimensions: u64) -> Option<Builtin> {
    builtin(signatures, move |b, args, _| {
        let size = b.types.index_type(Space::GLOBAL);
        let ty = if dimensions == 1 { size } else { b.types.array(size, dimensions) };
        let value = |&arg: &Value| if dimensions == 1 { b.zext_or_trunc(arg, ty) } else { load(b, ty, arg) };
        let mut operands: Vec<Value> = args[1..].iter().map(value).collect();
        // An offset comes first in the call, and last in the instruction.
        operands.rotate_left(usize::from(args.len() == 4));
        operands.resize(3, b.zero(ty));
        let ty = range_type(b);
        let range = b.spirv(ty, Core::BuildNDRange, &operands);
        b.store(args[0], range, Access::aligned(b.types.align(ty)));
    })
}

/// How many events to wait for, where they are, and where the new one goes.
fn events<'a>(b: &mut Builder<'_, 'a>, args: &[Value]) -> [Operand<'a>; 3] {
    let event = b.types.handle_type(Handle::DeviceEvent);
    [args[0].into(), access(args[1], event), access(args[2], event)]
}

fn block<'a>(b: &mut Builder<'_, 'a>, mut kernel: Value, literal: Value) -> Result<[Operand<'a>; 4]> {
    while let Op::Cast { value, .. } = b.op(kernel) {
        kernel = value;
    }
    let kernel = b.as_function(kernel).ok_or_else(|| unsupported(b, "the block must be known at compile time"))?;
    let [size, align] = [0, 4].map(|offset| {
        let field = b.offset_by(literal, offset);
        load(b, Type::I32, field).into()
    });
    Ok([Operand::Function(kernel), access(literal, Type::I8), size, align])
}

fn enqueue(signatures: &'static str, has_events: bool) -> Option<Builtin> {
    builtin(signatures, move |b, args, result| -> Result<Value> {
        let range = range_type(b);
        let generic = b.types.pointer(Space::GENERIC);
        let mut operands = vec![args[0].into(), args[1].into(), load(b, range, args[2]).into()];
        let no_events = [b.word(0), b.zero(generic), b.zero(generic)];
        let (waits, rest) = if has_events { args[3..].split_at(3) } else { (&no_events[..], &args[3..]) };
        operands.extend(events(b, waits));
        operands.extend(block(b, rest[0], rest[1])?);
        if let [_, _, count, sizes] = *rest {
            let size = b.types.index_type(Space::GLOBAL);
            let count = b.as_bits(count).and_then(|count| u8::try_from(count).ok());
            for position in 0..count.ok_or_else(|| unsupported(b, "a block takes a constant few local arguments"))? {
                let position = b.word(position.into());
                let address = b.element_address(sizes, size, position);
                let bytes = load(b, size, address);
                operands.push(b.zext_or_trunc(bytes, Type::I32).into());
            }
        }
        Ok(b.spirv(result, Core::EnqueueKernel, &operands))
    })
}

fn query(signatures: &'static str, opcode: Core) -> Option<Builtin> {
    builtin(signatures, move |b, args, result| -> Result<Value> {
        let (range, rest) = args.split_at(args.len() - 2);
        let ty = range_type(b);
        let mut operands: Vec<Operand<'_>> = range.iter().map(|&range| load(b, ty, range).into()).collect();
        operands.extend(block(b, rest[0], rest[1])?);
        Ok(b.spirv(result, opcode, &operands))
    })
}
