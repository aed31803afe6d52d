//! Makes a trap end its thread's work, and no other thread's, as [`crate::rules::legalize::traps`] decides.
//!
//! A trap sets the thread's flag and returns. Each function on the way to it takes the flag's address as a last
//! parameter, and returns after a call that has set it. Running on into the `unreachable` behind a trap instead would
//! let the driver delete the check. Where the group waits at barriers, [`rejoin`] leads those returns there.

mod facts;
mod rejoin;

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::Effects;
use crate::ir::{
    Access, Builder, Call, Convention, Edit, Function, Map, Module, Op, Place, Predicate, Set, Type, Value, flow,
};
use crate::legalize::report::is_trap;
use crate::rules::legalize::traps::Traps;
use crate::transform::inline::copy_function;
use crate::transform::reachability::is_exported;
use crate::transform::{slots, sroa};

/// The address of an `i32` that is 0 until the thread traps.
#[derive(Clone, Copy)]
struct Flag {
    address: Value,
    is_volatile: bool,
}

impl Flag {
    fn at(address: Value) -> Self {
        Self { address, is_volatile: false }
    }

    fn load(self, b: &mut Builder<'_, '_>) -> Value {
        b.load(Type::I32, self.address, Access { volatile: self.is_volatile, ..Access::aligned(4) })
    }

    fn store(self, b: &mut Builder<'_, '_>, state: Value) {
        b.store(self.address, state, Access::aligned(4));
    }

    fn is_set(self, b: &mut Builder<'_, '_>) -> Value {
        let state = self.load(b);
        b.compare(Predicate::Ne, state, 0)
    }
}

fn callee(module: &Module<'_>, inst: Value) -> Option<Function> {
    if let Op::Call(call) = module[inst].op { module.as_function(call.callee) } else { None }
}

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut traps = module.live_functions();
    traps.retain(|&function| is_trap(module, function));
    if traps.is_empty() {
        return Ok(());
    }
    let mut rules = Traps::default();
    rules.may_trap.extend(traps.iter().map(|&trap| (trap,)));
    let mut named = Set::default();
    for function in module.definitions() {
        rules.calls.extend(module.insts(function).filter_map(|inst| Some((function, callee(module, inst)?))));
        rules.waits.extend(
            module
                .insts(function)
                .any(|inst| module[inst].op.effects().contains(Effects::WAITS))
                .then_some((function,)),
        );
        for inst in module.insts(function) {
            if let Op::Spirv(spirv) = module.op(inst) {
                named.extend(spirv.named_functions());
            }
        }
    }
    rules.run();
    profile.report(module, &rules);

    let may_trap: Set<Function> = rules.may_trap.iter().map(|row| row.0).collect();
    let rejoins: Set<Function> = rules.rejoins.iter().map(|row| row.0).collect();
    let is_flagged = |function: Function| may_trap.contains(&function) || rejoins.contains(&function);
    let called: Set<Function> = rules.calls.iter().filter(|call| is_flagged(call.0)).map(|call| call.1).collect();
    let called_plainly: Set<Function> =
        rules.calls.iter().filter(|call| !is_flagged(call.0)).map(|call| call.1).collect();

    // A function that others know by its signature keeps it, and has a flag of its own. Its callers here get a copy.
    let mut bodies = Vec::new();
    let mut callees = Map::default();
    for function in module.definitions().into_iter().filter(|&function| is_flagged(function)) {
        let data = &module[function];
        let is_visible = data.entry_point.is_some() || is_exported(&data.symbol) || named.contains(&function);
        let keeps_signature = is_visible || called_plainly.contains(&function);
        if called.contains(&function) {
            let body = if keeps_signature { copy_function(module, function) } else { function };
            callees.insert(function, body);
            bodies.push((function, body, add_parameter(module, body)));
        }
        if keeps_signature && may_trap.contains(&function) {
            bodies.push((function, function, add_variable(module, function)));
        }
    }

    let mut exits = Set::default();
    let mut rejoining = Vec::new();
    for (original, body, flag) in bodies {
        return_on_traps(module, body, flag, &callees, &may_trap, &mut exits)?;
        rejoining.extend(rejoins.contains(&original).then_some((body, flag)));
    }
    traps.into_iter().for_each(|trap| module[trap].symbol.removed = true);
    rejoin::rejoin(module, &rejoining, &exits, profile)?;
    sroa::locals(module, profile)
}

fn add_parameter(module: &mut Module<'_>, function: Function) -> Flag {
    let pointer = module.types.pointer(module.types.layout.stack_space);
    let (result, types) = module.types.signature(module[function].signature);
    let flag = module.add_value(pointer, Op::Param(types.len() as u32), Place::NOWHERE);
    module.names.insert(flag, "trapped".into());
    module[function].signature = module.types.function(result, &[types, &[pointer]].concat(), false);
    module[function].params = module.arena.alloc_slice_copy(&[module[function].params, &[flag]].concat());
    module[function].convention = Convention::SPIR_FUNCTION;
    Flag::at(flag)
}

fn add_variable(module: &mut Module<'_>, function: Function) -> Flag {
    let pointer = slots::add(module, function, Type::I32);
    let clear = Op::Store { pointer, value: module.word(0), access: Access::aligned(4) };
    let clear = module.add_value(Type::VOID, clear, Place::NOWHERE);
    let entry = module[function].blocks[0];
    module[entry].insts.insert(1, clear);
    Flag::at(pointer)
}

/// Passes the flag to `callees`, and returns wherever it has just been set. Those returns join `exits`.
fn return_on_traps(
    module: &mut Module<'_>,
    function: Function,
    flag: Flag,
    callees: &Map<Function, Function>,
    may_trap: &Set<Function>,
    exits: &mut Set<Value>,
) -> Result<()> {
    module.edit(function, |b, inst| {
        let (Op::Call(call), Some(original)) = (b.op(inst), callee(b, inst)) else { return Ok(Edit::Keep) };
        let condition = if is_trap(b, original) {
            let one = b.word(1);
            flag.store(b, one);
            b.int(Type::BOOL, 1)
        } else {
            let Some(&body) = callees.get(&original) else { return Ok(Edit::Keep) };
            let args = b.arena.alloc_slice_copy(&[call.args, &[flag.address]].concat());
            let flagged = Call { callee: b[body].address, signature: b[body].signature, args, ..*call };
            b[inst].op = Op::Call(b.arena.alloc(flagged));
            if !may_trap.contains(&original) {
                return Ok(Edit::Keep);
            }
            b.module[b.block].insts.push(inst);
            flag.is_set(b)
        };
        let then = b.add_block();
        let otherwise = b.add_block();
        b.effect(Op::Branch { condition, then, otherwise });
        b.enter(then);
        exits.insert(leave(b));
        b.enter(otherwise);
        Ok(if is_trap(b, original) && b.ty(inst) != Type::VOID {
            Edit::Replace(b.module.undef(b.module.ty(inst)))
        } else {
            Edit::Remove
        })
    })?;
    flow::tidy(module, function);
    Ok(())
}

/// Returns from the function, with a result that nothing may use.
fn leave(b: &mut Builder<'_, '_>) -> Value {
    let ty = b.types.signature(b[b.function].signature).0;
    let result = (ty != Type::VOID).then(|| b.undef(ty));
    b.push(Type::VOID, Op::Return(result))
}
