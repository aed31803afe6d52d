//! SPIR-V-friendly IR, in which `__spirv_Name` calls the instruction `OpName`.
//!
//! The grammar says which arguments are ids and which are literals. Instructions that the IR has
//! itself become its own, so that later passes understand them.

use rspirv::grammar::{self, INSTRUCTION_TABLE, OperandKind, OperandQuantifier};
use rspirv::spirv::{Capability, GroupOperation, MemoryAccess, Op as Core, OpenclStd100Op as Std};

use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::dialect::builtin::operands;
use crate::dialect::builtin::{Builtin, Declaration, access, builtin, from_truth, instruction, literal, truth};
use crate::ir::conversion::Conversion;
use crate::ir::image_of;
use crate::ir::spirv_needing;
use crate::ir::{Access, Builder, Cast, Handle, Op, Opcode, Operand, Predicate, Spirv, Type, Value};

pub fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    let mut parts = declaration.name.strip_prefix("__spirv_")?.split('_');
    let name = parts.next()?;
    let class = INSTRUCTION_TABLE.iter().find(|class| class.opname == name)?;
    // `_R` leads the result type, of which only the sign is news.
    let unsigned = declaration.name.contains("_Ru") && declaration.can_mark_texels();
    if let Some(conversion) = Conversion::of(class.opcode) {
        return crate::dialect::builtin::conversion(
            conversion.with_suffixes(parts.filter(|part| !part.starts_with('R')))?,
        );
    }
    match class.opcode {
        Core::SpecConstant => builtin("any(i32, any)", spec_constant),
        Core::SpecConstantComposite => builtin("any(any, ..)", spec_composite),
        Core::Load => builtin("any(ptr, ..)", |b, args, ty| -> Result<Value> {
            Ok(b.load(ty, args[0], memory_access(b, ty, &args[1..])?))
        }),
        Core::Store => builtin("void(ptr, any, ..)", |b, args, _| -> Result<()> {
            b.store(args[0], args[1], memory_access(b, b.ty(args[1]), &args[2..])?);
            Ok(())
        }),
        Core::Select => builtin("N(ints, N, N) | N(int, N, N)", |b, args, _| {
            let condition = truth(b, args[0]);
            b.select(condition, args[1], args[2])
        }),
        Core::BitCount => instruction("ints(I)", class.opcode),
        Core::BitReverse => instruction("I(I)", class.opcode),
        Core::GenericCastToPtr | Core::PtrCastToGeneric => {
            builtin("ptr(ptr) | ptr(ptr, i32)", |b, args, result| b.cast(Cast::AddrSpace, args[0], result))
        }
        Core::ConvertPtrToU => builtin("int(ptr)", |b, args, result| b.cast(Cast::PtrToInt, args[0], result)),
        Core::GroupAsyncCopy => {
            let element = declaration.pointee?;
            builtin("event(i32, ptr, ptr, int, int, event)", move |b, args, _| operands::async_copy(b, element, args))
        }
        Core::PtrEqual => pointer_comparison(Predicate::Eq),
        Core::PtrNotEqual => pointer_comparison(Predicate::Ne),
        Core::PtrDiff => {
            let element = declaration.pointee?;
            builtin("int(ptr, ptr)", move |b, args, result| {
                let [left, right] = [args[0], args[1]].map(|pointer| b.cast(Cast::PtrToInt, pointer, result));
                let bytes = b.sub(left, right);
                let size = b.types.size(element);
                let size = b.int(result, size as i64);
                b.binary(crate::ir::Binary::SDiv, bytes, size)
            })
        }
        Core::IAddCarry | Core::ISubBorrow | Core::UMulExtended | Core::SMulExtended => {
            builtin("void(ptr, I, I) | any(I, I)", move |b, args, result| two_halves(b, class.opcode, args, result))
        }
        Core::SampledImage => builtin("any(image, sampler)", |b, args, _| -> Result<Value> {
            let image = image_of(b, args[0])?;
            let ty = b.types.handle_type(Handle::SampledImage(image));
            Ok(b.spirv(ty, Core::SampledImage, args))
        }),
        opcode if is_structural(opcode) => None,
        opcode if !operands::is_known(opcode) => builtin("any(..)", move |b, _, _| -> Result<()> {
            Err(unsupported(b, format!("`Op{opcode:?}` is not translated from a call")))
        }),
        _ => {
            let pointee = declaration.pointee;
            let by_value = declaration.by_value.clone();
            builtin("any(..)", move |b, args, result| {
                unwrapped(b, &by_value, args, result, |b, args, ty| by_grammar(b, class, args, ty, pointee, unsigned))
            })
        }
    }
}

