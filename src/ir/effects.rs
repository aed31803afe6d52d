//! What each operation does beside giving its result. Passes ask here, and keep no lists of their own.

use rspirv::spirv::Op as Core;

use super::{Binary, Cast, Op, Opcode, Operand, Spirv};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u8 {
        const READS = 1;
        const WRITES = 1 << 1;
        /// It stays although nothing uses its result: it is volatile or atomic, ends a block, or is written out as it stands.
        const PINNED = 1 << 2;
        /// Some operands make it undefined behaviour in SPIR-V, so it cannot be run ahead of its check.
        const PARTIAL = 1 << 3;
        /// Its result depends on which threads run it together.
        const CONVERGENT = 1 << 4;
        /// Every thread of the group must come to it.
        const WAITS = 1 << 5;
        /// It asks the host about an image or a sampler, which must be an argument of the function's kernel.
        const ASKS_ABOUT_ARGUMENT = 1 << 6;
    }
}

const MEMORY: Effects = Effects::READS.union(Effects::WRITES);

impl Op<'_> {
    #[inline]
    pub fn effects(&self) -> Effects {
        match self {
            Self::Load { access, .. } if access.volatile || access.atomic.is_some() => Effects::READS | Effects::PINNED,
            Self::Load { .. } => Effects::READS,
            Self::Store { .. } | Self::Fill { .. } => Effects::WRITES,
            Self::AtomicRmw { .. } | Self::CompareExchange(_) | Self::Fence(_) | Self::Copy(_) => MEMORY,
            // What else a call does follows from its callee, over the whole module.
            Self::Call(_) | Self::Host(_) => MEMORY,
            Self::Binary { op: Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem, .. } => Effects::PARTIAL,
            Self::Cast { op: Cast::FpToSi | Cast::FpToUi, .. } => Effects::PARTIAL,
            Self::Spirv(spirv @ Spirv { opcode: Opcode::OpenCl(_) | Opcode::Glsl(_), .. }) => spirv.effects(),
            Self::Spirv(spirv) => spirv.effects() | Effects::PINNED,
            _ if self.is_terminator() => Effects::PINNED,
            _ => Effects::empty(),
        }
    }

    /// Whether it must stay even if nothing uses its result.
    #[inline]
    pub fn must_stay(&self) -> bool {
        self.effects().intersects(Effects::WRITES | Effects::PINNED)
    }

    /// Whether it must stay, or is an instruction of SPIR-V's, into which passes do not look.
    #[inline]
    pub fn has_effect(&self) -> bool {
        matches!(self, Self::Spirv(_)) || self.must_stay()
    }
}

impl Spirv<'_> {
    fn effects(&self) -> Effects {
        match self.opcode {
            Opcode::Core(op) if self.opcode.is_atomic() || op == Core::MemoryBarrier => MEMORY,
            Opcode::Core(op) => core_effects(op),
            Opcode::OpenCl(_) | Opcode::Glsl(_)
                if self.operands.iter().any(|it| matches!(it, Operand::Pointer { .. })) =>
            {
                MEMORY
            }
            Opcode::OpenCl(_) | Opcode::Glsl(_) => Effects::empty(),
            Opcode::Reflection(_) if matches!(self.operands, [Operand::Value(_)]) => Effects::ASKS_ABOUT_ARGUMENT,
            Opcode::Reflection(_) => Effects::empty(),
        }
    }
}

/// An instruction that is not listed may do anything.
#[rustfmt::skip]
fn core_effects(op: Core) -> Effects {
    use Core::*;
    let within = |first: Core, last: Core| (first..=last).contains(&op);
    match op {
        ControlBarrier => MEMORY | Effects::CONVERGENT | Effects::WAITS,
        _ if within(GroupAsyncCopy, GroupWaitEvents) => MEMORY | Effects::CONVERGENT | Effects::WAITS,
        _ if within(GroupAll, GroupSMax) => Effects::CONVERGENT | Effects::WAITS,
        _ if within(GroupIMulKHR, GroupLogicalXorKHR) => Effects::CONVERGENT | Effects::WAITS,

        GroupNonUniformRotateKHR => Effects::CONVERGENT,
        _ if within(GroupNonUniformElect, GroupNonUniformQuadSwap) => Effects::CONVERGENT,
        _ if within(GroupNonUniformQuadAllKHR, GroupNonUniformQuadAnyKHR) => Effects::CONVERGENT,
        _ if within(SubgroupBallotKHR, SubgroupReadInvocationKHR) => Effects::CONVERGENT,

        // These take derivatives from the neighbours in a quad.
        ImageQueryLod => Effects::CONVERGENT,
        _ if within(DPdx, FwidthCoarse) => Effects::CONVERGENT,
        ImageSampleImplicitLod | ImageSampleDrefImplicitLod
        | ImageSampleProjImplicitLod | ImageSampleProjDrefImplicitLod
        | ImageSparseSampleImplicitLod | ImageSparseSampleDrefImplicitLod => Effects::READS | Effects::CONVERGENT,

        _ if within(ImageSampleExplicitLod, ImageRead) => Effects::READS,
        ImageWrite => Effects::WRITES,
        FmaKHR => Effects::empty(),
        _ if within(ImageQueryFormat, ImageQuerySamples) => Effects::empty(),

        ConvertFToU | ConvertFToS | VectorExtractDynamic | VectorInsertDynamic => Effects::PARTIAL,
        _ if within(UDiv, SMod) => Effects::PARTIAL,
        _ if within(VectorShuffle, SampledImage) || within(ConvertSToF, BitCount) => Effects::empty(),
        _ => MEMORY,
    }
}
