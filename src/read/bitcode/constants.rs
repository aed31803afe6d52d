//! Blocks of constants.
//!
//! A constant may be made of later ones. Those that have parts are saved until the block ends, and
//! each is made when another needs it.

use cranelift_entity::packed_option::ReservedValue;
use smallvec::SmallVec;

use super::codes::{self, constant};
use super::record::{Saved, too_short};
use super::stream::Span;
use super::{Decoder, malformed, missing};
use crate::diagnostic::Result;
use crate::ir::{Assembly, Flags, Float, Map, Op, Type, Value};
use crate::read::builder::{Stage, unknown};

#[derive(Default)]
struct Waiting {
    records: Saved,
    /// For the number of each constant that waits, its type and its saved record.
    by_number: Map<u64, (Type, usize)>,
}

impl<'a> Decoder<'a> {
    pub(super) fn constants(&mut self, span: Span) -> Result<()> {
        let first = self.values.len();
        let mut ty = Type::I32;
        let mut waiting = Waiting::default();
        self.for_each_record(span, |decoder| {
            if decoder.record.code == constant::SET_TYPE {
                return decoder.next_type().map(|next| ty = next);
            }
            let value = decoder.leaf(ty)?.unwrap_or_else(|| {
                waiting.by_number.insert(decoder.values.len() as u64, (ty, waiting.records.save(&decoder.record)));
                Value::reserved_value()
            });
            decoder.values.push(value);
            Ok(())
        })?;
        (first..self.values.len()).try_for_each(|number| self.constant(&waiting, number as u64, 0).map(drop))
    }

    /// The constant of this record, unless it has parts.
    #[inline]
    fn leaf(&mut self, ty: Type) -> Result<Option<Value>> {
        let builder = &mut self.builder;
        let operands = self.record.rest();
        let value = match (self.record.code, operands) {
            (constant::INTEGER, &[number, ..]) => builder.signed_number(ty, codes::signed(number)),
            (constant::NULL, _) => builder.filler(ty, Op::Zero),
            (constant::UNDEF, _) => builder.filler(ty, Op::Undef),
            (constant::POISON, _) => builder.filler(ty, Op::Poison),
            (constant::WIDE_INTEGER, _) => builder
                .number(ty, &operands.iter().map(|&word| codes::signed(word) as u64).collect::<SmallVec<[u64; 2]>>()),
            // The highest 64 bits, and then the lowest 16.
            (constant::FLOAT, &[high, low]) if builder.types.float(ty) == Some(Float::X86Fp80) => {
                builder.number(ty, &[high << 16 | low & 0xFFFF, high >> 48])
            }
            (constant::FLOAT, _) => builder.number(ty, operands),
            (constant::DATA | constant::STRING, _) => builder.data(ty, operands),
            (constant::C_STRING, _) => {
                self.record.append(1).fill(0);
                builder.data(ty, self.record.rest())
            }
            (constant::ASSEMBLY | constant::ASSEMBLY_1 | constant::ASSEMBLY_2 | constant::ASSEMBLY_3, _) => {
                self.assembly()
            }
            _ => return Ok(None),
        };
        value.map(Some)
    }

    fn assembly(&mut self) -> Result<Value> {
        self.record.skip((self.record.code == constant::ASSEMBLY).into())?;
        let traits = self.record.next()?;
        let [side_effects, align_stack, intel_dialect, may_unwind] = [0, 1, 2, 3].map(|bit| traits >> bit & 1 == 1);
        let text = self.record.counted_text(self.arena)?;
        let constraints = self.record.counted_text(self.arena)?;
        Ok(self.builder.assembly(Assembly { text, constraints, side_effects, align_stack, intel_dialect, may_unwind }))
    }

    fn constant(&mut self, waiting: &Waiting, number: u64, depth: u32) -> Result<Value> {
        let value = self.numbered(number)?;
        if !value.is_reserved_value() {
            return if self.builder[value].is_constant { Ok(value) } else { Err(missing("constant", number)) };
        }
        // A constant that contains itself ends here too.
        self.builder.check_nesting(depth, "a constant")?;
        let (ty, saved) = waiting.by_number[&number];
        waiting.records.restore(saved, &mut self.record);
        let parts = self.part_numbers()?.into_iter().map(|part| self.constant(waiting, part, depth + 1));
        let parts: Vec<Value> = parts.collect::<Result<_>>()?;
        waiting.records.restore(saved, &mut self.record);
        let value = self.compound(ty, &parts)?;
        if self.builder.ty(value) != ty {
            return Err(malformed("a constant expression has another type than its record says"));
        }
        self.values[number as usize] = value;
        Ok(value)
    }

