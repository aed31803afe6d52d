//! Refuses constrained arithmetic with a rounding mode that SPIR-V lacks, unless nothing uses the result.

use super::table;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Function, Map, Module, Name, Op, Set, Value};

pub fn refuse_directed(module: &Module<'_>, intrinsics: &[Function]) -> Result<()> {
    let symbols = intrinsics.iter().map(|&function| (module[function].address, module[function].symbol.name));
    let constrained: Map<Value, Name<'_>> =
        symbols.filter(|(_, name)| name.0.starts_with(b"llvm.experimental.constrained.")).collect();
    if constrained.is_empty() {
        return Ok(());
    }
    let called = |inst: Value| match module.op(inst) {
        Op::Call(call) => Some((*constrained.get(&call.callee)?, call.args)),
        _ => None,
    };
    let insts = || module.definitions().into_iter().flat_map(|function| module.insts(function));

    // No device raises an exception, so such a call has no effect.
    let mut pending = Vec::from_iter(insts().filter(|&inst| module[inst].op.has_effect() && called(inst).is_none()));
    let mut used = Set::default();
    while let Some(user) = pending.pop() {
        module[user].op.for_each_operand(|operand| pending.extend(used.insert(operand).then_some(operand)));
    }

    for inst in insts().filter(|inst| used.contains(inst)) {
        let Some((name, args)) = called(inst).filter(|call| !table::takes_any_rounding(call.0.as_str())) else {
            continue;
        };
        if let Some(mode) = args.iter().find_map(|&arg| directed_mode(module.op(arg))) {
            let message = format!("`@{name}` is used with `{mode}`, and SPIR-V's arithmetic rounds to nearest");
            return Err(Fault::new(Code::UnknownIntrinsic, message).at(module[inst].place));
        }
    }
    Ok(())
}

fn directed_mode(op: Op<'_>) -> Option<Name<'_>> {
    let Op::Metadata(mode) = op else { return None };
    (mode.0.starts_with(b"round.") && !matches!(mode.0, b"round.tonearest" | b"round.dynamic")).then_some(mode)
}
