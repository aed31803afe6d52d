//! What a resource can point into.

use crate::ir::{Function, Global, Module, Op, Space, Type, Value};
use crate::rules::legalize::node::Node;

/// What the rules take an origin for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Null,
    /// An address that is only a number.
    Number,
    Local,
    /// A global of which each thread has its own.
    Private,
    /// The same, but constant and in a kernel's module, so that the host can bind it instead.
    Constant,
    Workgroup,
    /// A program-scope variable, which outlives a launch.
    Program,
    Storage,
    /// Whatever an address leads to.
    Device,
    Uniform,
    Push,
    /// An image or a sampler.
    Handle,
}

/// What the input says of a global, beside its address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Variable,
    Constant,
    ThreadLocal,
    /// The host may replace its initializer.
    ExternallyInitialized,
}

/// Where an origin's bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Home {
    /// In a variable of its own.
    Own(Space),
    /// In the thread's one array of words.
    Pool,
    /// In a buffer that the host fills with constants.
    ConstantData,
    /// In a buffer that the host fills once and then keeps.
    ProgramData,
    /// At an address, which needs no variable.
    Device,
}

/// What an origin is in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Null,
    /// An address that is only a number.
    Number,
    Device,
    /// An `alloca` of this function.
    Local(Function),
    Sampler,
    Global(Global),
}

#[derive(Clone, Copy, Debug)]
pub struct OriginData {
    pub source: Source,
    /// The `alloca`, the global's address, the sampler or the `inttoptr`.
    pub value: Value,
}

/// What an `inttoptr` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Integer {
    /// Any that may be an address.
    Computed,
    /// A constant near 0, such as a function's number or a sentinel.
    Constant,
    /// A mere alignment in the default address space, which is how Rust spells the start of an empty slice.
    Dangling,
}

/// Why two pointers are held against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// For their equality or their order.
    Test,
    Distance,
    /// To copy between them in the right direction.
    Overlap,
}

/// What an instruction does that takes a real address. Each is a rule of `addresses.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Observation {
    NullTest,
    Comparison,
    Overlap,
    Alignment,
    Integer,
    Bytes,
    Stored,
}

/// Why the rules refuse an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// A pointer is stored where the host can see it.
    Stored,
    Copied,
    Loaded,
    /// An access goes through what this node made from an integer.
    FromInteger(Node),
    /// An element of an array of descriptors is stored, or turned into an integer, in 32 bits.
    Packed,
    /// An address comes back from 32 bits.
    Truncated,
    /// The device has no addresses.
    Observed(Observation),
}

impl OriginData {
    pub fn global(self) -> Option<Global> {
        if let Source::Global(global) = self.source { Some(global) } else { None }
    }

    /// The type of the variable, if it is one.
    pub fn content(self, module: &Module<'_>) -> Option<Type> {
        match self.source {
            Source::Global(global) => Some(module[global].content),
            Source::Local(_) if let Op::Alloca { ty, .. } = module.op(self.value) => Some(ty),
            _ => None,
        }
    }
}

impl Kind {
    /// Whether it can be accessed.
    pub fn is_real(self) -> bool {
        !matches!(self, Self::Null | Self::Number)
    }

    /// Whether the host reads or writes its bytes.
    pub fn is_host_visible(self) -> bool {
        self.is_shared_with_host() || matches!(self, Self::Uniform | Self::Push)
    }

    /// Whether it is a buffer that both the host and the module write.
    pub fn is_shared_with_host(self) -> bool {
        matches!(self, Self::Storage | Self::Device)
    }
}

impl Home {
    pub fn space(self) -> Space {
        match self {
            Self::Own(space) => space,
            Self::Pool => Space::PRIVATE,
            Self::ConstantData | Self::ProgramData => Space::STORAGE_BUFFER,
            Self::Device => Space::DEVICE,
        }
    }

    pub fn is_buffer(self) -> bool {
        matches!(self.space(), Space::STORAGE_BUFFER | Space::DEVICE)
    }
}
