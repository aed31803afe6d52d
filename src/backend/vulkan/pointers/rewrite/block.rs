//! Copies and fills, as loads and stores.

use super::Rewriter;
use super::dispatch::Location;
use crate::backend::vulkan::pointers::block::sides;
use crate::diagnostic::Result;
use crate::ir::{Access, Builder, Op, Predicate, Term, Type, Value};
use crate::rules::vulkan::access::Side;
use crate::rules::vulkan::layout::integer;

/// Where the bytes come from.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum Source {
    Memory(Location, Access),
    Byte(Value),
}

struct Transfer {
    to: Location,
    write: Access,
    from: Source,
    side: Side,
    length: Value,
    may_overlap: bool,
}

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn block_operation(&mut self, b: &mut Builder<'_, 'a>, inst: Value, op: Op<'a>) -> Result<()> {
        let [Some((target, side)), source] = sides(b, &self.plan.graph, op) else { return Ok(()) };
        let to = self.locate(b, target, side.offsets);
        let transfer = match (op, source) {
            (Op::Copy(copy), Some((source, read))) => {
                let from = Source::Memory(self.locate(b, source, read.offsets), copy.read);
                Transfer { to, write: copy.write, from, side, length: copy.length, may_overlap: copy.may_overlap }
            }
            (Op::Fill { byte, length, access, .. }, _) => {
                Transfer { to, write: access, from: Source::Byte(byte), side, length, may_overlap: false }
            }
            _ => return Ok(()),
        };
        if let Some(&ty) = self.plan.moves_whole.get(&inst) {
            let value = self.fetch(b, &transfer.from, ty, |location| location.clone())?;
            return self.store_at(b, &transfer.to, value, transfer.write);
        }
        // Everything that no loop moves is read first and written last, which is right for any overlap.
        let mut waiting = Vec::new();
        for (offset, ty) in side.unrolled() {
            waiting.push((offset, self.fetch(b, &transfer.from, ty, |location| location.plus(offset))?));
        }
        if side.is_loop() {
            self.chunk_loop(b, &transfer)?;
        }
        waiting.into_iter().try_for_each(|(offset, value)| {
            self.store_at(b, &transfer.to.plus(offset), value, transfer.write.at(offset))
        })
    }

    fn fetch(
        &mut self,
        b: &mut Builder<'_, 'a>,
        from: &Source,
        ty: Type,
        moved: impl Fn(&Location) -> Location,
    ) -> Result<Value> {
        match *from {
            Source::Memory(ref location, access) => self.load_at(b, &moved(location), ty, access),
            Source::Byte(byte) if b.as_bits(byte) == Some(0) => Ok(b.zero(ty)),
            Source::Byte(byte) => {
                let wide = b.zext_or_trunc(byte, ty);
                Ok(b.mul(wide, 0x0101_0101))
            }
        }
    }

    fn chunk_loop(&mut self, b: &mut Builder<'_, 'a>, transfer: &Transfer) -> Result<()> {
        let Transfer { ref to, ref from, side, .. } = *transfer;
        let length = self.narrowed.word(b, transfer.length);
        let count = b.lshr(length, i64::from(side.chunk.trailing_zeros()));
        let is_backward = match from {
            Source::Memory(Location { device: Some(from), .. }, _)
                if transfer.may_overlap
                    && let Some(to) = &to.device =>
            {
                Some(b.compare(Predicate::Ugt, to.address, from.address))
            }
            Source::Memory(from, _) if transfer.may_overlap => {
                let to = to.offset.in_units(b, 1);
                let from = from.offset.in_units(b, 1);
                Some(b.compare(Predicate::Sgt, to, from))
            }
            _ => None,
        };
        let mut outcome = Ok(());
        b.repeat(count, |b, step| {
            let index = is_backward.map_or(step, |is_backward| {
                let last = b.sub(count, 1);
                let left = step;
                let mirrored = b.sub(last, left);
                b.select(is_backward, mirrored, step)
            });
            let moved = |location: &Location| {
                location.clone().indexed(Term { index, scale: side.chunk as i64 }, side.last_index())
            };
            let value = self.fetch(b, from, integer(side.chunk), moved);
            outcome = value.and_then(|value| self.store_at(b, &moved(to), value, transfer.write.at(side.chunk)));
        });
        outcome
    }
}
