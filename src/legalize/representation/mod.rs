//! Rewrites every value and all memory into types that the target has.
//!
//! [`crate::rules::legalize::representation`] says what each type becomes. A value of such a type is replaced by
//! one value of its *carrier* type, which is an array where it has several limbs or pieces. So phis,
//! calls and members of aggregates stay one for one, and arrays that are only taken apart again die.
//!
//! The same walk removes what SPIR-V lacks on any type: arithmetic on booleans, `freeze`, and
//! `select` of aggregates. It writes plain IR only, because it is the last of the lowerings.

mod bits;
mod conversions;
mod freeze;
mod instructions;
mod integer;
mod lanes;
mod memory;
mod plan;
mod signatures;
mod spirv;
#[cfg(test)]
mod tests;

use cranelift_entity::packed_option::ReservedValue;

use self::plan::Plan;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Edit, Function, Map, Module, Op, Place, Type, Value, print};
use crate::rules::legalize::representation::Form;
use crate::transform::dead_code;

/// Leaves integers of 8, 16, 32 and 64 bits, booleans, and the target's lane counts.
pub fn legalize(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    run(module, Plan::new(module, profile, &[8, 16, 32, 64]))
}

/// Also removes the widths that the device lacks, from a module whose memory already avoids them.
pub fn narrow_to_device(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut widths = profile.int_widths();
    widths.retain(|&bits| bits != 16 || !module.shader.widens_shorts);
    if widths.len() == 4 {
        return Ok(());
    }
    run(module, Plan::new(module, profile, &widths))
}

/// What the whole module's rewriting shares.
struct State {
    plan: Plan,
    /// The value that carries each one whose type has a form.
    carriers: Map<Value, Value>,
    /// Constants in the storage of a type, by that type and their carrier.
    stored_constants: Map<(Type, Value), Value>,
    /// Whether aggregates of addresses are constants, as they are in an initializer.
    in_initializer: bool,
}

/// The rewriting at one spot.
struct Rewriter<'r, 'm, 'a> {
    b: &'r mut Builder<'m, 'a>,
    state: &'r mut State,
}

fn run(module: &mut Module<'_>, plan: Plan) -> Result<()> {
    let carriers = Default::default();
    let stored_constants = Default::default();
    let mut state = State { plan, carriers, stored_constants, in_initializer: true };
    for global in module.live_globals() {
        if state.plan.storage(module[global].content).is_some() {
            let function = Function::reserved_value();
            let block = module.add_block();
            let b = &mut Builder { module, function, block, place: Place::NOWHERE };
            Rewriter { b, state: &mut state }.global(global)?;
        }
    }
    state.in_initializer = false;

    let mut old_params = Map::default();
    for function in module.live_functions() {
        old_params.extend(signatures::retype(module, &mut state.plan, function)?.map(|old| (function, old)));
    }
    for function in module.definitions() {
        let old_params = old_params.get(&function).copied();
        if old_params.is_some()
            || module.insts(function).any(|inst| instructions::needs_work(module, &state.plan, inst))
        {
            rewrite_function(module, &mut state, function, old_params)?;
        }
    }
    Ok(())
}

fn rewrite_function(
    module: &mut Module<'_>,
    state: &mut State,
    function: Function,
    old_params: Option<&[Value]>,
) -> Result<()> {
    freeze::define_operands(module, function);
    let mut phis = Vec::new();
    let carried_before = state.carriers.len();
    // The code that unpacks parameters is legal already, so it joins the entry block after the walk.
    let mut prologue = Vec::new();
    if let Some(old_params) = old_params {
        let block = module.add_block();
        let place = old_params.first().map_or(Place::NOWHERE, |&param| module[param].place);
        Rewriter { b: &mut Builder { module, function, block, place }, state }.receive_params(old_params)?;
        prologue = std::mem::take(&mut module[block].insts);
        module.update_uses(function);
    }
    module.edit(function, |b, inst| {
        let mut rewriter = Rewriter { b, state };
        if !instructions::needs_work(rewriter.b, &rewriter.state.plan, inst) {
            return Ok(Edit::Keep);
        }
        let new = rewriter.instruction(inst)?;
        if rewriter.state.plan.form(rewriter.b.ty(inst)).is_none() {
            return Ok(if b.ty(inst) == Type::VOID { Edit::Remove } else { Edit::Replace(new) });
        }
        rewriter.carry(inst, new);
        phis.extend(matches!(b.op(inst), Op::Phi(_)).then_some(new));
        Ok(Edit::Remove)
    })?;
    module.insert_at_entry(function, prologue);
    for phi in phis {
        module[phi].op = module.op(phi).map_operands(module.arena, |arm| *state.carriers.get(&arm).unwrap_or(&arm));
    }
    if state.carriers.len() > carried_before {
        dead_code::remove(module, function);
    }
    Ok(())
}

