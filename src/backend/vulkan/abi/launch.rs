//! What OpenCL knows of a launch and Vulkan does not: the host supplies it as specialization constants.

use rspirv::spirv::{self, BuiltIn, ExecutionMode};

use super::Interface;
use crate::diagnostic::Result;
use crate::ir::{Decoration, Edit, Function, Module, Op, Type, Value};

/// The size that a function's `LocalSize` mode requires.
pub fn required_size(module: &Module<'_>, function: Function) -> Option<[u32; 3]> {
    let modes = &module[function].entry_point.as_ref()?.modes;
    modes.iter().find(|mode| mode.0 == ExecutionMode::LocalSize)?.1[..].try_into().ok()
}

/// Takes a kernel's `SubgroupSize` mode away, because on Vulkan the pipeline requires that size.
pub fn take_subgroup_size(module: &mut Module<'_>, kernel: Function) -> Option<u32> {
    let modes = &mut module[kernel].entry_point.as_mut()?.modes;
    modes.remove(modes.iter().position(|mode| mode.0 == ExecutionMode::SubgroupSize)?).1.first().copied()
}

impl Interface {
    pub(super) fn supply_launch(&mut self, module: &mut Module<'_>, has_kernels: bool) -> Result<()> {
        let entry_points = module.definitions().into_iter().filter(|&function| module[function].entry_point.is_some());
        let mut sizes = entry_points.map(|function| required_size(module, function));
        let first = sizes.next().flatten();
        // The constant that is the built-in overrides every entry point's mode, so it is all or none.
        let size = match first.filter(|_| sizes.all(|size| size == first) || !has_kernels) {
            Some(size) => {
                let lanes = size.map(|size| module.word(size));
                vector(module, lanes)
            }
            None => self.specialized_size(module),
        };
        let mut offset = None;
        let mut dimensions = None;
        let is_supplied =
            |op: &Op<'_>| matches!(op, Op::BuiltIn(BuiltIn::WorkgroupSize | BuiltIn::GlobalOffset | BuiltIn::WorkDim));
        for function in module.definitions_with(is_supplied) {
            module.edit(function, |b, inst| {
                Ok(Edit::Replace(match b.op(inst) {
                    Op::BuiltIn(BuiltIn::WorkgroupSize) => size,
                    Op::BuiltIn(BuiltIn::GlobalOffset) => *offset.get_or_insert_with(|| self.specialized_offset(b)),
                    Op::BuiltIn(BuiltIn::WorkDim) => *dimensions.get_or_insert_with(|| {
                        let id = self.new_specialization_id(b);
                        self.specialization.work_dimensions = Some(id);
                        b.constant(Type::I32, Op::SpecConstant { id, default: 3 })
                    }),
                    _ => inst,
                }))
            })?;
        }
        Ok(())
    }

    fn specialized_size(&mut self, module: &mut Module<'_>) -> Value {
        let ids = [(); 3].map(|()| self.new_specialization_id(module));
        self.specialization.work_group_size = Some(ids);
        let size = specialized(module, ids, 1);
        module.decorate(size, Decoration { kind: spirv::Decoration::BuiltIn, words: &[BuiltIn::WorkgroupSize as u32] });
        size
    }

    fn specialized_offset(&mut self, module: &mut Module<'_>) -> Value {
        let ids = [(); 3].map(|()| self.new_specialization_id(module));
        self.specialization.global_offset = Some(ids);
        specialized(module, ids, 0)
    }

    /// Where the size is specialized, a kernel's own is a record for the host to obey.
    pub(super) fn drop_required_sizes(&self, module: &mut Module<'_>) {
        for kernel in self.kernels.iter().filter(|_| self.specialization.work_group_size.is_some()) {
            module[kernel.function]
                .entry_point
                .iter_mut()
                .for_each(|it| it.modes.retain(|mode| mode.0 != ExecutionMode::LocalSize));
        }
    }
}

fn specialized(module: &mut Module<'_>, ids: [u32; 3], default: u64) -> Value {
    let lanes = ids.map(|id| module.constant(Type::I32, Op::SpecConstant { id, default }));
    vector(module, lanes)
}

fn vector(module: &mut Module<'_>, lanes: [Value; 3]) -> Value {
    let ty = module.types.vector(Type::I32, 3);
    module.constant(ty, Op::Composite(module.arena.alloc(lanes)))
}
