//! Computes an index in 32 bits where the input took 64, so that addresses alone never ask for `Int64`.

use crate::ir::{Binary, Block, Builder, Cast, Map, Module, Op, Type, Value};

/// How many instructions deep a computation is repeated.
const DEPTH: u32 = 5;

/// The low words that each block has already.
#[derive(Default)]
pub struct Narrowed(Map<(Block, Value), Value>);

impl Narrowed {
    /// The signed integer `value` as an `i32`.
    pub fn word(&mut self, b: &mut Builder<'_, '_>, value: Value) -> Value {
        let value = b.resolve(value);
        if b.ty(value) == Type::I32 {
            return value;
        }
        if let Some(&known) = self.0.get(&(b.block, value)) {
            return known;
        }
        let word = match b.op(value) {
            _ if b.ty(value) != Type::I64 || b[value].is_constant || !is_widened(b, value, DEPTH) => {
                b.sext_or_trunc(value, Type::I32)
            }
            Op::Cast { op, value } => b.cast(op, b.resolve(value), Type::I32),
            Op::Select { condition, then, otherwise } => {
                let then = self.word(b, then);
                let otherwise = self.word(b, otherwise);
                b.select(condition, then, otherwise)
            }
            Op::Binary { op: Binary::AShr | Binary::LShr, left, right } if is_high(b, left, DEPTH) => {
                let high = self.high_word(b, left);
                let shift = 32 - b.as_signed(right).unwrap_or(32);
                b.shl(high, shift)
            }
            Op::Binary { op: Binary::Shl, right, .. } if b.as_bits(right) >= Some(32) => b.word(0),
            Op::Binary { op, left, right } => {
                let left = self.word(b, left);
                let right = self.word(b, right);
                b.binary(op, left, right)
            }
            _ => b.sext_or_trunc(value, Type::I32),
        };
        self.0.insert((b.block, value), word);
        word
    }

    /// `value` truncated to `ty`, if that needs no 64-bit instruction.
    pub fn truncate(&mut self, b: &mut Builder<'_, '_>, value: Value, ty: Type) -> Option<Value> {
        let word = (b.ty(value) == Type::I64 && is_widened(b, value, DEPTH)).then(|| self.word(b, value))?;
        Some(b.zext_or_trunc(word, ty))
    }

    fn high_word(&mut self, b: &mut Builder<'_, '_>, value: Value) -> Value {
        match b.op(value) {
            Op::Binary { op: Binary::Shl, left, .. } => self.word(b, left),
            Op::Binary { op, left, right } => {
                let left = if op == Binary::Mul { self.word(b, left) } else { self.high_word(b, left) };
                let right = self.high_word(b, right);
                b.binary(op, left, right)
            }
            _ => b.module.word((b.module.as_bits(value).unwrap_or(0) >> 32) as u32),
        }
    }
}

/// Whether the low word of the `i64` `value` follows from integers of at most 32 bits.
fn is_widened(module: &Module<'_>, value: Value, depth: u32) -> bool {
    let inner = |value| is_widened(module, value, depth - 1);
    match module.op(value) {
        Op::Bits(_) | Op::Cast { op: Cast::SExt | Cast::ZExt, .. } => true,
        _ if depth == 0 => false,
        Op::Select { then, otherwise, .. } => inner(then) && inner(otherwise),
        Op::Binary { op, left, right } => match (op, module.as_bits(right)) {
            (Binary::Add | Binary::Sub | Binary::Mul | Binary::And | Binary::Or | Binary::Xor, _) => {
                inner(left) && inner(right)
            }
            (Binary::Shl, Some(_)) => inner(left),
            (Binary::AShr | Binary::LShr, Some(1..=32)) if is_high(module, left, depth - 1) => true,
            (Binary::LShr, Some(..32)) | (Binary::UDiv | Binary::URem, _) => {
                is_word(module, left) && is_word(module, right)
            }
            _ => false,
        },
        _ => false,
    }
}

/// Whether `value` is a word shifted to the top, as LLVM spells a sign extension in place.
fn is_high(module: &Module<'_>, value: Value, depth: u32) -> bool {
    match module.op(value) {
        Op::Bits(bits) => bits as u32 == 0,
        _ if depth == 0 => false,
        Op::Binary { op: Binary::Shl, left, right } => {
            module.as_bits(right) == Some(32) && is_widened(module, left, depth - 1)
        }
        Op::Binary { op: Binary::Mul, left, right } => is_high(module, right, 0) && is_widened(module, left, depth - 1),
        Op::Binary { op: Binary::Add | Binary::Sub, left, right } => {
            [left, right].iter().all(|&it| is_high(module, it, depth - 1))
        }
        _ => false,
    }
}

fn is_word(module: &Module<'_>, value: Value) -> bool {
    matches!(module.op(value), Op::Bits(..=0xFFFF_FFFF) | Op::Cast { op: Cast::ZExt, .. })
}
