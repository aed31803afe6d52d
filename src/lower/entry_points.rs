//! Makes kernels entry points, and turns what their metadata says into execution modes and decorations.

use rspirv::dr;
use rspirv::grammar::{LogicalOperand, OperandKind, OperandQuantifier};
use rspirv::spirv::{self, ExecutionMode};

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{
    Binary, Cast, Convention, Decoration, EntryPoint, Function, Meta, Module, Name, Op, Opcode, Operand, Spirv, Type,
    TypeKind, Value,
};
use crate::profile::Profile;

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
    add_decorations(module, profile)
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
        let size = |&operand| module.meta_int(operand).and_then(|size| size.try_into().ok()).filter(|&size| size != 0);
        let sizes: Option<Vec<u32>> = operands.iter().map(size).collect();
        let mut sizes = sizes.filter(|sizes| (1..=count).contains(&sizes.len()))?;
        sizes.resize(count, 1);
        Some(sizes)
    };
    let required = |count| {
        let kernel = module[kernel].symbol.name;
        let message = || format!("`!{name}` of `@{kernel}` must hold at most {count} positive 32-bit sizes");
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
        let mode = number(module, *mode).and_then(ExecutionMode::from_u32).and_then(|mode| {
            Some((mode, literals(module, operands, &dr::Operand::ExecutionMode(mode).additional_operands())?))
        });
        let mode = mode.filter(|(mode, sizes)| *mode != ExecutionMode::LocalSize || !sizes.contains(&0));
        let message = || format!("an execution mode of `@{}` is unknown or malformed", module[kernel].symbol.name);
        let mode = mode.ok_or_else(|| Fault::new(Code::UnknownConstruct, message()))?;
        add_mode(module, kernel, mode);
    }
    Ok(())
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

fn number<'a>(module: &Module<'a>, node: Meta<'a>) -> Option<u32> {
    module.meta_int(node)?.try_into().ok()
}

/// The words of `operands`, if they are the literals that the grammar expects.
fn literals<'a>(module: &Module<'a>, operands: &[Meta<'a>], expected: &[LogicalOperand]) -> Option<Vec<u32>> {
    let is_open = expected.last().is_some_and(|last| last.quantifier != OperandQuantifier::One);
    if operands.len() + usize::from(is_open) < expected.len() || (!is_open && operands.len() > expected.len()) {
        return None;
    }
    let mut words = Vec::new();
    for (position, &operand) in operands.iter().enumerate() {
        match expected.get(position).or(expected.last())?.kind {
            OperandKind::IdRef | OperandKind::IdScope => return None,
            OperandKind::LiteralString => {
                let (whole, rest) = operand.text().filter(|text| !text.0.contains(&0))?.0.as_chunks();
                words.extend(whole.iter().copied().map(u32::from_le_bytes));
                words.push(rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
            }
            _ => words.push(number(module, operand)?),
        }
    }
    Some(words)
}

fn add_decorations(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    const DECORATIONS: &str = "spirv.Decorations";
    let mut lists = Vec::new();
    for global in module.globals.values() {
        lists.push((global.address, global.symbol.metadata.get(DECORATIONS)));
    }
    for function in module.functions.values().filter(|function| !function.symbol.metadata.0.is_empty()) {
        lists.push((function.address, function.symbol.metadata.get(DECORATIONS)));
        let of_params = function.symbol.metadata.get("spirv.ParameterDecorations").items();
        lists.extend(function.params.iter().copied().zip(of_params.iter().copied()));
    }
    let attached = module.source.attachments.iter().filter(|((_, name), _)| *name == DECORATIONS);
    lists.extend(attached.map(|(&(place, _), &list)| (place.0, list)));
    for (value, list) in lists {
        for &node in list.items() {
            decorate(module, profile, value, node)?;
        }
    }
    Ok(())
}

fn decorate<'a>(module: &mut Module<'a>, profile: &Profile<'_>, value: Value, node: Meta<'a>) -> Result<()> {
    use spirv::Decoration::*;
    let place = module[value].place;
    let fault = || Fault::new(Code::UnknownConstruct, "a SPIR-V decoration is unknown or malformed").at(place);
    let kind = number(module, node.item(0)).and_then(spirv::Decoration::from_u32).ok_or_else(fault)?;
    // Linkage follows from the symbol. The rest are promises, which may be dropped, and name ids.
    if matches!(kind, LinkageAttributes | UniformId | AlignmentId | MaxByteOffsetId) {
        return Ok(());
    }
    let expected = dr::Operand::Decoration(kind).additional_operands();
    let words = literals(module, &node.items()[1..], &expected).ok_or_else(fault)?;
    let decoration = Decoration { kind, words: module.arena.alloc_slice_copy(&words) };
    if matches!(kind, FPRoundingMode | SaturatedConversion) {
        module[value].op = decorated_conversion(module, value, decoration).ok_or_else(fault)?;
    } else if !profile.is_vulkan() && suits(module, value, kind) {
        module.decorate(value, decoration);
    }
    Ok(())
}

/// Whether SPIR-V lets `value` have the decoration. Anywhere else it would mean nothing.
fn suits(module: &Module<'_>, value: Value, kind: spirv::Decoration) -> bool {
    use spirv::Decoration::*;
    let (op, is_pointer) = (module.op(value), module.types.is_pointer(module.ty(value)));
    match kind {
        SpecId | CPacked | RowMajor | ColMajor | MatrixStride | NonReadable | NonWritable => false,
        Restrict | Aliased | Volatile | Coherent => {
            is_pointer && matches!(op, Op::Global(_) | Op::Alloca { .. } | Op::Param(_))
        }
        Constant | BuiltIn => matches!(op, Op::Global(_)),
        NoSignedWrap | NoUnsignedWrap => {
            matches!(op, Op::Binary { op: Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl, .. })
        }
        _ => true,
    }
}

/// A rounding mode or saturation changes what a cast means, so no pass may take it for LLVM's own.
fn decorated_conversion<'a>(module: &Module<'a>, cast: Value, decoration: Decoration<'a>) -> Option<Op<'a>> {
    let plain = match module.op(cast) {
        Op::Spirv(spirv) => *spirv,
        Op::Cast { op, value } => {
            let opcode = match op {
                Cast::Trunc | Cast::ZExt => spirv::Op::UConvert,
                Cast::SExt => spirv::Op::SConvert,
                Cast::FpToUi => spirv::Op::ConvertFToU,
                Cast::FpToSi => spirv::Op::ConvertFToS,
                Cast::UiToFp => spirv::Op::ConvertUToF,
                Cast::SiToFp => spirv::Op::ConvertSToF,
                Cast::FpTrunc | Cast::FpExt => spirv::Op::FConvert,
                _ => return None,
            };
            let operands = module.arena.alloc([Operand::Value(value)]);
            Spirv { opcode: Opcode::Core(opcode), operands, capabilities: &[], decorations: &[] }
        }
        _ => return None,
    };
    let decorations = module.arena.alloc_slice_copy(&[plain.decorations, &[decoration]].concat());
    Some(Op::Spirv(module.arena.alloc(Spirv { decorations, ..plain })))
}
