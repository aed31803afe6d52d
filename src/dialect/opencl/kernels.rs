//! Makes kernels entry points, and turns what their metadata says into execution modes.

use rspirv::dr;
use rspirv::spirv::ExecutionMode;

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::spirv_friendly::decorations::{self, literals, number};
use crate::ir::{Convention, EntryPoint, Function, Meta, Module, Name, Type, TypeKind};

type Mode = (ExecutionMode, Vec<u32>);

pub fn mark(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut kernels = module.definitions();
    mark_listed_kernels(module)?;
    kernels.retain(|&function| is_kernel(module, function));
    for &kernel in &kernels {
        check_signature(module, kernel)?;
        for &(name, node) in module[kernel].symbol.metadata.0 {
            add_attribute(module, kernel, name, node.items())?;
        }
        module[kernel].entry_point.get_or_insert_default();
    }
    add_spelled_modes(module)?;
    if profile.is_vulkan() {
        for kernel in kernels {
            module[kernel].entry_point.iter_mut().for_each(|entry| entry.modes.retain(|mode| vulkan_has(mode.0)));
        }
    }
    decorations::add(module, profile)
}

/// A host passes a kernel data, and takes no result.
fn check_signature(module: &Module<'_>, kernel: Function) -> Result<()> {
    let data = &module[kernel];
    let name = data.symbol.name;
    if module.types.signature(data.signature).0 != Type::VOID {
        return Err(Fault::new(Code::InvalidIr, format!("the kernel `@{name}` returns a value")));
    }
    for &param in data.params {
        if let TypeKind::Keyword(keyword) = module.types[module.ty(param)] {
            let message = format!("the kernel `@{name}` has a parameter of type `{keyword}`, which no host can pass");
            return Err(Fault::new(Code::InvalidIr, message).at(module[param].place));
        }
    }
    Ok(())
}

/// Whether the function is a kernel in OpenCL's sense, and not a shader.
pub fn is_kernel(module: &Module<'_>, function: Function) -> bool {
    matches!(module[function].convention, Convention::SPIR_KERNEL | Convention::PTX_KERNEL | Convention::AMDGPU_KERNEL)
}

/// Whether a group of these sizes has threads, and 32 bits can count them.
pub fn is_group_size(sizes: &[u32]) -> bool {
    sizes.iter().try_fold(1, |threads: u32, &size| threads.checked_mul(size)).is_some_and(|threads| threads != 0)
}

/// SPIR 1.2 and older CUDA list their kernels in the module's metadata, each with its attributes.
fn mark_listed_kernels(module: &mut Module<'_>) -> Result<()> {
    let metadata = module.source.metadata;
    let annotations = metadata.get("nvvm.annotations").items().iter();
    let cuda = annotations.filter(|node| node.item(1) == Meta::Text("kernel".into()));
    for node in metadata.get("opencl.kernels").items().iter().chain(cuda) {
        let Some(kernel) = definition(module, node.item(0)) else { continue };
        module[kernel].convention = Convention::SPIR_KERNEL;
        for attribute in node.items() {
            if let [Meta::Text(name), operands @ ..] = attribute.items() {
                add_attribute(module, kernel, *name, operands)?;
            }
        }
    }
    Ok(())
}

fn definition(module: &Module<'_>, node: Meta<'_>) -> Option<Function> {
    module.as_function(node.value()?).filter(|&function| !module[function].blocks.is_empty())
}

fn add_mode(module: &mut Module<'_>, kernel: Function, mode: Mode) {
    use ExecutionMode::{LocalSize, LocalSizeHint, SubgroupSize, VecTypeHint};
    let EntryPoint { modes } = module[kernel].entry_point.get_or_insert_default();
    let is_single = matches!(mode.0, LocalSize | LocalSizeHint | SubgroupSize | VecTypeHint);
    modes.retain(|old| *old != mode && !(is_single && old.0 == mode.0));
    modes.push(mode);
}

