//! Refuses scalable vectors, ahead of the passes that count lanes and bytes.

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Type, TypeKind};

pub fn refuse(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let is_scalable = |ty: Type| matches!(module.types[ty], TypeKind::ScalableVector { .. });
    if !module.types.all().any(is_scalable) {
        return Ok(());
    }
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let mut has_one = is_scalable(module.ty(inst));
        module.op(inst).for_each_operand(|operand| has_one |= is_scalable(module.ty(operand)));
        if has_one {
            let fault = Fault::new(Code::UnsupportedType, "SPIR-V has no type for a scalable vector");
            return Err(fault.at(module[inst].place));
        }
    }
    Ok(())
}
