//! Which instructions the target lacks, and what each becomes.

use super::Rewriter;
use super::plan::Plan;
use super::signatures::names_storage;
use crate::diagnostic::Result;
use crate::ir::{Binary, Cast, Flags, Module, Offset, Op, Operand, Predicate, Switch, Term, Type, Value};
use crate::rules::legalize::representation::Form;

/// An aggregate of more words than this is chosen by a branch, and not member by member.
const SELECTED_WORDS: u64 = 64;

#[inline]
pub fn needs_work(module: &Module<'_>, plan: &Plan, inst: Value) -> bool {
    let types = &module.types;
    let data = &module[inst];
    let is_boolean = |value: Value| types.scalar(module.ty(value)) == Type::BOOL;
    let has_storage = |ty| plan.storage(ty).is_some();
    let is_lacking = match data.op {
        Op::Binary { op, .. } => !matches!(op, Binary::And | Binary::Or | Binary::Xor) && is_boolean(inst),
        Op::Compare { predicate: Predicate::Eq | Predicate::Ne, .. } => false,
        Op::Compare { predicate, left, .. } => {
            matches!(predicate, Predicate::FFalse | Predicate::FTrue) || is_boolean(left)
        }
        Op::Cast { value, .. } => is_boolean(inst) || is_boolean(value),
        Op::Select { .. } => types.is_aggregate(data.ty) || plan.branches_to_choose(types, data.ty),
        Op::Freeze(_) => true,
        Op::ExtractLane { vector, lane } | Op::InsertLane { vector, lane, .. } => {
            is_boolean(lane) || module.as_bits(lane).is_some_and(|lane| lane >= types.member_count(module.ty(vector)))
        }
        Op::Address { offset, .. } => {
            has_storage(offset.source)
                || has_storage(offset.target)
                || offset.terms.iter().any(|term| is_boolean(term.index))
        }
        Op::Alloca { ty, count, .. } => has_storage(ty) || count.is_some_and(is_boolean),
        Op::Load { .. } => has_storage(data.ty),
        Op::Store { value, .. } => has_storage(module.ty(value)),
        Op::Copy(copy) => is_boolean(copy.length),
        Op::Fill { length, .. } => is_boolean(length),
        Op::Call(call) => {
            names_storage(plan, call.attributes)
                || module.as_function(call.callee).is_some_and(|callee| module[callee].signature != call.signature)
        }
        Op::Spirv(spirv) => spirv
            .operands
            .iter()
            .any(|operand| matches!(*operand, Operand::Pointer { pointee, .. } if has_storage(pointee))),
        Op::Switch(switch) => is_boolean(switch.value),
        _ => false,
    };
    if is_lacking || !plan.has_forms {
        return is_lacking;
    }
    let mut has_form = plan.form(data.ty).is_some();
    data.op.for_each_operand(|operand| has_form |= plan.form(module.ty(operand)).is_some());
    has_form
}