/// What shapes a module, or stands for an address, cannot be a call.
fn is_structural(opcode: Core) -> bool {
    use Core::*;
    let has_class = opcode.is_type() || opcode.is_constant() || opcode.is_annotation() || opcode.is_debug();
    let number = opcode as u32;
    let listed = [ImageTexelPointer, Bitcast, ConvertUToPtr, CopyObject, CopyLogical];
    has_class || opcode.is_control_flow() || number <= InBoundsPtrAccessChain as u32 || listed.contains(&opcode)
}

fn spec_constant(b: &mut Builder<'_, '_>, args: &[Value], result: Type) -> Result<Value> {
    let id = literal(b, args[0], "a specialization constant's id")?;
    let default = b.as_bits(args[1]).filter(|_| b.ty(args[1]) == result);
    let default =
        default.ok_or_else(|| unsupported(b, "the default must be a constant scalar of the result's type"))?;
    Ok(b.constant(result, Op::SpecConstant { id, default }))
}

fn spec_composite(b: &mut Builder<'_, '_>, args: &[Value], result: Type) -> Result<Value> {
    let fits = |(position, &arg): (u32, &Value)| b.types.member(result, position).is_some_and(|it| it.1 == b.ty(arg));
    if b.types.member_count(result) != args.len() as u64 || !(0..).zip(args).all(fits) {
        return Err(unsupported(b, "the arguments are not the members of the result"));
    }
    Ok(b.composite(result, args))
}

/// From a memory operand's mask, and its alignment if it has one.
fn memory_access(b: &Builder<'_, '_>, ty: Type, operands: &[Value]) -> Result<Access> {
    if b.types.size(ty) == 0 {
        return Err(unsupported(b, "what is loaded or stored must have a size"));
    }
    let words = operands.iter().map(|&word| literal(b, word, "a memory operand")).collect::<Result<Vec<_>>>()?;
    let mask = MemoryAccess::from_bits_truncate(words.first().copied().unwrap_or(0));
    let align = words.get(1).filter(|align| mask.contains(MemoryAccess::ALIGNED) && align.is_power_of_two());
    Ok(Access {
        volatile: mask.contains(MemoryAccess::VOLATILE),
        nontemporal: mask.contains(MemoryAccess::NONTEMPORAL),
        ..Access::aligned(align.copied().unwrap_or(b.types.align(ty)))
    })
}

fn pointer_comparison(predicate: Predicate) -> Option<Builtin> {
    builtin("int(ptr, ptr)", move |b, args, result| {
        if b.ty(args[0]) != b.ty(args[1]) {
            return Err(unsupported(b, "the pointers are in different address spaces"));
        }
        let holds = b.compare(predicate, args[0], args[1]);
        Ok(from_truth(b, holds, result))
    })
}

/// The pair is returned, or stored through a first argument. Some drivers lack these instructions.
fn two_halves(b: &mut Builder<'_, '_>, opcode: Core, args: &[Value], result: Type) -> Result<Value> {
    let x = args[args.len() - 2];
    let y = args[args.len() - 1];
    let ty = b.ty(x);
    let carry = |b: &mut Builder<'_, '_>, small: Value, large: Value| {
        let carries = b.compare(Predicate::Ult, small, large);
        let one = b.int(ty, 1);
        b.select(carries, one, 0)
    };
    let halves = match opcode {
        Core::IAddCarry => {
            let sum = b.add(x, y);
            [sum, carry(b, sum, x)]
        }
        Core::ISubBorrow => [b.sub(x, y), carry(b, x, y)],
        Core::UMulExtended => [b.mul(x, y), b.spirv(ty, Std::u_mul_hi, &[x, y])],
        _ => [b.mul(x, y), b.spirv(ty, Std::s_mul_hi, &[x, y])],
    };
    if args.len() == 2 {
        return spec_composite(b, &halves, result);
    }
    for (position, half) in (0..).zip(halves) {
        let position = b.word(position);
        let address = b.element_address(args[0], ty, position);
        b.store(address, half, Access::aligned(b.types.align(ty)));
    }
    Ok(args[0])
}

