//! Each target's list of passes. Translating, explaining, listing facts and fuzzing all run these.
//!
//! A pass takes valid IR to valid IR, and first makes sure cheaply that the module has something for it to do.

use crate::backend::llvm14::print::Novelty;
use crate::backend::vulkan::abi::reflection::Reflection;
use crate::backend::vulkan::abi::{ByAddress, Interface};
use crate::backend::vulkan::pointers::plan::Plan;
use crate::backend::{c_header, llvm14, opencl, vulkan};
use crate::config::options::Target;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::llvm::intrinsics;
use crate::dialect::{Dialects, Phase};
use crate::infer::solve::Goal;
use crate::ir::{Module, verify};
use crate::legalize::{report, representation, stack};
use crate::transform::{devirtualize, merge_functions, reachability, selection, sroa};
use crate::{emit, infer};

pub struct Emitted {
    pub words: Vec<u32>,
    pub reflection: Option<Reflection>,
    pub warnings: Vec<Fault>,
}

/// Runs passes that need only the module and the profile, under their own names.
macro_rules! passes {
    ($run:ident: $($pass:path),+ $(,)?) => { $($run.pass(stringify!($pass), $pass)?;)+ };
}

/// One module on its way through.
pub struct Run<'r, 'a> {
    module: &'r mut Module<'a>,
    profile: &'r Profile<'r>,
    dialects: Dialects,
}

impl<'r, 'a> Run<'r, 'a> {
    pub fn new(module: &'r mut Module<'a>, profile: &'r Profile<'r>) -> Self {
        module.most_values = profile.options.limits.values;
        Self { dialects: Dialects::find(module, profile.target), module, profile }
    }

    pub fn translate(&mut self, target: Target) -> Result<Emitted> {
        self.lower(target)?;
        match target {
            Target::OpenCl => self.finish_for_opencl(),
            Target::Vulkan | Target::WebGpu => self.finish_for_vulkan(target),
        }
    }

    /// Leaves only operations and types that the target has. Pointers are still opaque.
    pub fn lower(&mut self, target: Target) -> Result<()> {
        self.module.id_type = self.profile.id_type(&mut self.module.types);
        self.dialect_passes(Phase::Read)?;
        if target != Target::OpenCl {
            passes!(self: vulkan::execution_modes::drop_hints);
        }
        passes!(self: selection::keep_named, reachability::keep_reached);
        self.dialect_passes(Phase::Reached)?;
        if target == Target::WebGpu {
            passes!(self: vulkan::webgpu::launch::require_sizes);
        }
        passes!(self: sroa::locals);
        self.dialect_passes(Phase::Promoted)?;
        self.dialects.lower_builtins(self.module, self.profile)?;
        self.end_pass("builtin::lower")?;
        passes!(self: merge_functions::merge);
        let needs_stack = self.pass("devirtualize::make_direct", devirtualize::make_direct)?;
        if self.profile.options.report_traps {
            passes!(self: report::traps);
        }
        if needs_stack {
            passes!(self: stack::lower);
        }
        self.dialect_passes(Phase::Direct)?;
        match target {
            Target::OpenCl => {
                passes!(self:
                    opencl::scopes::fit,
                    opencl::by_reference::pass_by_value,
                    opencl::address_spaces::settle,
                    opencl::block_copies::expand,
                );
            }
            Target::Vulkan | Target::WebGpu => {
                passes!(self: vulkan::math::fusion::fuse, vulkan::math::lower, vulkan::builtins::lower);
            }
        }
        if !self.profile.target.has_special_values {
            passes!(self: vulkan::math::special_values::test_bits);
        }
        if target == Target::WebGpu {
            passes!(self: vulkan::webgpu::operations::refuse_doubles, vulkan::webgpu::launch::fix);
        }
        passes!(self: representation::legalize);
        self.dialect_passes(Phase::Legal)
    }

    fn finish_for_opencl(&mut self) -> Result<Emitted> {
        passes!(self: opencl::long_arrays::cut_into_rows, opencl::resources::split);
        let solution = self.stage("solve", |module, profile| infer::choose_types(module, Goal::Device, profile))?;
        self.profile.warnings.borrow_mut().extend(solution.warning());
        self.pass("rewrite", |module, _| infer::rewrite::rewrite(module, &solution))?;
        let binary = self.stage("emit", |module, profile| emit::spirv(module, profile))?;
        Ok(Emitted { words: binary.words, reflection: None, warnings: self.profile.warnings.take() })
    }

