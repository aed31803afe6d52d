//! Descriptor sets as clvk makes them: literal samplers, arguments, constants and the buffer of `printf`, in that order
//! and without the empty ones.

use super::reflection::{ModuleResource, Passing};
use super::{ARGUMENT_SET, Interface, Kernel};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Map, Module, Op};

/// How many sets clvk has room for.
const MOST_SETS: usize = 3;

fn set_of(passing: &mut Passing) -> Option<&mut u32> {
    use Passing::*;
    match passing {
        StorageBuffer { set, .. }
        | SampledImage { set, .. }
        | StorageImage { set, .. }
        | UniformTexelBuffer { set, .. }
        | StorageTexelBuffer { set, .. }
        | Sampler { set, .. }
        | InUniformBuffer { set, .. }
        | InStorageBuffer { set, .. }
        | AddressInUniformBuffer { set, .. } => Some(set),
        Workgroup { .. } | FixedWorkgroup { .. } | PushConstant { .. } | AddressPushConstant { .. } => None,
    }
}

impl Kernel {
    fn has_set(&self) -> bool {
        self.described.arguments.iter().any(|argument| set_of(&mut { argument.passing }).is_some())
    }
}

impl Interface {
    /// A kernel without a set of its own, beside one that has. The sets behind have other numbers for it.
    fn odd_kernel(&self) -> Option<&Kernel> {
        self.kernels.iter().find(|kernel| !kernel.has_set()).filter(|_| self.kernels.iter().any(Kernel::has_set))
    }

    /// How many buffers of constants the host can bind, if not any number.
    pub fn most_constant_buffers(&self, module: &Module<'_>, profile: &Profile<'_>) -> Option<u32> {
        profile.target.has_own_sets.then(|| {
            let has_samplers = module.values.values().any(|data| matches!(data.op, Op::Sampler(_)));
            let prints = self.resources.iter().any(|it| matches!(it, ModuleResource::PrintfBuffer { .. }));
            let others =
                [has_samplers, prints, self.kernels.iter().any(Kernel::has_set)].into_iter().filter(|&it| it).count();
            (others < MOST_SETS && self.odd_kernel().is_none()).into()
        })
    }

    pub fn number_sets(&mut self, module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
        use ModuleResource::*;
        if !profile.target.has_own_sets {
            return Ok(());
        }
        let has = |is_one: fn(&ModuleResource) -> bool| self.resources.iter().any(is_one);
        if has(|it| matches!(it, ProgramScopeVariables { .. } | ProgramScopeVariablesAddress { .. })) {
            let fault = Fault::new(Code::MissingFeature, "clvk has no program-scope variables");
            return Err(fault.help("make them `constant`, or pass them as an argument"));
        }
        if let Some(kernel) = self.odd_kernel().filter(|_| has(|it| matches!(it, PrintfBuffer { .. }))) {
            let message = format!(
                "clvk cannot bind the buffer of `printf` both for `{}`, which has no arguments, and for kernels that have",
                kernel.described.name
            );
            return Err(Fault::new(Code::MissingFeature, message).help("give it an argument, or build it alone"));
        }
        let arguments = u32::from(has(|it| matches!(it, LiteralSampler { .. })));
        let constants = arguments + u32::from(self.kernels.iter().any(Kernel::has_set));
        let printf = constants + u32::from(has(|it| matches!(it, ConstantData { .. })));

        let mut by_binding = Map::default();
        for resource in &mut self.resources {
            let (set, binding, new) = match resource {
                LiteralSampler { set, binding, .. } => (set, binding, 0),
                ConstantData { set, binding, .. } => (set, binding, constants),
                PrintfBuffer { set, binding, .. } => (set, binding, printf),
                _ => continue,
            };
            *set = new;
            by_binding.insert(*binding, new);
        }
        let passings = self.kernels.iter_mut().flat_map(|kernel| &mut kernel.described.arguments);
        passings.filter_map(|argument| set_of(&mut argument.passing)).for_each(|set| *set = arguments);
        for global in module.live_globals() {
            if let Some(bound) = &mut module[global].binding {
                bound.set = if bound.set == ARGUMENT_SET { arguments } else { by_binding[&bound.binding] };
            }
        }
        Ok(())
    }
}
