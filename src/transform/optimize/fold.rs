//! Puts in the constants that propagation has found, and drops operations that change nothing.

use super::bits::Bits;
use super::propagate::Known;
use crate::diagnostic::Result;
use crate::ir::{Binary, Builder, Edit, Function, Module, Offset, Op, Switch, Term, Value};

/// Returns whether a branch has lost a way.
pub fn fold(module: &mut Module<'_>, function: Function, known: &Known) -> Result<bool> {
    let mut has_lost_way = false;
    module.edit(function, |b, inst| {
        if let Some(constant) = known.of(b, inst).and_then(Bits::constant) {
            return Ok(Edit::Replace(b.module.bits(b.module.ty(inst), &[constant])));
        }
        match b.op(inst) {
            Op::Branch { condition: value, .. } | Op::Switch(&Switch { value, .. }) => {
                has_lost_way |= b[value].is_constant
            }
            Op::Address { base, offset } => fold_offset(b, inst, base, offset),
            op => return Ok(simpler(b, inst, op).map_or(Edit::Keep, Edit::Replace)),
        }
        Ok(Edit::Keep)
    })?;
    Ok(has_lost_way)
}

fn simpler(b: &mut Builder<'_, '_>, inst: Value, op: Op<'_>) -> Option<Value> {
    use Binary::{AShr, Add, LShr, Mul, Or, Shl, Sub, Xor};
    match op {
        Op::Binary { op, left, right } => match (op, b.as_bits(left), b.as_bits(right)) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) | (Mul, _, Some(1)) => Some(left),
            (Add | Or | Xor, Some(0), _) | (Mul, Some(1), _) => Some(right),
            _ => None,
        },
        Op::Select { condition, then, otherwise } => {
            b.as_bits(condition).map(|it| if it != 0 { then } else { otherwise })
        }
        Op::Extract { aggregate, member } => {
            let position = b.types.member_position(member);
            b.known_member(aggregate, position)
        }
        Op::Phi(arms) => {
            let mut values = arms.iter().map(|arm| b.resolve(arm.1)).filter(|&value| value != inst);
            let first = values.next()?;
            values.all(|value| value == first).then_some(first)
        }
        _ => None,
    }
}

/// Moves constant indices into the constant part, where SROA can see them.
fn fold_offset<'a>(b: &mut Builder<'_, 'a>, inst: Value, base: Value, offset: &Offset<'a>) {
    let scaled =
        |term: &Term| b.as_signed(term.index)?.checked_mul(term.scale).filter(|bytes| i32::try_from(*bytes).is_ok());
    if offset.terms.iter().any(|term| scaled(term).is_some()) {
        let bytes = offset.terms.iter().filter_map(scaled).fold(offset.bytes, i64::wrapping_add);
        let terms = Vec::from_iter(offset.terms.iter().copied().filter(|term| scaled(term).is_none()));
        let terms = b.arena.alloc_slice_copy(&terms);
        b[inst].op = Op::Address { base, offset: b.arena.alloc(Offset { bytes, terms, ..*offset }) };
    }
}
