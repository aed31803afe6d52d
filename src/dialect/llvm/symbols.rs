//! Gives symbols the meaning of the linkages and flags that SPIR-V lacks.

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Cast, Edit, GlobalKind, Linkage, Map, Module, Op, Set, Type, Value};

pub fn settle(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    if profile.target.has_linkage {
        share_variables(module);
    }
    null_weak_symbols(module)
}

/// Keeps a driver from taking a variable that others write for the module's own.
fn share_variables(module: &mut Module<'_>) {
    for data in module.globals.values_mut().filter(|data| !data.symbol.removed) {
        if data.symbol.linkage == Linkage::AvailableExternally && data.kind == GlobalKind::Variable {
            data.symbol.linkage = Linkage::External;
            data.initializer = None;
        }
        // The host finds a variable only by an exported name.
        if data.externally_initialized {
            data.kind = GlobalKind::Variable;
            if matches!(data.symbol.linkage, Linkage::Internal | Linkage::Private) && !data.symbol.name.is_empty() {
                data.symbol.linkage = Linkage::External;
            }
        }
    }
}

/// The address of an `extern_weak` symbol without a definition is null, and SPIR-V has no import that may be missing.
/// A symbol that is only called or accessed stays an import, as the program cannot run without it.
fn null_weak_symbols(module: &mut Module<'_>) -> Result<()> {
    let functions = module.functions.values().filter(|data| data.blocks.is_empty()).map(|it| (&it.symbol, it.address));
    let globals = module.globals.values().filter(|data| data.initializer.is_none()).map(|it| (&it.symbol, it.address));
    let weak = functions.chain(globals).filter(|(symbol, _)| symbol.linkage == Linkage::ExternWeak && !symbol.removed);
    let weak: Map<Value, Value> = weak.map(|(_, address)| (address, address)).collect();
    if weak.is_empty() {
        return Ok(());
    }
    let observed = observed_symbols(module, weak);
    let functions = Vec::from_iter(observed.iter().filter_map(|&address| module.as_function(address)));
    module.edit_calls(functions, |b, inst, _, _| {
        Ok(if b.ty(inst) == Type::VOID { Edit::Remove } else { Edit::Replace(b.module.undef(b.module.ty(inst))) })
    })?;
    let mut observed = Vec::from_iter(observed);
    observed.sort_unstable();
    for address in observed {
        let unused = module.values.push(module[address]);
        match std::mem::replace(&mut module[address].op, Op::Zero) {
            Op::Function(function) => (module[function].address, module[function].symbol.removed) = (unused, true),
            Op::Global(global) => (module[global].address, module[global].symbol.removed) = (unused, true),
            _ => {}
        }
    }
    module.intern_constants_again();
    Ok(())
}

/// The symbols whose addresses go anywhere but to a call, a load or a store. `bases` gives each address its symbol.
fn observed_symbols(module: &Module<'_>, mut bases: Map<Value, Value>) -> Set<Value> {
    let mut observed = Set::default();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let mut observe = |operand: Value| observed.extend(bases.get(&operand));
        match module.op(inst) {
            Op::Load { .. } | Op::Copy(_) | Op::Fill { .. } => {}
            Op::Store { value, .. } | Op::AtomicRmw { value, .. } => observe(value),
            Op::Call(call) => call.args.iter().copied().for_each(observe),
            Op::Address { base, .. } | Op::Cast { op: Cast::AddrSpace, value: base } => {
                bases.extend(bases.get(&base).map(|&symbol| (inst, symbol)));
            }
            op => op.for_each_operand(observe),
        }
    }
    let mut pending: Vec<Value> = module.live_globals().into_iter().filter_map(|it| module[it].initializer).collect();
    let mut seen = Set::default();
    while let Some(constant) = pending.pop() {
        observed.extend(bases.get(&constant));
        module.op(constant).for_each_operand(|part| pending.extend(seen.insert(part).then_some(part)));
    }
    observed
}
