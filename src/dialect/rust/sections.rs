//! What `#[link_section]` stands for: `kernel` on a function, and `workgroup` on a static.

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::dialect::modes::add_kernel;
use crate::ir::{Cast, Convention, Function, GlobalKind, Linkage, Module, Name, Op, Set, Space, Symbol, ValueData};
use crate::transform::inline::copy_function;
use crate::transform::reachability::is_exported;

/// Mach-O wants a segment and a comma ahead of the name.
fn is_in(symbol: &Symbol<'_>, section: &str) -> bool {
    symbol.section.0.rsplit(|&byte| byte == b',').next() == Some(section.as_bytes())
}

pub fn is_kernel(module: &Module<'_>, function: Function) -> bool {
    is_in(&module[function].symbol, "kernel")
}

/// rustc merges kernels with equal bodies, and leaves an alias for each further name.
pub fn mark_kernels(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for alias in module.live_globals() {
        let data = &module[alias];
        let aliasee = data.initializer.filter(|_| data.kind == GlobalKind::Alias && is_exported(&data.symbol));
        if let Some(kernel) = aliasee.and_then(|it| module.as_function(it)).filter(|&it| is_kernel(module, it)) {
            let copy = copy_function(module, kernel);
            let name = std::mem::replace(&mut module[alias].symbol, Symbol::internal(Name::default())).name;
            (module[copy].symbol.name, module[copy].symbol.linkage) = (name, Linkage::External);
        }
    }
    for function in module.definitions() {
        if is_kernel(module, function) {
            module[function].convention = Convention::SPIR_KERNEL;
            add_kernel(module, function)?;
        }
    }
    Ok(())
}

/// Moves each such static to work-group memory, which has no initializers. Its old address becomes a cast.
pub fn share_statics(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let shared = module.types.pointer(Space::WORKGROUP);
    let mut moved = Set::default();
    for global in module.live_globals() {
        let old = module[global].address;
        if is_in(&module[global].symbol, "workgroup") && module.ty(old) != shared {
            let new = module.values.push(ValueData { ty: shared, ..module[old] });
            module[old].op = Op::Cast { op: Cast::AddrSpace, value: new };
            let undefined = module.undef(module[global].content);
            let data = &mut module[global];
            (data.address, data.kind, data.initializer) = (new, GlobalKind::Variable, Some(undefined));
            data.symbol.linkage = Linkage::Internal;
            moved.insert(old);
        }
    }
    if !moved.is_empty() {
        module.intern_constants_again();
        for function in module.definitions() {
            module.compute_at_entry(function, |module, operand| moved.contains(&operand).then(|| module.op(operand)));
        }
    }
    Ok(())
}