/// C++ wraps some numbers in a class, as SYCL does `half`, and then passes them in memory. A first
/// parameter of that kind stands for the result.
fn unwrapped(
    b: &mut Builder<'_, '_>,
    by_value: &[(usize, Type)],
    args: &[Value],
    result: Type,
    lower: impl FnOnce(&mut Builder<'_, '_>, &[Value], Type) -> Result<Value>,
) -> Result<Value> {
    let mut args = args.to_vec();
    let mut returned = None;
    for &(position, mut ty) in by_value {
        while let [only] = *b.types.fields_of(ty) {
            ty = b.types[only].ty;
        }
        match args.get_mut(position) {
            Some(_) if position == 0 && result == Type::VOID => returned = Some(ty),
            Some(arg) => *arg = b.load(ty, *arg, Access::aligned(b.types.align(ty))),
            None => {}
        }
    }
    let Some(ty) = returned else { return lower(b, &args, result) };
    let value = lower(b, &args[1..], ty)?;
    b.store(args[0], value, Access::aligned(b.types.align(ty)));
    Ok(value)
}

fn by_grammar(
    b: &mut Builder<'_, '_>,
    class: &grammar::Instruction<'_>,
    args: &[Value],
    result: Type,
    named_pointee: Option<Type>,
    unsigned: bool,
) -> Result<Value> {
    let mismatch = |b: &Builder<'_, '_>| unsupported(b, format!("the call does not match `Op{}`", class.opname));
    let is_result = |kind| matches!(kind, OperandKind::IdResultType | OperandKind::IdResult);
    if class.operands.iter().any(|operand| is_result(operand.kind)) == (result == Type::VOID) {
        return Err(mismatch(b));
    }
    if gives_truth(class.opcode) && b.types.int_bits(result).is_none() {
        return Err(mismatch(b));
    }
    let pointee = pointee(b, class, args, result).or(named_pointee).unwrap_or(Type::I8);
    let mut args = args.iter().copied();
    let mut operands = Vec::new();
    for expected in class.operands.iter().filter(|operand| !is_result(operand.kind)) {
        let count = if expected.quantifier == OperandQuantifier::ZeroOrMore { usize::MAX } else { 1 };
        let before = operands.len();
        for arg in args.by_ref().take(count) {
            operands.push(match expected.kind {
                // A cast between address spaces keeps whatever pointee there is.
                OperandKind::IdRef if class.opcode == Core::GenericCastToPtrExplicit => arg.into(),
                OperandKind::IdRef => id(b, class.opcode, arg, pointee, before),
                OperandKind::IdScope | OperandKind::IdMemorySemantics => arg.into(),
                _ => Operand::Literal(literal(b, arg, &format!("a literal operand of `Op{}`", class.opname))?),
            });
        }
        if operands.len() == before && expected.quantifier == OperandQuantifier::One {
            return Err(mismatch(b));
        }
        if expected.kind == OperandKind::ImageOperands {
            if unsigned {
                operands::mark_unsigned(&mut operands, before);
            }
            operands.extend(args.by_ref().map(Operand::from));
        }
    }
    if args.next().is_some() {
        return Err(mismatch(b));
    }
    if matches!(class.opcode, Core::AtomicCompareExchange | Core::AtomicCompareExchangeWeak)
        && let [_, _, Operand::Value(success), Operand::Value(failure), ..] = &mut operands[..]
    {
        [*success, *failure] = operands::reconcile_semantics(b, *success, *failure);
    }
    if let Some(handle) = handle_given(class.opcode) {
        let ty = b.types.handle_type(handle);
        return Ok(b.spirv(ty, class.opcode, &operands));
    }
    let ty = if gives_truth(class.opcode) { b.types.like(result, Type::BOOL) } else { result };
    let value = spirv_needing(b, capabilities(b, class, &operands, pointee), ty, class.opcode, &operands);
    Ok(from_truth(b, value, result))
}

