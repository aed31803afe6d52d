//! Loads and stores, cut until they are what the origin's view has.

use rspirv::spirv::{self, MemorySemantics};

use super::Rewriter;
use super::addresses::Moved;
use super::dispatch::{At, Location};
use super::linear::{Linear, sum};
use super::variables::BANK;
use crate::datalog::offsets::OffsetSet;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::has_explicit_layout;
use crate::ir::{Access, Builder, Move, Op, Operand, Step, Term, Type, Value};
use crate::rules::vulkan::layout::{Cut, MemoryLayout, View, integer};
use crate::rules::vulkan::origin::Kind;

impl<'a> Rewriter<'_, 'a> {
    /// The next cut for an access of a `ty`, and the array of open length that its variable is.
    pub(super) fn cut(&self, b: &mut Builder<'_, 'a>, at: &At, ty: Type, is_exact: bool) -> Result<(Cut, Type)> {
        let layout = MemoryLayout::new(&b.types, self.plan.widths);
        let space = self.variables.space(at.origin);
        let typed = |array| Some((layout.cut_typed(array, at.offsets, ty, has_explicit_layout(space))?, array));
        let cut = match self.plan.views[at.origin] {
            Some(View::Typed(array)) if let Some(found) = typed(array) => return Ok(found),
            Some(View::Aliased(Some(array)))
                if self.plan.fits.contains(&(array, at.offsets, ty, is_exact))
                    && let Some(found) = typed(array) =>
            {
                return Ok(found);
            }
            Some(View::Aliased(_)) => layout.cut_aliased(at.offsets, ty),
            Some(View::Units(unit)) => layout.cut_units(unit, at.offsets, ty),
            _ => {
                return Err(
                    Fault::new(Code::UnsupportedInstruction, "an image or a sampler is accessed as memory").at(b.place)
                );
            }
        };
        Ok((cut, if let Cut::Whole(element) | Cut::Within(element) = cut { b.types.array(element, 0) } else { ty }))
    }

    pub(super) fn load(&mut self, b: &mut Builder<'_, 'a>, at: &At, ty: Type, access: Access) -> Result<Value> {
        let (cut, array) = self.cut(b, at, ty, false)?;
        let bits = match cut {
            Cut::Whole(member) if self.variables.banks(b, at.origin) > 1 => {
                self.load_from_banks(b, at, member, access)?
            }
            Cut::Whole(member) => self.load_member(b, at, array, member, access)?,
            Cut::Members => {
                let mut members = Vec::new();
                for (member, offset) in b.types.members(ty).collect::<Vec<_>>() {
                    members.push(self.load(b, &at.plus(offset), member, access.at(offset))?);
                }
                b.composite(ty, &members)
            }
            Cut::Halves(half) => {
                let size = b.types.store_size(half);
                let halves = [self.load(b, at, half, access)?, self.load(b, &at.plus(size), half, access.at(size))?];
                join(b, halves)
            }
            Cut::Within(unit) => {
                let (start, shift) = enclosing(b, at, unit);
                let whole = self.load(b, &start, unit, access)?;
                let shifted = b.lshr(whole, shift);
                b.zext_or_trunc(shifted, integer(b.types.store_size(ty)))
            }
        };
        Ok(b.bitcast(bits, ty))
    }

    fn load_member(
        &mut self,
        b: &mut Builder<'_, 'a>,
        at: &At,
        array: Type,
        member: Type,
        access: Access,
    ) -> Result<Value> {
        Ok(match self.chain(b, at, array, member)? {
            Some(pointer) => b.load(member, pointer, aligned(b, at, member, access)),
            None => b.zero(member),
        })
    }

    /// An `element` is aligned to its size, so it lies in one bank.
    fn load_from_banks(&mut self, b: &mut Builder<'_, 'a>, at: &At, element: Type, access: Access) -> Result<Value> {
        let last = self.variables.banks(b, at.origin) - 1;
        let array = b.types.array(element, 0);
        let scale = b.types.size(element) as i64;
        let index = at.offset.in_units(b, scale);
        let bank = b.udiv(index, BANK as i64 / scale);
        let index = b.urem(index, BANK as i64 / scale);
        let offset = Linear { bytes: 0, terms: [Term { index, scale }].into_iter().collect() };
        let mut load = |b: &mut Builder<'_, 'a>, bank: usize| {
            let at = At { bank: last.min(bank as u32), offset: offset.clone(), ..at.clone() };
            self.load_member(b, &at, array, element, access).map(Some)
        };
        let loaded = match b.as_bits(bank) {
            Some(known) => load(b, known as usize)?,
            None => b.switch(bank, &Vec::from_iter((0..last).map(|bank| vec![bank])), load)?,
        };
        Ok(loaded.unwrap_or_else(|| b.zero(element)))
    }

    pub(super) fn store(&mut self, b: &mut Builder<'_, 'a>, at: &At, value: Value, access: Access) -> Result<()> {
        let ty = b.ty(value);
        let (cut, array) = self.cut(b, at, ty, false)?;
        match cut {
            // Nothing can be stored to a constant, so this arm is never taken.
            _ if matches!(self.plan.kinds[at.origin], Kind::Uniform | Kind::Push | Kind::Constant) => {}
            Cut::Whole(member) => {
                if let Some(pointer) = self.chain(b, at, array, member)? {
                    let value = b.bitcast(value, member);
                    b.store(pointer, value, aligned(b, at, member, access));
                }
            }
            Cut::Members => {
                for (position, (_, offset)) in (0..).zip(b.types.members(ty).collect::<Vec<_>>()) {
                    let member = b.extract(value, position);
                    self.store(b, &at.plus(offset), member, access.at(offset))?;
                }
            }
            Cut::Halves(half) => {
                let [low, high] = halve(b, value, half);
                let size = b.types.store_size(half);
                self.store(b, at, low, access)?;
                self.store(b, &at.plus(size), high, access.at(size))?;
            }
            Cut::Within(unit) => self.store_within(b, at, array, unit, value, access)?,
        }
        Ok(())
    }

    fn store_within(
        &mut self,
        b: &mut Builder<'_, 'a>,
        at: &At,
        array: Type,
        unit: Type,
        value: Value,
        access: Access,
    ) -> Result<()> {
        let (start, shift) = enclosing(b, at, unit);
        let Some(pointer) = self.chain(b, &start, array, unit)? else { return Ok(()) };
        let size = b.types.store_size(b.ty(value));
        let narrow = b.bitcast(value, integer(size));
        let wide = b.zext_or_trunc(narrow, unit);
        let bits = b.shl(wide, shift);
        let ones = b.int(unit, (1 << (8 * size)) - 1);
        let mask = b.shl(ones, shift);
        let others = b.xor(mask, -1);
        let Some(&scope) = self.plan.atomic_stores.get(&at.origin) else {
            let old = b.load(unit, pointer, access);
            let kept = b.and(old, others);
            let new = b.or(kept, bits);
            b.store(pointer, new, access);
            return Ok(());
        };
        let scope = b.word(scope as u32);
        let relaxed = b.word(MemorySemantics::RELAXED.bits());
        for (op, operand) in [(spirv::Op::AtomicAnd, others), (spirv::Op::AtomicOr, bits)] {
            b.spirv(
                unit,
                op,
                &[Operand::Pointer { pointer, pointee: unit }, scope.into(), relaxed.into(), operand.into()],
            );
        }
        Ok(())
    }

    /// The address of the `member` at `at`, in the variable that is an `array`. `None` if it is outside.
    pub(super) fn chain(
        &mut self,
        b: &mut Builder<'_, 'a>,
        at: &At,
        array: Type,
        member: Type,
    ) -> Result<Option<Value>> {
        if let Some(place) = &at.device {
            return Ok(Some(self.device_pointer(b, place, member)));
        }
        let variable = self.variables.variable(b, at, array)?;
        let Linear { bytes, ref terms } = at.offset;
        if terms.is_empty() && !u64::try_from(bytes).is_ok_and(|bytes| bytes < variable.size) {
            return Ok(None);
        }
        let path = b.types.path(array, bytes, terms, |ty| ty == member);
        let path = path.ok_or_else(|| Fault::new(Code::Internal, "an access does not fit its view").at(b.place))?;
        let mut steps = bumpalo::collections::Vec::with_capacity_in(path.moves.len() + 2, b.arena);
        steps.extend(variable.block_field.map(Step::Field));
        for (position, &step) in path.moves.iter().enumerate().skip((!variable.is_array).into()) {
            let stride = match step {
                Move::Field(field) => {
                    steps.push(Step::Field(field));
                    continue;
                }
                Move::Neighbour(stride) | Move::Element(stride) => stride,
            };
            let index = sum(b, stride.constant, stride.terms(terms));
            match variable.row.filter(|_| position == 0) {
                Some(row) => steps.extend(
                    [b.lshr(index, i64::from(row.ilog2())), b.and(index, i64::from(row - 1))].map(Step::Element),
                ),
                None => steps.push(Step::Element(index)),
            }
        }
        let base = variable.address(b, at.descriptor);
        if steps.is_empty() {
            return Ok(Some(base));
        }
        let ty = b.types.pointer_to(variable.space, member);
        Ok(Some(b.push(ty, Op::Chain { base, steps: steps.into_bump_slice() })))
    }

    pub(super) fn buffer_size(&mut self, b: &mut Builder<'_, 'a>, pointer: Value) -> Result<Value> {
        let location = Location::start_of(self.plan.graph.address(pointer).node);
        let size = self.dispatch(b, &location, &mut |this, b, at| {
            let element = this.variables.finest_element(b, at.origin);
            let array = b.types.array(element, 0);
            let block = this.variables.variable(b, at, array)?.address(b, at.descriptor);
            let length = b.spirv(Type::I32, spirv::Op::ArrayLength, &[Operand::Value(block), Operand::Literal(0)]);
            Ok(Some(b.mul(length, b.types.size(element) as i64)))
        })?;
        Ok(size.unwrap_or_else(|| b.word(0)))
    }
}

