//! Spells each operation so that naga reads it with its meaning, or refuses it.

use rspirv::spirv::{GlslStd450Op as Glsl, ImageOperands, Op as Core};

use super::{arguments, lacking, signed, signed_type, subgroups};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Binary, Builder, Cast, Edit, Module, Op, Opcode, Operand, Predicate, Spirv, Type, Value};

/// Runs ahead of the narrowing of integers, while a `double` is still where the input has it.
pub fn refuse_doubles(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let has_double = |value: Value| module.types.scalar(module.ty(value)) == Type::F64;
    let uses_double = |&inst: &Value| {
        let mut found = has_double(inst);
        module.op(inst).for_each_operand(|operand| found |= has_double(operand));
        found
    };
    let Some(inst) = module.definitions().into_iter().flat_map(|function| module.insts(function)).find(uses_double)
    else {
        return Ok(());
    };
    let fault = Fault::new(Code::MissingFeature, "WebGPU has no `double`").at(module[inst].place);
    Err(fault.help("compute in `float`; in OpenCL C, `-cl-single-precision-constant` keeps literals so"))
}

pub fn lower(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    module.edit_all(|b, inst| instruction(b, inst).map(Edit::Replace))
}

/// WGSL has no unreachable code: a path must return, and a case must not fall through.
pub fn end_every_path(module: &mut Module<'_>) {
    for function in module.definitions() {
        let result = module.types.signature(module[function].signature).0;
        for inst in Vec::from_iter(module.insts(function).filter(|&inst| module.op(inst) == Op::Unreachable)) {
            module[inst].op = Op::Return((result != Type::VOID).then(|| module.zero(result)));
        }
    }
}

fn instruction(b: &mut Builder<'_, '_>, inst: Value) -> Result<Value> {
    let ty = b.ty(inst);
    let is_mask = b.types.lanes(ty).is_some() && b.types.scalar(ty) == Type::BOOL;
    Ok(match b.op(inst) {
        // `&&` and `||` take no vectors.
        Op::Binary { op: Binary::And | Binary::Mul, left, right } if is_mask => {
            b.push(ty, Op::Select { condition: left, then: right, otherwise: left })
        }
        Op::Binary { op: Binary::Or, left, right } if is_mask => {
            b.push(ty, Op::Select { condition: left, then: left, otherwise: right })
        }
        Op::Binary { op: Binary::AShr, left, right } => {
            let left = signed(b, left);
            let shifted = b.spirv(b.ty(left), Core::ShiftRightArithmetic, &[left, right]);
            b.bitcast(shifted, ty)
        }
        Op::Binary { op: Binary::SDiv, left, right } => on_signed(b, inst, Core::SDiv, &[left.into(), right.into()]),
        Op::Binary { op: Binary::SRem, left, right } => {
            let quotient = on_signed(b, inst, Core::SDiv, &[left.into(), right.into()]);
            let multiple = b.mul(quotient, right);
            b.sub(left, multiple)
        }
        Op::Cast { op: Cast::SiToFp, value } => on_signed(b, inst, Core::ConvertSToF, &[value.into()]),
        Op::Cast { op: Cast::FpToSi, value } => on_signed(b, inst, Core::ConvertFToS, &[value.into()]),
        Op::Cast { op: Cast::Bitcast, value } if b.types.lanes(ty) != b.types.lanes(b.ty(value)) => {
            regroup_halves(b, value, ty)
        }
        Op::BuiltIn(variable) => subgroups::variable(b, variable)?.unwrap_or(inst),
        Op::Spirv(spirv) => verbatim(b, inst, spirv)?,
        _ => inst,
    })
}

/// The instruction with every integer signed.
pub(super) fn on_signed<'a>(
    b: &mut Builder<'_, 'a>,
    inst: Value,
    opcode: impl Into<Opcode>,
    operands: &[Operand<'a>],
) -> Value {
    let ty = b.ty(inst);
    let operands = Vec::from_iter(
        operands.iter().map(|&it| if let Operand::Value(value) = it { signed(b, value).into() } else { it }),
    );
    let result_type = if b.types.scalar(ty) == Type::I32 { signed_type(b, ty) } else { ty };
    let result = b.spirv(result_type, opcode, &operands);
    b[result].flags = b[inst].flags;
    b.bitcast(result, ty)
}