fn add_attribute<'a>(module: &mut Module<'a>, kernel: Function, name: Name<'_>, operands: &[Meta<'a>]) -> Result<()> {
    let sizes = |count: usize| {
        let size = |&operand| module.meta_int(operand).and_then(|size| size.try_into().ok());
        let sizes: Option<Vec<u32>> = operands.iter().map(size).collect();
        let mut sizes = sizes.filter(|sizes| (1..=count).contains(&sizes.len()) && is_group_size(sizes))?;
        sizes.resize(count, 1);
        Some(sizes)
    };
    let required = |count| {
        let kernel = module[kernel].symbol.name;
        let message =
            || format!("`!{name}` of `@{kernel}` must hold at most {count} positive sizes, with a 32-bit product");
        sizes(count).ok_or_else(|| Fault::new(Code::InvalidIr, message()))
    };
    let mode = match name.as_str() {
        "reqd_work_group_size" => Some((ExecutionMode::LocalSize, required(3)?)),
        "intel_reqd_sub_group_size" | "reqd_sub_group_size" => Some((ExecutionMode::SubgroupSize, required(1)?)),
        "work_group_size_hint" => sizes(3).map(|sizes| (ExecutionMode::LocalSizeHint, sizes)),
        "vec_type_hint" => vector_hint(module, operands).map(|hint| (ExecutionMode::VecTypeHint, vec![hint])),
        _ => None,
    };
    if let Some(mode) = mode {
        add_mode(module, kernel, mode);
    }
    Ok(())
}

/// The lane count in the high half, and the element's number in the low half.
fn vector_hint(module: &Module<'_>, operands: &[Meta<'_>]) -> Option<u32> {
    const ELEMENTS: [Type; 7] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F16, Type::F32, Type::F64];
    let ty = module.ty(operands.first()?.value()?);
    let element = ELEMENTS.iter().position(|&element| element == module.types.scalar(ty))?;
    Some(module.types.lanes(ty).unwrap_or(0) << 16 | element as u32)
}

/// `!spirv.ExecutionMode` holds nodes of a kernel, a mode's number and its operands.
fn add_spelled_modes(module: &mut Module<'_>) -> Result<()> {
    for node in module.source.metadata.get("spirv.ExecutionMode").items() {
        let [kernel, mode, operands @ ..] = node.items() else { continue };
        let Some(kernel) = definition(module, *kernel).filter(|&kernel| is_kernel(module, kernel)) else { continue };
        let mode = number(module, *mode)
            .and_then(ExecutionMode::from_u32)
            .filter(|&mode| !is_for_graphics(mode))
            .and_then(|mode| {
                Some((mode, literals(module, operands, &dr::Operand::ExecutionMode(mode).additional_operands())?))
            });
        let mode = mode.filter(|(mode, sizes)| *mode != ExecutionMode::LocalSize || is_group_size(sizes));
        let message = || format!("an execution mode of `@{}` is unknown or malformed", module[kernel].symbol.name);
        let mode = mode.ok_or_else(|| Fault::new(Code::UnknownConstruct, message()))?;
        add_mode(module, kernel, mode);
    }
    Ok(())
}

/// These name no `Shader` capability in the grammar, which is what keeps the other stages' modes from kernels.
fn is_for_graphics(mode: ExecutionMode) -> bool {
    use ExecutionMode::*;
    matches!(
        mode,
        NonCoherentColorAttachmentReadEXT
            | NonCoherentDepthAttachmentReadEXT
            | NonCoherentStencilAttachmentReadEXT
            | PostDepthCoverage
            | QuadDerivativesKHR
            | RequireFullQuadsKHR
    )
}

/// The kernel interface passes `SubgroupSize` on to the host. The modes left out are hints.
fn vulkan_has(mode: ExecutionMode) -> bool {
    use ExecutionMode::*;
    matches!(
        mode,
        LocalSize
            | SubgroupSize
            | DenormPreserve
            | DenormFlushToZero
            | SignedZeroInfNanPreserve
            | RoundingModeRTE
            | RoundingModeRTZ
    )
}
