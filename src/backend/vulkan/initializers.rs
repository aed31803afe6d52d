//! Initializers as bytes, so that they can take the type of any view.

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Binary, Cast, Global, Module, Op, Type, TypeKind, Value};

/// A scalar of an initializer: a number, or an address as a global and an offset from it.
#[derive(Clone, Copy)]
pub struct Scalar {
    pub base: Option<Global>,
    pub bits: u64,
}

pub enum Leaf<'a> {
    Bytes(&'a [u8]),
    Scalar(Scalar, Type),
}

/// Shows `visit` each part of the initializer of `global` that is not zeros, with its offset.
pub fn for_each_leaf<'a>(module: &Module<'a>, global: Global, visit: &mut impl FnMut(u64, Leaf<'a>)) -> Result<()> {
    module[global].initializer.map_or(Some(()), |value| walk(module, value, 0, visit)).ok_or_else(|| {
        let name = module[global].symbol.name;
        Fault::new(
            Code::UnsupportedInstruction,
            format!("the initializer of `@{name}` computes something that Vulkan cannot"),
        )
    })
}

/// Recurses no deeper than constants nest, which the readers limit.
fn walk<'a>(module: &Module<'a>, value: Value, at: u64, visit: &mut impl FnMut(u64, Leaf<'a>)) -> Option<()> {
    match module.op(value) {
        Op::Zero | Op::Undef | Op::Poison => {}
        Op::Data(bytes) if bytes.len() as u64 == module.types.size(module.ty(value)) => visit(at, Leaf::Bytes(bytes)),
        // The layout pads each element, as DXIL's does for minimum precisions.
        Op::Data(bytes) => {
            let element = module.types.member(module.ty(value), 0)?.1;
            for (position, bytes) in (0..).zip(bytes.chunks(module.types.store_size(element) as usize)) {
                visit(at + position * module.types.size(element), Leaf::Bytes(bytes));
            }
        }
        Op::Composite(members) => {
            for (position, &member) in (0..).zip(members) {
                walk(module, member, at + module.types.member(module.ty(value), position)?.2, visit)?;
            }
        }
        _ => visit(at, Leaf::Scalar(evaluate(module, value)?, module.ty(value))),
    }
    Some(())
}

fn evaluate(module: &Module<'_>, value: Value) -> Option<Scalar> {
    let number = |bits| Some(Scalar { base: None, bits });
    match module.op(value) {
        Op::Bits(bits) => number(bits),
        Op::Zero | Op::Undef | Op::Poison => number(0),
        Op::Global(global) => Some(Scalar { base: Some(global), bits: 0 }),
        Op::Address { base, offset } if offset.terms.is_empty() => {
            evaluate(module, base).map(|base| Scalar { bits: base.bits.wrapping_add_signed(offset.bytes), ..base })
        }
        Op::Cast { op: Cast::AddrSpace | Cast::Bitcast | Cast::PtrToInt | Cast::IntToPtr | Cast::Trunc, value } => {
            evaluate(module, value)
        }
        Op::Binary { op, left, right } => match (op, evaluate(module, left)?, evaluate(module, right)?) {
            (Binary::Add, a, b) if a.base.and(b.base).is_none() => {
                Some(Scalar { base: a.base.or(b.base), bits: a.bits.wrapping_add(b.bits) })
            }
            (Binary::Sub, a, b) if b.base.is_none() => Some(Scalar { bits: a.bits.wrapping_sub(b.bits), ..a }),
            (Binary::Sub, a, b) if a.base == b.base => number(a.bits.wrapping_sub(b.bits)),
            _ => None,
        },
        _ => None,
    }
}

/// The constant of type `ty` that memory holds if it starts with `bytes`.
pub fn from_bytes(module: &mut Module<'_>, ty: Type, bytes: &[u8]) -> Value {
    let bytes = &bytes[..bytes.len().min(module.types.store_size(ty) as usize)];
    match module.types[ty] {
        _ if bytes.iter().all(|&byte| byte == 0) => module.zero(ty),
        TypeKind::Int(_) | TypeKind::Float(_) => {
            module.bits(ty, &[bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))])
        }
        _ => {
            let parts: Vec<_> = module.types.members(ty).collect();
            let members =
                module.arena.alloc_slice_fill_iter(parts.into_iter().map(|(member, offset)| {
                    from_bytes(module, member, bytes.get(offset as usize..).unwrap_or_default())
                }));
            module.constant(ty, Op::Composite(members))
        }
    }
}
