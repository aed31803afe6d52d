//! Warps of the source's width on any device, as [`crate::rules::legalize::uniformity`] decides.
//!
//! A warp is so many consecutive threads of a group. Its lanes exchange values through work-group memory, in
//! [`uniform`] control flow or by a [`schedule`], or else through the device's [`subgroups`].

mod facts;
mod memory;
pub mod operations;
mod order;
mod schedule;
mod subgroups;
mod uniform;

use rspirv::spirv::BuiltIn;

use self::operations::Site;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Effects, Module, Op, Set};
use crate::rules::legalize::uniformity::{Meeting, Uniformity};
use crate::transform::{inline, sroa};

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>, width: u32) -> Result<()> {
    let mut placeholders = module.live_functions();
    placeholders.retain(|&function| module[function].symbol.name.0.starts_with(operations::PREFIX.as_bytes()));
    if placeholders.is_empty() {
        return Ok(());
    }
    let subgroup_size =
        profile.options.subgroup_size.filter(|size| size.is_power_of_two() && (width..=128).contains(size));
    inline::into_kernels(module, profile, |module, inst| {
        let is_renumbered = subgroup_size.is_some() && module.op(inst) == Op::BuiltIn(BuiltIn::LocalInvocationId);
        Site::of(module, inst).is_some() || module.op(inst).effects().contains(Effects::WAITS) || is_renumbered
    })?;
    inline::drop_outside_kernels(module, "a warp's lanes cannot meet", |module, inst| {
        Site::of(module, inst).is_some_and(|site| site.meeting != Meeting::Barrier)
    })?;
    sroa::locals(module, profile)?;

    let mut functions = module.definitions();
    functions.retain(|&function| module.insts(function).any(|inst| Site::of(module, inst).is_some()));
    let mut rules = Uniformity::default();
    rules.has_subgroups.extend(subgroup_size.map(|_| (true,)));
    functions
        .iter()
        .filter(|&&it| module[it].entry_point.is_some())
        .for_each(|&it| facts::state(module, it, &mut rules));
    rules.run();
    profile.report(module, &rules);
    if let Some(&(inst,)) = rules.unschedulable.iter().min() {
        let fault =
            Fault::new(Code::UnsupportedBuiltin, "only some threads may come here, and this cannot be made uniform");
        let help = "move it out of recursion, of loops with several entries, and of branches on a thread's own values";
        return Err(fault.at(module[inst].place).help(help));
    }

    let scheduled = Set::from_iter(rules.scheduled.iter().map(|row| row.0));
    let uses_subgroups = Set::from_iter(rules.uses_subgroups.iter().map(|row| row.0));
    let reconverging = Set::from_iter(rules.reconverges.iter().map(|row| row.0));
    for function in functions {
        match subgroup_size.filter(|_| uses_subgroups.contains(&function)) {
            Some(size) => subgroups::lower(module, function, width, size)?,
            None if scheduled.contains(&function) => schedule::lower(module, function, width, &reconverging)?,
            None => uniform::lower(module, function, width)?,
        }
    }
    placeholders.into_iter().for_each(|function| module[function].symbol.removed = true);
    if scheduled.is_empty() { Ok(()) } else { sroa::locals(module, profile) }
}
