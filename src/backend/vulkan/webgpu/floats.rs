//! Keeps float arithmetic as it was written, without `NoContraction`, as [`crate::rules::vulkan::hiding`] decides.

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, Op as Core};

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{
    Binary, Builder, Cast, Edit, Flags, Map, Module, Op, Opcode, Place, Predicate, Set, Space, Type, Value,
};
use crate::rules::vulkan::hiding::Hiding;

pub fn hide(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut rules = facts(module, profile);
    rules.run();
    profile.report(module, &rules);
    let results: Set<(Value,)> = rules.hidden_result.into_iter().collect();
    let constants: Set<(Value, Value)> = rules.hidden_constant.into_iter().collect();
    let operands: Set<(Value,)> = rules.hidden_operand.into_iter().collect();

    for function in module.definitions() {
        let mut hider = Hider { prologue: module.add_block(), zero: None, constants: Map::default() };
        module.edit(function, |b, inst| {
            b[inst].op = match b.op(inst) {
                Op::Binary { op, left, right } if operands.contains(&(inst,)) => {
                    Op::Binary { op, left, right: hider.value(b, right) }
                }
                op => op.map_operands(b.arena, |operand| match constants.contains(&(inst, operand)) {
                    true => hider.constant(b, operand),
                    false => operand,
                }),
            };
            if !results.contains(&(inst,)) {
                return Ok(Edit::Keep);
            }
            let result = b.push_flagged(b.ty(inst), b.op(inst), b[inst].flags);
            Ok(Edit::Replace(hider.value(b, result)))
        })?;
        let prologue = std::mem::take(&mut module[hider.prologue].insts);
        module.insert_at_entry(function, prologue);
    }
    Ok(())
}

/// Whether the result is rounded from floats or to them.
fn rounds(op: Op<'_>) -> bool {
    match op {
        Op::Binary { op, .. } => matches!(op, Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv | Binary::FRem),
        Op::Cast { op, .. } => matches!(op, Cast::UiToFp | Cast::FpToUi | Cast::FpTrunc),
        Op::Spirv(spirv) => matches!(
            spirv.opcode,
            Opcode::Glsl(Glsl::Fma)
                | Opcode::Core(
                    Core::Dot
                        | Core::ConvertSToF
                        | Core::ConvertUToF
                        | Core::ConvertFToS
                        | Core::ConvertFToU
                        | Core::FConvert
                )
        ),
        _ => false,
    }
}

fn facts(module: &Module<'_>, profile: &Profile<'_>) -> Hiding {
    let mut rules = Hiding::default();
    let mut constants = Set::default();
    let is_bitcast = |op: Op<'_>| matches!(op, Op::Cast { op: Cast::Bitcast, .. });
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let op = module.op(inst);
        match op {
            _ if is_bitcast(op) => rules.reinterprets.push((inst,)),
            Op::Store { pointer, .. } if module.types.space(module.ty(pointer)) == Some(Space::STORAGE_BUFFER) => {
                rules.fills_buffer.push((inst,));
            }
            Op::Binary { op: Binary::FSub | Binary::FDiv, left, right }
                if left == right && !module[left].is_constant =>
            {
                rules.cancels.push((inst,));
            }
            _ => {}
        }
        if rounds(op) && !profile.allows(module[inst].flags, Flags::CONTRACT | Flags::REASSOCIATE) {
            rules.rounds_exactly.push((inst,));
        }
        op.for_each_operand(|operand| {
            let data = &module[operand];
            if data.is_constant || rounds(data.op) || is_bitcast(data.op) {
                rules.takes.push((inst, operand));
            }
            if data.is_constant && constants.insert(operand) {
                rules.has_special.extend(has_float(module, operand, &|it| !it.is_finite()).then_some((operand,)));
                rules.has_zero.extend(has_float(module, operand, &|it| it == 0.0).then_some((operand,)));
            }
        });
    }
    rules
}

