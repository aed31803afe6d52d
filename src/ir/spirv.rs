//! SPIR-V's own instructions and decorations, as builtins and intrinsics are lowered to them.

use rspirv::spirv::{self, Capability, MemorySemantics};

use super::{Function, Name, Type, Value};

/// The bits of memory semantics that acquire or release.
pub const ORDERS: MemorySemantics =
    MemorySemantics::ACQUIRE.union(MemorySemantics::RELEASE).union(MemorySemantics::ACQUIRE_RELEASE);

/// An instruction that the emitter writes as it stands, after the result type and id if it has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spirv<'a> {
    pub opcode: Opcode,
    pub operands: &'a [Operand<'a>],
    /// What the operands call for, or which of the opcode's alternatives is meant. Where this names
    /// none of the capabilities that the grammar lists for the opcode, the emitter takes the first.
    pub capabilities: &'a [Capability],
    pub decorations: &'a [Decoration<'a>],
}

impl Spirv<'_> {
    /// The functions among the operands.
    pub fn named_functions(&self) -> impl Iterator<Item = Function> {
        self.operands
            .iter()
            .filter_map(|operand| if let Operand::Function(named) = *operand { Some(named) } else { None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    Core(spirv::Op),
    OpenCl(spirv::OpenclStd100Op),
    Glsl(spirv::GlslStd450Op),

    Reflection(spirv::NonsemanticClspvreflectionOp),
}

impl Opcode {
    /// Whether the operands are a pointer, a memory scope and memory semantics, and then any others.
    pub fn is_atomic(self) -> bool {
        use spirv::Op::*;
        let Self::Core(op) = self else { return false };
        (AtomicLoad..=AtomicXor).contains(&op)
            || matches!(op, AtomicFlagTestAndSet | AtomicFlagClear | AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT)
    }

    /// The name that the instruction's specification gives it.
    pub fn name(self) -> String {
        match self {
            Self::Core(op) => format!("Op{op:?}"),
            Self::OpenCl(op) => format!("{op:?}"),
            Self::Glsl(op) => format!("{op:?}"),
            Self::Reflection(op) => format!("{op:?}"),
        }
    }
}

impl From<spirv::Op> for Opcode {
    fn from(op: spirv::Op) -> Self {
        Self::Core(op)
    }
}

impl From<spirv::OpenclStd100Op> for Opcode {
    fn from(op: spirv::OpenclStd100Op) -> Self {
        Self::OpenCl(op)
    }
}

impl From<spirv::GlslStd450Op> for Opcode {
    fn from(op: spirv::GlslStd450Op) -> Self {
        Self::Glsl(op)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand<'a> {
    /// A value, scopes and memory semantics included. A pointer here may have any pointee.
    Value(Value),
    /// A pointer that the instruction accesses as `pointee`.
    Pointer { pointer: Value, pointee: Type },
    /// An image with its sampler, which the emitter combines just ahead of the instruction.
    Sampled { image: Value, sampler: Value },
    /// The address of one texel of a storage image, for an atomic operation on Vulkan.
    Texel { image: Value, coordinate: Value },
    /// The address of a member of the shader's variable at this position, by one index for each level.
    Variable { position: u32, indices: &'a [Value] },
    /// A function that the instruction names, as `OpEnqueueKernel` does. It counts as reached.
    Function(Function),
    /// A literal word: a number, an enumerant or a mask.
    Literal(u32),
    /// The id of an `OpString`.
    String(Name<'a>),
}

impl From<Value> for Operand<'_> {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decoration<'a> {
    pub kind: spirv::Decoration,
    /// The literal operands; a string is packed into words as SPIR-V packs it.
    pub words: &'a [u32],
}

impl From<spirv::Decoration> for Decoration<'_> {
    fn from(kind: spirv::Decoration) -> Self {
        Self { kind, words: &[] }
    }
}

/// What makes a function an entry point. Its name is the function's.
#[derive(Clone, Debug, Default)]
pub struct EntryPoint {
    /// Execution modes with their literal operands. `LocalSize` is the required work-group size.
    pub modes: Vec<(spirv::ExecutionMode, Vec<u32>)>,
    /// The most threads that a work-group may have.
    pub most_threads: Option<u32>,
}

/// Where the host binds a Vulkan resource that a global stands for.
///
/// The global's address space and content tell the kind: a buffer's bytes in `STORAGE_BUFFER` or
/// `UNIFORM`, ending in an array of length 0 if its size is open; an image or a sampler in
/// `CONSTANT`. Code reaches it only through [`super::Op::Descriptor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub set: u32,
    pub binding: u32,
    /// The length of an array of descriptors; `Some(0)` is unbounded.
    pub count: Option<u32>,
}
