//! What the two kinds of Direct3D shader, DXIL and clang's HLSL, have in common.

pub mod bits;
pub mod entry;
pub mod image;
pub mod interface;
pub mod pixel;
pub mod retype;
pub mod stage;
pub mod wave;

use rspirv::spirv::{self, BuiltIn, MemorySemantics, Scope};

use crate::ir::{Builder, Cast, Linkage, Module, Op, Operand, Space, Type, Value};

/// One axis of a built-in that has three.
pub fn axis_of(b: &mut Builder<'_, '_>, built_in: BuiltIn, axis: Value) -> Value {
    let ty = b.types.vector(Type::I32, 3);
    let vector = b.push(ty, Op::BuiltIn(built_in));
    b.push(Type::I32, Op::ExtractLane { vector, lane: axis })
}

/// Orders accesses to `memory` within `scope`, and waits for the group if `waits`.
pub fn barrier(b: &mut Builder<'_, '_>, waits: bool, scope: Scope, memory: MemorySemantics) {
    // The graphics stages have no groups.
    let scope = if b.shader.stage == crate::ir::stage::Stage::Compute { scope } else { Scope::Device };
    let ordering = if memory.is_empty() { memory } else { MemorySemantics::ACQUIRE_RELEASE };
    let operands = [Scope::Workgroup as u32, scope as u32, (memory | ordering).bits()].map(|word| b.word(word));
    if waits {
        b.spirv(Type::VOID, spirv::Op::ControlBarrier, &operands);
    } else if !memory.is_empty() {
        b.spirv(Type::VOID, spirv::Op::MemoryBarrier, &operands[1..]);
    }
}

/// An atomic operation of Direct3D's kind, which is seen by the whole device and orders nothing.
pub fn atomic<'a>(b: &mut Builder<'_, 'a>, opcode: spirv::Op, target: Operand<'a>, values: &[Value]) -> Value {
    let ty = b.ty(values[0]);
    let scope = b.word(Scope::Device as u32);
    let relaxed = b.word(0);
    let mut operands = vec![target, scope.into(), relaxed.into()];
    if opcode == spirv::Op::AtomicCompareExchange {
        operands.push(relaxed.into());
    }
    operands.extend(values.iter().map(|&value| Operand::from(value)));
    b.spirv(ty, opcode, &operands)
}

/// Moves a buffer's counter by one. The result is the count before a step up, or after a step down.
pub fn step_counter(b: &mut Builder<'_, '_>, counter: Value, is_up: bool) -> Value {
    let step = b.int(Type::I32, if is_up { 1 } else { -1 });
    let old = atomic(b, spirv::Op::AtomicIAdd, Operand::Pointer { pointer: counter, pointee: Type::I32 }, &[step]);
    if is_up { old } else { b.add(old, step) }
}

/// `index`, or an index as far out of bounds if multiplying it by `stride` would wrap back into them.
pub fn without_wrap(b: &mut Builder<'_, '_>, index: Value, stride: u64) -> Value {
    let last = ((1 << 32) / stride.max(1)).saturating_sub(1);
    let limit = b.word(last as u32);
    match b.as_bits(index) {
        Some(known) if known <= last => index,
        Some(_) => limit,
        None => b.spirv(Type::I32, spirv::GlslStd450Op::UMin, &[index, limit]),
    }
}

/// Makes the `groupshared` variables definitions without a value. DXC writes them as declarations,
/// and clang with zeros that HLSL does not promise.
pub fn define_shared_variables(module: &mut Module<'_>) {
    for global in module.live_globals() {
        if module.types.space(module.ty(module[global].address)) == Some(Space::WORKGROUP) {
            module[global].initializer = Some(module.undef(module[global].content));
            module[global].symbol.linkage = Linkage::Internal;
        }
    }
}

/// `lanes` as a vector, or the one alone.
pub fn vector_of(b: &mut Builder<'_, '_>, lanes: &[Value]) -> Value {
    if let [only] = *lanes {
        return only;
    }
    let ty = b.module.types.vector(b.module.ty(lanes[0]), lanes.len() as u32);
    b.composite(ty, lanes)
}

/// Clamps to 0..1. NaN becomes 0.
pub fn saturate(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let ty = b.ty(value);
    let [zero, one] = [0.0, 1.0].map(|bound| b.float(ty, bound));
    b.spirv(ty, spirv::GlslStd450Op::NClamp, &[value, zero, one])
}

/// Vulkan takes derivatives of 32-bit floats only.
pub fn derivative(b: &mut Builder<'_, '_>, opcode: spirv::Op, value: Value) -> Value {
    let ty = b.ty(value);
    let words = b.module.types.like(b.module.ty(value), Type::F32);
    let (there, back) =
        if b.types.scalar(ty) == Type::F16 { (Cast::FpExt, Cast::FpTrunc) } else { (Cast::FpTrunc, Cast::FpExt) };
    let single = b.cast(there, value, words);
    let slope = b.spirv(words, opcode, &[single]);
    b.cast(back, slope, ty)
}