fn id<'a>(b: &mut Builder<'_, 'a>, opcode: Core, arg: Value, pointee: Type, position: usize) -> Operand<'a> {
    use Core::*;
    match b.op(arg) {
        Op::Spirv(&Spirv {
            opcode: Opcode::Core(SampledImage),
            operands: &[Operand::Value(image), Operand::Value(sampler)],
            ..
        }) => Operand::Sampled { image, sampler },
        _ if b.types.is_pointer(b.ty(arg)) => access(arg, pointee),
        _ if position == 0 && matches!(opcode, Any | All) && b.types.int_bits(b.ty(arg)).is_some() => {
            truth(b, arg).into()
        }
        _ => arg.into(),
    }
}

/// What the instruction accesses through its pointers, where its other types tell.
fn pointee(b: &mut Builder<'_, '_>, class: &grammar::Instruction<'_>, args: &[Value], result: Type) -> Option<Type> {
    match class.opcode {
        Core::AtomicFlagTestAndSet | Core::AtomicFlagClear => Some(Type::I32),
        Core::AtomicStore => args.last().map(|&value| b.ty(value)),
        Core::SubgroupBlockReadINTEL => Some(b.types.scalar(result)),
        Core::SubgroupBlockWriteINTEL => args.last().map(|&value| b.types.scalar(b.ty(value))),
        Core::GroupWaitEvents => Some(b.types.handle_type(Handle::Event)),
        Core::EnqueueMarker => Some(b.types.handle_type(Handle::DeviceEvent)),
        Core::CreatePipeFromPipeStorage => Some(b.types.handle_type(Handle::PipeStorage)),
        _ => class.opname.starts_with("Atomic").then_some(result),
    }
}

/// Before LLVM 17, the call's own result is a pointer.
fn handle_given(opcode: Core) -> Option<Handle> {
    use Core::*;
    match opcode {
        GetDefaultQueue => Some(Handle::Queue),
        CreateUserEvent => Some(Handle::DeviceEvent),
        ReserveReadPipePackets | ReserveWritePipePackets => Some(Handle::ReserveId),
        GroupReserveReadPipePackets | GroupReserveWritePipePackets => Some(Handle::ReserveId),
        _ => None,
    }
}

/// C++ has no vectors of `bool`, so these results may arrive as bytes.
fn gives_truth(opcode: Core) -> bool {
    (Core::Any as u32..=Core::FUnordGreaterThanEqual as u32).contains(&(opcode as u32))
}

/// Where the grammar lists alternatives, the one that these operands call for.
fn capabilities(
    b: &Builder<'_, '_>,
    class: &grammar::Instruction<'_>,
    operands: &[Operand<'_>],
    pointee: Type,
) -> &'static [Capability] {
    use Capability::*;
    let is_clustered = class.capabilities.contains(&GroupNonUniformClustered)
        && operands.get(1) == Some(&Operand::Literal(GroupOperation::ClusteredReduce as u32));
    match (class.opcode, b.types.bits(pointee)) {
        (Core::AtomicFAddEXT, 16) => &[AtomicFloat16AddEXT],
        (Core::AtomicFAddEXT, 32) => &[AtomicFloat32AddEXT],
        (Core::AtomicFAddEXT, _) => &[AtomicFloat64AddEXT],
        (Core::AtomicFMinEXT | Core::AtomicFMaxEXT, 16) => &[AtomicFloat16MinMaxEXT],
        (Core::AtomicFMinEXT | Core::AtomicFMaxEXT, 32) => &[AtomicFloat32MinMaxEXT],
        (Core::AtomicFMinEXT | Core::AtomicFMaxEXT, _) => &[AtomicFloat64MinMaxEXT],
        _ if is_clustered => &[GroupNonUniformClustered],
        _ => &[],
    }
}