    /// The numbers of the constants that this record is made of.
    fn part_numbers(&mut self) -> Result<Vec<u64>> {
        let positions: &[usize] = match self.record.code {
            constant::AGGREGATE => return Ok(self.record.rest().to_vec()),
            constant::GEP
            | constant::RANGED_GEP
            | constant::OLD_GEP
            | constant::OLD_INBOUNDS_GEP
            | constant::OLD_RANGED_GEP => {
                self.address_header()?;
                return Ok(self.record.rest().iter().copied().skip(1).step_by(2).collect());
            }
            constant::NEGATE | constant::BLOCK_ADDRESS | constant::LOCAL_EQUIVALENT | constant::NO_CFI => &[1],
            constant::CAST => &[2],
            constant::BINARY | constant::COMPARE => &[1, 2],
            constant::EXTRACT_LANE => &[1, 3],
            constant::SELECT | constant::SHUFFLE => &[0, 1, 2],
            constant::INSERT_LANE => &[0, 1, 3],
            constant::RESIZING_SHUFFLE => &[1, 2, 3],
            code => return Err(unknown(format_args!("constant record {code}"))),
        };
        positions.iter().map(|&position| self.record.rest().get(position).copied().ok_or_else(too_short)).collect()
    }

    /// Reads what a `getelementptr` has ahead of its pairs of type and value: its source type and its flags.
    fn address_header(&mut self) -> Result<(Type, Flags)> {
        let code = self.record.code;
        if let constant::OLD_GEP | constant::OLD_INBOUNDS_GEP = code {
            let source = match *self.record.rest() {
                [pointer, ..] if self.record.rest().len().is_multiple_of(2) => self.pointee(pointer)?,
                _ => self.next_type()?,
            };
            return Ok((source, if code == constant::OLD_GEP { Flags::empty() } else { Flags::IN_BOUNDS }));
        }
        let source = self.next_type()?;
        let flags = self.record.next()?;
        if code == constant::RANGED_GEP {
            self.record.next().and_then(|bits| self.skip_range(bits))?;
        }
        Ok((source, codes::flag(flags, 0, Flags::IN_BOUNDS)))
    }

    fn compound(&mut self, ty: Type, parts: &[Value]) -> Result<Value> {
        const STAGE: Stage = Stage::Constant;
        let builder = &mut self.builder;
        let none = Flags::empty();
        let operand = |position| self.record.rest().get(position).copied().unwrap_or(0);
        match (self.record.code, parts) {
            (constant::AGGREGATE, _) => builder.aggregate(ty, parts),
            (constant::LOCAL_EQUIVALENT | constant::NO_CFI, &[symbol]) => Ok(symbol),
            (constant::NEGATE, &[value]) => builder.operation(STAGE, ty, Op::Negate(value), none),
            (constant::CAST, &[value]) => builder.cast(STAGE, codes::cast(operand(0), 0)?.0, value, ty, none),
            (constant::BINARY, &[left, right]) => {
                let (op, flags) = codes::binary(operand(0), builder.types.float(ty).is_some(), operand(3))?;
                builder.operation(STAGE, ty, Op::Binary { op, left, right }, flags)
            }
            (constant::COMPARE, &[left, right]) => {
                builder.compare(STAGE, codes::predicate(operand(3))?, [left, right], none)
            }
            (constant::SELECT, &[condition, then, otherwise]) => {
                builder.operation(STAGE, ty, Op::Select { condition, then, otherwise }, none)
            }
            (constant::EXTRACT_LANE, &[vector, lane]) => builder.extract_lane(STAGE, vector, lane),
            (constant::INSERT_LANE, &[vector, value, lane]) => {
                builder.operation(STAGE, ty, Op::InsertLane { vector, lane, value }, none)
            }
            (constant::SHUFFLE | constant::RESIZING_SHUFFLE, &[left, right, mask]) => {
                builder.shuffle(STAGE, left, right, mask)
            }
            (constant::BLOCK_ADDRESS, &[function]) => {
                let address = builder.block_address(function)?;
                self.block_addresses
                    .extend(builder.as_function(function).map(|function| (address, function, operand(2))));
                Ok(address)
            }
            (_, [base, indices @ ..]) => {
                let (source, flags) = self.address_header()?;
                self.builder.address(STAGE, source, *base, indices, flags)
            }
            _ => Err(too_short()),
        }
    }

    /// Gives each `blockaddress` that is in use its block, once all bodies have been read.
    pub(super) fn resolve_block_addresses(&mut self) -> Result<()> {
        for &(address, function, position) in &self.block_addresses {
            if self.builder.is_reached(address) {
                let block = super::entry(&self.builder[function].blocks, position, "block")?;
                self.builder.point_at_block(address, block);
            }
        }
        Ok(())
    }
}
