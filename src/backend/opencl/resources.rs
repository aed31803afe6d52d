//! The little that OpenCL asks: images, samplers and what users' rules call resources leave their
//! aggregates, and work-group variables are named by kernels.

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Function, Module, Op, Space, Value};
use crate::legalize;
use crate::legalize::inlining;
use crate::legalize::split::split_values;
use crate::rules::legalize::inlining::Inlining;
use crate::transform::sroa;

pub fn split(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let (advice, shapes) = legalize::choose_shapes(module, profile)?;
    let mut rules = Inlining::default();
    rules.names_shared = naming_shared(module);
    if shapes.are_all_simple() && rules.names_shared.is_empty() {
        return Ok(());
    }
    rules.stays = advice.not_inlined;
    inlining::inline(module, rules, &shapes, profile)?;
    split_values(module, &shapes)?;
    sroa::locals(module, profile)
}

/// The functions other than kernels that name a work-group variable.
fn naming_shared(module: &Module<'_>) -> Vec<(Function,)> {
    let is_shared = |value: Value| {
        matches!(module.op(value), Op::Global(_)) && module.types.space(module.ty(value)) == Some(Space::WORKGROUP)
    };
    let addresses = module.live_globals().into_iter().map(|global| module[global].address);
    // Globals come first among the values, so most operands need no look.
    let Some(last) = addresses.filter(|&address| is_shared(address)).max() else { return Vec::new() };
    let names_one = |inst: Value| {
        let mut found = false;
        module[inst].op.for_each_operand(|operand| found |= operand <= last && is_shared(operand));
        found
    };
    let helpers = module.definitions().into_iter().filter(|&function| module[function].entry_point.is_none());
    helpers.filter(|&function| module.insts(function).any(names_one)).map(|function| (function,)).collect()
}
