//! Spells a byte offset as a typed address.

use super::Rewriter;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Binary, Cast, Flags, Move, Offset, Op, Path, Step, Stride, Term, Type, Value};

impl<'a> Rewriter<'_, '_, 'a> {
    /// The operation by which `inst` becomes a pointer of type `ty`, `offset` past `base`.
    pub(super) fn address(&mut self, inst: Value, base: Value, offset: &Offset<'a>, ty: Type) -> Result<Op<'a>> {
        let base = self.typed(base)?;
        let key = offset.terms.is_empty().then(|| (self.module.ty(base), offset.bytes, ty));
        if let Some(&steps) = key.and_then(|key| self.chains.get(&key)) {
            return Ok(Op::Chain { base, steps });
        }
        let types = &self.module.types;
        let (Some(from), Some(to), Some(space)) =
            (types.pointee(self.module.ty(base)), types.pointee(ty), types.space(ty))
        else {
            return Err(self.mixed_up(inst));
        };
        let route = |start: Type, end: Option<Type>| {
            Some((start, types.path(start, offset.bytes, offset.terms, |ty| end.is_none_or(|end| end == ty))?))
        };
        // From the base as it is; from a cast of it, which other addresses share; and last to a cast of the result.
        let spelled = self.can_spell(offset.source).then_some(offset.source);
        let exact = types.nest(from).chain([to]).chain(spelled).find_map(|start| route(start, Some(to)));
        let found =
            exact.or_else(|| types.nest(from).find_map(|start| route(start, None))).or_else(|| route(Type::I8, None));
        let Some((start, path)) = found else {
            return Err(
                Fault::new(Code::Limit, "an address has more than 63 variable indices").at(self.module[inst].place)
            );
        };

        let base = self.point_at(base, start)?;
        if path.moves.is_empty() {
            return Ok(Op::Replaced(self.convert(base, ty)?));
        }
        // `inbounds` promises something of every partial sum, so it survives only where those are the input's.
        if !offset.terms.is_empty() && start != offset.source && (offset.bytes != 0 || offset.terms.len() > 1) {
            self.module[inst].flags -= Flags::IN_BOUNDS | Flags::NO_UNSIGNED_WRAP | Flags::NO_SIGNED_WRAP;
        }
        let index_type = self.module.types.index_type(space);
        let steps = self.steps(inst, &path, offset.terms, index_type);
        let chain = Op::Chain { base, steps };
        if path.end == to {
            self.chains.extend(key.filter(|_| start == from).map(|key| (key, steps)));
            return Ok(chain);
        }
        let reached = self.module.types.pointer_to(space, path.end);
        Ok(Op::Cast { op: Cast::Bitcast, value: self.prepare(inst, reached, chain) })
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
            let (bits, wanted) = (self.module.types.bits(self.module.ty(index)), self.module.types.bits(ty));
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
