//! The operands that SPIR-V's core instructions take.
//!
//! A `__spirv_*` call may name any instruction with any arguments, and OpenCL C's names say little about
//! their images. So every instruction that stands for a call is held to this table. It is in the notation
//! of [`crate::dialect::signature`], with these letters besides:
//!
//! | Letter | Operand |
//! |---|---|
//! | `U`, `V` | the generic type: truths, or numbers or truths |
//! | `b`, `B` | a truth; truths in as many lanes as the generic type |
//! | `x`, `m` | a scope; memory semantics |
//! | `#`, `o`, `c` | a literal; a group operation; a constant power of two |
//! | `4` | a ballot |
//! | `j` | an image with its sampler |

use rspirv::spirv::{AccessQualifier, Dim, GroupOperation, ImageOperands, MemorySemantics, Op as Core, Scope};

use super::access;
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::dialect::signature;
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
        SNegate | Not | BitReverse => "I:I",
        FNegate | QuantizeToF16 => "F:F",
        IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SMod | BitwiseOr | BitwiseXor | BitwiseAnd => "I:II",
        FAdd | FSub | FMul | FDiv | FRem | FMod => "F:FF",
        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => "I:IM",
        BitCount => "M:I",
        VectorTimesScalar => "F:FS",
        Dot => "S:FF",
        VectorExtractDynamic => "S:Vz",
        VectorInsertDynamic => "V:VSz",
        Any | All => "b:U",
        LogicalNot => "U:U",
        _ if within(LogicalEqual, LogicalAnd) => "U:UU",
        _ if within(IsNan, SignBitSet) => "B:F",
        _ if within(IEqual, SLessThanEqual) => "B:II",
        _ if within(LessOrGreater, Unordered) || within(FOrdEqual, FUnordGreaterThanEqual) => "B:FF",
        AssumeTrueKHR => "v:b",
        ExpectKHR => "I:II|U:UU",
        GenericCastToPtrExplicit => "p:p#",
        GenericPtrMemSemantics => "w:p",
        ReadClockKHR => "I:x",

        ControlBarrier => "v:xxm",
        MemoryBarrier => "v:xm",
        AtomicLoad => "T:pxm",
        AtomicStore => "v:pxmT",
        AtomicExchange => "T:pxmT",
        AtomicCompareExchange | AtomicCompareExchangeWeak => "I:pxmmII",
        AtomicIIncrement | AtomicIDecrement => "I:pxm",
        _ if within(AtomicIAdd, AtomicXor) => "I:pxmI",
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT => "F:pxmF",
        AtomicFlagTestAndSet => "b:pxm",
        AtomicFlagClear => "v:pxm",

        GroupAsyncCopy => "e:xppzze",
        GroupWaitEvents => "v:xwp",
        GroupAll | GroupAny | GroupNonUniformAll | GroupNonUniformAny => "b:xb",
        GroupBroadcast => "V:xVn",
        GroupIAdd | GroupUMin | GroupSMin | GroupUMax | GroupSMax | GroupIMulKHR => "I:xoI",
        GroupBitwiseAndKHR | GroupBitwiseOrKHR | GroupBitwiseXorKHR => "I:xoI",
        GroupFAdd | GroupFMin | GroupFMax | GroupFMulKHR => "F:xoF",
        GroupLogicalAndKHR | GroupLogicalOrKHR | GroupLogicalXorKHR => "U:xoU",
        GroupNonUniformElect => "b:x",
        GroupNonUniformAllEqual => "b:xV",
        GroupNonUniformBroadcastFirst => "V:xV",
        GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => "V:xVz",
        _ if within(GroupNonUniformShuffle, GroupNonUniformShuffleDown) => "V:xVz",
        GroupNonUniformRotateKHR => "V:xVz|V:xVzc",
        GroupNonUniformBallot => "4:xb",
        GroupNonUniformInverseBallot => "b:x4",
        GroupNonUniformBallotBitExtract => "b:x4z",
        GroupNonUniformBallotBitCount => "z:xo4",
        GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB => "z:x4",
        GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax => "F:xoF|F:x#Fc",
        _ if within(GroupNonUniformIAdd, GroupNonUniformBitwiseXor) => "I:xoI|I:x#Ic",
        _ if within(GroupNonUniformLogicalAnd, GroupNonUniformLogicalXor) => "U:xoU|U:x#Uc",

        ImageSampleExplicitLod => "n:jn#*",
        ImageRead => "n:in*",
        ImageWrite => "v:inn*",
        ImageQuerySize => "n:i",
        ImageQuerySizeLod => "n:iw",
        ImageQueryFormat | ImageQueryOrder | ImageQueryLevels | ImageQuerySamples => "z:i",

        ReadPipe => "w:<pww",
        WritePipe => "w:>pww",
        ReservedReadPipe => "w:<rwpww",
        ReservedWritePipe => "w:>rwpww",
        ReserveReadPipePackets => "r:<www",
        ReserveWritePipePackets => "r:>www",
        GroupReserveReadPipePackets => "r:x<www",
        GroupReserveWritePipePackets => "r:x>www",
        CommitReadPipe => "v:<rww",
        CommitWritePipe => "v:>rww",
        GroupCommitReadPipe => "v:x<rww",
        GroupCommitWritePipe => "v:x>rww",
        IsValidReserveId => "b:r",
        GetNumPipePackets | GetMaxPipePackets => "w:<ww|w:>ww",
        CreatePipeFromPipeStorage => "<:_|>:_",

        EnqueueMarker => "w:qwpp",
        RetainEvent | ReleaseEvent => "v:d",
        CreateUserEvent => "d:",
        IsValidEvent => "b:d",
        SetUserEventStatus => "v:dw",
        CaptureEventProfilingInfo => "v:dwp",
        GetDefaultQueue => "q:",
        BuildNDRange => "_:___",

        SubgroupShuffleINTEL | SubgroupShuffleXorINTEL => "T:Tw",
        SubgroupShuffleDownINTEL | SubgroupShuffleUpINTEL => "T:TTw",
        SubgroupBlockReadINTEL => "I:p",
        SubgroupBlockWriteINTEL => "v:pI",
        SubgroupImageBlockReadINTEL => "I:in",
        SubgroupImageBlockWriteINTEL => "v:inI",
        ControlBarrierArriveINTEL | ControlBarrierWaitINTEL => "v:xxm",
        ConvertFToBF16INTEL => "M:F",
        ConvertBF16ToFINTEL => "F:M",
        RoundFToTF32INTEL => "F:F",
        _ => return None,
    })
}