/// An access to device memory states its alignment. It has been cut until that is its member's size.
fn aligned(b: &Builder<'_, '_>, at: &At, member: Type, access: Access) -> Access {
    if at.device.is_some() { Access { align: b.types.store_size(member) as u32, ..access } } else { access }
}

/// The start of the `unit` that `at` is in, and how many bits further on `at` is.
fn enclosing(b: &mut Builder<'_, '_>, at: &At, unit: Type) -> (At, Value) {
    let size = b.types.size(unit) as i64;
    let mut start = at.clone();
    let within = at.offset.bytes.rem_euclid(size);
    start.offsets = OffsetSet::multiples_of(size as u32);
    if let Some(place) = &at.device {
        let address = place.sum(b);
        start.device = Some(Moved::to(b.and(address, -size)));
        let low = b.zext_or_trunc(address, unit);
        let within = b.and(low, size - 1);
        return (start, b.shl(within, 3));
    }
    if at.offset.terms.iter().all(|term| term.scale % size == 0) {
        start.offset.bytes -= within;
        return (start, b.int(unit, 8 * within));
    }
    let bytes = at.offset.in_units(b, 1);
    let index = b.lshr(bytes, i64::from(size.trailing_zeros()));
    let within = b.and(bytes, size - 1);
    start.offset = Linear { bytes: 0, terms: [Term { index, scale: size }].into_iter().collect() };
    let shift = b.shl(within, 3);
    (start, b.zext_or_trunc(shift, unit))
}

/// The bits of a low and a high half. Two words become a vector, which needs no `Int64`.
fn join(b: &mut Builder<'_, '_>, halves: [Value; 2]) -> Value {
    let half = b.ty(halves[0]);
    let size = b.types.store_size(b.ty(halves[0]));
    if half == Type::I32 {
        let pair = b.types.vector(half, 2);
        return b.composite(pair, &halves);
    }
    let [low, high] = halves.map(|half| b.zext_or_trunc(half, integer(2 * size)));
    let high = b.shl(high, 8 * size as i64);
    b.or(low, high)
}

fn halve(b: &mut Builder<'_, '_>, value: Value, half: Type) -> [Value; 2] {
    let size = b.types.store_size(half);
    if half == Type::I32 {
        let pair = b.types.vector(half, 2);
        let pair = b.bitcast(value, pair);
        return [0, 1].map(|lane| b.extract(pair, lane));
    }
    let whole = b.bitcast(value, integer(2 * size));
    [whole, b.lshr(whole, 8 * size as i64)].map(|bits| b.zext_or_trunc(bits, half))
}
