//! Takes the decorations that SPIR-V-friendly IR spells as metadata, and reads such metadata's operands.

use rspirv::dr;
use rspirv::grammar::{LogicalOperand, OperandKind, OperandQuantifier};
use rspirv::spirv;

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Binary, Cast, Decoration, Meta, Module, Op, Opcode, Operand, Spirv, Type, Value};

pub fn add(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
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
    } else if profile.target.has_kernel_capability() && suits(module, value, kind) {
        module.decorate(value, decoration);
    }
    Ok(())
}

/// Whether SPIR-V lets `value` have the decoration. Anywhere else it would mean nothing.
fn suits(module: &Module<'_>, value: Value, kind: spirv::Decoration) -> bool {
    use spirv::Decoration::*;
    let op = module.op(value);
    let is_pointer = module.types.is_pointer(module.ty(value));
    match kind {
        SpecId | CPacked | RowMajor | ColMajor | MatrixStride | NonReadable | NonWritable => false,
        Restrict | Aliased | Volatile | Coherent => {
            is_pointer && matches!(op, Op::Global(_) | Op::Alloca { .. } | Op::Param(_))
        }
        Constant | BuiltIn => matches!(op, Op::Global(_)),
        NoSignedWrap | NoUnsignedWrap => {
            matches!(op, Op::Binary { op: Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl, .. })
        }
        Uniform => !matches!(op, Op::Function(_)) && module.ty(value) != Type::VOID,
        // Between these lie the decorations of graphics vendors.
        _ => !(NoUnsignedWrap as u32..SIMTCallINTEL as u32).contains(&(kind as u32)),
    }
}

/// A rounding mode or saturation changes what a cast means, so no pass may take it for LLVM's own.
fn decorated_conversion<'a>(module: &Module<'a>, cast: Value, decoration: Decoration<'a>) -> Option<Op<'a>> {
    let plain = match module.op(cast) {
        Op::Spirv(spirv) if spirv.decorations.iter().all(|earlier| earlier.kind != decoration.kind) => *spirv,
        // SPIR-V's conversions take no truth values.
        Op::Cast { op, value }
            if [value, cast].iter().all(|&side| module.types.scalar(module.ty(side)) != Type::BOOL) =>
        {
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
    let changes_nothing = match decoration.kind {
        spirv::Decoration::FPRoundingMode => {
            matches!(plain.opcode, Opcode::Core(spirv::Op::UConvert | spirv::Op::SConvert))
        }
        _ => module.types.float(module.ty(cast)).is_some(),
    };
    if changes_nothing {
        return Some(module.op(cast));
    }
    let decorations = module.arena.alloc_slice_copy(&[plain.decorations, &[decoration]].concat());
    Some(Op::Spirv(module.arena.alloc(Spirv { decorations, ..plain })))
}

pub fn number<'a>(module: &Module<'a>, node: Meta<'a>) -> Option<u32> {
    module.meta_int(node)?.try_into().ok()
}

/// The words of `operands`, if they are the literals that the grammar expects.
pub fn literals<'a>(module: &Module<'a>, operands: &[Meta<'a>], expected: &[LogicalOperand]) -> Option<Vec<u32>> {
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
            kind => words.push(number(module, operand).filter(|&word| is_operand(kind, word))?),
        }
    }
    Some(words)
}

fn is_operand(kind: OperandKind, word: u32) -> bool {
    use OperandKind as Kind;
    match kind {
        Kind::LiteralInteger | Kind::LiteralFloat => true,
        Kind::BuiltIn => spirv::BuiltIn::from_u32(word).is_some(),
        Kind::FPDenormMode => spirv::FPDenormMode::from_u32(word).is_some(),
        Kind::FPFastMathMode => spirv::FPFastMathMode::from_bits(word).is_some(),
        Kind::FPOperationMode => spirv::FPOperationMode::from_u32(word).is_some(),
        Kind::FPRoundingMode => spirv::FPRoundingMode::from_u32(word).is_some(),
        Kind::FunctionParameterAttribute => spirv::FunctionParameterAttribute::from_u32(word).is_some(),
        Kind::HostAccessQualifier => spirv::HostAccessQualifier::from_u32(word).is_some(),
        Kind::InitializationModeQualifier => spirv::InitializationModeQualifier::from_u32(word).is_some(),
        Kind::LoadCacheControl => spirv::LoadCacheControl::from_u32(word).is_some(),
        Kind::NamedMaximumNumberOfRegisters => spirv::NamedMaximumNumberOfRegisters::from_u32(word).is_some(),
        Kind::StoreCacheControl => spirv::StoreCacheControl::from_u32(word).is_some(),
        _ => false,
    }
}