impl<'a> Rewriter<'_, '_, 'a> {
    /// Appends what `inst` becomes, and gives the carrier of its result.
    pub(super) fn instruction(&mut self, inst: Value) -> Result<Value> {
        let op = self.b.op(inst);
        let ty = self.b.ty(inst);
        let flags = self.b[inst].flags;
        let mut involved = vec![ty];
        op.for_each_operand(|operand| involved.push(self.b.ty(operand)));
        involved.dedup();
        if !matches!(op, Op::Phi(_) | Op::Extract { .. } | Op::Insert { .. } | Op::Select { .. } | Op::Return(_)) {
            involved.into_iter().try_for_each(|ty| self.afford_work_on(ty))?;
        }
        match op {
            Op::Binary { op, left, right } => self.binary(op, left, right, flags),
            Op::Negate(value) => self.lanewise(ty, &[value], |this, row, _| {
                this.check_format(this.b.types.scalar(ty))?;
                Ok(this.b.push_flagged(this.b.ty(row[0]), Op::Negate(row[0]), flags))
            }),
            Op::Compare { predicate, left, right } => self.compare(ty, predicate, left, right, flags),
            Op::Cast { op: Cast::Bitcast, value } => self.bitcast(value, ty),
            Op::Cast { op, value } => {
                let elements = (self.b.types.scalar(self.b.ty(value)), self.b.types.scalar(ty));
                self.lanewise(ty, &[value], |this, row, lanes| this.convert(op, row[0], elements, lanes))
            }
            Op::Select { condition, then, otherwise } => {
                self.afford(self.b.types.lanes(ty).unwrap_or(0).into())?;
                self.lanewise(ty, &[condition, then, otherwise], |this, row, _| Ok(this.select(row[0], row[1], row[2])))
            }
            Op::Freeze(value) => self.freeze(value),
            Op::Composite(members) => self.get_all(members).map(|members| self.assemble(ty, &members)),
            Op::Extract { aggregate, member } => {
                let aggregate = self.get(aggregate)?;
                let position = self.b.types.member_position(member);
                Ok(self.b.extract(aggregate, position))
            }
            Op::Insert { aggregate, member, value } => {
                let aggregate = self.get(aggregate)?;
                let value = self.get(value)?;
                let position = self.b.types.member_position(member);
                Ok(self.b.insert(aggregate, position, value))
            }
            Op::ExtractLane { vector, lane } => self.extract_lane(vector, lane),
            Op::InsertLane { vector, lane, value } => self.insert_lane(vector, lane, value),
            Op::Shuffle(shuffle) => self.shuffle(ty, shuffle),
            Op::Address { base, offset } => self.address(ty, base, offset, flags),
            Op::Load { pointer, access } => self.load(ty, pointer, access),
            Op::Store { pointer, value, access } => self.store(pointer, value, access).map(|()| inst),
            Op::Call(call) => self.call(inst, call),
            Op::Spirv(spirv) => self.spirv(inst, spirv),
            Op::Switch(switch) => self.switch(inst, switch),
            // Values that come later are put in when the walk is over.
            Op::Phi(_) => {
                self.repeat_on(inst, op, |this, arm| if this.b[arm].is_constant { this.get(arm) } else { Ok(arm) })
            }
            Op::Return(_) => self.repeat_on(inst, op, Self::get),
            Op::Alloca { ty, count, align } => {
                let op = Op::Alloca { ty: self.stored_type(ty)?, count, align: align.max(self.b.types.align(ty)) };
                self.repeat_on(inst, op, |this, count| this.as_index(count, false))
            }
            Op::Copy(_) | Op::Fill { .. } | Op::Descriptor { .. } => {
                self.repeat_on(inst, op, |this, operand| this.as_index(operand, false))
            }
            Op::Chain { .. } => self.repeat_on(inst, op, |this, operand| this.as_index(operand, true)),
            _ => Err(self.refuse(ty, "such instruction")),
        }
    }

    pub(super) fn afford_work_on(&mut self, ty: Type) -> Result<()> {
        let weight = self.state.plan.weight(&self.b.types, ty);
        self.afford(weight.saturating_mul(128))
    }

    /// Appends `op` with the flags, the decorations and the carrier type of `inst`.
    pub(super) fn repeat(&mut self, inst: Value, op: Op<'a>) -> Value {
        let ty = self.carrier_type(self.b.ty(inst));
        let flags = self.b[inst].flags;
        let new = self.b.push_flagged(ty, op, flags);
        let decorations = self.b.decorations.remove(&inst);
        self.b.decorations.extend(decorations.map(|decorations| (new, decorations)));
        new
    }

    fn repeat_on(
        &mut self,
        inst: Value,
        op: Op<'a>,
        mut change: impl FnMut(&mut Self, Value) -> Result<Value>,
    ) -> Result<Value> {
        let mut outcome = Ok(());
        let op = op.map_operands(self.b.arena, |operand| {
            change(self, operand).unwrap_or_else(|fault| {
                outcome = Err(fault);
                operand
            })
        });
        outcome.map(|()| self.repeat(inst, op))
    }

    /// An integer as an index or a length; anything else as it is.
    fn as_index(&mut self, value: Value, is_signed: bool) -> Result<Value> {
        let ty = self.b.ty(value);
        let carrier = self.get(value)?;
        Ok(if self.b.types.int_bits(ty).is_some() { self.index(ty, carrier, is_signed) } else { carrier })
    }

    fn binary(&mut self, op: Binary, left: Value, right: Value, flags: Flags) -> Result<Value> {
        let ty = self.b.ty(left);
        let element = self.b.types.scalar(ty);
        self.check_format(element)?;
        if let (Binary::Mul, Some(Form::Limbs { count, .. })) = (op, self.form(element)) {
            self.afford(u64::from(count).pow(2).saturating_mul(16 * u64::from(self.piece_count(ty))))?;
        }
        let is_logic = matches!(op, Binary::And | Binary::Or | Binary::Xor);
        let is_plain = self.form(element).is_none() && (element != Type::BOOL || is_logic);
        self.lanewise(ty, &[left, right], |this, row, _| {
            if is_plain {
                return Ok(this.b.push_flagged(
                    this.b.ty(row[0]),
                    Op::Binary { op, left: row[0], right: row[1] },
                    flags,
                ));
            }
            let left = this.integer(element, row[0]);
            let right = this.integer(element, row[1]);
            let result = left.binary(this.b, op, &right);
            Ok(this.pack(element, &result))
        })
    }

