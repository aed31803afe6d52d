//! Spells a byte offset as a typed address.

use super::Rewriter;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Binary, Cast, Flags, Move, Offset, Op, Path, Step, Stride, Term, Type, Value};
use crate::rules::types::routes::{End, ROUTES, Start, holds_under_any_layout};

impl<'a> Rewriter<'_, '_, 'a> {
    /// The operation by which `inst` becomes a pointer of type `ty`, `offset` past `base`.
    pub(super) fn address(&mut self, inst: Value, base: Value, offset: &Offset<'a>, ty: Type) -> Result<Op<'a>> {
        let base = self.typed(base)?;
        let key =
            (offset.terms.is_empty() && self.portable.is_none()).then(|| (self.module.ty(base), offset.bytes, ty));
        if let Some(&steps) = key.and_then(|key| self.chains.get(&key)) {
            return Ok(Op::Chain { base, steps });
        }
        let types = &self.module.types;
        let (Some(from), Some(to), Some(space)) =
            (types.pointee(self.module.ty(base)), types.pointee(ty), types.space(ty))
        else {
            return Err(self.no_cast(inst));
        };
        let can_spell = self.can_spell(offset.source);
        let mut holds = |start: Type| {
            self.portable.as_mut().is_none_or(|portable| {
                let spelled_type_is_portable = portable.has(types, offset.source) || !can_spell;
                holds_under_any_layout(portable.has(types, start), start == offset.source, spelled_type_is_portable)
            })
        };
        let route = |&(start, end): &(Start, End)| {
            let path_from = |start: Type| {
                Some((start, types.path(start, offset.bytes, offset.terms, |ty| end == End::Any || ty == to)?))
            };
            match start {
                Start::Base => types.nest(from).filter(|&start| holds(start)).find_map(path_from),
                Start::Result => holds(to).then(|| path_from(to))?,
                Start::Spelled => can_spell.then(|| path_from(offset.source))?,
                Start::Bytes => path_from(Type::I8),
            }
        };
        let Some((start, path)) = ROUTES.iter().find_map(route) else {
            return Err(
                Fault::new(Code::Limit, "an address has more than 63 variable indices").at(self.module[inst].place)
            );
        };

        let base = self.point_at(base, start)?;
        if path.moves.is_empty() {
            return Ok(Op::Replaced(self.convert(base, ty)?));
        }
        // `inbounds` promises something of every partial sum, so it survives only where those are the input's.
        let overshoots = offset.bytes < 0 && path.moves.len() > 1;
        let is_reordered = !offset.terms.is_empty() && (offset.bytes != 0 || offset.terms.len() > 1);
        if start != offset.source && (overshoots || is_reordered) {
            self.module[inst].flags -= Flags::IN_BOUNDS | Flags::NO_UNSIGNED_WRAP | Flags::NO_SIGNED_WRAP;
        }
        let index_type = self.module.types.index_type(space);
        let steps = self.steps(inst, &path, offset.terms, index_type);
        let chain = Op::Chain { base, steps };
        if path.end == to {
            self.chains.extend(key.filter(|_| start == from && !overshoots).map(|key| (key, steps)));
            return Ok(chain);
        }
        let reached = self.module.types.pointer_to(space, path.end);
        Ok(Op::Cast { op: Cast::Bitcast, value: self.prepare(inst, reached, chain) })
    }

    /// The chain from `base`, which points at an `outer`, to the `inner` that starts there.
    pub(super) fn first_member(&mut self, base: Value, outer: Type, inner: Type) -> Option<Op<'a>> {
        let path = self.module.types.path(outer, 0, &[], |ty| ty == inner)?;
        let zero = self.module.word(0);
        let step = |&step| if let Move::Field(field) = step { Step::Field(field) } else { Step::Element(zero) };
        Some(Op::Chain { base, steps: self.module.arena.alloc_slice_fill_iter(path.moves.iter().map(step)) })
    }

    fn steps(&mut self, inst: Value, path: &Path, terms: &[Term], index_type: Type) -> &'a [Step] {
        self.module.arena.alloc_slice_fill_iter(path.moves.iter().map(|&step| match step {
            Move::Neighbour(stride) => Step::Neighbour(self.index(inst, stride, terms, index_type)),
            Move::Element(stride) => Step::Element(self.index(inst, stride, terms, index_type)),
            Move::Field(field) => Step::Field(field),
        }))
    }

    fn index(&mut self, inst: Value, stride: Stride, terms: &[Term], ty: Type) -> Value {
        let is_alone = stride.constant == 0 && stride.terms.is_power_of_two();
        let mut sum = (stride.constant != 0).then(|| self.module.int(ty, stride.constant));
        for Term { mut index, scale } in stride.terms(terms) {
            let bits = self.module.types.bits(self.module.ty(index));
            let wanted = self.module.types.bits(ty);
            if bits != wanted && !(is_alone && scale == 1 && bits == 32) {
                index = self.prepare(
                    inst,
                    ty,
                    Op::Cast { op: if bits < wanted { Cast::SExt } else { Cast::Trunc }, value: index },
                );
            }
            if scale != 1 {
                let right = self.module.int(ty, scale);
                index = self.prepare(inst, ty, Op::Binary { op: Binary::Mul, left: index, right });
            }
            sum = Some(
                sum.map_or(index, |right| self.prepare(inst, ty, Op::Binary { op: Binary::Add, left: index, right })),
            );
        }
        sum.unwrap_or_else(|| self.module.zero(ty))
    }
}
