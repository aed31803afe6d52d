//! Makes every call a direct one of its callee's own type.
//!
//! A function's address becomes a small number, and an indirect call a switch over the numbers of the
//! functions that [`crate::rules::legalize::calls`] finds for it. This runs after builtins are lowered, since
//! some of those take a function or a variable number of arguments.

mod candidates;
mod dispatch;

use cranelift_entity::{EntityRef, EntitySet};

use self::dispatch::{Dispatch, number};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::flow::Graph;
use crate::ir::{Call, Cast, Edit, Function, Map, Module, Op, Type, TypeKind, Value};

/// Returns whether the module needs a stack: some function calls itself, or has a variable of a run-time size.
pub fn make_direct(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<bool> {
    let mut analysis = Analysis::new(module)?;
    if analysis.has_odd_calls || !analysis.addresses.is_empty() {
        let mut dispatch = Dispatch::new(candidates::find(module, &analysis, profile)?);
        module.edit_all(|builder, inst| match builder.op(inst) {
            Op::Call(call) if !is_plain(builder, call) => {
                let result = dispatch.call(builder, inst, call)?;
                Ok(result.map_or(Edit::Remove, Edit::Replace))
            }
            _ => Ok(Edit::Keep),
        })?;
        number_addresses(module, &analysis);
        super::reachability::keep_reached(module, profile)?;
        analysis = Analysis::new(module)?;
    }
    // The builtins, whose calls have just been lowered.
    for (function, data) in module.functions.iter_mut() {
        data.symbol.removed |= data.blocks.is_empty() && !analysis.imports.contains(function);
    }
    let has_cycle = || Graph::new(module.functions.len(), &analysis.edges).on_cycle().contains(&true);
    Ok(analysis.has_dynamic_allocas || !analysis.edges.is_empty() && has_cycle())
}

/// What one scan of the module finds.
#[derive(Default)]
struct Analysis {
    /// The caller and the callee of the direct calls to definitions.
    edges: Vec<(usize, usize)>,
    /// The declarations that are called.
    imports: EntitySet<Function>,
    /// Some call is indirect, or differs in type from its callee.
    has_odd_calls: bool,
    has_dynamic_allocas: bool,
    /// The function addresses that are used as values.
    addresses: Vec<Value>,
    /// The constants in initializers that have operands, parts before wholes.
    expressions: Vec<Value>,
}

impl Analysis {
    fn new(module: &Module<'_>) -> Result<Self> {
        let mut analysis = Self::default();
        for function in module.definitions() {
            if is_variadic(module, module[function].signature) {
                return Err(variadic(module, function));
            }
            for inst in module.insts(function) {
                let mut note = |operand: Value| {
                    if module.as_function(operand).is_some() {
                        analysis.addresses.push(operand);
                    }
                };
                let Op::Call(call) = module[inst].op else {
                    if !matches!(module[inst].op, Op::Binary { .. }) {
                        module[inst].op.for_each_operand(note);
                    }
                    analysis.has_dynamic_allocas |= matches!(module[inst].op, Op::Alloca { count: Some(_), .. });
                    continue;
                };
                call.args.iter().for_each(|&arg| note(arg));
                analysis.has_odd_calls |= !is_plain(module, call);
                match module.as_function(call.callee) {
                    Some(callee) if !module[callee].blocks.is_empty() => {
                        let edge = (function.index(), callee.index());
                        if analysis.edges.last() != Some(&edge) {
                            analysis.edges.push(edge);
                        }
                    }
                    Some(callee) if is_variadic(module, module[callee].signature) && !is_intrinsic(module, callee) => {
                        return Err(variadic(module, callee).at(module[inst].place));
                    }
                    Some(callee) => drop(analysis.imports.insert(callee)),
                    None => {}
                }
            }
        }
        analysis.search_initializers(module);
        analysis.addresses.sort_unstable();
        analysis.addresses.dedup();
        Ok(analysis)
    }

    fn search_initializers(&mut self, module: &Module<'_>) {
        let globals = module.globals.values().filter(|data| !data.symbol.removed);
        let mut pending: Vec<(Value, bool)> = globals.filter_map(|data| Some((data.initializer?, false))).collect();
        let mut seen = EntitySet::new();
        while let Some((constant, has_parts_done)) = pending.pop() {
            match module.op(constant) {
                _ if has_parts_done => self.expressions.push(constant),
                Op::Function(_) => self.addresses.push(constant),
                Op::Bits(_) | Op::Data(_) | Op::Zero => {}
                op if seen.insert(constant) => {
                    pending.push((constant, true));
                    op.for_each_operand(|operand| pending.push((operand, false)));
                }
                _ => {}
            }
        }
    }
}

fn is_plain(module: &Module<'_>, call: &Call<'_>) -> bool {
    module.as_function(call.callee).is_some_and(|callee| module[callee].signature == call.signature)
}

fn is_intrinsic(module: &Module<'_>, function: Function) -> bool {
    module[function].symbol.name.0.starts_with(b"llvm.")
}

fn is_variadic(module: &Module<'_>, signature: Type) -> bool {
    matches!(module.types[signature], TypeKind::Function { variadic: true, .. })
}

fn variadic(module: &Module<'_>, function: Function) -> Fault {
    let name = module[function].symbol.name;
    Fault::new(Code::UnsupportedInstruction, format!("`@{name}` takes a variable number of arguments"))
        .help("SPIR-V has no such function but `printf`; give it a fixed list of parameters")
}

/// Puts a pointer made from the function's number wherever its address is a value.
fn number_addresses(module: &mut Module<'_>, analysis: &Analysis) {
    let mut constants = Map::<Value, Value>::default();
    for &address in &analysis.addresses {
        let Some(function) = module.as_function(address) else { continue };
        let value = number(module, function);
        constants.insert(address, module.constant(module.ty(address), Op::Cast { op: Cast::IntToPtr, value }));
    }
    for &constant in &analysis.expressions {
        let op = module.op(constant).map_operands(module.arena, |part| *constants.get(&part).unwrap_or(&part));
        constants.insert(constant, module.constant(module.ty(constant), op));
    }
    for data in module.globals.values_mut() {
        data.initializer = data.initializer.map(|old| *constants.get(&old).unwrap_or(&old));
    }
    for function in module.definitions() {
        module.compute_at_entry(function, |module, operand| {
            module.as_function(operand).map(|_| module.op(constants[&operand]))
        });
    }
}