/// A cast between halves and the words that hold them.
fn regroup_halves(b: &mut Builder<'_, '_>, value: Value, ty: Type) -> Value {
    let [halves, floats] = [Type::F16, Type::F32].map(|lane| b.types.vector(lane, 2));
    let is_split = b.types.scalar(ty) == Type::F16;
    let lanes = b.lanes_of(value);
    let mut made = Vec::new();
    for lanes in lanes.chunks(if is_split { 1 } else { 2 }) {
        if is_split {
            let word = b.bitcast(lanes[0], Type::I32);
            let pair = b.spirv(floats, Glsl::UnpackHalf2x16, &[word]);
            let pair = b.cast(Cast::FpTrunc, pair, halves);
            made.extend(b.lanes_of(pair));
        } else {
            let pair = b.composite(halves, lanes);
            let pair = b.cast(Cast::FpExt, pair, floats);
            let word = b.spirv(Type::I32, Glsl::PackHalf2x16, &[pair]);
            made.push(b.bitcast(word, b.types.scalar(ty)));
        }
    }
    if let [only] = made[..] { only } else { b.composite(ty, &made) }
}

fn verbatim<'a>(b: &mut Builder<'_, 'a>, inst: Value, spirv: &'a Spirv<'a>) -> Result<Value> {
    use Core::*;
    let args = arguments(spirv);
    let op = match spirv.opcode {
        Opcode::Glsl(
            Glsl::SAbs | Glsl::SSign | Glsl::SMin | Glsl::SMax | Glsl::SClamp | Glsl::FindSMsb | Glsl::Ldexp,
        )
        | Opcode::Core(ConvertSToF | ConvertFToS | BitFieldSExtract | SDiv | SNegate | ShiftRightArithmetic) => {
            return Ok(on_signed(b, inst, spirv.opcode, spirv.operands));
        }
        Opcode::Glsl(Glsl::FrexpStruct | Glsl::ModfStruct | Glsl::Frexp | Glsl::Modf) => {
            return Err(lacking(b, format_args!("`{}`", spirv.opcode.name())));
        }
        Opcode::Core(op) => op,
        _ => return Ok(inst),
    };
    let within = |first: Core, last: Core| (first..=last).contains(&op);
    Ok(match op {
        IAddCarry | ISubBorrow | UMulExtended | SMulExtended => {
            let words = extended(b, op, args[0], args[1]);
            b.composite(b.ty(inst), &words)
        }
        _ if within(ImageSampleExplicitLod, ImageWrite) && op != ImageSampleDrefImplicitLod => {
            access_image(b, inst, spirv)?
        }
        _ if within(GroupNonUniformElect, GroupNonUniformQuadSwap) => subgroups::operation(b, inst, op, spirv)?,
        ArrayLength | ControlBarrier | BitCount | BitReverse | BitFieldInsert | BitFieldUExtract | Any | All | Dot
        | ConvertUToF | ConvertFToU | FConvert => inst,
        ImageQuerySize | ImageQuerySizeLod | ImageQueryLevels | ImageQuerySamples => inst,
        CopyObject | UMod | FDiv | FRem | ShiftRightLogical => inst,
        _ if within(FNegate, UDiv) || within(Select, SLessThanEqual) || within(ShiftLeftLogical, Not) => inst,
        _ if within(AtomicLoad, AtomicXor) => inst,
        _ => return Err(lacking(b, format_args!("`Op{op:?}`"))),
    })
}

