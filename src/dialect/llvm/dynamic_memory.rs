//! Work-group memory whose length is left to the launch: CUDA's `extern __shared__`.
//!
//! All such variables name the same bytes. A kernel that reaches one takes those as one more argument, last.

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Function, Module, Op, Place, Set, Space, Value};
use crate::transform::inline;

pub fn pass_as_argument(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut variables = module.live_globals();
    variables.retain(|&global| {
        let data = &module[global];
        let is_shared = module.types.space(module.ty(data.address)) == Some(Space::WORKGROUP);
        is_shared && data.initializer.is_none() && module.types.size(data.content) == 0
    });
    if variables.is_empty() {
        return Ok(());
    }
    let addresses = Set::from_iter(variables.iter().map(|&global| module[global].address));
    refuse_initializers(module, &addresses)?;
    let names_one = |module: &Module<'_>, inst: Value| {
        let mut is_named = false;
        module.op(inst).for_each_operand(|operand| is_named |= addresses.contains(&operand));
        is_named
    };
    inline::into_kernels(module, profile, names_one)?;
    inline::drop_outside_kernels(module, "work-group memory has no length", names_one)?;

    for kernel in module.definitions() {
        let users = Vec::from_iter(module.insts(kernel).filter(|&inst| names_one(module, inst)));
        if users.is_empty() {
            continue;
        }
        let param = add_parameter(module, kernel);
        for inst in users {
            let replace = |operand| if addresses.contains(&operand) { param } else { operand };
            module[inst].op = module.op(inst).map_operands(module.arena, replace);
        }
    }
    variables.into_iter().for_each(|global| module[global].symbol.removed = true);
    Ok(())
}

fn add_parameter(module: &mut Module<'_>, kernel: Function) -> Value {
    let pointer = module.types.pointer(Space::WORKGROUP);
    let (result, types) = module.types.signature(module[kernel].signature);
    let param = module.add_value(pointer, Op::Param(types.len() as u32), Place::NOWHERE);
    module.names.insert(param, "shared".into());
    module[kernel].signature = module.types.function(result, &[types, &[pointer]].concat(), false);
    module[kernel].params = module.arena.alloc_slice_copy(&[module[kernel].params, &[param]].concat());
    param
}

fn refuse_initializers(module: &Module<'_>, addresses: &Set<Value>) -> Result<()> {
    let mut seen = Set::default();
    for data in module.live_globals().into_iter().map(|global| &module[global]) {
        let mut pending = Vec::from_iter(data.initializer);
        while let Some(constant) = pending.pop() {
            if addresses.contains(&constant) {
                let message =
                    format!("`@{}` is initialized with an address that only a launch decides", data.symbol.name);
                return Err(Fault::new(Code::UnsupportedInstruction, message).help("store the address from the kernel"));
            }
            module.op(constant).for_each_operand(|part| pending.extend(seen.insert(part).then_some(part)));
        }
    }
    Ok(())
}