/// Refuses the call at hand if `inst` is an instruction of the table that breaks its rules.
pub fn check(b: &mut Builder<'_, '_>, inst: Value) -> Result<()> {
    let Op::Spirv(&Spirv { opcode: Opcode::Core(opcode), operands, .. }) = b.op(inst) else { return Ok(()) };
    let Some(signatures) = signatures(opcode) else { return Ok(()) };
    let mut site = Site { result: b.ty(inst), b, opcode, operands };
    if signatures.split('|').any(|signature| site.fits(signature.as_bytes())) {
        return Ok(());
    }
    Err(unsupported(b, format!("the call does not have the result and the operands of `Op{opcode:?}`")))
}

struct Site<'s, 'm, 'a> {
    b: &'s mut Builder<'m, 'a>,
    opcode: Core,
    result: Type,
    operands: &'a [Operand<'a>],
}

impl Site<'_, '_, '_> {
    fn fits(&mut self, signature: &[u8]) -> bool {
        let (letters, is_open) = signature[2..].strip_suffix(b"*").map_or((&signature[2..], false), |it| (it, true));
        if self.operands.len() < letters.len() || self.operands.len() > letters.len() && !is_open {
            return false;
        }
        let operands = letters.iter().zip(self.operands).map(|(&letter, &operand)| (letter, self.ty(operand)));
        let fixing = [(signature[0], self.result)].into_iter().chain(operands).find(|it| b"FITUV".contains(&it.0));
        let generic = fixing.map_or(Type::VOID, |(_, ty)| ty);
        self.type_fits(signature[0], self.result, generic)
            && letters.iter().zip(self.operands).all(|(&letter, &operand)| self.operand_fits(letter, operand, generic))
            && self.agrees(generic)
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

    fn operand_fits(&mut self, letter: u8, operand: Operand<'_>, generic: Type) -> bool {
        let (ty, bits) = (self.ty(operand), if let Operand::Value(it) = operand { self.b.as_bits(it) } else { None });
        match (letter, operand) {
            (b'#', Operand::Literal(_)) | (b'j', Operand::Sampled { .. }) => true,
            (b'o', Operand::Literal(operation)) => operation <= GroupOperation::ExclusiveScan as u32,
            (b'#' | b'o', _) | (_, Operand::Literal(_) | Operand::Sampled { .. }) => false,
            (b'j', _) => matches!(self.b.types.handle(ty), Some(Handle::SampledImage(_))),
            (b'x', _) => ty == Type::I32 && bits.is_none_or(|scope| scope <= Scope::Invocation as u64),
            (b'm', _) => ty == Type::I32 && bits.is_none_or(|semantics| self.are_semantics(semantics as u32)),
            (b'c', _) => bits.is_some_and(u64::is_power_of_two) && self.type_fits(b'z', ty, generic),
            _ => self.type_fits(letter, ty, generic),
        }
    }

    fn type_fits(&mut self, letter: u8, ty: Type, generic: Type) -> bool {
        let types = &mut self.b.types;
        let is_truth = types.scalar(ty) == Type::BOOL;
        match letter {
            b'U' => ty == generic && is_truth,
            b'V' => ty == generic && (is_truth || signature::admits(types, b'n', ty, generic)),
            b'b' => ty == Type::BOOL,
            b'B' => is_truth && types.lanes(ty) == types.lanes(generic),
            b'4' => types.lanes(ty) == Some(4) && types.scalar(ty) == Type::I32,
            b'z' => types.lanes(ty).is_none() && types.int_bits(ty).is_some() && self.type_fits(b'n', ty, generic),
            b'M' => !is_truth && signature::admits(types, letter, ty, generic) && self.type_fits(b'n', ty, generic),
            _ => signature::admits(types, letter, ty, generic),
        }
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

    /// What the letters cannot say.
    fn agrees(&self, generic: Type) -> bool {
        use Core::*;
        let (types, count) = (&self.b.types, self.operands.len());
        let first = self.operands.first().map_or(Type::VOID, |&first| self.ty(first));
        if let Some(Handle::Image(image) | Handle::SampledImage(image)) = types.handle(first) {
            return self.agrees_with(image);
        }
        let is_group =
            signatures(self.opcode).is_some_and(|it| it[2..].starts_with('x')) && self.opcode != MemoryBarrier;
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
        let (types, is_sampled) = (&self.b.types, self.opcode == Core::ImageSampleExplicitLod);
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
        let (both, halves) = (it | on_failure.unwrap_or(strongest), S::ACQUIRE | S::RELEASE);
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
