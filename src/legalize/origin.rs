//! What a resource can point into.

use cranelift_entity::{EntityRef, entity_impl};

use crate::ir::{Function, Global, Space, Value};
use crate::solve::storage::Key;

/// A variable, a binding, a literal sampler, or a stand-in for none of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin(u32);
entity_impl!(Origin, "origin");

/// A resource that is not just an offset from another: an origin's start, a merge, a parameter, a load.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node, "node");

impl Origin {
    pub const NULL: Self = Self(0);
    /// Whichever origin's address has become an integer.
    pub const ANY: Self = Self(1);
    /// An address that the host wrote.
    pub const HOST: Self = Self(2);
}

impl Node {
    pub const NULL: Self = Self(0);
    /// An undefined resource, which has no origin.
    pub const UNDEFINED: Self = Self(1);
}

impl Key for Origin {
    fn slot(&self) -> usize {
        self.index()
    }
}

impl Key for Node {
    fn slot(&self) -> usize {
        self.index()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Null,
    /// An address that is only a number.
    Number,
    Local,
    /// A module-scope constant, or a variable of which each thread has its own.
    Private,
    Workgroup,
    /// A program-scope variable, which outlives a launch.
    Program,
    Storage,
    Uniform,
    Push,
    /// An image or a sampler.
    Handle,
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
}

#[derive(Clone, Copy, Debug)]
pub struct OriginData {
    pub kind: Kind,
    /// The `alloca`, the global's address, the sampler or the `inttoptr`.
    pub value: Value,
    pub global: Option<Global>,
    /// The function of an `alloca`.
    pub function: Option<Function>,
}

impl Kind {
    /// Whether it can be accessed.
    pub fn is_real(self) -> bool {
        !matches!(self, Self::Null | Self::Number)
    }

    /// Whether the host reads or writes its bytes.
    pub fn is_the_hosts(self) -> bool {
        matches!(self, Self::Storage | Self::Uniform | Self::Push)
    }

    pub fn usual_home(self) -> Option<Home> {
        Some(match self {
            Self::Private => Home::Own(Space::PRIVATE),
            Self::Workgroup => Home::Own(Space::WORKGROUP),
            Self::Program => Home::ProgramData,
            Self::Storage => Home::Own(Space::STORAGE_BUFFER),
            Self::Uniform => Home::Own(Space::UNIFORM),
            Self::Push => Home::Own(Space::PUSH_CONSTANT),
            Self::Null | Self::Number | Self::Local | Self::Handle => return None,
        })
    }
}

impl Home {
    pub fn space(self) -> Space {
        match self {
            Self::Own(space) => space,
            Self::Pool => Space::PRIVATE,
            Self::ConstantData | Self::ProgramData => Space::STORAGE_BUFFER,
        }
    }

    pub fn is_buffer(self) -> bool {
        self.space() == Space::STORAGE_BUFFER
    }
}
