//! Writes the direct calls that stand for an indirect one, or for one of another type than its callee.

use std::iter;

use cranelift_entity::EntityRef;

use super::candidates::Candidates;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Call, Cast, Function, Map, Module, Op, Place, Switch, Symbol, Type, TypeKind, Value};

/// What stands for a function's address. It is not null, and its low bits are clear, as C++ expects.
pub fn number(module: &mut Module<'_>, function: Function) -> Value {
    let ty = module.types.index_type(module.types.layout.program_space);
    module.bits(ty, &[4 * (function.index() as u64 + 1)])
}

pub struct Dispatch {
    candidates: Candidates,
    /// By type, the function that switches over all that are at large, so that calls share one switch.
    shared: Map<Type, Function>,
}

impl Dispatch {
    pub fn new(candidates: Candidates) -> Self {
        Self { candidates, shared: Map::default() }
    }

    /// Appends what `inst` becomes, and returns its result.
    pub fn call<'a>(&mut self, builder: &mut Builder<'_, 'a>, inst: Value, call: &Call<'a>) -> Result<Option<Value>> {
        if let Some(callee) = builder.as_function(call.callee) {
            return call_as(builder, callee, call);
        }
        let known = self.candidates.known.remove(&inst).unwrap_or_default();
        if !self.candidates.open.contains(&inst) {
            return choose(builder, call, &known);
        }
        let shared = match self.shared.get(&call.signature) {
            Some(&shared) => shared,
            None => self.add_shared(builder.module, call, builder.place)?,
        };
        switch(builder, call, &known, |builder| {
            let pointer = builder.ty(builder[shared].params[0]);
            let callee = builder.cast(Cast::AddrSpace, call.callee, pointer);
            let result = builder.call(shared, &Vec::from_iter(iter::once(callee).chain(call.args.iter().copied())));
            Ok(Some(result).filter(|&result| builder.ty(result) != Type::VOID))
        })
    }

    fn add_shared<'a>(&mut self, module: &mut Module<'a>, call: &Call<'a>, place: Place) -> Result<Function> {
        let callees = &self.candidates.at_large[&call.signature];
        let (result, params) = module.types.signature(call.signature);
        let params = Vec::from_iter(iter::once(module.ty(call.callee)).chain(params.iter().copied()));
        let signature = module.types.function(result, &params, false);
        let symbol = Symbol::internal("indirect.call".into());
        let function = module.add_function(symbol, signature);
        let params = module[function].params;
        let mut builder = Builder::new(module, function, place);
        let result = choose(&mut builder, &Call { callee: params[0], args: &params[1..], ..*call }, callees)?;
        builder.effect(Op::Return(result));
        self.shared.insert(call.signature, function);
        Ok(function)
    }
}

/// Calls the one of `callees`, which are not none, that the call's pointer addresses.
fn choose<'a>(builder: &mut Builder<'_, 'a>, call: &Call<'a>, callees: &[Function]) -> Result<Option<Value>> {
    switch(builder, call, &callees[1..], |builder| call_as(builder, callees[0], call))
}

/// Calls the one of `callees` that the call's pointer addresses, or else does `otherwise`.
fn switch<'a>(
    builder: &mut Builder<'_, 'a>,
    call: &Call<'a>,
    callees: &[Function],
    otherwise: impl FnOnce(&mut Builder<'_, 'a>) -> Result<Option<Value>>,
) -> Result<Option<Value>> {
    if callees.is_empty() {
        return otherwise(builder);
    }
    let arena = builder.arena;
    let cases: &[_] =
        arena.alloc_slice_fill_iter(callees.iter().map(|&callee| (number(builder, callee), builder.add_block())));
    let default = builder.add_block();
    let after = builder.add_block();
    let value = builder.cast(Cast::PtrToInt, call.callee, builder.ty(cases[0].0));
    builder.effect(Op::Switch(arena.alloc(Switch { value, default, cases })));
    builder.enter(default);
    let mut results = Vec::from_iter(otherwise(builder)?.map(|result| (default, result)));
    builder.effect(Op::Jump(after));
    for (&callee, &(_, block)) in callees.iter().zip(cases) {
        builder.enter(block);
        results.extend(call_as(builder, callee, call)?.map(|result| (block, result)));
        builder.effect(Op::Jump(after));
    }
    builder.enter(after);
    Ok(results.first().map(|first| builder.phi(builder.ty(first.1), &results)))
}

/// Calls `callee` with what `call` passes, as far as it takes that, and converts the result back.
fn call_as<'a>(builder: &mut Builder<'_, 'a>, callee: Function, call: &Call<'a>) -> Result<Option<Value>> {
    let name = builder[callee].symbol.name;
    let place = builder.place;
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
    let types = &builder.types;
    let from = builder.ty(value);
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
