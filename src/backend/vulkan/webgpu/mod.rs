//! What Vulkan's pipeline does besides for WebGPU.
//!
//! naga reads SPIR-V into WGSL's own model, and drops without a word whatever that lacks: the sign that an opcode gives
//! its operands, `NoContraction`, memory orders, unordered comparisons. So each is spelled in what it keeps, or refused.

pub mod bounds;
pub mod floats;
pub mod launch;
pub mod memory;
pub mod operations;
pub mod ordering;
pub mod reflect;
mod subgroups;

use rspirv::spirv::MemorySemantics as Semantics;

use crate::diagnostic::{Code, Fault};
use crate::ir::{Builder, Global, Module, Op, Operand, Space, Spirv, Type, TypeKind, Value};

fn missing(what: impl std::fmt::Display) -> Fault {
    Fault::new(Code::MissingFeature, format!("WebGPU has no {what}")).help("translate with `--target vulkan`")
}

fn lacking(b: &Builder<'_, '_>, what: impl std::fmt::Display) -> Fault {
    missing(what).at(b.place)
}

fn semantics(module: &Module<'_>, operand: Value) -> Semantics {
    Semantics::from_bits_truncate(module.as_bits(operand).unwrap_or(0) as u32)
}

/// The variable that `pointer` leads into, if threads share it.
fn shared(module: &Module<'_>, pointer: Value) -> Option<Global> {
    let is_shared = matches!(module.types.space(module.ty(pointer)), Some(Space::WORKGROUP | Space::STORAGE_BUFFER));
    variable_of(module, pointer).filter(|_| is_shared)
}

/// The operands that are values or pointers.
fn arguments(spirv: &Spirv<'_>) -> Vec<Value> {
    let value = |operand: &Operand<'_>| match *operand {
        Operand::Value(value) | Operand::Pointer { pointer: value, .. } => Some(value),
        _ => None,
    };
    spirv.operands.iter().filter_map(value).collect()
}

/// The variable outside any function that a rewritten pointer or a handle leads to.
fn variable_of(module: &Module<'_>, mut pointer: Value) -> Option<Global> {
    loop {
        match module.op(pointer) {
            Op::Chain { base: inner, .. } | Op::Cast { value: inner, .. } => pointer = inner,
            Op::Global(global) | Op::Descriptor { global, .. } => return Some(global),
            _ => return None,
        }
    }
}

/// WGSL's `i32`, in as many lanes as `shape` has.
fn signed_type(b: &mut Builder<'_, '_>, shape: Type) -> Type {
    let lane = b.types.intern(TypeKind::SignedInt(32));
    b.types.like(shape, lane)
}

/// An integer as WGSL's `i32`. Any other value stays.
fn signed(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let ty = b.ty(value);
    if b.types.scalar(ty) != Type::I32 {
        return value;
    }
    let ty = signed_type(b, ty);
    b.push(ty, Op::Cast { op: crate::ir::Cast::Bitcast, value })
}
