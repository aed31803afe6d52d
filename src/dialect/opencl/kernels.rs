//! Makes kernels entry points, and turns what their metadata says into execution modes.

use rspirv::spirv::ExecutionMode;

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::modes::{add_kernel, add_mode, definition, is_group_size};
use crate::ir::{Convention, Function, Meta, Module, Name, Type};

pub fn mark(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let mut kernels = module.definitions();
    mark_listed_kernels(module)?;
    kernels.retain(|&function| module.is_kernel(function));
    for &kernel in &kernels {
        add_kernel(module, kernel)?;
        for &(name, node) in module[kernel].symbol.metadata.0 {
            add_attribute(module, kernel, name, node.items())?;
        }
    }
    Ok(())
}

pub fn are_listed(module: &Module<'_>) -> bool {
    ["opencl.kernels", "nvvm.annotations"].into_iter().any(|list| module.source.metadata.get(list) != Meta::Null)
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
