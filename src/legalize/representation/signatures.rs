//! Parameters, results and calls.
//!
//! A function takes carriers. A kernel takes storage instead, so that the host passes the same
//! number of arguments with the same bytes.

use super::Rewriter;
use super::plan::Plan;
use crate::diagnostic::Result;
use crate::ir::{
    Argument, Attribute, AttributeList, Attributes, Call, Function, Module, Op, Type, TypeKind, Types, Value,
};

/// Gives `function` its new signature. Returns its old parameters if it has new ones.
pub fn retype<'a>(module: &mut Module<'a>, plan: &mut Plan, function: Function) -> Result<Option<&'a [Value]>> {
    module[function].attributes = retype_attributes(module, plan, module[function].attributes)?;
    let old_params = module[function].params;
    let is_kernel = module[function].entry_point.is_some();
    let TypeKind::Function { result, params, variadic } = module.types[module[function].signature] else {
        return Ok(None);
    };
    let is_array = |ty| plan.wraps_argument(&module.types, ty);
    let changes =
        |&ty: &Type| if is_kernel { plan.storage(ty).is_some() || is_array(ty) } else { plan.form(ty).is_some() };
    if plan.form(result).is_none() && !params.iter().any(changes) {
        return Ok(None);
    }

    let (mut params, mut types) = (old_params.to_vec(), params.to_vec());
    for (param, ty) in params.iter_mut().zip(&mut types) {
        *ty =
            if is_kernel { argument_type(&mut module.types, plan, *ty)? } else { plan.carrier(&mut module.types, *ty) };
        if *ty != module.ty(*param) {
            let new = module.add_value(*ty, module.op(*param), module[*param].place);
            let name = module.names.remove(param);
            let decorations = module.decorations.remove(param);
            module.names.extend(name.map(|name| (new, name)));
            module.decorations.extend(decorations.map(|decorations| (new, decorations)));
            *param = new;
        }
    }
    let result = plan.carrier(&mut module.types, result);
    module[function].signature = module.types.function(result, &types, variadic);
    module[function].params = module.arena.alloc_slice_copy(&params);
    Ok(Some(old_params))
}

/// The storage of a kernel's argument. An array is wrapped in a struct, which keeps the alignment.
fn argument_type(types: &mut Types<'_>, plan: &mut Plan, ty: Type) -> Result<Type> {
    let stored = plan.stored(types, ty)?;
    let is_wrapped = !types.is_aggregate(ty) && types.is_aggregate(stored) || plan.wraps_argument(types, stored);
    Ok(if is_wrapped {
        types.struct_at_offsets(None, &[(stored, 0)], false, types.size(ty), types.align(ty))
    } else {
        stored
    })
}

/// Puts storage in `byval`, `sret` and their like.
fn retype_attributes<'a>(
    module: &mut Module<'a>,
    plan: &mut Plan,
    list: &'a AttributeList<'a>,
) -> Result<&'a AttributeList<'a>> {
    if !names_storage(plan, list) {
        return Ok(list);
    }
    let mut params = Vec::new();
    for old in list.params {
        let mut attributes = old.0.to_vec();
        for attribute in &mut attributes {
            if let Argument::Type(ty) = attribute.argument {
                attribute.argument = Argument::Type(plan.stored(&mut module.types, ty)?);
            }
        }
        if let Some(ty) = old.ty("byval").filter(|_| !old.has("align")) {
            attributes.push(Attribute { name: "align".into(), argument: Argument::Int(module.types.align(ty).into()) });
        }
        params.push(Attributes(module.arena.alloc_slice_copy(&attributes)));
    }
    Ok(module.arena.alloc(AttributeList { params: module.arena.alloc_slice_copy(&params), ..*list }))
}

/// Whether a parameter's attribute names a type that has storage.
pub fn names_storage(plan: &Plan, list: &AttributeList<'_>) -> bool {
    let mut attributes = list.params.iter().flat_map(|param| param.0);
    attributes.any(|attribute| matches!(attribute.argument, Argument::Type(ty) if plan.storage(ty).is_some()))
}

impl<'a> Rewriter<'_, '_, 'a> {
    /// Makes the new parameters stand for the `old` ones.
    pub(super) fn receive_params(&mut self, old: &[Value]) -> Result<()> {
        let function = &self.b[self.b.function];
        let is_kernel = function.entry_point.is_some();
        for (&old, &(mut new)) in old.iter().zip(function.params).filter(|(old, new)| old != new) {
            let ty = self.b.ty(old);
            if is_kernel {
                self.afford_work_on(ty)?;
                if self.b.ty(new) != self.stored_type(ty)? {
                    new = self.b.extract(new, 0);
                }
                new = self.unpack_from_memory(ty, new)?;
            }
            if self.form(ty).is_some() {
                self.state.carriers.insert(old, new);
            } else {
                self.b.replace(old, new);
            }
        }
        Ok(())
    }

    pub(super) fn call(&mut self, inst: Value, call: &Call<'a>) -> Result<Value> {
        let Some(callee) = self.b.as_function(call.callee) else {
            return Err(self.refuse(call.signature, "indirect calls"));
        };
        let signature = self.b[callee].signature;
        let mut args = self.get_all(call.args)?;
        if self.b[callee].entry_point.is_some() {
            for ((arg, &old), &wanted) in args.iter_mut().zip(call.args).zip(self.b.types.signature(signature).1) {
                *arg = self.pack_for_memory(self.b.ty(old), *arg)?;
                if self.b.ty(*arg) != wanted {
                    *arg = self.compose(wanted, &[*arg]);
                }
            }
        }
        let attributes = retype_attributes(self.b, &mut self.state.plan, call.attributes)?;
        let call =
            self.b.arena.alloc(Call { args: self.b.arena.alloc_slice_copy(&args), signature, attributes, ..*call });
        Ok(self.repeat(inst, Op::Call(call)))
    }
}
