//! The operands that SPIR-V's core instructions take.
//!
//! A `__spirv_*` call may name any instruction with any arguments, and OpenCL C's names say little about
//! their images. So every instruction that stands for a call is held to this table. It is in the language
//! of [`crate::dialect::signature`], with the words for handles and these:
//!
//! | Word | Operand |
//! |---|---|
//! | `scope`, `semantics` | A scope; memory semantics |
//! | `literal`, `operation`, `cluster` | A literal; a group operation; a constant power of two |
//! | `sampled` | An image with its sampler |

use rspirv::spirv::{AccessQualifier, Dim, GroupOperation, ImageOperands, MemorySemantics, Op as Core, Scope};
use smallvec::SmallVec;

use super::access;
use super::handles;
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::dialect::signature::{self, Widths};
use crate::ir::Space;
use crate::ir::size_lanes;
use crate::ir::{Builder, Handle, Image, Op, Opcode, Operand, Spirv, Type, Value};

/// Whether the table has the instruction.
pub fn is_known(opcode: Core) -> bool {
    signatures(opcode).is_some()
}

#[rustfmt::skip]
fn signatures(opcode: Core) -> Option<&'static str> {
    use Core::*;
    let within = |first: Core, last: Core| (first as u32..=last as u32).contains(&(opcode as u32));
    Some(match opcode {
        SNegate | Not | BitReverse => "I(I)",
        FNegate | QuantizeToF16 => "F(F)",
        IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SMod | BitwiseOr | BitwiseXor | BitwiseAnd => "I(I, I)",
        FAdd | FSub | FMul | FDiv | FRem | FMod => "F(F, F)",
        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => "I(I, ints)",
        BitCount => "ints(I)",
        VectorTimesScalar => "F(F, element)",
        Dot => "element(F, F)",
        VectorExtractDynamic => "element(L, int)",
        VectorInsertDynamic => "L(L, element, int)",
        Any | All => "i1(B)",
        LogicalNot => "B(B)",
        _ if within(LogicalEqual, LogicalAnd) => "B(B, B)",
        _ if within(IsNan, SignBitSet) => "bools(F)",
        _ if within(IEqual, SLessThanEqual) => "bools(I, I)",
        _ if within(LessOrGreater, Unordered) || within(FOrdEqual, FUnordGreaterThanEqual) => "bools(F, F)",
        AssumeTrueKHR => "void(i1)",
        ExpectKHR => "I(I, I) | B(B, B)",
        GenericCastToPtrExplicit => "ptr(ptr, literal)",
        GenericPtrMemSemantics => "i32(ptr)",
        ReadClockKHR => "I(scope)",

        ControlBarrier => "void(scope, scope, semantics)",
        MemoryBarrier => "void(scope, semantics)",
        AtomicLoad => "N(ptr, scope, semantics)",
        AtomicStore => "void(ptr, scope, semantics, N)",
        AtomicExchange => "N(ptr, scope, semantics, N)",
        AtomicCompareExchange | AtomicCompareExchangeWeak => "I(ptr, scope, semantics, semantics, I, I)",
        AtomicIIncrement | AtomicIDecrement => "I(ptr, scope, semantics)",
        _ if within(AtomicIAdd, AtomicXor) => "I(ptr, scope, semantics, I)",
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT => "F(ptr, scope, semantics, F)",
        AtomicFlagTestAndSet => "i1(ptr, scope, semantics)",
        AtomicFlagClear => "void(ptr, scope, semantics)",

        GroupAsyncCopy => "event(scope, ptr, ptr, int, int, event)",
        GroupWaitEvents => "void(scope, i32, ptr)",
        GroupAll | GroupAny | GroupNonUniformAll | GroupNonUniformAny => "i1(scope, i1)",
        GroupBroadcast => "L(scope, L, data)",
        GroupIAdd | GroupUMin | GroupSMin | GroupUMax | GroupSMax | GroupIMulKHR => "I(scope, operation, I)",
        GroupBitwiseAndKHR | GroupBitwiseOrKHR | GroupBitwiseXorKHR => "I(scope, operation, I)",
        GroupFAdd | GroupFMin | GroupFMax | GroupFMulKHR => "F(scope, operation, F)",
        GroupLogicalAndKHR | GroupLogicalOrKHR | GroupLogicalXorKHR => "B(scope, operation, B)",
        GroupNonUniformElect => "i1(scope)",
        GroupNonUniformAllEqual => "i1(scope, L)",
        GroupNonUniformBroadcastFirst => "L(scope, L)",
        GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => "L(scope, L, int)",
        _ if within(GroupNonUniformShuffle, GroupNonUniformShuffleDown) => "L(scope, L, int)",
        GroupNonUniformRotateKHR => "L(scope, L, int) | L(scope, L, int, cluster)",
        GroupNonUniformBallot => "uint4(scope, i1)",
        GroupNonUniformInverseBallot => "i1(scope, uint4)",
        GroupNonUniformBallotBitExtract => "i1(scope, uint4, int)",
        GroupNonUniformBallotBitCount => "int(scope, operation, uint4)",
        GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB => "int(scope, uint4)",
        GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax => "F(scope, operation, F) | F(scope, literal, F, cluster)",
        _ if within(GroupNonUniformIAdd, GroupNonUniformBitwiseXor) => "I(scope, operation, I) | I(scope, literal, I, cluster)",
        _ if within(GroupNonUniformLogicalAnd, GroupNonUniformLogicalXor) => "B(scope, operation, B) | B(scope, literal, B, cluster)",

        ImageSampleExplicitLod => "data(sampled, data, literal, ..)",
        ImageRead => "data(image, data, ..)",
        ImageWrite => "void(image, data, data, ..)",
        ImageQuerySize => "data(image)",
        ImageQuerySizeLod => "data(image, i32)",
        ImageQueryFormat | ImageQueryOrder | ImageQueryLevels | ImageQuerySamples => "int(image)",

        ReadPipe => "i32(read_pipe, ptr, i32, i32)",
        WritePipe => "i32(write_pipe, ptr, i32, i32)",
        ReservedReadPipe => "i32(read_pipe, reservation, i32, ptr, i32, i32)",
        ReservedWritePipe => "i32(write_pipe, reservation, i32, ptr, i32, i32)",
        ReserveReadPipePackets => "reservation(read_pipe, i32, i32, i32)",
        ReserveWritePipePackets => "reservation(write_pipe, i32, i32, i32)",
        GroupReserveReadPipePackets => "reservation(scope, read_pipe, i32, i32, i32)",
        GroupReserveWritePipePackets => "reservation(scope, write_pipe, i32, i32, i32)",
        CommitReadPipe => "void(read_pipe, reservation, i32, i32)",
        CommitWritePipe => "void(write_pipe, reservation, i32, i32)",
        GroupCommitReadPipe => "void(scope, read_pipe, reservation, i32, i32)",
        GroupCommitWritePipe => "void(scope, write_pipe, reservation, i32, i32)",
        IsValidReserveId => "i1(reservation)",
        GetNumPipePackets | GetMaxPipePackets => "i32(read_pipe, i32, i32) | i32(write_pipe, i32, i32)",
        CreatePipeFromPipeStorage => "read_pipe(any) | write_pipe(any)",

        EnqueueMarker => "i32(queue, i32, ptr, ptr)",
        RetainEvent | ReleaseEvent => "void(device_event)",
        CreateUserEvent => "device_event()",
        IsValidEvent => "i1(device_event)",
        SetUserEventStatus => "void(device_event, i32)",
        CaptureEventProfilingInfo => "void(device_event, i32, ptr)",
        GetDefaultQueue => "queue()",
        BuildNDRange => "any(any, any, any)",

        SubgroupShuffleINTEL | SubgroupShuffleXorINTEL => "N(N, i32)",
        SubgroupShuffleDownINTEL | SubgroupShuffleUpINTEL => "N(N, N, i32)",
        SubgroupBlockReadINTEL => "I(ptr)",
        SubgroupBlockWriteINTEL => "void(ptr, I)",
        SubgroupImageBlockReadINTEL => "I(image, data)",
        SubgroupImageBlockWriteINTEL => "void(image, data, I)",
        ControlBarrierArriveINTEL | ControlBarrierWaitINTEL => "void(scope, scope, semantics)",
        ConvertFToBF16INTEL => "ints(F)",
        ConvertBF16ToFINTEL => "F(ints)",
        RoundFToTF32INTEL => "F(F)",
        _ => return None,
    })
}

