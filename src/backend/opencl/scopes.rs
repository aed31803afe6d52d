//! Gives barriers, fences and atomics the scopes and orders that an OpenCL environment takes.
//!
//! The environment's "Validation Rules" allow no atomic for a single work-item. In OpenCL 1.2 they allow only
//! sequentially consistent barriers and fences, and only atomics for the whole device. Each change here makes an
//! instruction stronger, or drops the other devices that 1.2 shares no memory with.

use rspirv::spirv::{MemorySemantics as Semantics, Op as Core, Scope};

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Edit, Module, ORDERS, Op, Opcode, Operand, Spirv};

pub fn fit(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let version = module.source.metadata.get("opencl.ocl.version").item(0);
    let is_1_2 = module.meta_int(version.item(0)) == Some(1);
    // Where the memory scope is among the operands. The semantics follow it.
    let scope_position = |op: &Op<'_>| match op {
        Op::Spirv(Spirv { opcode: Opcode::Core(Core::MemoryBarrier), .. }) => Some(0),
        Op::Spirv(spirv) if spirv.opcode == Core::ControlBarrier.into() || spirv.opcode.is_atomic() => Some(1),
        _ => None,
    };
    module.edit_where(
        |op| scope_position(op).is_some(),
        |b, inst| {
            let (Op::Spirv(spirv), Some(position)) = (b.op(inst), scope_position(&b.op(inst))) else {
                return Ok(Edit::Keep);
            };
            let number = |position: usize| match spirv.operands.get(position) {
                Some(&Operand::Value(value)) => b.as_bits(value).map(|bits| bits as u32),
                _ => None,
            };
            let scope = number(position).and_then(Scope::from_u32);
            let semantics = number(position + 1).map(Semantics::from_bits_retain);
            let is_atomic = spirv.opcode.is_atomic();
            let is_image_fence = !is_atomic && semantics.is_some_and(|it| it.contains(Semantics::IMAGE_MEMORY));
            let scope = match scope {
                Some(Scope::Invocation | Scope::Workgroup | Scope::CrossDevice) if is_atomic && is_1_2 => {
                    Some(Scope::Device)
                }
                Some(Scope::Invocation) if !is_image_fence => Some(Scope::Workgroup),
                _ => None,
            };
            let semantics =
                semantics.filter(|_| is_1_2 && !is_atomic).map(|it| (it - ORDERS) | Semantics::SEQUENTIALLY_CONSISTENT);

            let operands = b.arena.alloc_slice_copy(spirv.operands);
            for (operand, word) in
                operands[position..].iter_mut().zip([scope.map(|it| it as u32), semantics.map(|it| it.bits())])
            {
                *operand = word.map_or(*operand, |word| b.word(word).into());
            }
            b[inst].op = Op::Spirv(b.arena.alloc(Spirv { operands, ..*spirv }));
            Ok(Edit::Keep)
        },
    )
}
