//! The entry point and its result.

use bumpalo::Bump;

use crate::config::options::{Options, Target};
use crate::config::timing::Timing;
use crate::diagnostic::{Diagnostic, Error, Fault, Locator, Severity};
use crate::pipeline::further_errors;
use crate::pipeline::{self, Output};

/// Translates one module of LLVM text, LLVM bitcode or DXIL, which is recognised by its content.
///
/// The same input and options always give the same words.
///
/// # Errors
///
/// Input that is invalid, or that the target cannot express, is refused with an [`Error`].
pub fn translate(input: &[u8], options: &Options) -> Result<Translation, Error> {
    let output = pipeline::run(input, options);
    let output = output.map_err(|fault| {
        Error(diagnose(input, options, &further_errors::all_faults(input, options, fault), Severity::Error))
    })?;
    let warnings = diagnose(input, options, &output.emitted.warnings, Severity::Warning);
    Ok(Translation { output, warnings })
}

/// Looks the places of `faults` up in the input, which the passes have consumed and so is read anew.
pub(crate) fn diagnose(input: &[u8], options: &Options, faults: &[Fault], severity: Severity) -> Vec<Diagnostic> {
    if faults.is_empty() {
        return Vec::new();
    }
    let arena = Bump::new();
    let module = pipeline::read(input, &arena, options).ok();
    let locator = Locator::new(input, module.as_ref());
    faults.iter().map(|fault| locator.diagnostic(fault, severity)).collect()
}

/// A SPIR-V module, and what there is to know about it.
pub struct Translation {
    output: Output,
    warnings: Vec<Diagnostic>,
}

impl Translation {
    /// The module, as `vkCreateShaderModule` takes it.
    pub fn words(&self) -> &[u32] {
        &self.output.emitted.words
    }

    /// The module as a `.spv` file holds it, and as `clCreateProgramWithIL` takes it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words().iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
    }

    /// The module as text, which `spirv-as` assembles again.
    pub fn to_text(&self) -> String {
        crate::emit::spirv::disassemble(self.words())
    }

    /// The module as WGSL, which is all that browsers take. An entry point whose name WGSL reserves has `_` behind it.
    ///
    /// # Errors
    ///
    /// If the target was not [`Target::WebGpu`], or naga cannot write the module.
    #[cfg(feature = "wgsl")]
    pub fn to_wgsl(&self) -> Result<String, Error> {
        let text = match self.target() {
            Target::WebGpu => crate::emit::wgsl::write(self.words()),
            _ => Err(Fault::new(crate::diagnostic::Code::UnsupportedTarget, "only a module for WebGPU can be WGSL")
                .help("translate with `--target webgpu`")),
        };
        text.map_err(|fault| Error(vec![Locator::new(&[], None).diagnostic(&fault, Severity::Error)]))
    }

    /// The target that the options named, or that the input's triple implied.
    pub fn target(&self) -> Target {
        self.output.target
    }

    /// What the host must bind and enable. An OpenCL module has none.
    pub fn reflection(&self) -> Option<&crate::backend::vulkan::abi::reflection::Reflection> {
        self.output.emitted.reflection.as_ref()
    }

    /// The assumptions that the module rests on.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The cost of each stage, if [`Options::timings`] asked for it.
    pub fn timings(&self) -> &[Timing] {
        &self.output.timings
    }
}

impl std::fmt::Debug for Translation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Translation");
        fields.field("target", &self.target()).field("warnings", &self.warnings).finish_non_exhaustive()
    }
}

const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Options, Translation, Error)>();
};