/// Refuses the call at hand if `inst` is an instruction of the table that breaks its rules.
pub fn check(b: &Builder<'_, '_>, inst: Value) -> Result<()> {
    let Op::Spirv(&Spirv { opcode: Opcode::Core(opcode), operands, .. }) = b.op(inst) else { return Ok(()) };
    let Some(signatures) = signatures(opcode) else { return Ok(()) };
    let site = Site { result: b.ty(inst), b, opcode, operands };
    if site.fits(signatures) {
        return Ok(());
    }
    Err(unsupported(b, format!("the call does not have the result and the operands of `Op{opcode:?}`")))
}

struct Site<'s, 'm, 'a> {
    b: &'s Builder<'m, 'a>,
    opcode: Core,
    result: Type,
    operands: &'a [Operand<'a>],
}

impl Site<'_, '_, '_> {
    fn fits(&self, signatures: &str) -> bool {
        let widths = Widths { of_ints: handles::WIDTHS.of_numbers, ..handles::WIDTHS };
        let params = SmallVec::<[Type; 8]>::from_iter(self.operands.iter().map(|&operand| self.ty(operand)));
        let own =
            |word: &str, position: Option<usize>, ty| self.own_word(word, position.map(|it| self.operands[it]), ty);
        let found = signature::find(&self.b.types, signatures, widths, self.result, &params, own);
        found.is_some_and(|found| self.agrees(found.generic, found.parameters().next() == Some("scope")))
    }

    fn ty(&self, operand: Operand<'_>) -> Type {
        match operand {
            Operand::Value(value) | Operand::Pointer { pointer: value, .. } => self.b.ty(value),
            Operand::Sampled { image, .. } => self.b.ty(image),
            _ => Type::VOID,
        }
    }

    fn constant(&self, position: usize) -> Option<u64> {
        match *self.operands.get(position)? {
            Operand::Value(value) => self.b.as_bits(value),
            Operand::Literal(word) => Some(word.into()),
            _ => None,
        }
    }

    /// `operand` is `None` for the result.
    fn own_word(&self, word: &str, operand: Option<Operand<'_>>, ty: Type) -> Option<bool> {
        let types = &self.b.types;
        let bits = if let Some(Operand::Value(value)) = operand { self.b.as_bits(value) } else { None };
        Some(match (word, operand) {
            ("literal", Some(Operand::Literal(_))) | ("sampled", Some(Operand::Sampled { .. })) => true,
            ("operation", Some(Operand::Literal(operation))) => operation <= GroupOperation::ExclusiveScan as u32,
            ("literal" | "operation", _) | (_, Some(Operand::Literal(_) | Operand::Sampled { .. })) => false,
            ("sampled", _) => matches!(types.handle(ty), Some(Handle::SampledImage(_))),
            ("scope", _) => ty == Type::I32 && bits.is_none_or(|scope| scope <= Scope::Invocation as u64),
            ("semantics", _) => ty == Type::I32 && bits.is_none_or(|semantics| self.are_semantics(semantics as u32)),
            ("cluster", _) => {
                bits.is_some_and(u64::is_power_of_two) && types.int_bits(ty).is_some_and(handles::WIDTHS.of_numbers)
            }
            // By now a handle has its own type.
            _ if handles::is_handle(word) => {
                types.handle(ty).is_some() && handles::handle(types, word, ty, None).is_some()
            }
            _ => return None,
        })
    }

    /// At most one ordering, which the instruction can have, and only the memories of OpenCL.
    fn are_semantics(&self, bits: u32) -> bool {
        use MemorySemantics as S;
        let memories = S::SUBGROUP_MEMORY | S::WORKGROUP_MEMORY | S::CROSS_WORKGROUP_MEMORY | S::IMAGE_MEMORY;
        match S::from_bits_retain(bits) - memories {
            S::RELAXED | S::SEQUENTIALLY_CONSISTENT => true,
            S::ACQUIRE => !matches!(self.opcode, Core::AtomicStore | Core::AtomicFlagClear),
            S::RELEASE => self.opcode != Core::AtomicLoad,
            S::ACQUIRE_RELEASE => !matches!(self.opcode, Core::AtomicLoad | Core::AtomicStore | Core::AtomicFlagClear),
            _ => false,
        }
    }

    /// What the words cannot say.
    fn agrees(&self, generic: Type, starts_with_scope: bool) -> bool {
        use Core::*;
        let types = &self.b.types;
        let count = self.operands.len();
        let first = self.operands.first().map_or(Type::VOID, |&first| self.ty(first));
        if let Some(Handle::Image(image) | Handle::SampledImage(image)) = types.handle(first) {
            return self.agrees_with(image);
        }
        let is_group = starts_with_scope && self.opcode != MemoryBarrier;
        let is_local = |scope| scope == Scope::Workgroup as u64 || scope == Scope::Subgroup as u64;
        let is_non_uniform = self.opcode == GroupNonUniformRotateKHR
            || (GroupNonUniformElect as u32..=GroupNonUniformQuadSwap as u32).contains(&(self.opcode as u32));
        match self.opcode {
            _ if is_non_uniform && self.constant(0) != Some(Scope::Subgroup as u64) => false,
            ReadClockKHR => types.bits(generic) == 64 && types.int_bits(generic) >= Some(32),
            _ if is_group && !self.constant(0).is_none_or(is_local) => false,
            VectorTimesScalar | Dot | VectorExtractDynamic | VectorInsertDynamic | Any | All => {
                types.lanes(generic).is_some()
            }
            GroupAsyncCopy => {
                !matches!(self.operands[1], Operand::Pointer { pointee, .. } if types.is_pointer(pointee))
            }
            GroupBroadcast => {
                let id = self.ty(self.operands[2]);
                let most_lanes = if self.constant(0) == Some(Scope::Subgroup as u64) { 1 } else { 3 };
                types.int_bits(id).is_some() && types.lanes(id).unwrap_or(1) <= most_lanes
            }
            GroupNonUniformQuadSwap => self.constant(2).is_some_and(|direction| direction <= 2),
            QuantizeToF16 | RoundFToTF32INTEL => types.scalar(generic) == Type::F32,
            ConvertFToBF16INTEL | ConvertBF16ToFINTEL => {
                types.scalar(generic) == Type::F32
                    && [self.result, first].iter().any(|&ty| types.scalar(ty) == Type::I16)
            }
            SubgroupBlockReadINTEL | SubgroupBlockWriteINTEL => true,
            _ if is_group && count == 4 && matches!(self.operands[1], Operand::Literal(_)) => {
                self.constant(1) == Some(GroupOperation::ClusteredReduce as u64)
            }
            _ if types.is_pointer(first) && generic != Type::VOID => {
                types.lanes(generic).is_none() && (types.float(generic).is_some() || types.bits(generic) >= 32)
            }
            _ => true,
        }
    }

    fn agrees_with(&self, image: Image) -> bool {
        use Core::*;
        let types = &self.b.types;
        let lanes = |ty| types.lanes(ty).unwrap_or(1);
        let has_levels = image.dim != Dim::DimBuffer && !image.multisampled;
        let is_place = |floats: bool| {
            let ty = self.ty(self.operands[1]);
            let is_number = types.scalar(ty) == Type::I32 || floats && types.scalar(ty) == Type::F32;
            is_number && (size_lanes(image)..=4).contains(&lanes(ty))
        };
        let is_texel = |ty| {
            let is_named = image.sampled_type == Type::VOID || image.sampled_type == types.scalar(ty);
            is_named && lanes(ty) <= 4 && matches!(types.scalar(ty), Type::I32 | Type::F32 | Type::F16 | Type::I16)
        };
        let can = |excluded| image.access != Some(excluded);
        match self.opcode {
            ImageSampleExplicitLod => {
                let is_whole = is_texel(self.result) && lanes(self.result) == 4;
                is_whole && is_place(true) && has_levels && image.sampled != 2 && self.has_image_operands(image, 2)
            }
            ImageRead => {
                let is_readable = can(AccessQualifier::WriteOnly) && image.sampled != 1;
                is_readable && is_texel(self.result) && is_place(false) && self.has_image_operands(image, 2)
            }
            ImageWrite => {
                let is_writable = can(AccessQualifier::ReadOnly) && image.sampled != 1;
                is_writable
                    && is_texel(self.ty(self.operands[2]))
                    && is_place(false)
                    && self.has_image_operands(image, 3)
            }
            ImageQuerySize | ImageQuerySizeLod => {
                let is_size = types.int_bits(self.result).is_some() && lanes(self.result) == size_lanes(image);
                is_size && (has_levels || self.opcode == ImageQuerySize)
            }
            SubgroupImageBlockReadINTEL | SubgroupImageBlockWriteINTEL => image.dim == Dim::Dim2D && is_place(false),
            ImageQueryLevels => has_levels,
            ImageQuerySamples => image.multisampled,
            _ => true,
        }
    }

    /// Whether a mask that OpenCL allows stands at `position`, if any does, and then the values that it calls for.
    fn has_image_operands(&self, image: Image, position: usize) -> bool {
        use ImageOperands as With;
        let mask = With::from_bits_retain(self.constant(position).unwrap_or(0) as u32);
        let values: Vec<Type> = self.operands.iter().skip(position + 1).map(|&value| self.ty(value)).collect();
        let types = &self.b.types;
        let is_sampled = self.opcode == Core::ImageSampleExplicitLod;
        let dimensions = size_lanes(image) - u32::from(image.arrayed);
        let is_gradient = |ty| types.scalar(ty) == Type::F32 && types.lanes(ty).unwrap_or(1) == dimensions;
        let extensions = With::SIGN_EXTEND | With::ZERO_EXTEND;
        let texel = if self.opcode == Core::ImageWrite { self.ty(self.operands[2]) } else { self.result };
        !mask.contains(extensions)
            && (types.int_bits(texel).is_some() || !mask.intersects(extensions))
            && match (mask - extensions - With::NONTEMPORAL, &values[..]) {
                (With::SAMPLE, [Type::I32]) => image.multisampled,
                _ if image.multisampled => false,
                (With::NONE, []) => !is_sampled,
                (With::LOD, [Type::F32]) => is_sampled,
                (With::LOD, [Type::I32]) => !is_sampled && image.dim != Dim::DimBuffer,
                (With::GRAD, &[x, y]) => is_sampled && is_gradient(x) && is_gradient(y),
                _ => false,
            }
    }
}