impl Rewriter<'_, '_, '_> {
    fn form(&self, ty: Type) -> Option<Form> {
        self.state.plan.form(ty)
    }

    fn carrier_type(&mut self, ty: Type) -> Type {
        self.state.plan.carrier(&mut self.b.types, ty)
    }

    /// Records that `new` carries `old`, and gives it the name.
    fn carry(&mut self, old: Value, new: Value) {
        self.state.carriers.insert(old, new);
        if let Some(name) = self.b.names.remove(&old)
            && !self.b[new].is_constant
        {
            self.b.names.entry(new).or_insert(name);
        }
    }

    /// The carrier of a constant, or of a value that the walk has passed.
    fn get(&mut self, value: Value) -> Result<Value> {
        let ty = self.b.ty(value);
        let Some(form) = self.form(ty) else { return Ok(value) };
        if let Some(&carrier) = self.state.carriers.get(&value) {
            return Ok(carrier);
        }
        let carrier_type = self.carrier_type(ty);
        let element = self.b.types.scalar(ty);
        let carrier = match (self.b.op(value), form) {
            (Op::Undef | Op::Poison, Form::Pieces(_)) if self.form(element).is_none() => self.b.undef(carrier_type),
            (Op::Undef | Op::Poison, Form::Members) if self.b.types.has_pointer(ty) => self.b.undef(carrier_type),
            // The spare bits of a limb are zero even if the others are undefined.
            (Op::Zero | Op::Undef | Op::Poison, _) | (_, Form::Empty) => self.b.zero(carrier_type),
            (Op::Bits(bits), Form::Limbs { .. }) => self.number(ty, &[bits]),
            (Op::WideBits(words), Form::Limbs { .. }) => self.number(ty, words),
            (Op::Composite(_) | Op::Data(_), _) => {
                let positions = 0..self.b.types.member_count(ty) as u32;
                let members: Vec<Value> = positions.map(|position| self.b.extract(value, position)).collect();
                let members = self.get_all(&members)?;
                self.assemble(ty, &members)
            }
            _ => return Err(self.refuse(ty, "constant expressions")),
        };
        self.state.carriers.insert(value, carrier);
        Ok(carrier)
    }

    fn get_all(&mut self, values: &[Value]) -> Result<Vec<Value>> {
        values.iter().map(|&value| self.get(value)).collect()
    }

    /// The carrier of a struct, an array or a vector, from those of its members or lanes.
    fn assemble(&mut self, ty: Type, members: &[Value]) -> Value {
        if self.b.types.lanes(ty).is_some() {
            return self.join(ty, members, 1);
        }
        let carrier_type = self.carrier_type(ty);
        self.compose(carrier_type, members)
    }

    fn compose(&mut self, ty: Type, members: &[Value]) -> Value {
        if self.state.in_initializer && members.iter().all(|&member| self.b[member].is_constant) {
            return self.b.module.constant(ty, Op::Composite(self.b.module.arena.alloc_slice_copy(members)));
        }
        self.b.composite(ty, members)
    }

    /// An array of limbs or pieces, or the only one.
    fn bundle(&mut self, parts: &[Value]) -> Value {
        if let &[only] = parts {
            return only;
        }
        let ty = self.b.module.types.array(self.b.module.ty(parts[0]), parts.len() as u64);
        self.compose(ty, parts)
    }

    fn unbundle(&mut self, bundle: Value, count: u32) -> Vec<Value> {
        if count == 1 { vec![bundle] } else { (0..count).map(|position| self.b.extract(bundle, position)).collect() }
    }

    fn afford(&self, values: u64) -> Result<()> {
        self.b.check_growth(values).map_err(|fault| fault.at(self.b.place))
    }

    fn refuse(&self, ty: Type, what: &str) -> Fault {
        let message = format!("the target has no {what} of type `{}`", print::ty(&self.b.types, ty));
        let is_optional =
            matches!(self.b.types.int_bits(ty), Some(8 | 16 | 64)) && self.form(self.b.types.scalar(ty)).is_some();
        Fault::new(if is_optional { Code::MissingFeature } else { Code::UnsupportedType }, message).at(self.b.place)
    }
}
