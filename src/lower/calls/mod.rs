//! Makes every call a direct one of its callee's own type.
//!
//! A function's address becomes a small number, and an indirect call a switch over the numbers of the
//! functions that [`crate::rules::calls`] finds for it. This runs after builtins are lowered, since
//! some of those take a function or a variable number of arguments.

mod candidates;
mod recursion;

use cranelift_entity::{EntityRef, EntitySet};

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Call, Cast, Edit, Function, Map, Module, Op, Switch, Type, TypeKind, Value};
use crate::profile::Profile;

pub fn make_direct(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut survey = Survey::new(module)?;
    if survey.has_odd_calls || !survey.addresses.is_empty() {
        let candidates = candidates::find(module, &survey, &profile.options.limits)?;
        module.edit_all(|builder, inst| match builder.op(inst) {
            Op::Call(call) if !is_plain(builder, call) => {
                let result = match builder.as_function(call.callee) {
                    Some(callee) => call_as(builder, callee, call)?,
                    None => dispatch(builder, call, &candidates[&inst])?,
                };
                Ok(result.map_or(Edit::Remove, Edit::Replace))
            }
            _ => Ok(Edit::Keep),
        })?;
        number_addresses(module, &survey);
        super::reach::keep_reached(module, profile)?;
        survey = Survey::new(module)?;
    }
    // The builtins, whose calls have just been lowered.
    for (function, data) in module.functions.iter_mut() {
        data.symbol.removed |= data.blocks.is_empty() && !survey.imports.contains(function);
    }
    if profile.is_vulkan() { recursion::refuse(module, &survey.calls) } else { Ok(()) }
}

/// What one scan of the module finds.
#[derive(Default)]
struct Survey {
    /// Caller, callee and instruction of each direct call to a definition.
    calls: Vec<(Function, Function, Value)>,
    /// The declarations that are called.
    imports: EntitySet<Function>,
    /// Some call is indirect, or differs in type from its callee.
    has_odd_calls: bool,
    /// The function addresses that are used as values.
    addresses: Vec<Value>,
    /// The constants in initializers that have operands, parts before wholes.
    expressions: Vec<Value>,
}

impl Survey {
    fn new(module: &Module<'_>) -> Result<Self> {
        let mut survey = Self::default();
        for function in module.definitions() {
            if is_variadic(module, module[function].signature) {
                return Err(variadic(module, function));
            }
            for inst in module.insts(function) {
                let mut note = |operand: Value| survey.addresses.extend(module.as_function(operand).map(|_| operand));
                let Op::Call(call) = module[inst].op else {
                    module[inst].op.for_each_operand(note);
                    continue;
                };
                call.args.iter().copied().for_each(&mut note);
                survey.has_odd_calls |= !is_plain(module, call);
                match module.as_function(call.callee) {
                    Some(callee) if !module[callee].blocks.is_empty() => survey.calls.push((function, callee, inst)),
                    Some(callee) if is_variadic(module, module[callee].signature) && !is_intrinsic(module, callee) => {
                        return Err(variadic(module, callee).at(module[inst].place));
                    }
                    Some(callee) => drop(survey.imports.insert(callee)),
                    None => {}
                }
            }
        }
        survey.search_initializers(module);
        survey.addresses.sort_unstable();
        survey.addresses.dedup();
        Ok(survey)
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

/// What stands for a function's address. It is not null, and its low bits are clear, as C++ expects.
fn number(module: &mut Module<'_>, function: Function) -> Value {
    let ty = module.types.index_type(module.types.layout.program_space);
    module.bits(ty, &[4 * (function.index() as u64 + 1)])
}

fn dispatch<'a>(builder: &mut Builder<'_, 'a>, call: &Call<'a>, candidates: &[Function]) -> Result<Option<Value>> {
    if let [only] = *candidates {
        return call_as(builder, only, call);
    }
    let arms: Vec<_> = candidates.iter().map(|&callee| (number(builder, callee), builder.add_block())).collect();
    let after = builder.add_block();
    let value = builder.cast(Cast::PtrToInt, call.callee, builder.ty(arms[0].0));
    let switch = Switch { value, default: arms[0].1, cases: builder.arena.alloc_slice_copy(&arms[1..]) };
    builder.effect(Op::Switch(builder.arena.alloc(switch)));
    let mut results = Vec::new();
    for (&callee, &(_, block)) in candidates.iter().zip(&arms) {
        builder.enter(block);
        results.extend(call_as(builder, callee, call)?.map(|result| (block, result)));
        builder.effect(Op::Jump(after));
    }
    builder.enter(after);
    Ok(results.first().map(|first| builder.phi(builder.ty(first.1), &results)))
}

/// Calls `callee` with what `call` passes, as far as it takes that, and converts the result back.
fn call_as<'a>(builder: &mut Builder<'_, 'a>, callee: Function, call: &Call<'a>) -> Result<Option<Value>> {
    let (name, place) = (builder[callee].symbol.name, builder.place);
    let misfit = |what: String| {
        Fault::new(Code::UnsupportedInstruction, format!("the call and `@{name}` disagree on the type of {what}"))
            .at(place)
            .help("declare the function as it is defined")
    };
    let mut args = Vec::new();
    for (position, &ty) in builder.types.signature(builder[callee].signature).1.iter().enumerate() {
        let arg = call.args.get(position).copied();
        args.push(convert(builder, arg, ty).ok_or_else(|| misfit(format!("argument {}", position + 1)))?);
    }
    let result = Some(builder.call(callee, &args)).filter(|&result| builder.ty(result) != Type::VOID);
    match builder.types.signature(call.signature).0 {
        Type::VOID => Ok(None),
        ty => convert(builder, result, ty).map(Some).ok_or_else(|| misfit("the result".into())),
    }
}

/// `value` as a register of type `ty` would hold it. A value that is not passed is undefined.
fn convert(builder: &mut Builder<'_, '_>, value: Option<Value>, ty: Type) -> Option<Value> {
    let Some(value) = value else { return Some(builder.undef(ty)) };
    let (types, from) = (&builder.types, builder.ty(value));
    let is_number = |ty| types.int_bits(ty).is_some() || types.float(ty).is_some();
    let op = match (types[from], types[ty]) {
        _ if from == ty => return Some(value),
        (TypeKind::Int(_), TypeKind::Int(_)) => return Some(builder.zext_or_trunc(value, ty)),
        (TypeKind::Pointer { .. }, TypeKind::Pointer { .. }) => Cast::AddrSpace,
        (TypeKind::Pointer { .. }, TypeKind::Int(_)) => Cast::PtrToInt,
        (TypeKind::Int(_), TypeKind::Pointer { .. }) => Cast::IntToPtr,
        (TypeKind::Pointer { .. }, TypeKind::Target { .. }) | (TypeKind::Target { .. }, TypeKind::Pointer { .. }) => {
            Cast::Bitcast
        }
        _ if is_number(from) && is_number(ty) && types.bits(from) == types.bits(ty) => Cast::Bitcast,
        _ => return None,
    };
    Some(builder.cast(op, value, ty))
}

/// Puts a pointer made from the function's number wherever its address is a value.
fn number_addresses(module: &mut Module<'_>, survey: &Survey) {
    let mut constants = Map::<Value, Value>::default();
    for &address in &survey.addresses {
        let Some(function) = module.as_function(address) else { continue };
        let value = number(module, function);
        constants.insert(address, module.constant(module.ty(address), Op::Cast { op: Cast::IntToPtr, value }));
    }
    for &constant in &survey.expressions {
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