fn has_float(module: &Module<'_>, constant: Value, is_wanted: &dyn Fn(f32) -> bool) -> bool {
    let element = module.types.scalar(module.types.decay(module.ty(constant)));
    let test = |bits: u64| match element {
        Type::F32 => is_wanted(f32::from_bits(bits as u32)),
        Type::F16 => is_wanted(half::f16::from_bits(bits as u16).into()),
        _ => false,
    };
    match module.op(constant) {
        Op::Bits(bits) => test(bits),
        Op::Zero => test(0),
        Op::Composite(members) => members.iter().any(|&member| has_float(module, member, is_wanted)),
        Op::Data(bytes) => bytes
            .chunks(module.types.size(element).max(1) as usize)
            .any(|le| test(le.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte)))),
        _ => false,
    }
}

struct Hider {
    /// Collects what the function computes on entry.
    prologue: crate::ir::Block,
    zero: Option<Value>,
    constants: Map<Value, Value>,
}

impl Hider {
    fn on_entry<'m, 'a>(&self, b: &'m mut Builder<'_, 'a>) -> Builder<'m, 'a> {
        Builder { module: b.module, function: b.function, block: self.prologue, place: Place::NOWHERE }
    }

    fn zero(&mut self, b: &mut Builder<'_, '_>) -> Value {
        let b = &mut self.on_entry(b);
        *self.zero.get_or_insert_with(|| {
            let ty = b.types.vector(Type::I32, 3);
            let [group, groups] = [BuiltIn::WorkgroupId, BuiltIn::NumWorkgroups].map(|variable| {
                let vector = b.push(ty, Op::BuiltIn(variable));
                b.extract(vector, 0)
            });
            let is_outside = b.compare(Predicate::Uge, group, groups);
            b.select(is_outside, group, 0)
        })
    }

    fn value(&mut self, b: &mut Builder<'_, '_>, value: Value) -> Value {
        let ty = b.ty(value);
        if b.types.scalar(ty) == Type::F16 {
            // A half's bits have no integer, and a way through `float` is folded.
            let one = b.float(ty, 1.0);
            let one = self.constant(b, one);
            return b.binary(Binary::FMul, value, one);
        }
        let words = b.types.like(ty, Type::I32);
        let bits = b.bitcast(value, words);
        self.of_bits(b, bits, ty)
    }

    /// `bits` are a `ty`'s, or for halves those of `float`s.
    fn of_bits(&mut self, b: &mut Builder<'_, '_>, bits: Value, ty: Type) -> Value {
        let zero = self.zero(b);
        let zero = b.splat(ty, zero);
        let hidden = b.xor(bits, zero);
        if b.types.scalar(ty) != Type::F16 {
            return b.bitcast(hidden, ty);
        }
        let floats = b.types.like(ty, Type::F32);
        let floats = b.bitcast(hidden, floats);
        b.cast(Cast::FpTrunc, floats, ty)
    }

    fn constant(&mut self, b: &mut Builder<'_, '_>, constant: Value) -> Value {
        if let Some(&known) = self.constants.get(&constant) {
            return known;
        }
        let b = &mut self.on_entry(b);
        let ty = b.ty(constant);
        let hidden = match b.as_bits(constant) {
            Some(bits) if matches!(ty, Type::F16 | Type::F32) => {
                let bits = b.word(if ty == Type::F16 {
                    f32::from(half::f16::from_bits(bits as u16)).to_bits()
                } else {
                    bits as u32
                });
                self.of_bits(b, bits, ty)
            }
            _ if b.types.member_count(ty) == 0 || b.is_undefined(constant) => constant,
            _ => {
                let members = Vec::from_iter((0..b.types.member_count(ty) as u32).map(|position| {
                    let member = b.extract(constant, position);
                    self.constant(b, member)
                }));
                b.composite(ty, &members)
            }
        };
        self.constants.insert(constant, hidden);
        hidden
    }
}