    fn compare(&mut self, ty: Type, predicate: Predicate, left: Value, right: Value, flags: Flags) -> Result<Value> {
        if let Predicate::FFalse | Predicate::FTrue = predicate {
            let constant = self.b.int(ty, (predicate == Predicate::FTrue).into());
            return self.get(constant);
        }
        let element = self.b.types.scalar(self.b.ty(left));
        self.check_format(element)?;
        let is_equality = matches!(predicate, Predicate::Eq | Predicate::Ne);
        let is_plain = self.form(element).is_none() && (element != Type::BOOL || is_equality);
        self.lanewise(ty, &[left, right], |this, row, lanes| {
            if is_plain {
                let ty = this.row_type(ty, lanes);
                return Ok(this.b.push_flagged(ty, Op::Compare { predicate, left: row[0], right: row[1] }, flags));
            }
            let left = this.integer(element, row[0]);
            let right = this.integer(element, row[1]);
            Ok(left.compare(this.b, predicate, &right))
        })
    }

    /// Chooses between two carriers.
    pub(super) fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let ty = self.b.ty(then);
        let branches = self.state.plan.branches_to_choose(&self.b.types, ty);
        if !(branches || self.b.types.is_aggregate(ty)) || then == otherwise {
            return self.b.select(condition, then, otherwise);
        }
        if branches || self.state.plan.weight(&self.b.types, ty) > SELECTED_WORDS {
            return self.b.if_else(condition, |_| vec![then], |_| vec![otherwise])[0];
        }
        let members = (0..self.b.types.member_count(ty) as u32).map(|position| {
            let then = self.b.extract(then, position);
            let otherwise = self.b.extract(otherwise, position);
            self.select(condition, then, otherwise)
        });
        let members: Vec<Value> = members.collect();
        self.compose(ty, &members)
    }

    /// Poison may have set the spare bits of a limb, which a frozen value must not have.
    fn freeze(&mut self, value: Value) -> Result<Value> {
        let element = self.b.types.scalar(self.b.ty(value));
        let Some(Form::Limbs { .. }) = self.form(element) else { return self.get(value) };
        self.lanewise(self.b.ty(value), &[value], |this, row, _| {
            let integer = this.integer(element, row[0]).masked(this.b);
            Ok(this.pack(element, &integer))
        })
    }

    fn address(&mut self, ty: Type, base: Value, offset: &Offset<'a>, flags: Flags) -> Result<Value> {
        let source = self.stored_type(offset.source)?;
        let target = self.stored_type(offset.target)?;
        let operands: Vec<Value> = [base].into_iter().chain(offset.terms.iter().map(|term| term.index)).collect();
        self.lanewise(ty, &operands, |this, row, _| {
            let terms = this.b.arena.alloc_slice_fill_iter(offset.terms.iter().zip(&row[1..]).map(|(term, &index)| {
                Term { index: this.index(this.b.types.scalar(this.b.ty(term.index)), index, true), ..*term }
            }));
            let offset = this.b.arena.alloc(Offset { terms, source, target, ..*offset });
            Ok(this.b.push_flagged(this.b.ty(row[0]), Op::Address { base: row[0], offset }, flags))
        })
    }

    /// A number of several limbs is compared with each case, and the switch is on the case's position.
    fn switch(&mut self, inst: Value, switch: &Switch<'a>) -> Result<Value> {
        let ty = self.b.ty(switch.value);
        let carrier = self.get(switch.value)?;
        let integer = self.integer(ty, carrier);
        let mut cases = switch.cases.to_vec();
        let is_split = integer.limbs.len() > 1;
        let mut value = if is_split { self.b.word(0) } else { integer.limbs[0] };
        for (position, (case, _)) in (1..).zip(&mut cases) {
            let carrier = self.get(*case)?;
            let constant = self.integer(ty, carrier);
            *case = if is_split { self.b.word(position) } else { constant.limbs[0] };
            if is_split {
                let is_match = integer.compare(self.b, Predicate::Eq, &constant);
                value = self.b.select(is_match, *case, value);
            }
        }
        let switch = self.b.arena.alloc(Switch { value, cases: self.b.arena.alloc_slice_copy(&cases), ..*switch });
        Ok(self.repeat(inst, Op::Switch(switch)))
    }
}