/// A fetch must name its level, and an offset must be a signed constant.
fn access_image<'a>(b: &mut Builder<'_, 'a>, inst: Value, spirv: &Spirv<'a>) -> Result<Value> {
    let is_gather = matches!(spirv.opcode, Opcode::Core(Core::ImageGather | Core::ImageDrefGather));
    if matches!(spirv.operands[0], Operand::Sampled { .. }) && !is_gather && b.types.float(b.ty(inst)).is_none() {
        return Err(lacking(b, "samplers for images of integers"));
    }
    if let (Opcode::Core(Core::ImageFetch), &[image, place]) = (spirv.opcode, spirv.operands) {
        let operands = [image, place, Operand::Literal(ImageOperands::LOD.bits()), b.word(0).into()];
        return Ok(b.spirv(b.ty(inst), spirv.opcode, &operands));
    }
    let Some(at) = spirv.operands.iter().position(|it| matches!(it, Operand::Literal(_))) else { return Ok(inst) };
    let Operand::Literal(mask) = spirv.operands[at] else { return Ok(inst) };
    let mask = ImageOperands::from_bits_truncate(mask);
    let is_fetch = spirv.opcode == Core::ImageFetch.into();
    let offset = if is_fetch { ImageOperands::empty() } else { ImageOperands::CONST_OFFSET };
    let unknown = mask - ImageOperands::LOD - ImageOperands::GRAD - ImageOperands::SAMPLE - offset;
    if !unknown.is_empty() {
        return Err(lacking(b, format_args!("`{}` with {unknown:?}", spirv.opcode.name())));
    }
    if let (true, &[ref others @ .., Operand::Value(offset)]) =
        (mask.contains(ImageOperands::CONST_OFFSET), spirv.operands)
    {
        let ty = signed_type(b, b.ty(offset));
        let lanes = Vec::from_iter(b.lanes_of(offset).into_iter().map(|lane| {
            let bits = Op::Bits(b.as_bits(lane).unwrap_or(0));
            b.module.constant(b.module.types.scalar(ty), bits)
        }));
        let offset = if let [only] = lanes[..] { only } else { b.composite(ty, &lanes) };
        let operands = b.arena.alloc_slice_copy(&[others, &[offset.into()]].concat());
        b[inst].op = Op::Spirv(b.arena.alloc(Spirv { operands, ..*spirv }));
    }
    Ok(inst)
}

/// The low and the high word.
fn extended(b: &mut Builder<'_, '_>, op: Core, left: Value, right: Value) -> [Value; 2] {
    let ty = b.ty(left);
    let [zero, one] = [0, 1].map(|number| b.int(ty, number));
    let (low, below) = match op {
        Core::IAddCarry => {
            let sum = b.add(left, right);
            (sum, [sum, left])
        }
        Core::ISubBorrow => (b.sub(left, right), [left, right]),
        _ => return [b.mul(left, right), high_product(b, left, right, op == Core::SMulExtended)],
    };
    let wraps = b.compare(Predicate::Ult, below[0], below[1]);
    [low, b.select(wraps, one, zero)]
}

fn high_product(b: &mut Builder<'_, '_>, left: Value, right: Value, is_signed: bool) -> Value {
    let halves = |b: &mut Builder<'_, '_>, word| (b.and(word, 0xFFFF), b.lshr(word, 16));
    let multiply_add = |b: &mut Builder<'_, '_>, x, y, carry| {
        let product = b.mul(x, y);
        b.add(product, carry)
    };
    let (left_low, left_high) = halves(b, left);
    let (right_low, right_high) = halves(b, right);
    let lowest = b.mul(left_low, right_low);
    let carry = b.lshr(lowest, 16);
    let first = multiply_add(b, left_high, right_low, carry);
    let (first_low, first_high) = halves(b, first);
    let second = multiply_add(b, left_low, right_high, first_low);
    let second_high = b.lshr(second, 16);
    let high = multiply_add(b, left_high, right_high, first_high);
    let high = b.add(high, second_high);
    [(left, right), (right, left)].into_iter().filter(|_| is_signed).fold(high, |high, (one, other)| {
        let is_negative = b.compare(Predicate::Slt, one, 0);
        let excess = b.select(is_negative, other, 0);
        b.sub(high, excess)
    })
}
