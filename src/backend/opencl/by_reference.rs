//! Makes a kernel's `byref` parameter a `byval` one.
//!
//! The host passes the bytes of both. OpenCL delivers them only in private memory, so the addresses move there.

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Attribute, AttributeList, Attributes, Cast, Edit, Function, Module, Op, Set, Value};

pub fn pass_by_value(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for kernel in module.definitions() {
        let list = module[kernel].attributes;
        if module[kernel].entry_point.is_none() || !list.params.iter().any(|param| param.has("byref")) {
            continue;
        }
        let params = module[kernel].params.iter().zip(list.params);
        move_to_stack(module, kernel, params.filter(|param| param.1.has("byref")).map(|param| *param.0).collect())?;

        let rename = |&it: &_| {
            if let Attribute { name, .. } = it
                && name == "byref"
            {
                Attribute { name: "byval".into(), ..it }
            } else {
                it
            }
        };
        let params =
            list.params.iter().map(|param| Attributes(module.arena.alloc_slice_fill_iter(param.0.iter().map(rename))));
        let params = module.arena.alloc_slice_fill_iter(params);
        module[kernel].attributes = module.arena.alloc(AttributeList { params, ..*list });
    }
    Ok(())
}

/// Gives `addresses`, which are parameters, and all that is derived from them the stack's address space.
fn move_to_stack(module: &mut Module<'_>, kernel: Function, mut addresses: Set<Value>) -> Result<()> {
    let private = module.types.pointer(module.types.layout.stack_space);
    addresses.retain(|&param| module.ty(param) != private);
    if addresses.is_empty() {
        return Ok(());
    }
    for inst in module.insts(kernel) {
        if matches!(module.op(inst), Op::Address { base, .. } if addresses.contains(&base)) {
            addresses.insert(inst);
        }
    }
    let kernel_address = module[kernel].address;
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let mut is_passed_on = false;
        match module.op(inst) {
            Op::Load { .. } | Op::Copy(_) | Op::Cast { op: Cast::AddrSpace | Cast::PtrToInt, .. } => {}
            _ if addresses.contains(&inst) => {}
            op => op.for_each_operand(|it| is_passed_on |= it == kernel_address || addresses.contains(&it)),
        }
        if is_passed_on {
            let message = format!("OpenCL cannot pass on a `byref` argument of `@{}`", module[kernel].symbol.name);
            let fault = Fault::new(Code::UnsupportedInstruction, message).at(module[inst].place);
            return Err(fault.help("copy the argument to a local first"));
        }
    }
    addresses.iter().for_each(|&address| module[address].ty = private);
    let result = module.types.signature(module[kernel].signature).0;
    let params = Vec::from_iter(module[kernel].params.iter().map(|&param| module.ty(param)));
    module[kernel].signature = module.types.function(result, &params, false);
    module.edit(kernel, |b, inst| match b.op(inst) {
        Op::Cast { op: Cast::AddrSpace, value } if b.ty(value) == b.ty(inst) => Ok(Edit::Replace(value)),
        _ => Ok(Edit::Keep),
    })
}
