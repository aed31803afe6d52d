//! Fixes what Vulkan's host would specialize: the size of a work-group, the global offset and the dimensions.

use rspirv::spirv::{BuiltIn, ExecutionMode};

use crate::backend::vulkan::abi::launch::required_size;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Edit, Module, Op, Predicate, Type, Value};
use crate::rules::vulkan::passing::DEFAULT_THREADS;
use crate::transform::inline;

/// Runs early, so that the memory of warps is sized for the work-group.
pub fn require_sizes(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    if module.shader.stage != crate::ir::stage::Stage::Compute {
        return Err(Fault::new(Code::UnsupportedShader, "only compute shaders are translated for WebGPU")
            .help("translate with `--target vulkan`"));
    }
    for kernel in module.definitions() {
        if required_size(module, kernel).is_some() {
            continue;
        }
        let name = module[kernel].symbol.name;
        let Some(entry) = &mut module[kernel].entry_point else { continue };
        let most = entry.most_threads.unwrap_or(u32::MAX);
        let size = profile.options.webgpu.work_group_size.unwrap_or([DEFAULT_THREADS.min(most), 1, 1]);
        if !(1..=most).contains(&size.into_iter().fold(1, u32::saturating_mul)) {
            let message = format!("`@{name}` cannot have work-groups of {size:?}: its bound is {most} threads");
            return Err(Fault::new(Code::Limit, message).help("give another size with `--work-group-size`"));
        }
        entry.modes.push((ExecutionMode::LocalSize, size.into()));
    }
    Ok(())
}

pub fn fix(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let is_sized = |op: &Op<'_>| matches!(op, Op::BuiltIn(BuiltIn::WorkgroupSize | BuiltIn::WorkDim));
    let sizes = Vec::from_iter(module.definitions().into_iter().filter_map(|it| required_size(module, it)));
    let Some(&first) = sizes.first() else { return Ok(()) };
    if sizes.iter().any(|&size| size != first) {
        inline::into_kernels(module, profile, |module, inst| is_sized(&module.op(inst)))?;
        inline::drop_outside_kernels(module, "the size of the work-group is not known", |module, inst| {
            is_sized(&module.op(inst))
        })?;
    }
    module.edit_where(
        |op| is_sized(op) || *op == Op::BuiltIn(BuiltIn::GlobalOffset),
        |b, inst| {
            let ty = b.ty(inst);
            let size = required_size(b, b.function).unwrap_or(first);
            Ok(Edit::Replace(match b.op(inst) {
                Op::BuiltIn(BuiltIn::GlobalOffset) => b.zero(ty),
                Op::BuiltIn(BuiltIn::WorkDim) => dimensions(b, size),
                _ => {
                    let lanes = size.map(|extent| b.word(extent));
                    b.composite(ty, &lanes)
                }
            }))
        },
    )
}

/// A dispatch has three dimensions always. Those count up to the last with several work-items.
fn dimensions(b: &mut Builder<'_, '_>, size: [u32; 3]) -> Value {
    let ty = b.types.vector(Type::I32, 3);
    let groups = b.push(ty, Op::BuiltIn(BuiltIn::NumWorkgroups));
    (1..3).fold(b.word(1), |count, axis| {
        let groups = b.extract(groups, axis);
        let items = b.mul(groups, i64::from(size[axis as usize]));
        let is_used = b.compare(Predicate::Ugt, items, 1);
        b.select(is_used, i64::from(axis) + 1, count)
    })
}
