//! Makes locals of the globals that hold handles or stand for built-in inputs.
//!
//! Each thread has its own, and after inlining only an entry point can name them.

use rspirv::spirv::{BuiltIn, Decoration};

use super::constant_blocks::ConstantBlock;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Access, Builder, Cast, Edit, Function, Global, Map, Module, Op, Set, Space, Type, Value};

pub fn localize(module: &mut Module<'_>, blocks: &[ConstantBlock]) -> Result<()> {
    let mut globals = module.live_globals();
    // An initializer that holds an address, or a function that was not inlined, may name the global too.
    let are_shared = globals.iter().any(|&global| module.types.has_pointer(module[global].content))
        || module.definitions().into_iter().any(|function| module[function].entry_point.is_none());
    let block_handles: Set<Value> = blocks.iter().map(|block| block.handle).collect();
    globals.retain(|&global| match module.types.space(module.ty(module[global].address)) {
        Some(Space::INPUT) => module.shader.stage == crate::ir::stage::Stage::Compute,
        Some(Space::FUNCTION | Space::PRIVATE) if !are_shared && module[global].initializer.is_some() => {
            module.types.has_handle(module[global].content) && !block_handles.contains(&module[global].address)
        }
        _ => false,
    });
    let addresses = globals.into_iter().map(|global| (module[global].address, global)).collect();
    module.definitions().into_iter().try_for_each(|function| substitute(module, function, &addresses, local_for))
}

/// Replaces the addresses in `meanings` that `function` uses by what `make` computes at its start.
pub fn substitute<'a, T: Copy>(
    module: &mut Module<'a>,
    function: Function,
    meanings: &Map<Value, T>,
    mut make: impl FnMut(&mut Builder<'_, 'a>, Value, T) -> Result<Value>,
) -> Result<()> {
    let mut used = Vec::new();
    for inst in module.insts(function) {
        let place = module[inst].place;
        module[inst].op.for_each_operand(|operand| used.extend(meanings.get(&operand).map(|&m| (operand, m, place))));
    }
    if used.is_empty() {
        return Ok(());
    }
    let mut made = Map::default();
    module.edit(function, |b, inst| {
        // The entry's variables stay ahead of any block that `make` adds.
        if matches!(b.op(inst), Op::Alloca { count: None, .. }) {
            return Ok(Edit::Keep);
        }
        for (address, meaning, place) in used.drain(..) {
            if !made.contains_key(&address) {
                b.place = place;
                made.insert(address, make(b, address, meaning)?);
            }
        }
        b[inst].op = b.op(inst).map_operands(b.arena, |operand| *made.get(&operand).unwrap_or(&operand));
        Ok(Edit::Keep)
    })
}

fn local_for(b: &mut Builder<'_, '_>, address: Value, global: Global) -> Result<Value> {
    let value = match b[global].initializer {
        Some(initializer) => initializer,
        None => input(b, global)?,
    };
    Ok(local_copy(b, address, global, value))
}

/// A local variable that starts as `value`, with a pointer of the type of the `address` of `global`.
pub fn local_copy(b: &mut Builder<'_, '_>, address: Value, global: Global, value: Value) -> Value {
    let ty = b[global].content;
    let align = b.types.align(ty).max(b[global].symbol.align);
    let pointer = b.types.pointer(Space::FUNCTION);
    let local = b.push(pointer, Op::Alloca { ty, count: None, align });
    let name = b[global].symbol.name;
    b.names.insert(local, name);
    if !b.is_undefined(value) {
        b.store(local, value, Access::aligned(align));
    }
    b.cast(Cast::AddrSpace, local, b.ty(address))
}

/// The operand of the decoration `kind` that the input gives `global`.
pub fn decoration(module: &Module<'_>, global: Global, kind: Decoration) -> Option<u32> {
    let mut decorations = module[global].symbol.metadata.get("spirv.Decorations").items().iter();
    let node = decorations.find(|node| module.meta_int(node.item(0)) == Some(kind as u64))?;
    module.meta_int(node.item(1))?.try_into().ok()
}

/// The value of a variable that is `[[vk::ext_builtin_input]]`.
pub fn input(b: &mut Builder<'_, '_>, global: Global) -> Result<Value> {
    use BuiltIn::*;
    let is_in_stage = |it: &BuiltIn| {
        b.shader.stage == crate::ir::stage::Stage::Compute
            || matches!(it, SubgroupSize | SubgroupLocalInvocationId | DeviceIndex)
    };
    let built_in = decoration(b, global, Decoration::BuiltIn).and_then(BuiltIn::from_u32).filter(is_in_stage);
    let ty = match built_in {
        Some(NumWorkgroups | WorkgroupSize | WorkgroupId | LocalInvocationId | GlobalInvocationId) => {
            b.types.vector(Type::I32, 3)
        }
        Some(SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask) => {
            b.types.vector(Type::I32, 4)
        }
        Some(LocalInvocationIndex | SubgroupSize | NumSubgroups | SubgroupId | SubgroupLocalInvocationId) => Type::I32,
        Some(DeviceIndex) => Type::I32,
        _ => Type::VOID,
    };
    match built_in {
        Some(built_in) if ty == b[global].content => Ok(b.push(ty, Op::BuiltIn(built_in))),
        _ => {
            let message = format!("this stage has no input like `@{}`", b[global].symbol.name);
            let help = "name a built-in of the shader's stage, and give the variable that built-in's type";
            Err(Fault::new(Code::UnsupportedBuiltin, message).at(b.place).help(help))
        }
    }
}