    fn finish_for_vulkan(&mut self, target: Target) -> Result<Emitted> {
        passes!(self: vulkan::pointers::round_trips::skip);
        let (mut interface, mut plan) = self.bind_and_solve()?;
        self.pass("rewrite", |module, profile| {
            vulkan::pointers::rewrite::rewrite(module, &mut plan, &mut interface)?;
            interface.number_sets(module, profile)?;
            interface.add_records(module);
            Ok(())
        })?;
        drop(plan);
        self.stage("representation::narrow_to_device", representation::narrow_to_device)?;
        if target == Target::WebGpu {
            passes!(self: vulkan::webgpu::ordering::check, vulkan::webgpu::memory::relax, vulkan::webgpu::bounds::check, vulkan::webgpu::operations::lower, vulkan::webgpu::floats::hide);
        }
        self.pass("structure", vulkan::structurize::structure)?;
        if target == Target::WebGpu {
            vulkan::webgpu::operations::end_every_path(self.module);
        }
        let binary = self.stage("emit", |module, profile| emit::spirv(module, profile))?;
        let mut reflection = interface.reflect(self.module, &binary);
        if target == Target::WebGpu {
            vulkan::webgpu::reflect::restate(self.module, &binary, &mut reflection);
        }
        self.profile
            .options
            .vulkan
            .device
            .iter()
            .try_for_each(|device| vulkan::abi::device::check(&reflection, device))?;
        Ok(Emitted { reflection: Some(reflection), words: binary.words, warnings: self.profile.warnings.take() })
    }

    /// What is passed by address shapes the interface, and follows from the origins. So each buffer is a descriptor at
    /// first, and the module is bound anew where the rules find that one cannot be.
    fn bind_and_solve(&mut self) -> Result<(Interface, Box<Plan<'a>>)> {
        let is_checked = self.profile.options.has_own_rules() || self.profile.tables.is_some();
        let before = is_checked.then(|| self.module.clone());
        let inlined = self.pass("inline", vulkan::resources::inline)?;
        let mut by_address = ByAddress::of_parameters(&inlined.advice.by_address);
        let may_rebind = self.profile.options.vulkan.buffers_by_address || vulkan::pointers::may_observe(self.module);
        loop {
            let unbound = may_rebind.then(|| self.module.clone());
            let interface =
                self.pass("split", |module, profile| vulkan::resources::split(module, &inlined, &by_address, profile))?;
            let plan = self.stage("solve", |module, profile| {
                vulkan::pointers::solve(module, &interface, &inlined.advice, &mut by_address, profile)
            })?;
            match (plan, unbound) {
                (Some(plan), _) => {
                    if let Some(before) = before {
                        vulkan::pointers::lint::check(
                            before,
                            self.module,
                            (&interface, &by_address),
                            &plan,
                            self.profile,
                        )?;
                    }
                    return Ok((interface, plan));
                }
                (None, Some(unbound)) => *self.module = unbound,
                (None, None) => {
                    return Err(Fault::new(Code::Internal, "an address is observed where none was expected"));
                }
            }
        }
    }

    /// The same program, so nothing is lowered that LLVM 14 can spell.
    pub fn typed_llvm(&mut self) -> Result<String> {
        let novelty = Novelty::of(self.module);
        self.stage("downgrade", |module, profile| {
            llvm14::downgrade::downgrade(module, |module, lacking| intrinsics::lower_these(module, profile, lacking))
        })?;
        let solution = self.stage("solve", |module, profile| infer::choose_types(module, Goal::AsWritten, profile))?;
        self.stage("rewrite", |module, _| infer::rewrite::rewrite(module, &solution))?;
        self.stage("print", |module, profile| llvm14::print::typed_llvm(module, novelty, &profile.options.limits))
    }

    pub fn c_header(&mut self) -> Result<String> {
        let solution = self.stage("solve", |module, profile| infer::choose_types(module, Goal::AsWritten, profile))?;
        infer::rewrite::type_symbols(self.module, &solution);
        Ok(c_header::print(self.module))
    }

    fn dialect_passes(&mut self, phase: Phase) -> Result<()> {
        for pass in Vec::from_iter(self.dialects.passes(phase)) {
            self.pass(pass.name, pass.run)?;
        }
        Ok(())
    }

    /// A stage whose result the verifier checks, in builds that have it.
    fn pass<T>(
        &mut self,
        name: &'static str,
        work: impl FnOnce(&mut Module<'a>, &Profile<'_>) -> Result<T>,
    ) -> Result<T> {
        let result = work(self.module, self.profile)?;
        self.end_pass(name).map(|()| result)
    }

    fn end_pass(&self, name: &'static str) -> Result<()> {
        self.profile.stopwatch.lap(name, self.module);
        verify::between_stages(self.module)
    }

    fn stage<T>(
        &mut self,
        name: &'static str,
        work: impl FnOnce(&mut Module<'a>, &Profile<'_>) -> Result<T>,
    ) -> Result<T> {
        let result = work(self.module, self.profile)?;
        self.profile.stopwatch.lap(name, self.module);
        Ok(result)
    }
}
