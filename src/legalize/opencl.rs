//! The little that OpenCL asks: images, samplers and what users' rules call resources leave their
//! aggregates, and work-group variables are named by kernels.

use super::calls;
use super::split::{Shapes, split_values};
use crate::diagnostic::Result;
use crate::ir::{Function, Handle, Module, Op, Space, Type, Types, Value};
use crate::lower::promote;
use crate::lower::reach::is_exported;
use crate::profile::Profile;
use crate::rules::inlining::Inlining;

pub fn for_opencl(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let (types, limits) = (&module.types, &profile.options.limits);
    let declared = crate::extend::resources(module, profile.options);
    let is_resource = |types: &Types<'_>, ty| is_image_or_sampler(types, ty) || declared.contains(&ty);
    let holds_resource =
        |ty| types.members(ty).take(types.fields_of(ty).len().max(1)).any(|it| is_resource(types, it.0));
    let must_split = types.all().any(|ty| (types.has_handle(ty) || !declared.is_empty()) && holds_resource(ty));
    let mut rules = Inlining::default();
    rules.names_shared = naming_shared(module);
    if !must_split && rules.names_shared.is_empty() {
        return Ok(());
    }
    let shapes = if must_split { Shapes::new(module, is_resource, profile) } else { Shapes::default() };
    // Whichever pointer a function takes may lead to such an aggregate.
    calls::inline(module, rules, &shapes, |types, ty| must_split && types.is_pointer(ty), profile)?;
    split_values(module, &shapes, limits)?;
    promote::locals(module, profile)
}

fn is_image_or_sampler(types: &Types<'_>, ty: Type) -> bool {
    matches!(types.handle(ty), Some(Handle::Image(_) | Handle::Sampler))
}

/// The internal functions that name a work-group variable. An exported one has to stay as it is.
fn naming_shared(module: &Module<'_>) -> Vec<(Function,)> {
    let is_shared = |value: Value| {
        matches!(module.op(value), Op::Global(_)) && module.types.space(module.ty(value)) == Some(Space::WORKGROUP)
    };
    if !module.live_globals().into_iter().any(|global| is_shared(module[global].address)) {
        return Vec::new();
    }
    let names_one = |inst: Value| {
        let mut found = false;
        module[inst].op.for_each_operand(|operand| found |= is_shared(operand));
        found
    };
    let helpers = module.definitions().into_iter().filter(|&function| !is_exported(&module[function].symbol));
    helpers.filter(|&function| module.insts(function).any(names_one)).map(|function| (function,)).collect()
}