/// From the scope, the target, the source, the count, the stride and the event.
pub fn async_copy(b: &mut Builder<'_, '_>, element: Type, args: &[Value]) -> Value {
    let size = b.types.index_type(Space::GLOBAL);
    let [count, stride] = [args[3], args[4]].map(|value| b.zext_or_trunc(value, size).into());
    let operands = [args[0].into(), access(args[1], element), access(args[2], element), count, stride, args[5].into()];
    b.spirv(b.ty(args[5]), Core::GroupAsyncCopy, &operands)
}

/// The semantics of `OpAtomicCompareExchange` as SPIR-V wants them: failure releases nothing, and success covers it.
pub fn reconcile_semantics(b: &mut Builder<'_, '_>, success: Value, failure: Value) -> [Value; 2] {
    use MemorySemantics as S;
    let stated = |semantics| b.as_bits(semantics).map(|bits| S::from_bits_retain(bits as u32));
    let acquired = |it: S| if it.contains(S::ACQUIRE_RELEASE) { (it - S::ACQUIRE_RELEASE) | S::ACQUIRE } else { it };
    let on_failure = stated(failure).map(|it| acquired(it) - S::RELEASE);
    let on_success = stated(success).map(|it| {
        let strongest = S::SEQUENTIALLY_CONSISTENT | S::WORKGROUP_MEMORY | S::CROSS_WORKGROUP_MEMORY | S::IMAGE_MEMORY;
        let both = it | on_failure.unwrap_or(strongest);
        let halves = S::ACQUIRE | S::RELEASE;
        match both {
            _ if both.contains(S::SEQUENTIALLY_CONSISTENT) => both - halves - S::ACQUIRE_RELEASE,
            _ if both.contains(S::ACQUIRE_RELEASE) || both.contains(halves) => (both - halves) | S::ACQUIRE_RELEASE,
            _ => both,
        }
    });
    [(on_success, success), (on_failure, failure)].map(|(known, given)| known.map_or(given, |it| b.word(it.bits())))
}

/// Says in the image operands, whose mask is or would be at `position`, that the texels are unsigned.
pub fn mark_unsigned(operands: &mut Vec<Operand<'_>>, position: usize) {
    let unsigned = ImageOperands::ZERO_EXTEND.bits();
    match operands.get_mut(position) {
        Some(Operand::Literal(mask)) => *mask |= unsigned,
        _ => operands.push(Operand::Literal(unsigned)),
    }
}
